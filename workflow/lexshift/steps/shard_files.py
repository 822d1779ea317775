"""A reduced shard on disk."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa

from lexshift.corpus.ngrams.lines import ORDER
from lexshift.corpus.ngrams.reduction import Reducer
from lexshift.corpus.ngrams.unpacking import shard_blocks
from lexshift.errors import InputError
from lexshift.steps.arrays import pack_words, write_arrays
from lexshift.steps.files import atomic
from lexshift.steps.shard_cache import COUNTS, INDEX, NGRAMS

_NGRAM_SCHEMA = pa.schema({"word": pa.int32()})
# Steps from one row number to the next pack far smaller than the numbers.
_COUNT_SCHEMA = pa.schema({"step": pa.uint32(), "matches": pa.uint32()})


def write_shard(entry: Path, location: str, file: IO[bytes]) -> None:
    reducer, batches = Reducer(), []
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
                for year, (rows, matches) in chunk.years.items():
                    steps = np.diff(rows, prepend=np.uint32(0))
                    counts.write_batch(pa.record_batch([steps, matches], _COUNT_SCHEMA))
                    batches.append((number, year, int(matches.sum())))
        except UnicodeError as error:
            raise InputError(f"{location} is not UTF-8 ({error}). Fetch it again.") from None
        write_arrays(
            folder / INDEX,
            words=pack_words(list(reducer.ids)),
            tallies=reducer.tallies,
            batches=np.array(batches, np.int64).reshape(-1, 3),
            release=reducer.release,
        )


def read_batches(
    entry: Path, wanted: list[tuple[int, int]]
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """For each (batch, chunk): the chunk's n-grams, and the batch's rows and matches."""
    ngrams, counts = (pa.ipc.open_file(pa.OSFile(str(entry / name))) for name in (NGRAMS, COUNTS))
    loaded, words = -1, np.empty(0)
    for batch, chunk in wanted:
        if chunk != loaded:
            loaded, words = chunk, ngrams.get_batch(chunk)["word"].to_numpy().reshape(-1, ORDER)
        steps, matches = (column.to_numpy() for column in counts.get_batch(batch).columns)
        yield words, np.cumsum(steps), matches
