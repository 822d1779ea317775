"""Rows of CSV, TSV, JSON, Parquet and spreadsheet files, under their header."""

import csv
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from python_calamine import CalamineError, CalamineWorkbook

from lexshift.corpus.document import MAX_CHARACTERS, too_long
from lexshift.corpus.readers.columns import cell_text, column_key
from lexshift.corpus.readers.entries import Entry, damaged
from lexshift.errors import InputError

HEADER_SEARCH = 100  # rows of titles and comments that may stand above the header
_SEPARATORS = ",\t;|"
_BATCH_BYTES = 16_000_000

Row = tuple[str, dict[str, Any]]  # its place in the file, and its cells
IsHeader = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Table:
    shown: str  # the file, and the sheet
    columns: list[str]
    rows: Iterator[Row]


def tables_in(entry: Entry, is_header: IsHeader) -> list[Table]:
    """One table, or one for each sheet in use. With no header, the likeliest row serves."""
    tables = FORMATS.get(entry.suffix, _delimited)(entry, is_header) if entry.size else []
    if not (tables := [table for table in tables if any(table.columns)]):
        raise InputError(f"{entry.shown} is empty. Fetch or save it again, or remove it.")
    return tables


def _header_among(
    rows: Sequence[Sequence[Any]], is_header: IsHeader
) -> tuple[bool, int, list[str]]:
    """Whether a header was found, and its index and names; else the first row with two cells."""
    named = [list(map(_name_in, row)) for row in rows] or [[]]
    filled = [(index, names) for index, names in enumerate(named) if any(names)]
    for (index, names), (_, below) in pairwise([*filled, (0, [])]):
        # A title such as "Full text, by year" passes for a header too.
        if is_header(names) and not is_header(below):
            return True, index, names
    widths = [sum(map(bool, names)) for names in named[:5]]
    index = next(index for index, width in enumerate(widths) if width >= min(2, max(widths)))
    return False, index, named[index]


def _under(columns: list[str], rows: Iterable[tuple[str, Sequence[Any]]]) -> Iterator[Row]:
    for place, cells in rows:
        if any(map(cell_text, cells[len(columns) :])):
            raise InputError(
                f"{place} has {len(cells)} cells, but the header has {len(columns)}. Put text that "
                "holds the separator in double quotes."
            )
        is_filled = any(cell not in (None, "") and not str(cell).isspace() for cell in cells)
        # Tables that were pasted together repeat their header.
        if is_filled and not all(map(_is_name_of, cells, columns)):
            yield place, dict(zip(columns, cells, strict=False))


def _name_in(cell: object) -> str:
    return column_key(cell_text(cell)[:100])


def _is_name_of(cell: object, column: str) -> bool:
    return _name_in(cell) == column


def _delimited(entry: Entry, is_header: IsHeader) -> list[Table]:
    csv.field_size_limit(MAX_CHARACTERS)
    head = [line[:10_000] for line in islice(entry.lines(), HEADER_SEARCH)]
    headers = {
        separator: _header_among([_cells(line, separator) for line in head], is_header)
        for separator in _SEPARATORS
    }
    separator = min(
        headers, key=lambda s: (not headers[s][0], len(headers[s][2]) < 2, headers[s][1])
    )
    _, index, columns = headers[separator]

    def rows(quoted: bool) -> Iterator[Row]:
        return _under(columns, _records(entry, index + 1, separator, quoted))

    def fit(quoted: bool) -> int:
        """Complete rows, less those too short to hold a document, up to the first fault."""
        widths: Counter[int] = Counter()
        with suppress(InputError):
            widths.update(len(cells) for _, cells in rows(quoted))
        names = list(dict.fromkeys(columns))
        broken = sum(count for width, count in widths.items() if not is_header(names[:width]))
        return widths[len(names)] - broken

    # Tab-separated files are often written without quoting, and then a quotation mark is text.
    quoted = separator != "\t" or fit(True) >= fit(False)
    return [Table(entry.shown, columns, rows(quoted))]


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _records(
    entry: Entry, skip: int, separator: str, quoted: bool
) -> Iterator[tuple[str, list[str]]]:
    # Spaces after a closing quote would fail the strict reading that catches an unclosed one.
    lines = (line.rstrip(" \r\n") + "\n" for line in islice(entry.lines(), skip, None))
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(
        lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    while True:
        place = f"{entry.shown}, line {skip + reader.line_num + 1}"
        try:
            yield place, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise too_long(f"{place},") from None
            raise InputError(
                f"{place} has a stray or unclosed quotation mark ({error}). The file may be cut "
                'short; inside a quoted cell, write " as "".'
            ) from None


def _json(entry: Entry, is_header: IsHeader) -> list[Table]:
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


def _parquet(entry: Entry, is_header: IsHeader) -> list[Table]:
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
    return [Table(entry.shown, columns, _under(columns, placed))]


def _workbook(entry: Entry, is_header: IsHeader) -> list[Table]:
    try:
        with entry.bytes() as file, CalamineWorkbook.from_filelike(file) as book:
            sheets = {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
                for name in book.sheet_names
            }
    except CalamineError as error:
        raise damaged(entry.shown, error) from None
    tables = []
    for name, rows in sheets.items():
        _, index, columns = _header_among(rows[:HEADER_SEARCH], is_header)
        shown = f"{entry.shown}, sheet {name}"
        placed = [(f"{shown}, row {number}", row) for number, row in enumerate(rows, 1)]
        tables.append(Table(shown, columns, _under(columns, placed[index + 1 :])))
    return tables


FORMATS: dict[str, Callable[[Entry, IsHeader], list[Table]]] = {
    **dict.fromkeys(("csv", "tsv", "tab"), _delimited),
    **dict.fromkeys(("jsonl", "ndjson", "json"), _json),
    **dict.fromkeys(("parquet", "pq"), _parquet),
    **dict.fromkeys(("xlsx", "xlsm", "xls", "ods"), _workbook),
}
