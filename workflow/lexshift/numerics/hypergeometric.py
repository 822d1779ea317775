"""Exact sampling without replacement from counts of any size."""

import numpy as np


def hypergeometric(counts: np.ndarray, size: int, rng: np.random.Generator) -> np.ndarray:
    """A multivariate hypergeometric draw; NumPy's own stops at a total of 1e9.

    Keeping each occurrence with one fixed chance gives a uniform sample of about the right size.
    Adding or removing the difference, again uniformly, gives one of exactly that size.
    """
    counts = counts.astype(np.int64)
    if size in (0, total := int(counts.sum())):
        return counts * (size > 0)
    taken = rng.binomial(counts, size / total)
    surplus = int(taken.sum()) - size
    ends = np.cumsum(taken if surplus > 0 else counts - taken)
    chosen = np.searchsorted(ends, rng.choice(ends[-1], abs(surplus), replace=False), "right")
    np.add.at(taken, chosen, -np.sign(surplus))
    return taken
