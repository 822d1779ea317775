"""The names under which each release publishes its 5-gram shards."""

from string import ascii_lowercase, digits

GOOGLE = "https://storage.googleapis.com/books/ngrams/books/"
DEFAULT = "20120701"
KNOWN_SHARD_COUNTS = {("20090715", "eng-fiction"): 800, ("20200217", "eng-fiction"): 1449}

# The ten shards named after parts of speech hold tagged lines only, and are not fetched.
_PREFIXES = [
    *digits,
    *(first + second for first in ascii_lowercase for second in "_" + ascii_lowercase),
    "other",
    "punctuation",
]


def shard_paths(release: str, collection: str, shards: int | list[str] | None) -> list[str]:
    """Paths below the base URL. `shards` is their number, or for 20120701 a list of prefixes."""
    stem = f"googlebooks-{collection}-all-5gram-{release}"
    if release == DEFAULT:
        if isinstance(shards, int):
            raise ValueError(f"release {release} names its shards: `shards: [aa, th]`, or none.")
        return [f"{stem}-{prefix}.gz" for prefix in dict.fromkeys(shards or _PREFIXES)]
    count = shards or KNOWN_SHARD_COUNTS.get((release, collection))
    if not isinstance(count, int):
        raise ValueError(
            f"set `shards` to the number of 5-gram files of {collection} in {release}."
        )
    if release == "20090715":
        return [f"{stem}-{number}.csv.zip" for number in range(count)]
    return [f"{release}/{collection}/5-{number:05}-of-{count:05}.gz" for number in range(count)]
