"""Parquet, read in batches."""

from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from lexshift.corpus.formats.columns import column_key
from lexshift.corpus.formats.entries import Entry, damaged
from lexshift.corpus.formats.tables import IsHeader, Table, rows_under

_BATCH_BYTES = 16_000_000


def tables(entry: Entry, is_header: IsHeader) -> list[Table]:
    def rows() -> Iterator[Sequence[Any]]:
        try:
            with entry.bytes() as file:
                table = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
                yield table.schema_arrow.names
                for group in range(table.num_row_groups):
                    about = table.metadata.row_group(group)
                    size = _BATCH_BYTES * about.num_rows // max(about.total_byte_size, 1)
                    for batch in table.iter_batches(
                        min(size + 1, 1024), [group], use_threads=False
                    ):
                        yield from zip(*(cells.to_pylist() for cells in batch.columns), strict=True)
        except (pa.ArrowException, UnicodeError) as error:
            raise damaged(entry.shown, error) from None

    found = rows()
    columns = list(map(column_key, next(found)))
    placed = ((f"{entry.shown}, row {number}", cells) for number, cells in enumerate(found, 1))
    return [Table(entry.shown, columns, rows_under(columns, placed))]
