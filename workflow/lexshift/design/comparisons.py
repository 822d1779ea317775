"""What is compared with what: slices of a corpus, and the blocks of units within them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from lexshift.corpus.years import Years, label

FEWEST_UNITS = 4
WANTED_UNITS = 10
MOST_BLOCKS = 50


@dataclass(frozen=True)
class Slice:
    """The text of some periods, in order, whose metadata has these values."""

    periods: Sequence[Years]
    where: Mapping[str, str] = field(default_factory=dict)

    @property
    def years(self) -> Years:
        return self.periods[0][0], self.periods[-1][1]

    @property
    def name(self) -> str:
        return ", ".join([*self.where.values(), label(self.years)])


@dataclass(frozen=True)
class Comparison:
    """Two slices; or four, for two groups at two times. Unit and strata are columns of metadata."""

    kind: str
    slices: Sequence[Slice]
    unit: str  # what is independent: an author, a paper, a document
    strata: str | None = None  # kinds of text, whose mix is not to count as a difference


def comparisons_over_time(
    periods: Sequence[Years], unit: str, units_in: Callable[[Slice], int]
) -> list[Comparison]:
    """Early against late, then each consecutive pair. With two periods those are the same."""

    def widened(from_an_end: Sequence[Years]) -> Slice:
        widths = [Slice(sorted(from_an_end[:n])) for n in range(1, len(periods) // 2 + 1)]
        return next((each for each in widths if units_in(each) >= WANTED_UNITS), widths[-1])

    pairs = pairwise(Slice([period]) for period in periods) if len(periods) > 2 else []
    headline = Comparison("headline", (widened(periods), widened(periods[::-1])), unit)
    return [headline, *(Comparison("consecutive", pair, unit) for pair in pairs)]


def blocks_of(units: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A block for each segment, given its unit: units are merged at random, if they are many."""
    distinct, which = np.unique(units, return_inverse=True)
    return (rng.permutation(len(distinct)) % MOST_BLOCKS)[which]
