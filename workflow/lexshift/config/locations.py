"""Where the user's files lie, in a form that results may show.

Results get published, so they must not name a home folder or a mirror's password. What they leave
out is noted in the user's cache, from where a record of a run gets it back.
"""

import hashlib
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from lexshift.store.files import write_bytes
from lexshift.user_cache import cache_folder


def public(location: str) -> str:
    """A path outside the working folder by its last name, and a URL without its login."""
    if location.startswith(("http://", "https://")):
        url = urlsplit(location)
        return url._replace(netloc=url.netloc.rpartition("@")[2]).geturl()
    is_outside = Path(location).is_absolute() or os.pardir in Path(location).parts
    return Path(os.path.abspath(location)).name if is_outside else location  # noqa: PTH100


def with_locations(
    config: Mapping[str, Any], settings: Iterable[str], change: Callable[[str, str], str]
) -> dict[str, Any]:
    """A copy of a config, with `change(setting, location)` for these paths and the corpus's."""
    changed = deepcopy(dict(config))
    for setting in {*settings, "corpus.path", "corpus.url"}:
        *parents, key = (int(part) if part.isdigit() else part for part in setting.split("."))
        with suppress(LookupError, TypeError):  # the config lacks this setting
            section: Any = changed
            for parent in parents:
                section = section[parent]
            section[key] = section[key] and change(setting, section[key])
    return changed


def remember(config: Mapping[str, Any], checksums: Mapping[str, str]) -> None:
    """Note each location that the record of this run will not give in full."""

    def note(setting: str, location: str) -> str:
        if (shown := public(location)) != location:
            file = _note_of(config, shown, checksums.get(setting))
            file.parent.chmod(0o700)
            write_bytes(file, os.fsencode(location))
        return location

    with_locations(config, checksums, note)


def recalled(record: Mapping[str, Any]) -> dict[str, Any]:
    """The config of a recorded run, with the full locations that this machine knows."""
    config, checksums = record.get("config", {}), record.get("checksums", {})

    def recall(setting: str, shown: str) -> str:
        note = _note_of(config, shown, checksums.get(setting))
        full = os.fsdecode(note.read_bytes()) if note.exists() else shown
        return full if setting == "corpus.url" or Path(full).exists() else shown

    return with_locations(config, checksums, recall)


def _note_of(config: Mapping[str, Any], shown: str, checksum: str | None) -> Path:
    key = hashlib.sha256(ascii((config.get("name"), shown, checksum)).encode()).hexdigest()[:16]
    return cache_folder("locations") / key
