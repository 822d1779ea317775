"""How far the SVD moves each PPMI row, summed over the subsamples."""

from pathlib import Path

from lexshift.measures.change import distortion
from lexshift.measures.noise import running_total
from lexshift.steps.arrays import read_analysed, read_rows, write_arrays


def run(ppmi: list[Path], svd: list[Path], vocabulary: Path, out: Path) -> None:
    words = read_analysed(vocabulary)
    values = (
        distortion(read_rows(full, words), read_rows(reduced, words))
        for full, reduced in zip(ppmi, svd, strict=True)
    )
    write_arrays(out, total=running_total(values, words))
