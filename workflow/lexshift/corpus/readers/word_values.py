"""A user's table of words and their values, such as ratings."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lexshift.corpus.formats import delimited
from lexshift.corpus.formats.by_suffix import FORMATS, tables_in
from lexshift.corpus.formats.columns import cell_text, column_key
from lexshift.corpus.formats.entries import Entry, entries_in
from lexshift.corpus.formats.numerals import is_missing, number_in, numeral_in, rows_before_summary
from lexshift.corpus.formats.pairs import pairs, separator_of_pairs
from lexshift.corpus.readers.dates import UndatedError, years_of
from lexshift.corpus.years import Years
from lexshift.errors import InputError

_WORD = ("word", "words", "lemma", "term", "token", "target")
_PERIOD = ("period", "year", "decade")
_VALUE_AS_NAME = re.compile(r"\d[\d_e]*|nan?|n_a|true|false")  # as `column_key` spells it
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"[+-]?\d{1,3}([.,'’]\d{3})+([.,]\d+)?")
_PLAIN_NUMBERS = "Write numbers with a decimal point and no thousands separator."


class _Row(NamedTuple):
    place: str
    word: str
    value: str
    period: object = None  # only if the table has no such column


def read_values(
    path: Path, names: Iterable[str], column: str | None, remedy: str
) -> Iterator[tuple[str, Years | None, float]]:
    """Each row's word as it is written, its years if there is a period column, and its value.

    The values stand in `column`, or in one with any of these `names`, or in the only other one.
    """
    wanted = [column_key(column)] if column else ["value", *map(column_key, names)]
    is_empty = True
    for entry in entries_in(path, None):
        for table in _tables(entry, wanted, column, remedy):
            rows = [row for row in table if not is_missing(row.value)]
            del rows[rows_before_summary([(row.word, row.value) for row in rows]) :]
            _require_clear_marks(rows)
            for row in rows:
                if row.word:
                    is_empty = False
                    yield row.word, _years(row), _number(row)
    if is_empty:
        raise InputError(f"{path} has no word with a value. Write one of each on every line.")


def _tables(
    entry: Entry, wanted: list[str], column: str | None, remedy: str
) -> Iterator[list[_Row]]:
    def is_header(names: list[str]) -> bool:
        """A list may well rate the word "target", so that name alone makes no header."""
        has_values = any(map(_VALUE_AS_NAME.fullmatch, names)) and not {*names} & {*wanted}
        return sum(map(bool, names)) > 1 and bool({*names} & {*_WORD}) and not has_values

    is_text = FORMATS.get(entry.suffix, delimited.tables) is delimited.tables
    if is_text and (separator := separator_of_pairs(entry, is_header, wanted)):
        yield [_Row(*pair) for pair in pairs(entry, separator, is_header)]
        return
    for table in tables_in(entry, is_header):
        free = set(table.columns) - {column_key(column or "")}
        word, period = (next((c for c in names if c in free), "") for names in (_WORD, _PERIOD))
        others = [c for c in table.columns if c and c not in (word, period)]
        only = others if len(others) == 1 and not column else []
        value = next((c for c in wanted + only if c in others), "")
        if not (word and value and is_header(table.columns)):
            has_header = word and is_header(table.columns)
            raise InputError(
                f"{table.shown} needs a `word` column and one of values; its columns are: "
                f"{', '.join(table.columns[:12])}. "
                f"{'' if has_header else 'Name them in a line above the first word. '}{remedy}"
            )
        yield [
            _Row(
                place,
                cell_text(cells.get(word)),
                cell_text(cells.get(value)),
                _period(cells, period),
            )
            for place, cells in table.rows
        ]


def _period(cells: dict[str, object], column: str) -> object:
    if not column:
        return None
    return "" if cells.get(column) is None else cells[column]


def _require_clear_marks(rows: list[_Row]) -> None:
    """1,234 has decimals only if another number's comma must; so has 1.234 among commas."""
    commas, points = ([row for row in rows if mark in numeral_in(row.value)] for mark in ",.")
    for marked in (commas, points) if commas else ():
        if marked and all(_THOUSANDS_OR_DECIMALS.fullmatch(numeral_in(r.value)) for r in marked):
            raise InputError(
                f"{marked[0].place}: {marked[0].value!r} is ambiguous. {_PLAIN_NUMBERS}"
            )


def _number(row: _Row) -> float:
    if (number := number_in(row.value)) is not None:
        return number
    is_grouped = _GROUPED.fullmatch(numeral_in(row.value))
    remedy = _PLAIN_NUMBERS if is_grouped else "Correct it, or leave it empty."
    raise InputError(f"{row.place}: {row.value[:30]!r} is not a number. {remedy}")


def _years(row: _Row) -> Years | None:
    try:
        return None if row.period is None else years_of(row.period)
    except UndatedError as error:
        raise InputError(f"{row.place}: {error}. Name each period by one of its years.") from None
