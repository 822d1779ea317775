"""Change summed over one share of the pairs of subsamples."""

from functools import lru_cache
from itertools import combinations
from pathlib import Path

import numpy as np

from lexshift.store.arrays import VocabularyFile, read_rows, write_arrays
from lexshift.store.draws import measured_frequencies
from lexshift.vectors.change import Rows, change, normalised_rows
from lexshift.vectors.noise import running_total


@lru_cache(1)  # for the job's next share
def _unit_rows(paths: tuple[Path, ...], words: int) -> list[Rows]:
    return [normalised_rows(read_rows(path, words)) for path in paths]


def run(
    shares: int,
    key: int,
    vectors: list[Path],
    pool: Path,
    draws: list[Path],
    vocabulary: VocabularyFile,
    out: Path,
) -> None:
    """`key` numbers the share, so `draws` is a list, though any one of them tells their size."""
    words = vocabulary.analysed
    pairs = list(combinations(_unit_rows(tuple(vectors), words), 2))[key::shares]
    measured = ~np.isnan(measured_frequencies(pool, draws[0], vocabulary))
    write_arrays(out, total=running_total((change(*pair, measured) for pair in pairs), words))
