"""Segments: the one form that tokenised text and every bin have."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace

import numpy as np

from lexshift.errors import InputError

NO_WORD = -1
"""Holds a slot in a window, but is neither a target nor a context."""

MAX_TOKENS = 2**32 - 1

SPAN = np.dtype([("start", "<u4"), ("length", "<u2"), ("cue", "u1")])
"""A token's bytes in its document's text, and the cue that it gives of being a name."""


@dataclass(frozen=True)
class Segments:
    """Sentences or n-grams as word ids. Segment i is `tokens[starts[i]:starts[i + 1]]`.

    It occurs `weights[i]` times. Its targets are all positions but `margin` at either end: 0 for
    sentences, 2 for 5-grams. The last four arrays are empty where they do not apply.
    """

    tokens: np.ndarray  # int32
    starts: np.ndarray  # uint32, one more than there are segments
    weights: np.ndarray  # uint32
    margin: int
    years: np.ndarray  # int16
    documents: np.ndarray  # int32, a row of the table of documents
    offsets: np.ndarray  # uint32, the first byte in the document's text
    spans: np.ndarray  # a SPAN for each token

    @classmethod
    def of(
        cls, rows: Iterable[Iterable[int]], weights: Iterable[int] | None = None, margin: int = 0
    ) -> Segments:
        """Undated segments from plain lists of ids."""
        arrays = [np.fromiter(row, np.int32) for row in rows]
        return cls(
            tokens=np.concatenate([np.empty(0, np.int32), *arrays]),
            starts=starts_of(np.array([len(row) for row in arrays])),
            weights=np.fromiter([1] * len(arrays) if weights is None else weights, np.uint32),
            margin=margin,
            years=np.empty(0, np.int16),
            documents=np.empty(0, np.int32),
            offsets=np.empty(0, np.uint32),
            spans=np.empty(0, SPAN),
        )

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def targets(self) -> np.ndarray:
        """The number of targets in one occurrence of each segment."""
        lengths = np.diff(self.starts)
        lengths -= np.uint32(2 * self.margin)
        return lengths

    @property
    def size(self) -> int:
        """The number of target tokens, counting every occurrence."""
        return int(np.einsum("i,i", self.targets, self.weights, dtype=np.int64))

    @property
    def are_ngrams(self) -> bool:
        return self.margin > 0

    @property
    def origins(self) -> np.ndarray:
        """Each segment's document. An n-gram has none, and its year stands in."""
        return self.years if self.are_ngrams else self.documents

    def rows_of(self, places: np.ndarray) -> np.ndarray:
        """The segment that holds each of these positions in `tokens`."""
        return np.searchsorted(self.starts, places, "right") - 1

    def undated(self) -> Segments:
        """The same segments without what tells where they came from."""
        return replace(Segments.of([]), **{name: getattr(self, name) for name in _ESSENTIAL})


_ESSENTIAL = ("tokens", "starts", "weights", "margin")
ARRAYS = tuple(field.name for field in fields(Segments) if field.name != "margin")


def starts_of(lengths: np.ndarray) -> np.ndarray:
    """Where segments of these lengths start when laid end to end."""
    _check_size(int(lengths.sum(dtype=np.int64)))
    starts = np.zeros(len(lengths) + 1, np.uint32)
    np.cumsum(lengths, dtype=np.uint32, out=starts[1:])
    return starts


def ngram_segments(ngrams: np.ndarray, weights: np.ndarray) -> Segments:
    """Undated segments from a row of ids for each n-gram, whose centre is its one target."""
    order = ngrams.shape[1]
    return replace(
        Segments.of([], margin=order // 2),
        tokens=ngrams.ravel(),
        starts=np.arange(0, ngrams.size + 1, order, dtype=np.uint32),
        weights=weights.astype(np.uint32),
    )


def concatenate(parts: Iterable[Segments]) -> Segments:
    """All parts in order. Arrays grow in place, so a generator of parts is never held twice."""
    whole = Segments.of([])
    for part in parts:
        _check_size(len(whole.tokens) + len(part.tokens))
        added = replace(part, starts=part.starts[1:] + whole.starts[-1])
        for name in ARRAYS:
            array, more = getattr(whole, name), getattr(added, name)
            array.resize(len(array) + len(more), refcheck=False)
            # As bytes, since NumPy copies spans field by field.
            array[len(array) - len(more) :].view(np.uint8)[:] = np.ascontiguousarray(
                more, array.dtype
            ).view(np.uint8)
        whole = replace(whole, margin=part.margin)
    return whole


def _check_size(tokens: int) -> None:
    if tokens > MAX_TOKENS:
        raise InputError(f"A period holds over {MAX_TOKENS:,} tokens. Choose narrower `periods`.")
