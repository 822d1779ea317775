"""Positive pointwise mutual information, with context smoothing."""

import numpy as np
from scipy import sparse

from lexshift.errors import InputError
from lexshift.vectors.space import Lexicon

SMOOTHING = 0.75


def fit(counts: sparse.csr_array, lexicon: Lexicon, rng: np.random.Generator) -> sparse.csr_array:
    return ppmi(counts)


def ppmi(counts: sparse.csr_array) -> sparse.csr_array:
    """max(0, log(P(w, c) / (P(w) · Pα(c)))), with both marginals taken from the counts."""
    ratio = counts.astype(np.float64)
    by_word, by_context = ratio.sum(axis=1), ratio.sum(axis=0) ** SMOOTHING
    ratio.data *= by_context.sum()
    ratio.data /= np.repeat(by_word, np.diff(ratio.indptr))
    ratio.data /= by_context[ratio.indices]
    np.log(np.maximum(ratio.data, 1, out=ratio.data), out=ratio.data)
    ratio.eliminate_zeros()
    if not ratio.nnz:
        raise InputError(
            "The PPMI matrix is empty: no two words meet more often than chance. Check that the "
            "corpus is running text, with several words to a sentence, or add more of it."
        )
    return ratio.astype(np.float32)
