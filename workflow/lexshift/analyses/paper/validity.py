"""The paper's three criteria for a valid control (its section 3.2), on plain distances."""

import numpy as np
import pandas as pd

from lexshift.analyses.paper.rows import by_condition, by_representation

# The paper judges uniformity by eye. A tolerance stands in for the eye, since a significance test
# on thousands of words that share their sentences would reject differences of no consequence.
UNIFORM_TOLERANCE = 0.05

_CRITERIA = ["lower", "uniform", "less_variable"]
_FIGURES = [
    "mean_genuine",
    "mean_shuffle",
    "departure_genuine",
    "departure_shuffle",
    "sd_genuine",
    "sd_shuffle",
]


def change_by_period(change: pd.DataFrame) -> pd.DataFrame:
    """Mean, SD and number of the words' distances for each pair of periods."""
    records = [
        (representation, condition, period, distance.mean(), distance.std(), distance.count())
        for representation, both_conditions in by_representation(change)
        for condition, rows in by_condition(both_conditions)
        for period, distance in rows["distance"].astype(float).groupby(rows["period"])
    ]
    columns = ["representation", "condition", "period", "mean", "sd", "n"]
    return pd.DataFrame(records, columns=columns)


def validity(change: pd.DataFrame) -> pd.DataFrame:
    """One row per representation: each criterion (NA if it cannot be judged) and its figures.

    - lower: the mean of all shuffled distances is below the genuine one.
    - uniform: no shuffled pair's mean departs from the mean over pairs by more than 5% of it.
    - less_variable: the SD of all shuffled distances is below the genuine one.
    """
    records = []
    for representation, both_conditions in by_representation(change):
        record: dict[str, str | float] = {"representation": representation}
        for condition, rows in by_condition(both_conditions):
            distance = rows["distance"].astype(float)
            pair_means = distance.groupby(rows["period"]).mean()
            record[f"mean_{condition}"] = distance.mean()
            record[f"departure_{condition}"] = _largest_departure(pair_means)
            record[f"sd_{condition}"] = distance.std()
        records.append(record)
    table = pd.DataFrame(records, columns=["representation", *_CRITERIA, *_FIGURES])
    # Nullable floats make a comparison with a missing figure NA rather than false.
    figures = table[_FIGURES].astype("Float64")
    return table.assign(
        lower=figures["mean_shuffle"] < figures["mean_genuine"],
        uniform=figures["departure_shuffle"] <= UNIFORM_TOLERANCE,
        less_variable=figures["sd_shuffle"] < figures["sd_genuine"],
    )


def _largest_departure(pair_means: pd.Series) -> float:
    """The furthest that a pair's mean lies from the mean over pairs, as a share of that mean."""
    if pair_means.count() < 2 or pair_means.mean() == 0:
        return np.nan
    return (pair_means / pair_means.mean() - 1).abs().max()
