"""Counts, PPMI and SVD in one job, by the same calls and settings as the rules that make each."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from lexshift.corpus.segments import Segments
from lexshift.vectors import counts, ppmi, svd
from lexshift.vectors.space import Lexicon, Space

VectorSettings = Mapping[str, Mapping[str, Any]]  # each representation's, by its name


def ppmi_and_svd(
    segments: Segments, lexicon: Lexicon, rng: np.random.Generator, settings: VectorSettings
) -> tuple[sparse.csr_array, Space]:
    matrix = counts.fit(segments, lexicon, rng, **settings.get("counts", {}))
    matrix = ppmi.fit(matrix, lexicon, rng, **settings.get("ppmi", {}))
    return matrix, svd.fit(matrix, lexicon, rng, **settings["svd"])
