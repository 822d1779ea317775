"""Picking, reordering and tallying segments."""

from dataclasses import replace

import numpy as np

from lexshift.corpus.segments import NO_WORD, Segments, starts_of
from lexshift.numerics.kernel import kernel


def take(segments: Segments, rows: np.ndarray, weights: np.ndarray | None = None) -> Segments:
    """The segments at `rows`, in that order, with new weights (one per row) if given."""
    starts = starts_of(np.diff(segments.starts)[rows])
    sources = segments.starts[rows]
    years, documents, offsets = (
        array[rows] if len(array) else array
        for array in (segments.years, segments.documents, segments.offsets)
    )
    return Segments(
        tokens=_gathered(segments.tokens, sources, starts),
        starts=starts,
        weights=segments.weights[rows] if weights is None else weights.astype(np.uint32),
        margin=segments.margin,
        years=years,
        documents=documents,
        offsets=offsets,
        spans=_gathered(segments.spans, sources, starts) if len(segments.spans) else segments.spans,
    )


def reweighted(segments: Segments, weights: np.ndarray) -> Segments:
    """The segments with these weights, less those that no longer occur."""
    rows = np.flatnonzero(weights)
    return take(segments, rows, weights[rows])


def without_gaps(segments: Segments) -> Segments:
    """Sentences with NO_WORD taken out altogether, less those that it leaves empty."""
    is_word = segments.tokens != NO_WORD
    if is_word.all():
        return segments
    lengths = np.add.reduceat(is_word, segments.starts[:-1].astype(np.int64), dtype=np.int64)
    spans = segments.spans[is_word[: len(segments.spans)]]
    closed = replace(
        segments, tokens=segments.tokens[is_word], starts=starts_of(lengths), spans=spans
    )
    return take(closed, np.flatnonzero(lengths))


def recode(segments: Segments, new_ids: np.ndarray) -> None:
    """Replace each word id by its new one, in place, since a bin can fill half a job's memory."""
    _recode(segments.tokens, new_ids.astype(np.int32))


def word_uses(segments: Segments, words: int) -> np.ndarray:
    """How often each word is a target."""
    uses = np.zeros(words, np.int64)
    _tally(segments.tokens, segments.starts, segments.weights, segments.margin, uses)
    return uses


def tally_cues(segments: Segments, words: int) -> np.ndarray:
    """Three rows: each word's uses, those that give a cue, and those of them like a name."""
    tallies = np.zeros((words, 3), np.int64)
    _count_cues(segments.tokens, segments.spans, tallies)
    return tallies.T


@kernel
def _count_cues(tokens: np.ndarray, spans: np.ndarray, tallies: np.ndarray) -> None:
    for at, word in enumerate(tokens):
        for row in range(3):
            tallies[np.uint64(word), row] += spans[at]["cue"] >= row


def _gathered(values: np.ndarray, sources: np.ndarray, starts: np.ndarray) -> np.ndarray:
    gathered = np.empty(starts[-1], values.dtype)
    _gather(values.view(np.uint8), values.itemsize, sources, starts, gathered.view(np.uint8))
    return gathered


@kernel
def _gather(
    data: np.ndarray, width: int, sources: np.ndarray, starts: np.ndarray, gathered: np.ndarray
) -> None:
    for row, source in enumerate(sources):
        into, out_of = np.uint64(starts[row] * width), np.uint64(source * width)
        for step in range(np.uint64((starts[row + 1] - starts[row]) * width)):
            gathered[into + step] = data[out_of + step]


@kernel
def _recode(tokens: np.ndarray, new_ids: np.ndarray) -> None:
    for at, word in enumerate(tokens):
        if word != NO_WORD:
            tokens[at] = new_ids[word]


@kernel
def _tally(
    tokens: np.ndarray, starts: np.ndarray, weights: np.ndarray, margin: int, uses: np.ndarray
) -> None:
    for row, weight in enumerate(weights):
        for at in range(starts[row] + margin, starts[row + 1] - margin):
            if tokens[at] != NO_WORD:
                uses[tokens[at]] += weight
