"""Named random streams, so that no result depends on the order of jobs."""

import hashlib

import numpy as np


def stream(seed: int, *name: object) -> np.random.Generator:
    """The generator that belongs to `name` in a study with this seed."""
    label = "/".join(str(part) for part in (seed, *name))
    return np.random.default_rng(int.from_bytes(hashlib.sha256(label.encode()).digest()))
