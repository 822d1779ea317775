"""What every representation yields."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Space:
    """Dense vectors of some words: row i of `vectors` belongs to word `ids[i]`, ids ascending."""

    ids: np.ndarray
    vectors: np.ndarray
