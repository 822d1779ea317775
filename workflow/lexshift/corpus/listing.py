"""Which files a corpus path stands for."""

import os
from pathlib import Path

from lexshift.errors import InputError


def visible_files(path: Path) -> list[tuple[str, Path | os.DirEntry[str]]]:
    """The file, or the folder's files at any depth, sorted by their names below it."""
    if not path.exists():
        raise InputError(
            f"{path} does not exist. Correct the path in the config; a relative one starts from "
            f"{Path.cwd()}."
        )
    if not path.is_dir():
        return [(path.name, path)]
    files: list[tuple[str, Path | os.DirEntry[str]]] = []
    folders = [("", str(path))]
    while folders:
        prefix, folder = folders.pop()
        for entry in os.scandir(folder):
            if entry.name.startswith("."):
                continue
            if entry.is_dir():
                folders.append((f"{prefix}{entry.name}/", entry.path))
            else:
                files.append((prefix + entry.name, entry))
    return sorted(files, key=lambda file: file[0])
