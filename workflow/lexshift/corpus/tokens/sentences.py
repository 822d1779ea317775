"""Cuts documents of words into sentences."""

import numpy as np

from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.corpus.tokens.forms import GAP_BITS, NAME_FLAG, TAGGED_FLAG
from lexshift.corpus.tokens.scanner import NEW_SENTENCE
from lexshift.corpus.words import LIKE_A_NAME, LIKE_A_WORD, NO_CUE
from lexshift.numerics.kernel import kernel

# Text without punctuation is cut here. Shuffles and samples deal whole sentences, so one as long as
# a document would leave them nothing to deal.
LONGEST_SENTENCE = 250

ABSORBED = -2
"""In place of a phrase's later words. Unlike NO_WORD, it does not part its neighbours."""


def into_sentences(documents: Segments) -> Segments:
    """This uses up `documents`, whose arrays the sentences take over."""
    most = len(documents.tokens)  # untouched pages cost no memory
    starts, rows = np.empty(most + 1, np.uint32), np.empty(most, np.int32)
    count = _cut(documents.tokens, documents.spans, documents.starts, starts, rows)
    starts, rows = starts[: count + 1].copy(), rows[:count]
    spans = documents.spans[: starts[-1]]
    return Segments(
        tokens=documents.tokens[: starts[-1]],
        starts=starts,
        weights=np.ones(len(rows), np.uint32),
        margin=0,
        years=documents.years[rows],
        documents=documents.documents[rows],
        offsets=spans["start"][starts[:-1]],
        spans=spans,
    )


@kernel
def _cut(
    tokens: np.ndarray, spans: np.ndarray, bounds: np.ndarray, starts: np.ndarray, rows: np.ndarray
) -> int:
    """Close the gaps in place, and count the sentences. Notes each one's start and document."""
    filled = count = 0
    for row in range(len(bounds) - 1):
        room = 0  # for more words in this sentence
        for at in range(bounds[row], bounds[row + 1]):
            word, old, new = tokens[at], spans[at], spans[filled]
            flags = old["cue"]
            if word == NO_WORD or flags & GAP_BITS == NEW_SENTENCE:
                room = 0
            if word < 0:
                continue
            cue = LIKE_A_NAME if flags & NAME_FLAG else LIKE_A_WORD
            if not room:
                starts[count], rows[count] = filled, row
                count, room, cue = (
                    count + 1,
                    LONGEST_SENTENCE,
                    cue if flags & TAGGED_FLAG else NO_CUE,
                )
            tokens[filled], new["start"], new["length"], new["cue"] = (
                word,
                old["start"],
                old["length"],
                cue,
            )
            filled, room = filled + 1, room - 1
    starts[count] = filled
    return count
