"""Parquet tables with the columns year, doc_id and text."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow.parquet as pq

from lexshift.corpus.document import Document
from lexshift.errors import InputError


def read(path: str) -> Iterator[Document]:
    root = Path(path)
    for file in sorted(root.rglob("*.parquet")) if root.is_dir() else [root]:
        table = pq.ParquetFile(file)
        if missing := {"year", "doc_id", "text"} - set(table.schema_arrow.names):
            raise InputError(f"{file} needs the columns {', '.join(sorted(missing))}.")
        for batch in table.iter_batches(batch_size=64):
            for row in batch.to_pylist():
                name, year, text = row.pop("doc_id"), row.pop("year"), row.pop("text")
                yield Document(name, year, text, {key: str(value) for key, value in row.items()})
