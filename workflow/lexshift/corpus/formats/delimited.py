"""CSV and TSV, with any usual separator."""

import csv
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
        return rows_under(columns, _records(entry, index + 1, separator, quoted))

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
    lines = _without_padding(islice(entry.lines(), skip, None), quoted)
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


def _without_padding(lines: Iterator[str], quoted: bool) -> Iterator[str]:
    """Spaces after a closing quote would fail the strict reading that catches an unclosed one."""
    in_quotes = False
    for line in lines:
        in_quotes ^= quoted and line.count('"') % 2 == 1
        yield line if in_quotes else line.rstrip(" \r\n") + "\n"
