"""Means over the subsamples, where any change is noise."""

from collections.abc import Iterable

import numpy as np

MIN_EXPECTED_USES = 5


def running_total(values: Iterable[np.ndarray], words: int) -> np.ndarray:
    """Each word's sum (row 0) and number (row 1) of the values that are not NaN."""
    total = np.zeros((2, words))
    for value in values:
        total += np.nan_to_num(value), ~np.isnan(value)
    return total


def mean_of(total: np.ndarray) -> np.ndarray:
    """The mean behind a running total; NaN for a word with no values."""
    with np.errstate(invalid="ignore"):
        return total[0] / total[1]


def well_sampled(frequency: np.ndarray, draw_size: int) -> np.ndarray:
    """Which words a draw is expected to hold often enough to be measured."""
    return frequency * draw_size >= MIN_EXPECTED_USES
