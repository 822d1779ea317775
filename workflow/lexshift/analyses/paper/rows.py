"""The rows of change: split in the order of the results, and on the log scale that models use."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from lexshift.design import COMPARED
from lexshift.vectors.change import ROUNDING


def by_representation(rows: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each representation's rows, in order of appearance."""
    for representation in rows["representation"].unique():
        yield representation, rows[rows["representation"] == representation]


def by_condition(rows: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """The genuine rows, then the shuffled ones. Either may be empty."""
    for condition in COMPARED:
        yield condition, rows[rows["condition"] == condition]


def loggable(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows whose distance and frequency both have a logarithm."""
    return rows[(rows["distance"] > ROUNDING) & (rows["frequency"] > 0)]


def logged(rows: pd.DataFrame) -> pd.DataFrame:
    """The loggable rows, with distance and frequency replaced by their natural logs."""
    rows = loggable(rows)
    return rows.assign(
        distance=np.log(rows["distance"].astype(float)),
        frequency=np.log(rows["frequency"].astype(float)),
    )
