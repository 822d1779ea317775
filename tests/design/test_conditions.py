from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lexshift.corpus.segments import Segments
from lexshift.design import shuffle, subsample
from lexshift.design.dealing import Source, draw

source = Source.of


def occurrences(*bins):
    found = Counter()
    for segments in bins:
        for row, weight in enumerate(segments.weights.tolist()):
            found[tuple(segments.tokens[segments.starts[row] : segments.starts[row + 1]])] += weight
    return found


@given(st.lists(st.lists(st.tuples(st.integers(1, 9), st.integers(1, 4)), min_size=1), min_size=2))
def test_shuffled_bins_hold_exactly_the_genuine_occurrences(periods):
    genuine = [
        Segments.of([[100 * key + i] * n for i, (n, _) in enumerate(rows)], [w for _, w in rows])
        for key, rows in enumerate(periods)
    ]
    sources = dict(enumerate(map(source, genuine)))
    shuffled = [shuffle.make_bin(sources, key, seed=0) for key in sources]
    assert occurrences(*shuffled) == occurrences(*genuine)


def test_shuffled_bins_match_in_tokens_although_sentences_grow_shorter():
    rng = np.random.default_rng(0)
    sources = {
        key: source(Segments.of([[key] * n for n in rng.integers(1, longest, 40_000 // longest)]))
        for key, longest in enumerate([60, 30, 10])
    }
    for key, genuine in sources.items():
        shuffled = shuffle.make_bin(sources, key, seed=0)
        assert shuffled.size == genuine.size
        assert np.bincount(shuffled.tokens) / shuffled.size == pytest.approx([1 / 3] * 3, abs=0.05)


def test_sampling_favours_neither_long_nor_early_sentences():
    lengths = np.tile([1, 5, 30], 200)
    pool = source(Segments.of([[row] * n for row, n in enumerate(lengths)]))
    samples = [draw([pool], pool.size // 4, np.random.default_rng(seed)) for seed in range(400)]
    assert {sample.size for sample in samples} == {pool.size // 4}
    chance = np.bincount(np.concatenate([s.tokens[s.starts[:-1]] for s in samples])) / 400
    for group in (chance[0::3], chance[1::3], chance[2::3], chance[:300], chance[300:]):
        assert group.mean() == pytest.approx(0.25, abs=0.02)


def test_a_weighted_segment_is_drawn_as_that_many_copies():
    pool = source(Segments.of([[0] * 5, [1] * 5], [6, 14], margin=2))
    drawn = [occurrences(draw([pool], 8, np.random.default_rng(s)))[(0,) * 5] for s in range(2000)]
    expected = stats.hypergeom(20, 6, 8).pmf(range(7)) * 2000
    assert stats.chisquare(np.bincount(drawn, minlength=7), expected).pvalue > 0.001


def test_subsamples_are_a_25th_of_the_pool_and_differ():
    sources = {1900: source(Segments.of([[row] for row in range(1000)]))}
    first, again, second = (subsample.make_bin(sources, key, seed=0) for key in (1, 1, 2))
    assert first.size == second.size == len(set(first.tokens)) == 40
    assert occurrences(first) == occurrences(again) != occurrences(second)
