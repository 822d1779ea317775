"""Skip-gram with negative sampling, on the same windows as the counts."""

import numpy as np

from lexshift.corpus.segments import Segments
from lexshift.vectors.skipgram import train
from lexshift.vectors.space import WINDOW, Lexicon, Space, dimensions_for


def fit(
    segments: Segments, lexicon: Lexicon, rng: np.random.Generator, dimensions: int | None
) -> Space:
    width = dimensions_for(dimensions, lexicon.analysed, "sgns.dimensions")
    return Space.of(train(segments, len(lexicon.uses), width, WINDOW, rng), lexicon)
