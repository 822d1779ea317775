"""Data frames as files."""

from pathlib import Path

import pandas as pd

from lexshift.steps.files import atomic


def write_table(path: Path, table: pd.DataFrame) -> None:
    """Write Parquet or CSV, by the path's suffix."""
    with atomic(path) as scratch:
        if path.suffix == ".parquet":
            table.to_parquet(scratch, index=False)
        else:
            table.to_csv(scratch, index=False, lineterminator="\n")


def read_table(path: Path) -> pd.DataFrame:
    if path.suffix == ".parquet":
        return pd.read_parquet(path)
    # Only an empty cell is missing: "nan" and "null" are words.
    return pd.read_csv(path, keep_default_na=False, na_values=[""])
