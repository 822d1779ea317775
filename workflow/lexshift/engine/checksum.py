"""A checksum of the user's files that is cheap to ask for again."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from lexshift.corpus.listing import visible_files
from lexshift.engine.code_hash import PACKAGE
from lexshift.steps.files import read_json, write_json


class Contents(NamedTuple):
    digest: str
    size: int


def checksum(path: Path, memo: Path) -> Contents:
    """SHA-256 over the names and contents of a file or folder.

    Contents are read again only when a name, size or time differs from those noted in `memo`.
    """
    files = visible_files(path)
    states = [(name, os.stat(file)) for name, file in files]  # noqa: PTH116 (thrice as fast)
    signature = hashlib.sha256(
        ascii([(name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in states]).encode()
    ).hexdigest()
    size = sum(state.st_size for _, state in states)
    if memo.exists() and (noted := read_json(memo))["signature"] == signature:
        return Contents(noted["checksum"], size)
    whole = hashlib.sha256()
    for name, file in files:
        with Path(file).open("rb", buffering=0) as content:
            whole.update(ascii(name).encode() + hashlib.file_digest(content, "sha256").digest())
    write_json(memo, {"signature": signature, "checksum": whole.hexdigest()})
    return Contents(whole.hexdigest(), size)


def file_hashes(folder: str) -> dict[str, str]:
    """Of a folder in the package that holds no Python, such as a step's templates."""
    files = visible_files(PACKAGE / folder)
    return {name: hashlib.sha256(Path(file).read_bytes()).hexdigest()[:16] for name, file in files}
