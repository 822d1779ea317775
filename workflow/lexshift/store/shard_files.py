"""A reduced shard on disk."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import IO
from zipfile import BadZipFile

import numpy as np
import pyarrow as pa
from isal.isal_zlib import crc32

from lexshift.corpus.ngrams.lines import ORDER
from lexshift.corpus.ngrams.reduction import Reducer
from lexshift.corpus.ngrams.unpacking import shard_blocks
from lexshift.errors import InputError
from lexshift.store.arrays import pack_words, write_arrays
from lexshift.store.files import atomic, read_json, write_json
from lexshift.store.shard_cache import COUNTS, INDEX, NGRAMS, READING, discard, has_older_words

_NGRAM_SCHEMA = pa.schema({"word": pa.int32()})
# Steps from one row number to the next pack far smaller than the numbers.
_COUNT_SCHEMA = pa.schema({"step": pa.uint32(), "matches": pa.uint32()})


@dataclass(frozen=True)
class Index:
    words: np.ndarray  # packed
    tallies: np.ndarray
    batches: np.ndarray  # chunk, year and total
    checksums: np.ndarray  # of each batch together with its chunk
    release: np.ndarray


def write_shard(entry: Path, location: str, file: IO[bytes]) -> None:
    reducer, batches, checksums = Reducer(), [], []
    options = pa.ipc.IpcWriteOptions(compression=pa.Codec("zstd", 1), use_threads=False)
    with atomic(entry) as folder, ExitStack() as stack:
        folder.mkdir()
        ngrams, counts = (
            stack.enter_context(pa.ipc.new_file(str(folder / name), schema, options=options))
            for name, schema in ((NGRAMS, _NGRAM_SCHEMA), (COUNTS, _COUNT_SCHEMA))
        )
        try:
            for number, chunk in enumerate(reducer.chunks(shard_blocks(file, location))):
                ngrams.write_batch(pa.record_batch([chunk.ngrams.ravel()], _NGRAM_SCHEMA))
                of_chunk = _checksum(chunk.ngrams)
                for year, (rows, matches) in chunk.years.items():
                    steps = np.diff(rows, prepend=np.uint32(0))
                    counts.write_batch(pa.record_batch([steps, matches], _COUNT_SCHEMA))
                    batches.append((number, year, int(matches.sum())))
                    checksums.append(_checksum(steps, matches, start=of_chunk))
        except UnicodeError as error:
            raise InputError(f"{location} is not UTF-8 ({error}). Fetch it again.") from None
        write_arrays(
            folder / INDEX,
            words=pack_words(list(reducer.ids)),
            tallies=reducer.tallies,
            batches=np.array(batches, np.int64).reshape(-1, 3),
            checksums=np.array(checksums, np.uint32),
            release=reducer.release,
        )
        write_json(folder / READING, {"malformed_lines": reducer.malformed_lines})


def malformed_lines(entry: Path) -> int:
    if has_older_words(entry):  # that version made no entry of a shard that had any
        return 0
    with _reading(entry):
        return int(read_json(entry / READING)["malformed_lines"])


def read_index(entry: Path) -> Index:
    with _reading(entry), (entry / INDEX).open("rb") as file:
        return Index(**np.load(file))


def read_batches(
    entry: Path, wanted: list[int]
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """For each batch: the n-grams of its chunk, and its own rows and matches."""
    index = read_index(entry)
    with _reading(entry), ExitStack() as stack:
        ngrams, counts = (
            pa.ipc.open_file(stack.enter_context(pa.OSFile(str(entry / name))))
            for name in (NGRAMS, COUNTS)
        )
        for chunk, batches in groupby(wanted, lambda batch: int(index.batches[batch, 0])):
            words = ngrams.get_batch(chunk)["word"].to_numpy().reshape(-1, ORDER)
            of_chunk = _checksum(words)
            for batch in batches:
                steps, matches = (column.to_numpy() for column in counts.get_batch(batch).columns)
                if _checksum(steps, matches, start=of_chunk) != index.checksums[batch]:
                    raise ValueError("a checksum differs")
                yield words, np.cumsum(steps), matches


@contextmanager
def _reading(entry: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, ValueError, LookupError, BadZipFile) as error:
        # A refusal or a failing network disk says nothing against the entry. Arrow gives no errno.
        if isinstance(error, OSError) and error.errno and not isinstance(error, FileNotFoundError):
            raise
        raise discard(entry, error) from None


def _checksum(*arrays: np.ndarray, start: int = 0) -> int:
    """Arrow keeps none, and would read a changed byte as other words or counts."""
    for array in arrays:
        start = crc32(array.data, start)
    return start
