"""How far the SVD moves each PPMI row, summed over the subsamples."""

from pathlib import Path

from lexshift.store.arrays import VocabularyFile, read_rows, write_arrays
from lexshift.vectors.change import distortion
from lexshift.vectors.noise import running_total


def run(ppmi: list[Path], svd: list[Path], vocabulary: VocabularyFile, out: Path) -> None:
    words = vocabulary.analysed
    values = (
        distortion(read_rows(full, words), read_rows(reduced, words))
        for full, reduced in zip(ppmi, svd, strict=True)
    )
    write_arrays(out, total=running_total(values, words))
