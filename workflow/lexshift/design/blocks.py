"""The blocks of text that a test compares, and the ways in which they may change sides.

A *cluster* is a unit, or several if there are many. A *block* is one cluster's text in one *cell*:
one stratum of one slice.
"""

from dataclasses import dataclass, replace

import numpy as np

MOST_BLOCKS = 128
_FEWEST_CLUSTERS = 12  # even if each has so many cells that the blocks are more
_LEAST_SHARE = 0.1  # of the clusters, for the smaller side


@dataclass(frozen=True)
class Assignment:
    """The slice, unit and stratum of each document or block. Slice -1 is not compared.

    Of four slices, the first two are early. Odd slices are the second *side*.
    """

    slices: np.ndarray
    units: np.ndarray
    strata: np.ndarray

    def kinds_of_unit(self) -> np.ndarray:
        """For each row, a number shared by the units that may trade sides with its own."""
        distinct, units = np.unique(self.units, return_inverse=True)

        def only(values: np.ndarray) -> np.ndarray:
            """The one value that each unit has, or -1."""
            some = np.empty(len(distinct), int)
            some[units] = values
            return np.where(np.bincount(units, values != some[units]) > 0, -1, some)

        traits = [only(self.slices % 2) >= 0, only(self.slices // 2) + 1, only(self.strata) + 1]
        return ((traits[2] * 3 + traits[1]) * 2 + traits[0])[units]

    def take(self, rows: np.ndarray) -> Assignment:
        return Assignment(self.slices[rows], self.units[rows], self.strata[rows])


def is_paired(kinds: np.ndarray) -> np.ndarray:
    """Whether units of these kinds have text on both sides."""
    return kinds % 2 == 0


def signs_of(slice_count: int) -> np.ndarray:
    """The second side less the first, and of two such differences the late less the early."""
    return np.array([-1, 1] if slice_count == 2 else [1, -1, -1, 1])


@dataclass(frozen=True)
class Layout(Assignment):
    """A row for each block, in order of strata and time. Its `units` are clusters."""

    slice_count: int

    @property
    def cells(self) -> np.ndarray:
        return self.strata * self.slice_count + self.slices

    @property
    def cell_count(self) -> int:
        return (int(self.strata.max(initial=0)) + 1) * self.slice_count

    @property
    def signs(self) -> np.ndarray:
        return signs_of(self.slice_count)

    @property
    def are_apart(self) -> np.ndarray:
        """For each pair of blocks, whether they are of different clusters."""
        return self.units[:, None] != self.units

    def unstratified(self) -> Layout:
        return replace(self, strata=np.zeros_like(self.strata))


def lay_out(
    origins: Assignment, slice_count: int, rng: np.random.Generator
) -> tuple[Layout, np.ndarray]:
    """The blocks, and the block of each origin, or -1.

    Units of one kind and side are merged at random, as far as it takes to make the blocks few.
    """
    rows = np.flatnonzero(origins.slices >= 0)
    compared = origins.take(rows)
    _, firsts, units = np.unique(compared.units, return_index=True, return_inverse=True)
    kinds = compared.kinds_of_unit()[firsts]
    kinds = kinds * 2 + np.where(is_paired(kinds), 0, compared.slices[firsts] % 2)
    # Clusters that trade sides must be alike in size, so each side gets its share of them.
    of_kind = np.bincount(kinds // 2)[kinds // 2]
    shares = np.maximum(np.bincount(kinds)[kinds], _LEAST_SHARE * of_kind) / len(kinds)
    order = np.lexsort([rng.permutation(len(kinds)), kinds])
    places = np.empty(len(kinds), int)
    places[order] = np.arange(len(kinds)) - np.searchsorted(kinds[order], kinds[order])
    cells = np.unique(compared.strata, return_inverse=True)[1] * slice_count + compared.slices
    width = (kinds.max(initial=0) + 1) * MOST_BLOCKS

    def keys(clusters: int) -> np.ndarray:
        counts = np.ceil(clusters * shares).astype(int).clip(min=2)
        return cells * width + (kinds * MOST_BLOCKS + places % counts)[units]

    low, high = _FEWEST_CLUSTERS, MOST_BLOCKS
    while low < high:
        middle = (low + high + 1) // 2
        fits = len(np.unique(keys(middle))) <= MOST_BLOCKS
        low, high = (middle, high) if fits else (low, middle - 1)
    blocks, block_of_row = np.unique(keys(low), return_inverse=True)
    block_of = np.full(len(origins.slices), -1)
    block_of[rows] = block_of_row
    strata, slices = np.divmod(blocks // width, slice_count)
    clusters = np.unique(blocks % width, return_inverse=True)[1]
    return Layout(slices, clusters, strata, slice_count), block_of


def permuted_sides(rows: Assignment, count: int, rng: np.random.Generator) -> np.ndarray:
    """Each row's side in `count` permutations.

    A unit on both sides keeps or swaps them. Any other trades sides with units of its kind.
    """
    _, firsts, units = np.unique(rows.units, return_index=True, return_inverse=True)
    sides, kinds = rows.slices % 2, rows.kinds_of_unit()[firsts]
    flips = rng.integers(2, size=(count, len(firsts)))
    for kind in np.unique(kinds[~is_paired(kinds)]):
        own = sides[firsts][kinds == kind]
        flips[:, kinds == kind] = rng.permuted(np.tile(own, (count, 1)), axis=1) ^ own
    return sides ^ flips[:, units]


def null_assignment(origins: Assignment, rng: np.random.Generator) -> Assignment:
    """The same design with nothing but chance between its sides.

    A unit on both sides has its documents dealt anew between them, within each stratum and time.
    """
    rows = np.flatnonzero(origins.slices >= 0)
    compared = origins.take(rows)
    (sides,), times = permuted_sides(compared, 1, rng), compared.slices // 2
    paired = np.flatnonzero(is_paired(compared.kinds_of_unit()))
    alike = [each[paired] for each in (compared.units, compared.strata, times)]
    dealt = paired[np.lexsort([rng.permutation(len(paired)), *alike])]
    sides[dealt] = compared.slices[paired[np.lexsort(alike)]] % 2
    slices = origins.slices.copy()
    slices[rows] = 2 * times + sides
    return replace(origins, slices=slices)
