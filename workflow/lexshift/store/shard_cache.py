"""Where reduced shards are kept. Any study may use them, whatever its settings or code."""

import hashlib
import os
import shutil
from pathlib import Path

from lexshift.errors import InputError

FORMAT_VERSION = 2

INDEX = "index.npz"  # the words, their tallies, and each batch's chunk, year, total and checksum
NGRAMS = "ngrams.arrow"  # a batch for each chunk
COUNTS = "counts.arrow"  # a batch for each chunk and year
# Its count of malformed lines. It stands apart from the index, which version 0.1.0 would refuse
# with another key, and that version's entries are known by lacking it.
READING = "reading.json"
ABSENT = "absent"  # in place of the others, if the server has no such shard


def is_url(location: str) -> bool:
    return location.startswith(("http://", "https://"))


def cache_entry(cache: str, location: str) -> Path:
    """The folder for a shard's URL, or for this state of a local file."""
    identity = location
    if not is_url(location):
        state = Path(location).stat()
        identity = f"{Path(location).resolve()!a} {state.st_size} {state.st_mtime_ns}"
    digest = hashlib.sha256(identity.encode()).hexdigest()[:16]
    return Path(cache, f"format-{FORMAT_VERSION}", f"{location.rpartition('/')[2]}.{digest}")


def is_absent(entry: Path) -> bool:
    return os.access(entry / ABSENT, os.F_OK)


def is_cached(entry: Path) -> bool:
    """A folder alone proves nothing: programs that clean caches delete files and leave folders."""
    is_whole = all(os.access(entry / name, os.F_OK) for name in (INDEX, NGRAMS, COUNTS))
    return is_whole or is_absent(entry)


def has_older_words(entry: Path) -> bool:
    """Whether version 0.1.0 reduced it, for which tokens such as 's and Mr. were no words."""
    return not os.access(entry / READING, os.F_OK) and not is_absent(entry)


def discard(entry: Path, cause: object) -> InputError:
    """Remove a damaged entry, so that the next run makes it anew, and give the error to raise."""
    shutil.rmtree(entry, ignore_errors=True)
    return InputError(
        f"The cached shard {entry} is damaged or gone ({cause}). Run the same command again, and "
        "this one shard will be read anew."
    )
