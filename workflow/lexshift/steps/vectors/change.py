"""Each analysed word's change between consecutive bins: a row for each pair."""

from itertools import pairwise
from pathlib import Path

from lexshift.store.arrays import VocabularyFile, read_rows, write_arrays
from lexshift.vectors.change import change, normalised_rows


def run(vectors: list[Path], vocabulary: VocabularyFile, out: Path) -> None:
    words = vocabulary.analysed
    bins = (normalised_rows(read_rows(path, words)) for path in vectors)
    write_arrays(out, distance=[change(earlier, later) for earlier, later in pairwise(bins)])
