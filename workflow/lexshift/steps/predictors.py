"""Frequency, polysemy and prototypicality of the analysed words in one bin."""

from pathlib import Path

from lexshift.measures.polysemy import polysemy
from lexshift.measures.prototypicality import prototypicality
from lexshift.randomness import stream
from lexshift.steps.arrays import read_analysed, read_array, read_rows, read_stage, write_arrays


def run(
    seed: int, name: str, bin: Path, ppmi: Path, svd: Path, vocabulary: Path, out: Path
) -> None:
    words = read_analysed(vocabulary)
    write_arrays(
        out,
        frequency=read_array(bin, "uses")[:words] / read_array(bin, "size"),
        polysemy=polysemy(read_stage(ppmi), words),
        prototypicality=prototypicality(read_rows(svd, words), stream(seed, "clusters", name)),
    )
