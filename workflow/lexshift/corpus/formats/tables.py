"""What all formats of tables share: finding the header, and the rows under it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from lexshift.corpus.formats.columns import cell_text, column_key
from lexshift.errors import InputError

HEADER_SEARCH = 100  # rows of titles and comments that may stand above the header

Row = tuple[str, dict[str, Any]]  # its place in the file, and its cells
IsHeader = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Table:
    shown: str  # the file, and the sheet
    columns: list[str]
    rows: Iterator[Row]


def header_among(rows: Sequence[Sequence[Any]], is_header: IsHeader) -> tuple[bool, int, list[str]]:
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


def rows_under(columns: list[str], rows: Iterable[tuple[str, Sequence[Any]]]) -> Iterator[Row]:
    for place, cells in rows:
        if any(map(cell_text, cells[len(columns) :])):
            raise InputError(
                f"{place} has {len(cells)} cells, but the header has {len(columns)}. Put text that "
                "holds the separator in double quotes."
            )
        is_filled = any(cell not in (None, "") and not str(cell).isspace() for cell in cells)
        # Tables that were pasted together repeat their header.
        if is_filled and not all(map(_is_name_of, cells, columns, strict=False)):
            yield place, dict(zip(columns, cells, strict=False))


def _name_in(cell: object) -> str:
    return column_key(cell_text(cell)[:100])


def _is_name_of(cell: object, column: str) -> bool:
    return _name_in(cell) == column
