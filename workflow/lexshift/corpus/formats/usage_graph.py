"""Word usage graphs, such as DWUG and NorDiaChange: dated uses of words, rated by people."""

import csv
import re
import statistics
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lexshift.corpus.formats.columns import column_key
from lexshift.corpus.formats.entries import Entry, entries_in
from lexshift.corpus.formats.numerals import is_missing, number_in, rows_before_summary
from lexshift.corpus.formats.tables import HEADER_SEARCH
from lexshift.errors import InputError

_USES = re.compile(r"(.*/|)data/([^/]+)/uses")
_USE_COLUMNS = ("lemma", "identifier", "grouping", "context", "indexes_target_token")
_SPAN = re.compile(r"(\d{1,9}):(\d{1,9})")
# The format has no quoting, but a spreadsheet quotes cells with quotation marks, and R quotes all.
_ANY_QUOTED = re.compile('".*"')
_QUOTED = re.compile(r'"[^"]*+(?:""[^"]*+)+"')
_YEAR_AS_FLOAT = re.compile(r"(-?\d{3,4})[.,]0+")  # as pandas writes a column with gaps
_CANNOT_SAY, _IDENTICAL = 0, 4


class Use(NamedTuple):
    lemma: str
    identifier: str
    grouping: str
    date: str
    context: str
    start: int  # of the word in its context, in characters
    end: int
    place: str  # the file and line, for messages


class UsageGraph:
    """A folder or an archive with `data/WORD/uses.csv`. Ratings are read when asked for."""

    def __init__(self, path: str | Path) -> None:
        self._path = path
        tables = [e for e in entries_in(Path(path), None) if e.suffix in ("csv", "tsv")]
        self._tables = {_file_key(table.stem): table for table in tables}
        found = [(match, table) for table in tables if (match := _USES.fullmatch(table.stem))]
        roots = sorted({match[1] for match, _ in found})
        if not roots:
            raise InputError(
                f"{path} is not a word usage graph: it has no data/WORD/uses.csv or uses.tsv. "
                "Point `corpus.path` at the folder that holds `data`."
            )
        if len(roots) > 1:
            raise InputError(
                f"{path} holds {len(roots)} word usage graphs, such as {roots[-1]}. "
                "Point `corpus.path` at one of them."
            )
        self._root = roots[0]
        self.uses: list[Use] = []
        self._folders: dict[str, str] = {}  # by lemma
        for match, table in found:
            for use in map(_use, _rows(table, _USE_COLUMNS)):
                self.uses.append(use)
                self._folders[use.lemma] = match[2]
        if not self.uses:
            raise InputError(f"{found[0][1].shown} has no uses. Fetch or save it again.")
        self._places: dict[tuple[str, str], str] = {}
        for use in self.uses:
            if (first := self._places.setdefault(use[:2], use.place)) != use.place:
                raise InputError(
                    f"{use.place} repeats the identifier {use.identifier!r} of {first}. "
                    "Give each use of a word its own."
                )

    def judgments(self, lemma: str) -> dict[tuple[str, str], float]:
        """The median rating, from 1 (unrelated) to 4 (identical), of each pair of identifiers."""
        ratings = defaultdict(list)
        table = self._table(f"data/{self._folders[lemma]}/judgments")
        for row in _rows(table, ("identifier1", "identifier2", "judgment")):
            first, second = sorted(self._identifier(lemma, row, f"identifier{n}") for n in (1, 2))
            rating = row.number("judgment")
            if not _CANNOT_SAY <= rating <= _IDENTICAL:
                raise row.fault("judgment", "a rating from 1 to 4, or 0 for `cannot say`")
            if rating != _CANNOT_SAY:
                ratings[first, second].append(rating)
        return {pair: statistics.median(values) for pair, values in ratings.items()}

    def clusters(self, lemma: str) -> dict[str, int]:
        """Each identifier's sense, without the uses that were given none."""
        rows = _rows(self._table(f"clusters/opt/{self._folders[lemma]}"), ("identifier", "cluster"))
        senses = {self._identifier(lemma, r, "identifier"): int(r.number("cluster")) for r in rows}
        return {identifier: sense for identifier, sense in senses.items() if sense >= 0}

    def graded_change(self) -> dict[str, float]:
        """Each lemma's change between the two groupings, where it could be computed."""
        table = self._table("stats/opt/stats_groupings")
        rows = list(_rows(table, ("lemma", "change_graded")))
        del rows[rows_before_summary([(row.lemma(), row.text("change_graded")) for row in rows]) :]
        change = {}
        for row in rows:
            if is_missing(row.text("change_graded")):
                continue
            if not row.lemma():
                raise row.fault("lemma", "one in every row")
            if row.lemma() in change:
                raise InputError(
                    f"{row.place} gives {row.lemma()} a second graded change. Keep only the rows "
                    "of one pair of groupings."
                )
            change[row.lemma()] = row.number("change_graded")
        return change

    def _table(self, stem: str) -> Entry:
        if table := self._tables.get(_file_key(self._root + stem)):
            return table
        raise InputError(f"{self._path} has no {stem}.csv or .tsv. Fetch the whole usage graph.")

    def _identifier(self, lemma: str, row: _Row, column: str) -> str:
        if (lemma, row.text(column)) not in self._places:
            raise row.fault(column, f"the identifier of a use of {lemma}")
        return row.text(column)


