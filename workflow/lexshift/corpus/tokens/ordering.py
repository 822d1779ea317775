"""An order of documents that owes nothing to the order of files and rows."""

from collections.abc import Sequence

import numpy as np

from lexshift.corpus.segments import Segments


def content_order(segments: Segments, names: Sequence[str]) -> np.ndarray:
    """Rows of a segment for each document, sorted by their words and then by name.

    Names only part documents that are written alike, so renaming files changes no result either.
    """

    def content(row: int) -> tuple[bytes, bytes, str]:
        span = slice(segments.starts[row], segments.starts[row + 1])
        cues = segments.spans["cue"][span].tobytes()
        return segments.tokens[span].tobytes(), cues, names[segments.documents[row]]

    return np.array(sorted(range(len(segments)), key=content), np.int64)
