"""The change that the algorithm alone invents, beside the change between subsamples."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.analyses.paper.correlations import frequency_trend
from lexshift.store.arrays import VocabularyFile, read_rows
from lexshift.store.tables import TableFile, write_table
from lexshift.vectors.change import change, normalised_rows


def run(
    representations: list[str],
    first: list[Path],
    second: list[Path],
    noise: TableFile,
    vocabulary: VocabularyFile,
    out: Path,
) -> None:
    rows = []
    for name, *fits in zip(representations, first, second, strict=True):
        distances = change(
            *(normalised_rows(read_rows(path, vocabulary.analysed)) for path in fits)
        )
        sampled = noise[noise["representation"] == name]
        moved = pd.Series(distances, vocabulary.analysed_words)[sampled["word"]]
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
