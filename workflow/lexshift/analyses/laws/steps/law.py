"""One law in one representation, against its controls."""

from pathlib import Path

import numpy as np

from lexshift.analyses.laws.definitions import LAWS, Law
from lexshift.analyses.laws.verdict import verdict_row
from lexshift.randomness import stream
from lexshift.store.arrays import read_array
from lexshift.store.files import write_json


def run(
    seed: int,
    name: str,
    sign: int | None,
    representation: str,
    distances: list[Path],
    predictors: list[Path],
    values: list[Path],
    sizes: Path,
    out: Path,
) -> None:
    """`distances` has a file per condition, the genuine one first, and `predictors` one per bin."""
    law = Law("value", sign) if sign else LAWS[name]
    users_values = {"value": read_array(values[0], "value")} if values else {}
    conditions = [
        {"distance": read_array(path, "distance")}
        | {
            key: np.array([read_array(bin, key) for bin in bins])
            for key in {"frequency", law.predictor} - set(users_values)
        }
        | users_values
        for path, bins in zip(
            distances, np.split(np.array(predictors), len(distances)), strict=True
        )
    ]
    per_period = np.bincount(read_array(sizes, "periods")).mean()
    result = verdict_row(law, conditions, per_period, stream(seed, "resamples"))
    write_json(out, {"law": name, "representation": representation, "sign": law.sign} | result)
