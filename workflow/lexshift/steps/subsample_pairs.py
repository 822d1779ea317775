"""Change summed over one share of the pairs of subsamples."""

from itertools import combinations
from pathlib import Path

from lexshift.measures.change import change, unit_rows
from lexshift.measures.noise import running_total
from lexshift.steps.arrays import read_analysed, read_rows, write_arrays


def run(shares: int, share: int, vectors: list[Path], vocabulary: Path, out: Path) -> None:
    words = read_analysed(vocabulary)
    draws = [unit_rows(read_rows(path, words)) for path in vectors]
    pairs = list(combinations(draws, 2))[share::shares]
    write_arrays(out, total=running_total((change(*pair) for pair in pairs), words))
