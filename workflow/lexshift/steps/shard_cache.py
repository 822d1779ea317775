"""Where reduced shards are kept. Any study may use them, whatever its settings or code."""

import hashlib
from pathlib import Path

FORMAT_VERSION = 1

INDEX = "index.npz"  # the words, their tallies, and each batch's chunk, year and total
NGRAMS = "ngrams.arrow"  # a batch for each chunk
COUNTS = "counts.arrow"  # a batch for each chunk and year


def is_url(location: str) -> bool:
    return location.startswith(("http://", "https://"))


def cache_entry(cache: str, location: str) -> Path:
    """The folder for a shard's URL, or for this state of a local file.

    An empty folder records that the server has no such shard.
    """
    identity = location
    if not is_url(location):
        state = Path(location).stat()
        identity = f"{Path(location).resolve()!a} {state.st_size} {state.st_mtime_ns}"
    digest = hashlib.sha256(identity.encode()).hexdigest()[:16]
    return Path(cache, f"format-{FORMAT_VERSION}", f"{location.rpartition('/')[2]}.{digest}")
