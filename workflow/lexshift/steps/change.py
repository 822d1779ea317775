"""Each analysed word's change between consecutive bins: a row for each pair."""

from itertools import pairwise
from pathlib import Path

from lexshift.measures.change import change, unit_rows
from lexshift.steps.arrays import read_analysed, read_rows, write_arrays


def run(vectors: list[Path], vocabulary: Path, out: Path) -> None:
    words = read_analysed(vocabulary)
    bins = (unit_rows(read_rows(path, words)) for path in vectors)
    write_arrays(out, distance=[change(earlier, later) for earlier, later in pairwise(bins)])
