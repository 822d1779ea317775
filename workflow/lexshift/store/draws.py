"""What the subsamples' files say of the analysed words."""

from pathlib import Path

import numpy as np

from lexshift.corpus.vocabulary import Vocabulary
from lexshift.store.arrays import read_array
from lexshift.vectors.noise import well_sampled


def measured_frequencies(pool: Path, draw: Path, vocabulary: Vocabulary) -> np.ndarray:
    """Each analysed word's frequency in the pool, or NaN if it is too rare for such a draw."""
    uses = np.bincount(vocabulary.new_ids + 1, read_array(pool, "uses"))
    frequency = uses[1 : vocabulary.analysed + 1] / read_array(pool, "size")
    return np.where(well_sampled(frequency, int(read_array(draw, "size"))), frequency, np.nan)
