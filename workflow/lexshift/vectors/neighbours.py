"""Nearest neighbours by cosine."""

import numpy as np

from lexshift.vectors.change import normalised_rows

_BLOCK = 1000


def nearest(vectors: np.ndarray, among: int, count: int) -> tuple[np.ndarray, np.ndarray]:
    """For each row, the `count` closest of the first `among` rows and their cosines, best first.

    A row is not its own neighbour. No row may be zero.
    """
    unit = normalised_rows(vectors)
    count = min(count, among - 1)
    ids, cosines = np.empty((len(unit), count), np.int32), np.empty((len(unit), count))
    for first in range(0, len(unit), _BLOCK):
        block = slice(first, first + _BLOCK)
        distances = -unit[block] @ unit[:among].T
        np.fill_diagonal(distances[:, first:], np.inf)
        best = np.sort(np.argpartition(distances, count - 1, axis=1)[:, :count])
        found = np.take_along_axis(distances, best, axis=1)
        order = np.argsort(found, axis=1, kind="stable")
        ids[block] = np.take_along_axis(best, order, axis=1)
        cosines[block] = -np.take_along_axis(found, order, axis=1)
    return ids, cosines
