import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st

from lexshift.numerics.mixed_model import NotEstimableError, fit, group_moments, resampled_betas

LME4 = Path(__file__).parents[3] / "shared" / "data" / "lme4"


def panel(seed, rows=300, group_count=40):
    rng = np.random.default_rng(seed)
    groups = rng.integers(group_count, size=rows)
    x = rng.normal(size=(rows, 2))
    y = 1 + x @ [0.5, -0.1] + rng.normal(size=group_count)[groups] + rng.normal(size=rows)
    return x, y, groups


@pytest.mark.skipif(not LME4.is_dir(), reason="the lme4 reference fits are not on this machine")
def test_matches_every_lme4_fit():
    fits = json.loads((LME4 / "expected.json").read_text())["fits"]
    assert fits
    for expected in fits:
        rows = pd.read_parquet(LME4 / expected["file"])
        response, *predictors, group = re.findall("[a-z]+", expected["formula"])
        ours = fit(group_moments(rows[predictors], rows[response], pd.factorize(rows[group])[0]))
        variances = expected["variance_components"]
        assert ours.n == expected["n_obs"]
        assert ours.beta == pytest.approx(list(expected["fixed_effects"].values()), abs=1e-6)
        assert ours.se == pytest.approx(list(expected["std_errors"].values()), rel=1e-4)
        assert ours.group_variance == pytest.approx(variances[group], abs=1e-5)
        assert (ours.group_variance == 0) == expected["singular"]
        assert ours.residual_variance == pytest.approx(variances["Residual"], abs=1e-5)
        assert ours.reml_criterion == pytest.approx(expected["reml_criterion"], abs=1e-4)
        assert ours.r2_marginal == pytest.approx(expected["r2_marginal"], abs=1e-5)
        assert ours.r2_conditional == pytest.approx(expected["r2_conditional"], abs=1e-5)


def test_matches_statsmodels():
    x, y, groups = panel(0)
    ours = fit(group_moments(x, y, groups))
    theirs = sm.MixedLM(y, sm.add_constant(x), groups).fit(gtol=1e-8)
    assert ours.method == "reml"
    assert ours.beta == pytest.approx(theirs.fe_params, abs=1e-5)
    assert ours.se == pytest.approx(theirs.bse_fe, rel=1e-2)
    assert ours.group_variance == pytest.approx(theirs.cov_re[0, 0], rel=1e-4)
    assert ours.reml_criterion == pytest.approx(-2 * theirs.llf, abs=1e-6)


def test_balanced_groups_give_the_anova_variances():
    # Mean squares: 2 within the groups, 32 between them.
    ours = fit(group_moments(np.empty((6, 0)), [0, 2, 4, 6, 8, 10], np.repeat([0, 1, 2], 2)))
    assert ours.beta == pytest.approx([5])
    assert (ours.residual_variance, ours.group_variance) == pytest.approx(
        (2, (32 - 2) / 2), rel=1e-5
    )


@pytest.mark.parametrize("groups", [np.zeros(300, dtype=int), np.arange(300)])
def test_one_group_or_one_row_per_group_gives_least_squares(groups):
    x, y, _ = panel(1)
    ours, theirs = fit(group_moments(x, y, groups)), sm.OLS(y, sm.add_constant(x)).fit()
    assert ours.method == "ols"
    assert ours.beta == pytest.approx(theirs.params)
    assert ours.se == pytest.approx(theirs.bse)
    assert ours.p == pytest.approx(theirs.pvalues)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 1000))
def test_indexing_the_moments_resamples_the_groups(seed):
    x, y, groups = panel(seed)
    drawn = np.random.default_rng(seed).choice(np.unique(groups), 40)
    members = [np.flatnonzero(groups == group) for group in drawn]
    rows, relabelled = np.concatenate(members), np.repeat(np.arange(40), list(map(len, members)))
    from_moments = fit(group_moments(x, y, groups)[drawn])
    assert from_moments.beta == pytest.approx(fit(group_moments(x[rows], y[rows], relabelled)).beta)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 1000), st.floats(0.01, 100))
def test_the_unit_of_the_response_scales_only_the_estimates(seed, unit):
    x, y, groups = panel(seed)
    plain, scaled = fit(group_moments(x, y, groups)), fit(group_moments(x, unit * y, groups))
    assert scaled.beta / unit == pytest.approx(plain.beta, abs=1e-6)
    assert scaled.r2_conditional == pytest.approx(plain.r2_conditional, abs=1e-6)


@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [
        ([], [], "too few"),
        ([1, 2], [1, 3], "too few"),
        ([1, 1, 1, 1], [1, 3, 2, 5], "constant"),
        ([1, 2, 3, 4], [2, 4, 6, 8], "follows exactly"),
        ([1, 2, np.nan, 4], [1, 3, 2, 5], "missing"),
    ],
)
def test_refuses_data_that_cannot_determine_a_fit(x, y, reason):
    with pytest.raises(NotEstimableError, match=reason):
        fit(group_moments(x, y, np.arange(len(y)) // 2))


@pytest.mark.parametrize("across_groups", [False, True])
def test_a_batch_of_resamples_equals_one_fit_for_each(across_groups):
    rng = np.random.default_rng(0)
    units, periods = rng.integers(40, size=300), rng.integers(4, size=300)
    x = rng.normal(size=(300, 2))
    y = x @ [1, -1] + rng.normal(size=40)[units] + periods + rng.normal(size=300)
    cells = group_moments(x, y, np.append(units[:-1] * 4 + periods[:-1], 159))
    cells = cells.reshape(40, 4, 4, 4)
    moments = cells if across_groups else cells.sum(axis=1)
    draws = rng.integers(40, size=(5, 40))
    copies = np.array([np.bincount(drawn, minlength=40) for drawn in draws], float)
    expected = [fit(m.sum(axis=0) if across_groups else m).beta for m in moments[draws]]
    assert resampled_betas(moments, copies) == pytest.approx(np.array(expected), abs=1e-6)
