"""A word and a value on each line, with no header, as in SemEval's files."""

import csv
import re
from collections.abc import Iterator
from itertools import dropwhile, islice, pairwise

from lexshift.corpus.document import MAX_CHARACTERS
from lexshift.corpus.formats.columns import cell_text, column_key
from lexshift.corpus.formats.entries import Entry
from lexshift.corpus.formats.numerals import is_missing, number_in
from lexshift.corpus.formats.tables import HEADER_SEARCH, IsHeader
from lexshift.errors import InputError

_SEPARATORS = "\t;| ,"  # the comma is last, as it may be a decimal mark
_YEAR = re.compile(r"(1[5-9]|20)\d\d")
_RUN_TOGETHER = re.compile(r"\S+\d")  # "plane0.5"
_LONE_WORD = re.compile(r'[^\s\d",;|]+')


def separator_of_pairs(entry: Entry, is_header: IsHeader, values: list[str]) -> str | None:
    """None if the file has a header, or no pairs. `values` are the likely names of their column."""
    csv.field_size_limit(MAX_CHARACTERS)
    head = [line.strip(" \r\n") for line in islice(entry.lines(), HEADER_SEARCH)]
    if any(_has_header(head, mark, is_header, values) for mark in _SEPARATORS.replace(" ", "")):
        return None
    counts = {mark: sum(_is_pair(line, mark) for line in head) for mark in _SEPARATORS}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def pairs(entry: Entry, separator: str, is_header: IsHeader) -> Iterator[tuple[str, str, str]]:
    """The place, word and value of each line below the titles."""
    lines = dropwhile(lambda each: _is_title(each[1], separator, is_header), _filled_lines(entry))
    for index, (place, line) in enumerate(lines):
        # Typed lists mix their separators.
        marks = _SEPARATORS if separator == " " or separator not in line else ""
        mark = next((mark for mark in separator + marks if _is_pair(line, mark)), separator)
        word, *values = _cells(line, mark)
        has_no_value = not values and (mark in line or _LONE_WORD.fullmatch(line))
        if has_no_value and number_in(word) is None:
            continue
        # Below the first line, the caller says what is wrong with a value.
        if len(values) != 1 or not (index or _is_value(values[0])):
            remedy = (
                "Correct or remove the line."
                if index
                else "Correct it; if it is a title, remove it; if it is a header, call the "
                "column of words `word`."
            )
            raise InputError(f"{place}: {line.strip()[:60]!r} is not a word and a number. {remedy}")
        yield place, word, values[0]


def _filled_lines(entry: Entry) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(entry.lines(), 1):
        if line.strip().strip(_SEPARATORS + '"'):
            yield f"{entry.shown}, line {number}", line.strip(" \r\n")


def _cells(line: str, separator: str) -> list[str]:
    """Without the empty cells at either end."""
    line = line.strip().strip(",;" + separator)
    if separator in "\t ":
        cells = line.split(None if separator == " " else separator)
    else:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell_text(cell.strip(' "')) for cell in cells] or [""]


def _is_value(cell: str) -> bool:
    return is_missing(cell) or number_in(cell) is not None


def _is_pair(line: str, separator: str) -> bool:
    cells = _cells(line, separator)
    if len(cells) != 2 or not _is_value(cells[1]):
        return False
    if separator == " ":
        return "\t" not in line.strip() and not {*cells[0]} & {*";|,"}
    return separator != "," or not {*cells[0]} & {*"\t;|"}


def _names(line: str, separator: str) -> list[str]:
    return [column_key(cell[:100]) for cell in _cells(line, separator)]


def _has_header(head: list[str], separator: str, is_header: IsHeader, values: list[str]) -> bool:
    for index, (above, line) in enumerate(pairwise(["", *head]), 1):
        below = "".join(islice(filter(str.strip, head[index:]), 3)) or separator
        if separator not in below or _is_pair(line, separator):
            continue
        # Straight below a pair, "target,high" is a row with a bad value.
        is_row = _is_pair(above, separator) and len(_cells(line, separator)) == 2
        if is_header(names := _names(line, separator)) and (not is_row or {*names} & {*values}):
            return True
    return False


def _is_title(line: str, separator: str, is_header: IsHeader) -> bool:
    # A quotation mark left open starts a cell with a line break in it.
    if _is_pair(line, separator) or line.count('"') % 2:
        return False
    if mark := next((mark for mark in _SEPARATORS if _is_pair(line, mark)), None):
        return bool(_YEAR.fullmatch(_cells(line, mark)[1]))  # "Ratings 2014"
    cells = _cells(line, separator)
    if line.startswith("#") or is_header(_names(line, separator)):
        return True
    if separator == " " and len(cells) > 2:
        return not _is_value(cells[-1]) or bool(_YEAR.fullmatch(cells[-1]))
    return len(cells) == 1 and number_in(cells[0]) is None and not _RUN_TOGETHER.fullmatch(line)
