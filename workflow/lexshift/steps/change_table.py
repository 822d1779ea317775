"""Change and its predictors in one long table."""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.steps.arrays import read_array, read_vocabulary
from lexshift.steps.layout import read_plan
from lexshift.steps.tables import write_table

PREDICTORS = ("frequency", "polysemy", "prototypicality")


def run(
    conditions: list[str],
    representations: list[str],
    distances: list[Path],
    predictors: list[Path],
    vocabulary: Path,
    plan: Path,
    out: Path,
) -> None:
    known = read_vocabulary(vocabulary)
    words = pd.array(known.words[: known.analysed])
    periods = [first for first, _ in read_plan(plan).periods[:-1]]
    by_bin = {
        key: {name: read_array(path, name) for name in PREDICTORS}
        for key, path in zip(product(conditions, periods), predictors, strict=True)
    }
    frames = []
    for key, path in zip(product(conditions, representations), distances, strict=True):
        for period, distance in zip(periods, read_array(path, "distance"), strict=True):
            names = {"condition": key[0], "representation": key[1], "period": period, "word": words}
            frame = pd.DataFrame(names | {"distance": distance} | by_bin[key[0], period])
            frames.append(frame[~np.isnan(distance)])
    write_table(out, pd.concat(frames))
