"""JSON Lines, or a JSON array of objects."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from lexshift.corpus.formats.columns import column_key
from lexshift.corpus.formats.entries import Entry
from lexshift.corpus.formats.tables import HEADER_SEARCH, IsHeader, Row, Table
from lexshift.errors import InputError


def tables(entry: Entry, is_header: IsHeader) -> list[Table]:
    rows = _json_rows(entry)
    first = list(islice(rows, HEADER_SEARCH))
    columns = list({key: None for _, row in first for key in row})
    return [Table(entry.shown, columns, chain(first, rows))]


def _json_rows(entry: Entry) -> Iterator[Row]:
    """JSON Lines, or one array of objects."""
    start = next((line.strip() for line in entry.lines() if line.strip()), "")
    if start.startswith("["):
        items = enumerate(_parsed(entry.whole(), entry.shown), 1)
        records = ((f"{entry.shown}, item {number}", item) for number, item in items)
    else:
        lines = ((f"{entry.shown}, line {n}", line) for n, line in enumerate(entry.lines(), 1))
        records = ((place, _parsed(line, place)) for place, line in lines if line.strip())
    for place, record in records:
        if not isinstance(record, dict):
            raise InputError(f'{place} is not an object. Write {{"year": ..., "text": ...}}.')
        cells: dict[str, Any] = {}
        for key, value in record.items():
            # "_id" stands beside "id" in database exports; only the plain spelling takes the name.
            name = column_key(key)
            if name not in cells or key == name:
                cells[name] = value
        yield place, cells


def _parsed(text: str, place: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{place} is not valid JSON ({error}). Write one whole object on each line; the file "
            "may be cut short."
        ) from None
