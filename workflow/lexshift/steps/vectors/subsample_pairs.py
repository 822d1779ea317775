"""Change summed over one share of the pairs of subsamples."""

from functools import lru_cache
from itertools import combinations
from pathlib import Path

from lexshift.store.arrays import VocabularyFile, read_rows, write_arrays
from lexshift.vectors.change import Rows, change, normalised_rows
from lexshift.vectors.noise import running_total


@lru_cache(1)  # for the job's next share
def _unit_rows(draws: tuple[Path, ...], words: int) -> list[Rows]:
    return [normalised_rows(read_rows(path, words)) for path in draws]


def run(shares: int, key: int, vectors: list[Path], vocabulary: VocabularyFile, out: Path) -> None:
    """`key` numbers the share."""
    words = vocabulary.analysed
    pairs = list(combinations(_unit_rows(tuple(vectors), words), 2))[key::shares]
    write_arrays(out, total=running_total((change(*pair) for pair in pairs), words))
