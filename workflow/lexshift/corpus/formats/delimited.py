"""CSV and TSV, with any usual separator."""

import csv
import functools
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from lexshift.corpus.document import MAX_CHARACTERS, too_long
from lexshift.corpus.formats.entries import Entry
from lexshift.corpus.formats.tables import (
    HEADER_SEARCH,
    IsHeader,
    Row,
    Table,
    header_among,
    rows_under,
)
from lexshift.errors import InputError

_SEPARATORS = ",\t;|"
_LIKE_A_DATE = re.compile(r".{0,20}\d{4}.{0,20}", re.S)


def tables(entry: Entry, is_header: IsHeader) -> list[Table]:
    csv.field_size_limit(MAX_CHARACTERS)
    head = [line[:10_000] for line in islice(entry.lines(), HEADER_SEARCH)]
    headers = {
        separator: header_among([_cells(line, separator) for line in head], is_header)
        for separator in _SEPARATORS
    }
    separator = min(
        headers, key=lambda s: (not headers[s][0], len(headers[s][2]) < 2, headers[s][1])
    )
    _, index, columns = headers[separator]

    def rows(quoted: bool) -> Iterator[Row]:
        return rows_under(columns, _records(entry, index + 1, separator, quoted, len(columns)))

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
    entry.notes.clear()  # those of the trials
    return [Table(entry.shown, columns, rows(quoted))]


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _records(
    entry: Entry, skip: int, separator: str, quoted: bool, width: int
) -> Iterator[tuple[str, list[str]]]:
    in_record: list[str] = []

    def lines() -> Iterator[str]:
        for line in _without_padding(islice(entry.lines(), skip, None), quoted):
            in_record.append(line)
            yield line

    @functools.cache
    def needs_no_quoting() -> bool:
        filled = (line for line in islice(entry.lines(), skip, None) if line.strip())
        return all(line.count(separator) == width - 1 for line in filled)

    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(
        lines(), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    while True:
        number = skip + reader.line_num + 1
        place = f"{entry.shown}, line {number}"
        in_record.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise too_long(f"{place},") from None
            raise InputError(
                f"{place} has a stray or unclosed quotation mark ({error}). The file may be cut "
                'short; inside a quoted cell, write " as "".'
            ) from None
        # Two stray quotation marks make valid CSV, in which the rows between them are one cell.
        if len(in_record) == 1 or not _look_like_rows(in_record, separator, width):
            yield place, cells
            continue
        if not entry.notes:
            entry.notes.append(_stray_marks(f"{entry.name}, line {number}", needs_no_quoting()))
        if not needs_no_quoting():
            yield place, cells
            continue
        for row, line in enumerate(in_record, number):
            yield f"{entry.shown}, line {row}", line.rstrip("\r\n").split(separator)


def _look_like_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether every line has the header's number of cells, and a date in the same one."""
    filled = [line for line in lines if line.strip()]
    if any(line.count(separator) != width - 1 for line in filled):
        return False
    columns = zip(*(line.split(separator) for line in filled), strict=True)
    return any(all(map(_LIKE_A_DATE.fullmatch, column)) for column in columns)


def _stray_marks(place: str, were_parted: bool) -> str:
    if were_parted:
        return f"had stray quotation marks, which were read as text (first at {place})"
    return (
        f"had a quoted cell whose lines look like rows (first at {place}); it was read as one "
        "cell, so remove its quotation marks if they are stray"
    )


def _without_padding(lines: Iterator[str], quoted: bool) -> Iterator[str]:
    """Spaces after a closing quote would fail the strict reading that catches an unclosed one."""
    in_quotes = False
    for line in lines:
        in_quotes ^= quoted and line.count('"') % 2 == 1
        yield line if in_quotes else line.rstrip(" \r\n") + "\n"
