"""Splitting the measures in the order in which results are shown."""

from collections.abc import Iterator

import pandas as pd

CONDITIONS = ("genuine", "shuffle")


def by_representation(rows: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each representation's rows, in order of appearance."""
    for representation in rows["representation"].unique():
        yield representation, rows[rows["representation"] == representation]


def by_condition(rows: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """The genuine rows, then the shuffled ones. Either may be empty."""
    for condition in CONDITIONS:
        yield condition, rows[rows["condition"] == condition]
