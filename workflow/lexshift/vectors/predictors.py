"""What the laws say change depends on, for the analysed words of one bin."""

import numpy as np
from scipy import sparse

from lexshift.vectors.polysemy import polysemy
from lexshift.vectors.prototypicality import prototypicality


def predictors(
    uses: np.ndarray, size: int, ppmi: sparse.csr_array, svd: np.ndarray, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    """`svd` has a row for each analysed word."""
    return {
        "frequency": uses[: len(svd)] / size,
        "polysemy": polysemy(ppmi, len(svd)),
        "prototypicality": prototypicality(svd, rng),
    }
