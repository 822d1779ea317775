"""Change between the consecutive bins of one document shuffle."""

from pathlib import Path

from lexshift.analyses.laws import by_shuffle
from lexshift.steps.vectors import change
from lexshift.store.arrays import VocabularyFile


def run(key: int, vectors: list[Path], vocabulary: VocabularyFile, out: Path) -> None:
    """`key` numbers the shuffles from 1."""
    change.run(by_shuffle(vectors)[key - 1], vocabulary, out)
