"""The change that the algorithm alone invents, beside the change between subsamples."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.analyses.paper.correlations import frequency_trend
from lexshift.store.arrays import VocabularyFile, read_rows
from lexshift.store.tables import TableFile, write_table
from lexshift.vectors.change import change, normalised_rows


def beside_subsamples(sampled: pd.DataFrame, moved: pd.Series) -> dict[str, float]:
    """`sampled` has one representation's change between subsamples; `moved`, that between seeds."""
    moved = moved[sampled["word"]]
    reseeded = sampled.assign(distance=moved.to_numpy()).dropna(subset="distance")
    return {
        "change_subsample": sampled["distance"].mean(),
        "change_reseed": reseeded["distance"].mean(),
        "r_subsample": frequency_trend(sampled).r,
        # Below the solver's tolerance there is nothing to correlate.
        "r_reseed": frequency_trend(reseeded).r if moved.mean() > 1e-4 else np.nan,
    }


def run(
    representations: list[str],
    subsamples: list[list[Path]],
    refits: list[Path],
    noise: TableFile,
    vocabulary: VocabularyFile,
    out: Path,
) -> None:
    """`subsamples` has the first few of each representation, and `refits` the first again."""
    rows = []
    for name, (first, *_), refit in zip(representations, subsamples, refits, strict=True):
        vectors = (normalised_rows(read_rows(path, vocabulary.analysed)) for path in (first, refit))
        moved = pd.Series(change(*vectors), vocabulary.analysed_words)
        sampled = noise[noise["representation"] == name]
        rows.append({"representation": name, **beside_subsamples(sampled, moved)})
    write_table(out, pd.DataFrame(rows))
