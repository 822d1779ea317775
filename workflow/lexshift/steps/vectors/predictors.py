"""Frequency, polysemy and prototypicality of the analysed words in one bin."""

from pathlib import Path

from lexshift.randomness import stream
from lexshift.store.arrays import VocabularyFile, read_array, read_rows, read_stage, write_arrays
from lexshift.vectors.predictors import predictors


def run(
    seed: int,
    condition: str,
    key: int,
    bin: Path,
    ppmi: Path,
    svd: Path,
    vocabulary: VocabularyFile,
    out: Path,
) -> None:
    uses, size = read_array(bin, "uses"), int(read_array(bin, "size"))
    vectors, rng = read_rows(svd, vocabulary.analysed), stream(seed, "clusters", condition, key)
    write_arrays(out, **predictors(uses, size, read_stage(ppmi), vectors, rng))
