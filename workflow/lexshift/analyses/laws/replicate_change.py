"""Change between the consecutive bins of one document shuffle."""

from pathlib import Path

from lexshift.steps.vectors import change
from lexshift.store.arrays import VocabularyFile


def run(key: int, vectors: list[list[Path]], vocabulary: VocabularyFile, out: Path) -> None:
    """`vectors` has the bins of each shuffle, which `key` numbers from 1."""
    change.run(vectors[key - 1], vocabulary, out)
