"""One law in one representation, against its controls."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from lexshift.randomness import stream
from lexshift.statistics.laws import LAWS, Law, try_law
from lexshift.statistics.mixed import NotEstimableError
from lexshift.steps.arrays import read_array
from lexshift.steps.files import write_json

FEWEST_UNITS_A_PERIOD = 2


def run(
    seed: int,
    name: str,
    sign: int | None,
    representation: str,
    distances: list[Path],
    predictors: list[Path],
    values: list[Path],
    units: Path,
    out: Path,
) -> None:
    """`distances` has a file per condition, the genuine one first, and `predictors` one per bin."""
    law = Law("value", sign) if sign else LAWS[name]
    own = {"value": read_array(values[0], "value")} if values else {}
    conditions = [
        {"distance": read_array(path, "distance")}
        | {
            key: np.array([read_array(bin, key) for bin in bins])
            for key in {"frequency", law.predictor} - set(own)
        }
        | own
        for path, bins in zip(
            distances, np.split(np.array(predictors), len(distances)), strict=True
        )
    ]
    try:
        result = asdict(try_law(law, conditions, stream(seed, "resamples")))
    except NotEstimableError as error:
        result = {"verdict": "cannot be fitted", "note": f"In a fit or a resample, {error}."}
    per_period = np.bincount(read_array(units, "periods")).mean()
    if per_period < FEWEST_UNITS_A_PERIOD:
        note = "Periods hold too few documents or years: shuffling them gives the same bins again."
        result |= {"verdict": "cannot be fitted", "note": note}
    write_json(out, {"law": name, "representation": representation, "sign": law.sign} | result)
