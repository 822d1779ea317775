"""Means over the subsamples, beside each word's frequency in the pool."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.corpus.vocabulary import Vocabulary
from lexshift.store.arrays import VocabularyFile, read_array
from lexshift.store.draws import measured_frequencies
from lexshift.store.tables import write_table
from lexshift.vectors.noise import mean_of


def total_in(shares: Iterable[Path]) -> np.ndarray:
    return np.sum([read_array(path, "total") for path in shares], axis=0)


def noise_table(
    totals: Mapping[str, np.ndarray], pool: Path, draw: Path, vocabulary: Vocabulary
) -> pd.DataFrame:
    """From each representation's running total, for the words that are measured."""
    words, frequency = vocabulary.analysed_words, measured_frequencies(pool, draw, vocabulary)
    columns = (
        {"representation": name, "word": words, "distance": mean_of(total), "frequency": frequency}
        for name, total in totals.items()
    )
    return pd.concat(map(pd.DataFrame, columns), ignore_index=True).dropna(ignore_index=True)


def run(
    representations: list[str],
    totals: list[list[Path]],
    pool: Path,
    draw: Path,
    vocabulary: VocabularyFile,
    out: Path,
) -> None:
    """`totals` holds the shares of each representation, in their order."""
    by_name = dict(zip(representations, map(total_in, totals), strict=True))
    write_table(out, noise_table(by_name, pool, draw, vocabulary))
