"""Correlations between log distance and log frequency, as shown in Figures 1 to 3."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexshift.analyses.paper.rows import by_condition, by_representation, logged


@dataclass(frozen=True)
class Trend:
    """Pearson's r and the line log(distance) = intercept + slope · log(frequency)."""

    n: int
    r: float = np.nan
    slope: float = np.nan
    intercept: float = np.nan


def frequency_trend(rows: pd.DataFrame) -> Trend:
    """The least-squares trend; NaN with under three words or a constant variable."""
    logs = logged(rows[["frequency", "distance"]])
    x, y = logs["frequency"].to_numpy(), logs["distance"].to_numpy()
    if len(x) < 3 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return Trend(len(x))
    r = np.corrcoef(x, y)[0, 1]
    slope = r * y.std() / x.std()
    return Trend(len(x), r, slope, y.mean() - slope * x.mean())


def correlations(
    change: pd.DataFrame, noise: pd.DataFrame, distortion: pd.DataFrame
) -> pd.DataFrame:
    """One row per figure, representation and condition, with r and the number of points."""
    scatters = [(1, name, "subsample", rows) for name, rows in by_representation(noise)]
    scatters.append((2, "svd", "subsample", distortion))
    scatters += [
        (3, name, condition, rows)
        for name, both_conditions in by_representation(change)
        for condition, rows in by_condition(both_conditions)
    ]
    records = []
    for figure, representation, condition, rows in scatters:
        trend = frequency_trend(rows)
        records.append((figure, representation, condition, trend.r, trend.n))
    return pd.DataFrame(records, columns=["figure", "representation", "condition", "r", "n"])
