"""Makes sure that one shard is in the cache, and leaves a pointer that says where."""

import shutil
from glob import escape
from pathlib import Path
from typing import IO

from filelock import FileLock

from lexshift.config.locations import public
from lexshift.corpus.ngrams.download import stream_shard
from lexshift.errors import InputError
from lexshift.store.files import atomic, write_json
from lexshift.store.shard_cache import (
    ABSENT,
    cache_entry,
    has_older_words,
    is_absent,
    is_cached,
    is_url,
)
from lexshift.user_cache import writable
lazy from lexshift.store.shard_files import write_shard


def run(cache: str, locations: list[str], may_be_absent: bool, number: int, out: Path) -> None:
    location = locations[number]
    shown = public(location) if is_url(location) else location
    entry = cache_entry(cache, location)

    def reduce(file: IO[bytes]) -> None:
        write_shard(entry, shown, file)

    writable(entry.parent, "Set `corpus.cache` to a folder that you may write in.")
    with FileLock(entry.with_name(f".{entry.name}.lock")):  # another study may be fetching it
        for leftover in entry.parent.glob(f".{escape(entry.name)}.*.partial"):
            shutil.rmtree(leftover)
        if is_cached(entry) and (may_be_absent or not is_absent(entry)):
            print("Already in the cache")
        elif not is_url(location):
            with Path(location).open("rb") as file:
                reduce(file)
        elif not stream_shard(location, reduce):
            if not may_be_absent:
                raise InputError(
                    f"{shown} was not found (404). Check `corpus.url`, `corpus.collection` and "
                    "`corpus.shards`."
                )
            with atomic(entry) as folder:
                folder.mkdir()
                (folder / ABSENT).touch()
    write_json(out, {"location": shown, "entry": str(entry), "older": has_older_words(entry)})
