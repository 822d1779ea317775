"""Which files and folders lexshift made. It removes or overwrites no others.

A working folder is lexshift's as a whole, and carries a mark. A results folder may also hold the
user's files, so each result has a *receipt* there: its checksum as it was written.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

WORK_MARK = ".lexshift-work"
RECEIPTS = ".lexshift"
PROVENANCE = "provenance.json"

# Version 0.1.0 left neither marks nor receipts, so its folders are known by their contents.
_HASH = "[0-9a-f]" * 16
_UNMARKED_WORK = (f"recipes/plan/{_HASH}.json", f"configs/{_HASH}.yaml")
_UNRECEIPTED_RESULT = re.compile(
    r"(corpus|left_out|filters|table1|correlations|validity|reseed|lemmas|laws|calibration"
    r"|comparisons|cloud(_top)?|words(_untested|_new_and_lost)?)\.csv"
    r"|(change|noise|distortion|sampling|contexts|quotations|neighbours|vectors)\.parquet"
    r"|(figure[123]|lemmas|laws|cloud|calibration)\.(pdf|png)|table1\.(md|tex)|report\.html"
)


def digest_of(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def is_work_folder(folder: Path) -> bool:
    return (folder / WORK_MARK).exists() or any(any(folder.glob(p)) for p in _UNMARKED_WORK)


def is_result(file: Path) -> bool:
    """Whether a path has the form results/<name>/<file>."""
    return file.parent.parent.name == "results"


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
    except (FileNotFoundError, ValueError):
        return {}
    return record if isinstance(record, dict) and {"format_version", "files"} <= {*record} else {}


def made_in(results: Path) -> dict[str, str]:
    """The checksum that each of lexshift's files in a folder had when it was made."""
    if (results / RECEIPTS).is_dir():
        return receipts_in(results)
    record, work = provenance_in(results), results.parent.parent / "work" / results.name
    logs = list(work.glob("logs/*.log")) if not (work / WORK_MARK).exists() else []
    if not record and not (logs and is_work_folder(work)):
        return {}
    names = [file.name for file in results.iterdir() if _UNRECEIPTED_RESULT.fullmatch(file.name)]
    made = {name: digest_of(results / name) for name in names + [PROVENANCE] * bool(record)}
    # A result that differs from the record was edited, unless a later run stopped part-way.
    if record and all(_modified(log) <= _modified(results / PROVENANCE) for log in logs):
        made |= {name: digest for name, digest in record["files"].items() if name in made}
    return made


def _modified(file: Path) -> int:
    return file.stat().st_mtime_ns
