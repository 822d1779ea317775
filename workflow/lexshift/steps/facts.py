"""What only a job can tell the provenance: its libraries, and what followed from the corpus."""

import hashlib
import importlib.metadata
import platform
from pathlib import Path

from lexshift.representations.space import dimensions_for
from lexshift.steps import layout
from lexshift.steps.arrays import read_array, read_vocabulary
from lexshift.steps.files import read_json, write_json


def run(
    dimensions: dict[str, int | None],
    libraries: list[str],
    corpus: Path,
    plan: Path,
    pool: Path,
    vocabulary: Path,
    out: Path,
) -> None:
    design, known = layout.read_plan(plan), read_vocabulary(vocabulary)
    account = read_json(corpus / layout.ACCOUNT)
    uses = read_array(vocabulary, "uses")
    derived = {
        "language": account["language"],
        "periods": design.periods,
        "tokens_per_period": design.size,
        "pool": read_array(pool, "years_covered").tolist(),
        "vocabulary": len(known),
        "analysed": known.analysed,
        "dimensions": {
            name: dimensions_for(asked, known.analysed, f"{name}.dimensions")
            for name, asked in dimensions.items()
        },
        "sample_checksum": hashlib.sha256(uses.tobytes()).hexdigest(),
    }
    installed = {each.name.lower(): each.version for each in importlib.metadata.distributions()}
    versions = {name: installed[name] for name in libraries if name in installed}
    write_json(
        out, {"derived": derived, "libraries": {"python": platform.python_version()} | versions}
    )
