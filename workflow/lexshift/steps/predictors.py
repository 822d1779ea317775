"""Frequency, polysemy and prototypicality of the analysed words in one bin."""

from pathlib import Path

from lexshift.measures.predictors import predictors
from lexshift.randomness import stream
from lexshift.steps.arrays import read_analysed, read_array, read_rows, read_stage, write_arrays


def run(
    seed: int, name: str, bin: Path, ppmi: Path, svd: Path, vocabulary: Path, out: Path
) -> None:
    uses, size = read_array(bin, "uses"), int(read_array(bin, "size"))
    vectors, rng = read_rows(svd, read_analysed(vocabulary)), stream(seed, "clusters", name)
    write_arrays(out, **predictors(uses, size, read_stage(ppmi), vectors, rng))
