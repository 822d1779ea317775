"""What the word test compares: pairs of spans of years, and the blocks of units within them."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from lexshift.corpus.years import Years

FEWEST_UNITS = 4
WANTED_UNITS = 10
MOST_BLOCKS = 50

Comparison = tuple[list[Years], list[Years]]


def comparisons(
    periods: Sequence[Years], units_in: Callable[[list[Years]], int]
) -> list[Comparison]:
    """Early against late, then each consecutive pair. With two periods those are the same."""

    def widened(spans: Sequence[Years]) -> list[Years]:
        half = list(spans[: len(spans) // 2])
        enough = (n for n in range(1, len(half)) if units_in(half[:n]) >= WANTED_UNITS)
        return sorted(half[: next(enough, len(half))])

    consecutive = [([earlier], [later]) for earlier, later in pairwise(periods)]
    headline = widened(periods), widened(periods[::-1])
    return [headline, *consecutive] if len(periods) > 2 else consecutive


def blocks_of(units: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A block for each segment, given its unit: units are merged at random into at most 50."""
    distinct, which = np.unique(units, return_inverse=True)
    return (rng.permutation(len(distinct)) % MOST_BLOCKS)[which]
