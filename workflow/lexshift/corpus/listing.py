"""Which files a corpus path stands for."""

import os
from pathlib import Path, PurePosixPath

from lexshift.errors import InputError
from lexshift.ownership import own_entries

_LEFT_BY_PROGRAMS = ("__MACOSX", "Thumbs.db", "desktop.ini")
# A study's config may lie among its documents, and editing it must not count as a new corpus.
_CONFIG_SUFFIXES = (".yaml", ".yml")


def is_hidden(name: str) -> bool:
    """Whether a path below the corpus is, or lies in, something that programs leave behind."""
    parts = PurePosixPath(name).parts if "/" in name else (name,)
    return any(part.startswith((".", "~$")) or part in _LEFT_BY_PROGRAMS for part in parts)


def visible_files(path: Path) -> list[tuple[str, str]]:
    """The file, or the folder's files at any depth: each one's name below it, and its path."""
    if not path.exists():
        raise InputError(
            f"{path} does not exist. Correct the path in the config; a relative one starts from "
            f"{Path.cwd()}."
        )
    if not path.is_dir():
        if not path.is_file():
            raise _not_a_file(path)
        return [(path.name, str(path))]
    files, folders, seen = [], [("", path)], set()
    while folders:
        prefix, folder = folders.pop()
        if (real := folder.resolve()) in seen:  # links can lead to a folder twice, or in a circle
            continue
        seen.add(real)
        outputs = own_entries(folder)  # with `path: .`, studies lie inside their corpus
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if is_hidden(entry.name) or entry.name in outputs:
                continue
            if entry.is_dir():
                folders.append((f"{prefix}{entry.name}/", Path(entry.path)))
            elif not entry.name.endswith(_CONFIG_SUFFIXES):
                if not entry.is_file():
                    raise _not_a_file(Path(entry.path))
                files.append((prefix + entry.name, entry.path))
    return sorted(files)


def _not_a_file(path: Path) -> InputError:
    """Told without opening it, which would wait for a pipe's writer or use up what it sends."""
    if not path.exists():
        return InputError(f"{path} is a link that leads nowhere. Correct it, or remove it.")
    return InputError(
        f"{path} is {'a pipe' if path.is_fifo() else 'a device or a socket'}, and lexshift reads "
        "its inputs more than once. Save the data as a file, which may be compressed, and use that."
    )
