"""Cosine distance between a word's vectors in two bins (the paper's equation 1).

Matrices have one row per analysed word, dense or sparse. A zero row is a word with no vector, and
its distance is NaN.
"""

from typing import Any

import numpy as np

Rows = Any  # an array, or a SciPy sparse array


def lengths(rows: Rows) -> np.ndarray:
    return np.sqrt(_row_products(rows, rows))


def unit_rows(rows: Rows) -> Rows:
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
    left, _, right = np.linalg.svd(moving.T @ fixed)
    return left @ right


def change(earlier: Rows, later: Rows) -> np.ndarray:
    """Each word's cosine distance between two bins' unit rows; dense ones are aligned first."""
    if isinstance(earlier, np.ndarray):
        present = earlier.any(axis=1) & later.any(axis=1)
        gap = earlier @ procrustes(earlier, later) - later
    else:
        present = (np.diff(earlier.indptr) > 0) & (np.diff(later.indptr) > 0)
        gap = earlier - later
    # Half the squared gap equals 1 - cos, and keeps its precision where the gap is small.
    return np.where(present, _row_products(gap, gap).astype(np.float64) / 2, np.nan)


def distortion(ppmi: Rows, embedded: np.ndarray) -> np.ndarray:
    """Cosine distance between each PPMI row and its low-rank reconstruction."""
    with np.errstate(invalid="ignore"):
        return 1 - lengths(embedded) / lengths(ppmi.astype(np.float64))


def _row_products(a: Rows, b: Rows) -> np.ndarray:
    return np.einsum("ij,ij->i", a, b) if isinstance(a, np.ndarray) else a.multiply(b).sum(axis=1)
