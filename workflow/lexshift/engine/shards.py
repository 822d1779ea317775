"""Which 5-gram shards a study reads."""

import re
from pathlib import Path

from lexshift.config.corpus import Corpus
from lexshift.corpus.listing import visible_files
from lexshift.corpus.ngrams.releases import shard_paths
from lexshift.errors import InputError
from lexshift.store.files import read_json
from lexshift.store.shard_cache import cache_entry, has_older_words, is_cached

_NO_SHARD = re.compile(r"total_?counts|readme|licen[cs]e|\.(md|html?|ya?ml|sh)$", re.IGNORECASE)


def shard_locations(corpus: Corpus) -> list[str]:
    """The path or URL of each shard."""
    if not corpus.path:
        paths = shard_paths(corpus.release, corpus.collection, corpus.shards)
        return [f"{corpus.url.rstrip('/')}/{path}" for path in paths]
    files = [file for name, file in visible_files(Path(corpus.path)) if not _NO_SHARD.search(name)]
    if not files:
        raise InputError(
            f"{corpus.path} holds no shards. Leave out `corpus.path` to download them."
        )
    return files


def cache_entries(cache: str, locations: list[str], pointers: str) -> list[str]:
    """Each shard's place in the cache. A pointer whose shard has gone from there is withdrawn."""
    entries = [cache_entry(cache, location) for location in locations]
    for number, entry in enumerate(entries):
        pointer = Path(pointers.format(number=number))
        # Another study may have renewed the entry, and its words then have other numbers.
        if pointer.exists() and (
            not is_cached(entry) or read_json(pointer).get("older", True) != has_older_words(entry)
        ):
            pointer.unlink(missing_ok=True)
    return [entry.name for entry in entries]
