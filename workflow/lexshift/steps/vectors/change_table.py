"""Change and its predictors in one long table."""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.design import COMPARED
from lexshift.store.arrays import VocabularyFile, read_array
from lexshift.store.corpus import PlanFile
from lexshift.store.tables import write_table


def run(
    representations: list[str],
    distances: list[Path],
    predictors: list[Path],
    vocabulary: VocabularyFile,
    plan: PlanFile,
    out: Path,
) -> None:
    words = pd.array(vocabulary.analysed_words)
    periods = [first for first, _ in plan.periods[:-1]]
    by_bin = {
        key: dict(np.load(path))
        for key, path in zip(product(COMPARED, periods), predictors, strict=True)
    }
    frames = []
    for key, path in zip(product(COMPARED, representations), distances, strict=True):
        for period, distance in zip(periods, read_array(path, "distance"), strict=True):
            names = {"condition": key[0], "representation": key[1], "period": period, "word": words}
            frame = pd.DataFrame(names | {"distance": distance} | by_bin[key[0], period])
            frames.append(frame[~np.isnan(distance)])
    write_table(out, pd.concat(frames))
