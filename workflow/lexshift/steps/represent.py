"""One representation of one bin."""

from pathlib import Path
from types import ModuleType
from typing import Any

from lexshift.randomness import stream
from lexshift.representations.space import Lexicon
from lexshift.steps.arrays import read_analysed, read_array, read_stage, write_representation


def run(
    representation: ModuleType,
    seed: int,
    name: str,
    source: Path,
    bin: Path,
    vocabulary: Path,
    out: Path,
    **own: Any,
) -> None:
    rng = stream(seed, representation.__name__.rpartition(".")[2], name)
    lexicon = Lexicon(read_array(bin, "uses"), read_analysed(vocabulary))
    vectors = representation.fit(read_stage(source), lexicon, rng, **own)
    write_representation(out, vectors)
