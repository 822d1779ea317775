"""The record from which a run can be repeated."""

import hashlib
import importlib.metadata
import json
import platform
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lexshift import FORMAT_VERSION, __version__
from lexshift.config.study import Study
from lexshift.engine.code_hash import PACKAGE, library_version, package_identity
from lexshift.ownership import PROVENANCE, provenance_in, receipts_in
from lexshift.store.files import read_json, write_json


def describe_run(study: Study, checksums: dict[str, str]) -> dict[str, Any]:
    """What decides the results, apart from the libraries in the jobs' environment."""
    ours = {
        name: value for name, value in package_identity().items() if name.startswith(PACKAGE.name)
    }
    return {
        "format_version": FORMAT_VERSION,
        "config": study.published(),
        "seed": study.seed,
        "checksums": checksums,
        "code": {
            "version": __version__,
            "commit": _commit(),
            "hash": hashlib.sha256(json.dumps(ours).encode()).hexdigest()[:16],
        },
        "machine": platform.machine(),
        "snakemake": library_version("snakemake"),
    }


def write_provenance(
    results: Path, run: dict[str, Any], facts: Path, outputs: Iterable[str]
) -> list[str]:
    """Record the run and its results' checksums. Gives the files that it cannot vouch for."""
    earlier = provenance_in(results)
    is_same_run = all(earlier.get(key) == value for key, value in run.items())
    still_valid = earlier.get("files", {}) if is_same_run else {}
    current = set(map(Path, outputs))
    files, others = {}, []
    for name, digest in sorted(receipts_in(results).items()):
        if name == PROVENANCE or not (results / name).exists():
            continue
        if results / name in current or still_valid.get(name) == digest:
            files[name] = digest
        else:
            others.append(name)
    derived: dict[str, Any] = earlier if is_same_run else {}
    # An analysis may add facts of its own, such as which model it fetched.
    for path in sorted(path for path in current if path.name.endswith(facts.name)):
        derived |= read_json(path)
    write_json(results / PROVENANCE, run | derived | {"files": files})
    return others


def _commit() -> str | None:
    """The checkout's commit, or the one that pip installed from."""
    checkout = PACKAGE.parents[1]
    try:
        if (checkout / ".git").exists() and (checkout / "Snakefile").exists():
            command = ["git", "-C", str(checkout), "describe", "--always", "--dirty", "--abbrev=40"]
            return subprocess.run(command, capture_output=True, text=True).stdout.strip() or None
        origin = importlib.metadata.distribution(PACKAGE.name).read_text("direct_url.json")
    except OSError, importlib.metadata.PackageNotFoundError:
        return None
    return json.loads(origin or "{}").get("vcs_info", {}).get("commit_id")
