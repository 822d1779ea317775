"""How far the SVD moves each PPMI row, averaged over the subsamples."""

from pathlib import Path

from lexshift.steps.vectors.noise_table import noise_table
from lexshift.store.arrays import VocabularyFile, read_rows
from lexshift.store.tables import write_table
from lexshift.vectors.change import distortion
from lexshift.vectors.noise import running_total


def run(
    ppmi: list[Path], svd: list[Path], pool: Path, draw: Path, vocabulary: VocabularyFile, out: Path
) -> None:
    words = vocabulary.analysed
    values = (
        distortion(read_rows(full, words), read_rows(reduced, words))
        for full, reduced in zip(ppmi, svd, strict=True)
    )
    write_table(out, noise_table({"svd": running_total(values, words)}, pool, draw, vocabulary))
