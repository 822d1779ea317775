"""U·Σ of the truncated SVD of the PPMI matrix (the paper's equation 3)."""

import numpy as np
from scipy import sparse

from lexshift.numerics.lanczos import truncated_svd
from lexshift.vectors.space import Lexicon, Space, dimensions_for


def fit(
    ppmi: sparse.csr_array, lexicon: Lexicon, rng: np.random.Generator, dimensions: int | None
) -> Space:
    rank = dimensions_for(dimensions, lexicon.analysed, "svd.dimensions")
    return Space.of(truncated_svd(ppmi, rank, rng), lexicon)
