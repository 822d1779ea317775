"""Documents in, a corpus folder out. Only one batch or one year is in memory at a time."""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lexshift.corpus.document import Document
from lexshift.corpus.ordering import content_order
from lexshift.corpus.segments import concatenate
from lexshift.corpus.selection import recode, take
from lexshift.corpus.tokeniser import Tokeniser
from lexshift.errors import InputError
from lexshift.steps import layout
from lexshift.steps.arrays import pack_words, read_segments, write_arrays, write_segments
from lexshift.steps.files import atomic, write_json

BATCH_CHARACTERS = 16_000_000


def run(reader: ModuleType, reading: dict[str, Any], out: Path) -> None:
    with atomic(out) as corpus:
        spool = corpus / "spool"
        spool.mkdir(parents=True)
        tokeniser = Tokeniser()
        table, parts = _spool(reader.read(**reading), tokeniser, corpus, spool)
        if not parts:
            raise InputError("The corpus has no words. Check `corpus.path`.")
        words = sorted(tokeniser.ids)
        new_ids = np.argsort([tokeniser.ids[word] for word in words])
        names = table["id"].to_pylist()
        rows: list[int] = []
        account: dict[str, dict[int, int]] = {"documents": {}, "tokens": {}}
        for year in sorted(parts):
            segments = concatenate(map(read_segments, parts[year]))
            recode(segments, new_ids)
            segments = take(segments, content_order(segments, names))
            is_first = np.diff(segments.documents, prepend=-1) != 0
            numbers = (len(rows) + np.cumsum(is_first) - 1).astype(np.int32)
            rows.extend(segments.documents[is_first].tolist())
            write_segments(layout.year_file(corpus, year), replace(segments, documents=numbers))
            account["documents"][year], account["tokens"][year] = int(is_first.sum()), segments.size
        shutil.rmtree(spool)
        pq.write_table(table.take(rows), corpus / layout.DOCUMENTS)
        write_arrays(corpus / layout.WORDS, words=pack_words(words))
        write_json(corpus / layout.ACCOUNT, account)
    print(f"{len(rows):,} documents, {sum(account['tokens'].values()):,} tokens")


def _spool(
    documents: Iterable[Document], tokeniser: Tokeniser, corpus: Path, spool: Path
) -> tuple[pa.Table, dict[int, list[Path]]]:
    """Tokenise and file by year. Gives the table of documents and each year's files."""
    tables, parts, count = [], defaultdict(list), 0
    with (corpus / layout.TEXTS).open("wb") as text_file:
        for batch in _batches(documents):
            segments, texts = tokeniser.encode(batch)
            sizes = np.array([len(text) for text in texts])
            tokens = np.bincount(segments.documents, segments.targets, len(batch))
            metadata = [list(document.metadata.items()) for document in batch]
            columns = {
                "id": [document.id for document in batch],
                "year": [document.year for document in batch],
                "tokens": tokens.astype(np.int64),
                "text_start": text_file.tell() + np.cumsum(sizes) - sizes,
                "text_bytes": sizes,
                "metadata": pa.array(metadata, pa.map_(pa.string(), pa.string())),
            }
            tables.append(pa.table(columns))
            text_file.writelines(texts)
            segments = replace(segments, documents=segments.documents + count)
            for year in np.unique(segments.years).tolist():
                parts[year].append(spool / f"{count}-{year}.npz")
                rows = np.flatnonzero(segments.years == year)
                write_segments(parts[year][-1], take(segments, rows))
            count += len(batch)
    return pa.concat_tables(tables) if tables else pa.table({}), parts


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, characters = [], 0
    for document in documents:
        batch.append(document)
        characters += len(document.text)
        if characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
