"""The size of each sampled document or year, which every document shuffle starts from."""

from dataclasses import asdict
from pathlib import Path

from lexshift.design.document_shuffle import document_sizes
from lexshift.store.arrays import write_arrays
from lexshift.store.samples import source


def run(samples: list[Path], out: Path) -> None:
    write_arrays(out, **asdict(document_sizes([source(path) for path in samples])))
