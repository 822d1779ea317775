"""The size of each sampled document or year, which every document shuffle starts from."""

from dataclasses import asdict
from pathlib import Path

from lexshift.conditions.documents import units_in
from lexshift.steps.arrays import write_arrays
from lexshift.steps.sources import source


def run(samples: list[Path], out: Path) -> None:
    write_arrays(out, **asdict(units_in([source(path) for path in samples])))
