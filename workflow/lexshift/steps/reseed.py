"""The change that the algorithm alone invents, beside the change between subsamples."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.measures.change import change, unit_rows
from lexshift.statistics.correlations import frequency_trend
from lexshift.steps.arrays import read_rows, read_vocabulary
from lexshift.steps.tables import read_table, write_table


def run(
    representations: list[str],
    first: list[Path],
    second: list[Path],
    noise: Path,
    vocabulary: Path,
    out: Path,
) -> None:
    known, table, rows = read_vocabulary(vocabulary), read_table(noise), []
    for name, *fits in zip(representations, first, second, strict=True):
        distances = change(*(unit_rows(read_rows(path, known.analysed)) for path in fits))
        sampled = table[table["representation"] == name]
        moved = pd.Series(distances, known.words[: known.analysed])[sampled["word"]]
        reseeded = sampled.assign(distance=moved.to_numpy()).dropna(subset="distance")
        rows.append(
            {
                "representation": name,
                "change_subsample": sampled["distance"].mean(),
                "change_reseed": reseeded["distance"].mean(),
                "r_subsample": frequency_trend(sampled).r,
                # Below the solver's tolerance there is nothing to correlate.
                "r_reseed": frequency_trend(reseeded).r if moved.mean() > 1e-4 else np.nan,
            }
        )
    write_table(out, pd.DataFrame(rows))
