import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexshift.analyses.theory import lemmas
from lexshift.analyses.theory.simulation import simulate_lemmas


@pytest.fixture(scope="module")
def table():
    table = simulate_lemmas(np.random.default_rng(0))
    return table.assign(errors=(table.predicted - table.simulated).abs() / table.se)


def test_exact_predictions_fall_within_simulation_error(table):
    exact = table[table.exact]
    assert exact.lemma.nunique() == 5
    assert exact.errors.max() < 4


def test_the_paper_s_approximations_do_not(table):
    assert table[table.setting.str.contains("as printed")].errors.min() > 20
    at_ten = table[table.setting.str.contains("meanings .*n 10")]
    assert at_ten.errors.min() > 20
    assert at_ten.simulated.is_monotonic_increasing


def test_distance_falls_with_frequency_towards_the_large_n_form(table):
    rows = table[table.setting.str.contains("large-n")]
    assert rows.simulated.is_monotonic_decreasing
    assert rows.predicted.iloc[-1] == pytest.approx(rows.simulated.iloc[-1], rel=0.03)


def test_lemma_2_by_hand():
    # Two fair contexts, n = 2: each coordinate's mean is 1/4 + 1/(2√2).
    expected = 1 - 2 * (1 / 4 + 8**-0.5) ** 2
    assert lemmas.lemma_2(np.array([0.5, 0.5]), 2) == pytest.approx(expected)


PRIORS = st.lists(st.floats(0.1, 50), min_size=1, max_size=6).map(np.array)


@given(PRIORS, PRIORS)
def test_inequality_8_says_that_a_second_meaning_lowers_m(first, second):
    gap = lemmas.concentration(first) - lemmas.concentration(np.append(first, second))
    assert lemmas.inequality_8(first, second) == pytest.approx(gap, abs=1e-9)
