"""Change and frequency on the log scale, where every model and correlation reads them."""

import numpy as np
import pandas as pd

from lexshift.vectors.change import ROUNDING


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
