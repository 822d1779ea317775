import numpy as np

from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.design.comparisons import Slice, blocks_of, comparisons_over_time
from lexshift.design.planting import UnitText, plant


def test_the_headline_widens_until_it_has_ten_units_or_reaches_the_middle():
    periods, units = [(year, year) for year in range(1900, 1907)], [4, 6, 1, 50, 1, 1, 1]

    def units_in(of):
        return sum(units[year - 1900] for year, _ in of.periods)

    headline, *consecutive = comparisons_over_time(periods, "author", units_in)
    assert headline.slices == (Slice(periods[:2]), Slice(periods[4:]))
    assert [each.kind for each in consecutive] == ["consecutive"] * 6
    (only,) = comparisons_over_time(periods[:2], "author", units_in)
    assert [each.name for each in only.slices] == ["1900", "1901"]


def test_units_stay_whole_in_at_most_fifty_blocks():
    units = np.arange(240) % 120
    blocks = blocks_of(units, np.random.default_rng(0))
    assert np.array_equal(blocks[:120], blocks[120:])
    assert set(np.bincount(blocks[:120])) == {2, 3}


def test_planting_swaps_uses_and_thins_decoys():
    side = UnitText(Segments.of([[0, 1, 2, 3]] * 100), np.zeros(100))
    planted = plant(side, np.array([0]), np.array([0.25]), np.array([3]), np.random.default_rng(0))
    slots = planted.segments.tokens.reshape(100, 4)
    assert (slots == NO_WORD).sum(axis=0).tolist() == [25, 0, 0, 75]
    assert (slots == 0).sum(axis=0).tolist() == [75, 25, 0, 0]