class _Row(NamedTuple):
    place: str
    cells: dict[str, str]

    def text(self, column: str) -> str:
        return self.cells.get(column, "").strip()

    def lemma(self) -> str:
        return unicodedata.normalize("NFC", self.text("lemma"))

    def number(self, column: str) -> float:
        if (number := number_in(self.text(column))) is None:
            raise self.fault(column, "a number")
        return number

    def fault(self, column: str, expected: str) -> InputError:
        return InputError(
            f"{self.place} has {self.text(column)[:60]!r} as its {column}. Write {expected}."
        )


def _use(row: _Row) -> Use:
    for column in ("lemma", "identifier", "grouping"):
        if not row.text(column):
            raise row.fault(column, "one for every use")
    context, span = row.cells["context"], _SPAN.fullmatch(row.text("indexes_target_token"))
    if not span or not int(span[1]) < int(span[2]) <= len(context):
        expected = f"the word's start:end among the {len(context)} characters of its context"
        raise row.fault("indexes_target_token", expected)
    identifier, grouping, date = map(row.text, ("identifier", "grouping", "date"))
    date = year[1] if (year := _YEAR_AS_FLOAT.fullmatch(date)) else date
    return Use(
        row.lemma(), identifier, grouping, date, context, int(span[1]), int(span[2]), row.place
    )


def _rows(table: Entry, needed: tuple[str, ...]) -> Iterator[_Row]:
    """Spaces are kept, as spans count them."""
    header_line, separator, header = _header(table, needed)
    columns = list(map(column_key, header))
    least = max(map(columns.index, needed)) + 1
    if separator == "\t":
        quoted = _ANY_QUOTED if header[0].startswith('"') else _QUOTED
        records = _tabbed_records(table, header_line, quoted)
        remedy = "Take tabs and line breaks out of its cells."
    else:
        records = _csv_records(table, header_line, separator)
        remedy = "Put text that holds the separator in double quotes."
    for number, cells in records:
        if not any(map(str.strip, cells)):
            continue
        place = f"{table.shown}, line {number}"
        if len(cells) < least or any(map(str.strip, cells[len(columns) :])):
            raise InputError(
                f"{place} has {len(cells)} cells, and the header {len(columns)}. {remedy}"
            )
        yield _Row(place, dict(zip(columns, cells, strict=False)))


def _header(table: Entry, needed: tuple[str, ...]) -> tuple[int, str, list[str]]:
    """Its line, separator and cells. The format has tabs, but spreadsheets save .csv otherwise."""
    fewest_missing = list(needed)
    for number, line in enumerate(islice(table.lines(), HEADER_SEARCH), 1):
        for separator in "\t,;":
            cells = line[:10_000].split(separator)
            names = set(map(column_key, cells))
            if not (missing := [name for name in needed if name not in names]):
                return number, separator, cells
            fewest_missing = min(fewest_missing, missing, key=len)
    raise InputError(
        f"{table.shown} has no column {', '.join(fewest_missing)}. Its first line must name the "
        "columns, with tabs between them."
    )


def _tabbed_records(
    table: Entry, skip: int, quoted: re.Pattern[str]
) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(islice(table.lines(), skip, None), skip + 1):
        cells = line.rstrip("\r\n").split("\t")
        yield number, [c[1:-1].replace('""', '"') if quoted.fullmatch(c) else c for c in cells]


def _csv_records(table: Entry, skip: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(islice(table.lines(), skip, None), delimiter=separator, strict=True)
    number = skip + 1
    try:
        for cells in reader:
            yield number, cells
            number = skip + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{table.shown}, line {number} has a stray or unclosed quotation mark ({error}). "
            "Save the file with tabs between its cells."
        ) from None


def _file_key(stem: str) -> str:
    """Archives made on macOS spell å in file names as two characters."""
    return unicodedata.normalize("NFC", stem)
