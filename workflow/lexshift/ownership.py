"""Which files and folders lexshift made. It removes or overwrites no others.

A working folder carries a mark, which lists what the rules make in it. In a results
folder each result has a *receipt*: its checksum as it was written.
"""

import base64
import hashlib
import json
import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

WORK_MARK = ".lexshift-work"
RECEIPTS = ".lexshift"
PROVENANCE = "provenance.json"

# Version 0.1.0 left neither marks nor receipts, so its folders are known by their contents.
_HASH = "[0-9a-f]" * 16
_UNMARKED_WORK = (f"recipes/plan/{_HASH}.json", f"configs/{_HASH}.yaml")
_IN_WORK = re.compile(
    r"bin|calibration|change|checksums|cloud|configs|corpus|counts|documents|findings|laws|logs"
    r"|names|neighbours|pairs|ppmi|predictors|recipes|refit|samples|sgns|shards|svd|timings|words"
    r"|(plan|facts)\.json|(vocabulary|distortion)\.npz|counts_noise\.parquet"
)


def digest_of(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def is_work_folder(folder: Path) -> bool:
    return (folder / WORK_MARK).exists() or any(any(folder.glob(p)) for p in _UNMARKED_WORK)


def is_result(file: Path) -> bool:
    """Whether a path has the form results/<name>/<file>."""
    return len(file.parts) == 3 and file.parts[0] == "results"


def write_receipt(result: Path, digest: str) -> None:
    receipt = result.parent / RECEIPTS / f"{result.name}.sha256"
    receipt.parent.mkdir(exist_ok=True)
    receipt.write_text(digest)


def receipts_in(results: Path) -> dict[str, str]:
    """The checksum of each file that has a receipt, by the file's name."""
    return {receipt.stem: receipt.read_text() for receipt in results.glob(f"{RECEIPTS}/*.sha256")}


def provenance_in(results: Path) -> dict[str, Any]:
    """The record of the last finished run. Empty if there is none, or it is another program's."""
    try:
        record = json.loads((results / PROVENANCE).read_bytes())
    except FileNotFoundError, ValueError:
        return {}
    return record if isinstance(record, dict) and {"format_version", "files"} <= {*record} else {}


def made_in(results: Path) -> dict[str, str]:
    """The checksum that each of lexshift's files in a folder had when it was made."""
    if (results / RECEIPTS).is_dir():
        return receipts_in(results)
    record = provenance_in(results)
    made = record["files"] | {PROVENANCE: digest_of(results / PROVENANCE)} if record else {}
    return made | {
        file.name: digest_of(file) for file in results.glob("*") if _is_as_a_job_left_it(file)
    }


def own_entries(folder: Path) -> Collection[str]:
    """The names in a folder that are lexshift's, if it is a study's working or results folder."""
    if (parent := folder.absolute().parent.name) == "work" and is_work_folder(folder):
        listed = mark.read_text().split() if (mark := folder / WORK_MARK).exists() else []
        return [*listed, *filter(_IN_WORK.fullmatch, os.listdir(folder))]  # noqa: PTH208
    return made_in(folder) if parent == "results" else ()


def _is_as_a_job_left_it(result: Path) -> bool:
    """By Snakemake's own note, which is all that an unfinished run of 0.1.0 leaves."""
    study = result.parent.name
    key = base64.urlsafe_b64encode(os.fsencode(f"results/{study}/{result.name}")).decode()
    try:
        job = json.loads((result.absolute().parents[2] / ".snakemake/metadata" / key).read_bytes())
        is_ours = any(file.startswith(f"work/{study}/recipes/") for file in job["input"])
        return is_ours and job["endtime"] == result.stat().st_mtime
    except OSError, ValueError, KeyError:
        return False
