import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from lexshift.analyses.paper.correlations import correlations, frequency_trend
from lexshift.analyses.paper.models import fit_models
from lexshift.analyses.paper.validity import change_by_period, validity
from synthetic_measures import change_frame, distortion_frame, noise_frame


@pytest.mark.filterwarnings("ignore::statsmodels.tools.sm_exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("model", "terms", "group"),
    [
        ("frequency", ["frequency"], "word"),
        ("polysemy", ["frequency", "polysemy"], "word"),
        ("prototypicality", ["frequency", "prototypicality"], "period"),
    ],
)
def test_models_match_statsmodels_on_logged_standardised_complete_rows(model, terms, group):
    change = change_frame(representations=["svd"])
    change["distance"] *= 1 + (change["period"] - 1900) / 50
    change.loc[0, "distance"] = 0
    change.loc[[1, 2], "polysemy"] = np.nan
    rows = change.query("condition == 'genuine' and distance > 0").dropna(subset=terms)
    rows[["distance", "frequency"]] = np.log(rows[["distance", "frequency"]])
    values = rows[["distance", *terms]]
    scores = (values - values.mean()) / values.std()
    expected = smf.mixedlm(f"distance ~ {'+'.join(terms)}", scores, groups=rows[group]).fit()

    ours = fit_models(change).query("condition == 'genuine' and model == @model")
    assert list(ours["term"]) == ["intercept", *terms]
    assert list(ours["beta"]) == pytest.approx(list(expected.fe_params), abs=1e-4)
    assert set(ours["n"]) == {len(rows)}


def test_one_pair_of_periods_is_fitted_by_least_squares():
    assert set(fit_models(change_frame(pairs=1))["fit"]) == {"ols"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("polysemy", [np.nan, 0.1, 2.0])
def test_a_useless_predictor_blanks_only_its_own_model(polysemy):
    table = fit_models(change_frame().assign(polysemy=polysemy))
    assert list(table["beta"].isna()) == list(table["model"] == "polysemy")


@pytest.mark.filterwarnings("error")
def test_too_few_rows_give_missing_estimates():
    table = fit_models(change_frame(words=1, pairs=1, representations=["svd"]))
    assert len(table) == 16
    assert table[["beta", "p", "fit"]].isna().all(axis=None)


@pytest.mark.parametrize("summarise", [fit_models, validity, change_by_period])
def test_categories_keep_the_order_of_appearance(summarise):
    change = change_frame(representations=["svd", "counts"])
    names = pd.CategoricalDtype(["counts", "ppmi", "svd"])
    coded = change.astype({"representation": names, "condition": "category", "word": "category"})
    pd.testing.assert_frame_equal(summarise(coded), summarise(change))
    assert list(summarise(coded)["representation"].unique()) == ["svd", "counts"]


def test_trend_is_between_logs_and_leaves_out_zero_distances():
    rows = pd.DataFrame({"frequency": np.exp([1, 2, 3, 4]), "distance": [*np.exp([1, 3, 2]), 0]})
    trend = frequency_trend(rows)
    assert (trend.n, trend.r, trend.slope, trend.intercept) == pytest.approx((3, 0.5, 0.5, 1))
    assert np.isnan(frequency_trend(rows.assign(distance=0.1)).r)


def test_correlations_cover_the_three_figures():
    table = correlations(
        change_frame(50, 3, ["ppmi"]), noise_frame(40, ["ppmi"]), distortion_frame()
    )
    assert table.drop(columns="r").to_numpy().tolist() == [
        [1, "ppmi", "subsample", 40],
        [2, "svd", "subsample", 60],
        [3, "ppmi", "genuine", 150],
        [3, "ppmi", "shuffle", 150],
    ]


def distances(genuine, shuffle):
    records = [
        ("svd", condition, period, distance)
        for condition, pairs in [("genuine", genuine), ("shuffle", shuffle)]
        for period, pair in enumerate(pairs)
        for distance in pair
    ]
    return pd.DataFrame(records, columns=["representation", "condition", "period", "distance"])


def test_change_by_period_counts_zero_distances():
    table = change_by_period(distances([[0, 0.2, 0.4]], [[0.1, 0.2, 0.3]]))
    assert table[["mean", "sd", "n"]].to_numpy() == pytest.approx(
        np.array([[0.2, 0.2, 3], [0.2, 0.1, 3]])
    )


@pytest.mark.parametrize(
    ("shuffle", "expected"),
    [
        ([[0.2, 0.3], [0.22, 0.32]], [True, True, True]),
        ([[0.6, 0.7], [0.6, 0.7]], [False, True, True]),
        ([[0.2, 0.3], [0.23, 0.33]], [True, False, True]),
        ([[0.0, 0.8], [0.0, 0.8]], [True, True, False]),
    ],
)
def test_each_validity_criterion_can_fail_alone(shuffle, expected):
    row = validity(distances([[0.3, 0.7], [0.3, 0.7]], shuffle)).iloc[0]
    assert list(row[["lower", "uniform", "less_variable"]]) == expected


def test_uniformity_is_undefined_for_one_pair():
    row = validity(distances([[0.3, 0.7]], [[0.2, 0.3]])).iloc[0]
    assert row["uniform"] is pd.NA
    assert (row["mean_genuine"], row["mean_shuffle"]) == pytest.approx((0.5, 0.25))
