"""Cosine distance between a word's vectors in two bins (the paper's equation 1).

Matrices have one row per analysed word, dense or sparse. A zero row is a word with no vector, and
its distance is NaN.
"""

from typing import Any

import numpy as np
lazy from scipy.linalg import svd

Rows = Any  # an array, or a SciPy sparse array

ROUNDING = 1e-9  # equal float32 vectors can come out this far apart


def lengths(rows: Rows) -> np.ndarray:
    return np.sqrt(_squared_lengths(rows))


def normalised_rows(rows: Rows) -> Rows:
    """Rows of length one, and zero rows as they are."""
    if not isinstance(rows, np.ndarray):
        rows = rows.astype(np.float64)
    norms = lengths(rows)
    scales = np.divide(1, norms, out=np.zeros_like(norms), where=norms > 0)
    if isinstance(rows, np.ndarray):
        return rows * scales[:, None]
    rows.data *= np.repeat(scales, np.diff(rows.indptr))
    return rows


def procrustes(moving: np.ndarray, fixed: np.ndarray) -> np.ndarray:
    """The orthogonal matrix R that brings `moving @ R` closest to `fixed`.

    A word that is missing from either side adds nothing to the product, so it has no say.
    """
    # NumPy's would widen float32 and take twice as long.
    left, _, right = svd(moving.T @ fixed)
    return left @ right


def change(earlier: Rows, later: Rows, measured: np.ndarray | bool = True) -> np.ndarray:
    """The `measured` words' cosine distances between two bins' unit rows.

    Dense ones are aligned first, by all words.
    """
    distance = np.full(earlier.shape[0], np.nan)
    if isinstance(earlier, np.ndarray):
        present = (lengths(earlier) > 0) & (lengths(later) > 0)
        rotation = procrustes(earlier[present], later[present])
        present &= measured
        squared_gaps = _squared_lengths(earlier[present] @ rotation - later[present])
    else:
        present = (np.diff(earlier.indptr) > 0) & (np.diff(later.indptr) > 0) & measured
        squared_gaps = _squared_lengths(earlier - later)[present]
    # Half the squared gap equals 1 - cos, and keeps its precision where the gap is small.
    distance[present] = squared_gaps / 2
    return distance


def cosine_distances(earlier: np.ndarray, later: np.ndarray) -> np.ndarray:
    """Row by row, for dense vectors that share a space already."""
    gaps = normalised_rows(earlier.astype(np.float64)) - normalised_rows(later.astype(np.float64))
    return np.where(earlier.any(axis=1) & later.any(axis=1), _squared_lengths(gaps) / 2, np.nan)


def distortion(ppmi: Rows, embedded: np.ndarray) -> np.ndarray:
    """Cosine distance between each PPMI row and its low-rank reconstruction."""
    with np.errstate(invalid="ignore"):
        return 1 - lengths(embedded) / lengths(ppmi.astype(np.float64))


def _squared_lengths(rows: Rows) -> np.ndarray:
    if isinstance(rows, np.ndarray):
        return np.einsum("ij,ij->i", rows, rows)
    return rows.power(2).sum(axis=1)
