"""Dated quotations of words, chosen to show them with given contexts."""

import numpy as np
import pandas as pd

from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.design.comparisons import Slice
from lexshift.numerics.kernel import kernel
from lexshift.randomness import stream
from lexshift.uses.compared_text import ComparedText
from lexshift.uses.excerpts import Excerpt, excerpt
from lexshift.vectors.space import WINDOW

_READABLE_WORDS = (8, 40)


def quotations(
    compared: ComparedText, of: Slice, words: np.ndarray, contexts: np.ndarray, seed: int
) -> pd.DataFrame:
    """A use of each of these words with each context in its row of `contexts`.

    Where its row has room, a word gets a use with any context instead. `rank` is the word's id.
    """
    spelling, best = np.array([*compared.words, None], object), np.zeros(contexts.shape)
    kept: list[pd.DataFrame] = []
    for segments, held in compared.parts(of, with_spans=True):
        is_wanted = np.isin(
            range(len(contexts)), words[(held.start <= words) & (words < held.stop)]
        )
        places, merit = _choose_uses(segments, contexts, stream(seed, "quotations", *of.periods))
        places[~is_wanted] = -1
        word, slot = np.nonzero(places >= 0)
        rows = segments.rows_of(places[word, slot])
        # Only what beats the earlier parts is looked up, or memory would grow with their number.
        is_new = ~pd.DataFrame({"word": word, "row": rows}).duplicated().to_numpy()
        is_better = is_new & (merit > best)[word, slot]
        word, slot, rows = word[is_better], slot[is_better], rows[is_better]
        best[word, slot] = merit[word, slot]
        uses = pd.DataFrame({"rank": word, "slot": slot})
        uses = uses.assign(word=spelling[word], context=spelling[contexts[word, slot]])
        uses = uses.assign(year=segments.years[rows], count=segments.weights[rows])
        sentences = compared.text.sentences(segments, places[word, slot], compared.words)
        quoted = [(document, *excerpt(*parts)) for document, *parts in sentences]
        uses = uses.join(pd.DataFrame(quoted, columns=["document", *Excerpt._fields]))
        kept = [pd.concat([uses, *kept]).drop_duplicates(["rank", "slot"])]
    return kept[0].sort_values(["rank", "slot"])


def _choose_uses(
    segments: Segments, wanted: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """For each word (row of `wanted`) and each context in it, the best use with that context.

    Gives positions in the tokens, -1 where there is none, and how good each is. NO_WORD stands
    for any context. Frequent n-grams are best, or sentences of a readable length.
    """
    lengths = segments.targets
    merit = segments.weights + ((lengths >= _READABLE_WORDS[0]) & (lengths <= _READABLE_WORDS[1]))
    luck = rng.random(len(segments))
    places, best = np.full(wanted.shape, -1), np.zeros(wanted.shape)
    layout, worth = (segments.tokens, segments.starts, segments.margin), np.empty(wanted.shape[1])
    _best_uses(*layout, merit, luck, wanted, worth, places, best)
    return places, best


@kernel
def _best_uses(
    tokens: np.ndarray,
    starts: np.ndarray,
    margin: int,
    merit: np.ndarray,
    luck: np.ndarray,
    wanted: np.ndarray,
    worth: np.ndarray,
    places: np.ndarray,
    best: np.ndarray,
) -> None:
    slots = len(worth)
    for row in range(len(merit)):
        for slot in range(slots):  # each slot's own luck, or one sentence would win them all
            worth[slot] = merit[row] + (luck[row] + slot / slots) % 1
        begin, end = int(np.int64(starts[row])), int(np.int64(starts[row + 1]))
        for at in range(begin + margin, end - margin):
            word = tokens[at]
            if word < 0:
                continue
            for slot in range(slots):
                if worth[slot] <= best[word, slot]:
                    continue
                fits = wanted[word, slot] == NO_WORD
                for near in range(max(begin, at - WINDOW), min(end, at + WINDOW + 1)):
                    fits = fits or (near != at and 0 <= tokens[near] == wanted[word, slot])
                if fits:
                    places[word, slot], best[word, slot] = at, worth[slot]
