"""An order of documents that owes nothing to the order of files and rows."""

from collections.abc import Sequence

import numpy as np

from lexshift.corpus.segments import Segments


def content_order(segments: Segments, names: Sequence[str]) -> np.ndarray:
    """Rows of `segments` with documents sorted by their words, then by name.

    Each document's sentences must be adjacent. Names only part documents with the same words, so
    renaming files changes no result either.
    """
    firsts = np.flatnonzero(np.diff(segments.documents, prepend=-1))
    lasts = np.append(firsts[1:], len(segments))
    lengths = np.diff(segments.starts)

    def content(index: int) -> tuple[bytes, bytes, str]:
        first, last = firsts[index], lasts[index]
        words = segments.tokens[segments.starts[first] : segments.starts[last]]
        return words.tobytes(), lengths[first:last].tobytes(), names[segments.documents[first]]

    ranks = np.argsort(sorted(range(len(firsts)), key=content))
    return np.argsort(np.repeat(ranks, lasts - firsts), kind="stable")
