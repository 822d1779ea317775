"""Writes documents as a corpus, with only one batch or one year in memory at a time."""

import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lexshift.corpus.document import Document, LeftOut
from lexshift.corpus.intake import Intake
from lexshift.corpus.ordering import content_order
from lexshift.corpus.segments import Segments, concatenate
from lexshift.corpus.selection import recode, take, without_gaps
from lexshift.corpus.tokeniser import Tokeniser
from lexshift.errors import InputError
from lexshift.store.arrays import write_segments
from lexshift.store.corpus import StoredCorpus

BATCH_CHARACTERS = 8_000_000
BATCH_DOCUMENTS = 100_000


def spool_batches(
    documents: Iterable[Document], tokeniser: Tokeniser, intake: Intake, spool: Path
) -> tuple[list[pa.Table], dict[int, list[Path]]]:
    """Tokenise batch by batch. Gives a table of each batch's documents, and each year's files."""
    tables, parts, count = [], defaultdict(list), 0
    with (spool / "texts").open("wb") as text_file:
        for batch in _batches(documents):
            segments, texts = tokeniser.encode(batch)
            sizes = np.array([len(text) for text in texts])
            tokens = np.bincount(segments.documents, segments.targets, len(batch))
            for index in np.flatnonzero(tokens == 0):
                intake.left_out.append(LeftOut("empty", batch[index].place, "it has no words"))
            metadata = [
                [(name, storable(value)) for name, value in document.metadata.items()]
                for document in batch
            ]
            columns = {
                "id": [storable(document.id) for document in batch],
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
                parts[year].append(spool / f"{count}-{year}")
                rows = np.flatnonzero(segments.years == year)
                with parts[year][-1].open("wb") as file:
                    pickle.dump(take(segments, rows), file, protocol=5)
            count += len(batch)
    return tables, parts


def _unspooled(part: Path) -> Segments:
    with part.open("rb") as file:
        part.unlink()
        return pickle.load(file)


def storable(text: str) -> str:
    """Without lone surrogates, which come from file names that are not UTF-8 and from JSON."""
    return text.encode(errors="replace").decode()


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    characters = 0
    for document in documents:
        is_full = characters >= BATCH_CHARACTERS or len(batch) >= BATCH_DOCUMENTS
        if batch and (is_full or _kind(document) != _kind(batch[0])):
            yield batch
            batch, characters = [], 0
        batch.append(document)
        characters += len(document.text)
    if batch:
        yield batch


def _kind(document: Document) -> tuple[bool, bool]:
    return document.tokenised, document.sentences is None


@contextmanager
def _within_memory() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise InputError(
            "One year of `corpus.path` has more tokens than this job's memory can sort. Give the "
            "job more memory, or use a part of that year's documents."
        ) from None


@_within_memory()
def file_by_year(
    corpus: StoredCorpus, table: pa.Table, parts: dict[int, list[Path]], new_ids: np.ndarray
) -> dict[str, Any]:
    """Write each year's sentences and the table of documents, both in an order of their own."""
    names = table["id"].to_pylist()
    rows: list[int] = []
    documents, tokens = {}, {}
    for year in sorted(parts):
        segments = concatenate(map(_unspooled, parts[year]))
        recode(segments, new_ids)
        if not len(segments := without_gaps(segments)):
            continue
        segments = take(segments, content_order(segments, names))
        is_first = np.diff(segments.documents, prepend=-1) != 0
        numbers = (len(rows) + np.cumsum(is_first) - 1).astype(np.int32)
        rows.extend(segments.documents[is_first].tolist())
        write_segments(corpus.year_file(year), replace(segments, documents=numbers))
        documents[year], tokens[year] = int(is_first.sum()), segments.size
    pq.write_table(table.take(pa.array(rows, pa.int64())), corpus.documents_file)
    return {"documents": documents, "tokens": tokens}
