"""Stored segments as sources that bins are dealt from."""

from functools import partial
from pathlib import Path

from lexshift.conditions.dealing import Source
from lexshift.steps.arrays import read_array, read_segments


def source(path: Path) -> Source:
    return Source(int(read_array(path, "size")), partial(read_segments, path))
