"""The user's documents: tables, files of texts, or a folder or archive of either."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from lexshift.corpus.document import MAX_METADATA, Document, Found, LeftOut, Note
from lexshift.corpus.formats.annotated.vertical import looks_vertical
from lexshift.corpus.formats.by_suffix import DOCUMENT_FORMATS, FORMATS, tables_in
from lexshift.corpus.formats.columns import candidates, cell_text, column_for
from lexshift.corpus.formats.entries import Entry, entries_in
from lexshift.corpus.formats.plain_text import looks_tokenised, with_text
from lexshift.corpus.formats.tables import Row, Table
from lexshift.corpus.formats.texts import Named
from lexshift.corpus.readers.catalogue import Catalogue, FileNames
from lexshift.corpus.readers.dates import UndatedError, years_of
from lexshift.corpus.readers.marked_up import MarkedUp, forms_of_each_text
from lexshift.corpus.readers.parsing_ahead import Parser
from lexshift.corpus.readers.unread import passed_over
from lexshift.corpus.years import UNDATED, Years
from lexshift.errors import InputError

_TEXT_SUFFIXES = ("txt", "text", "md", "")
_ABOUT_THE_CORPUS = re.compile(
    r"(.*/)?(read_?me|licen[cs]e|copying|source|citation|changelog|contributing)", re.I
)
_STOP_LIST = re.compile(r"(.*/)?(stop|[^/]*stop[-_ ]?(words|list)[^/]*)", re.I)
_NAMES_FILE = re.compile("file|path|folder")
_SPREADSHEET_CELL = 32_767
_ROWS_TO_FIND_KEY = 100
NO_DATES = "none"  # as `corpus.columns.date`, where numbers would be taken for years
_NO_YEARS = UNDATED, UNDATED


def read(
    path: str,
    metadata: str | None = None,
    columns: Named | None = None,
    encoding: str | None = None,
    tokenised: bool | None = None,
    may_be_undated: bool = False,
    threads: int = 1,
) -> Iterator[Found]:
    """A corpus that `may_be_undated` is read as such if none of its documents has a date."""
    named = dict(columns or {})
    if has_no_dates := may_be_undated and (named.get("date") or "").lower() == NO_DATES:
        del named["date"]
    found = partial(_read, path, metadata, named, encoding, tokenised, threads)
    if may_be_undated and not named.get("date") and not has_no_dates:
        documents = (each for each in found(Catalogue(_NO_YEARS)) if isinstance(each, Document))
        has_no_dates = all(document.year == UNDATED for document in documents)
    if not has_no_dates:
        yield from found(Catalogue())
        return
    for item in found(Catalogue(_NO_YEARS)):
        yield replace(item, year=UNDATED, last_year=None) if isinstance(item, Document) else item


def _read(
    path: str,
    metadata: str | None,
    named: Named,
    encoding: str | None,
    tokenised: bool | None,
    threads: int,
    catalogue: Catalogue,
) -> Iterator[Found]:
    entries = entries_in(Path(path), encoding)
    is_alone = len(entries) == 1
    listed = entries_in(Path(metadata), encoding) if metadata else []
    if listed:
        taken = {Path(entry.shown).resolve() for entry in listed}
        entries = [entry for entry in entries if Path(entry.shown).resolve() not in taken]
    tables: list[Entry] = []
    texts: list[Entry] = []
    unread: list[Entry] = []
    for entry in entries:
        is_text = entry.suffix in _TEXT_SUFFIXES
        if _is_about_the_corpus(entry):
            yield LeftOut("not a document", entry.shown, "it describes the corpus")
        # A lone text file cannot span two periods, but spreadsheets save tables as .txt.
        elif entry.suffix in FORMATS or (is_alone and is_text and not looks_vertical(entry)):
            tables.append(entry)
        else:
            (texts if is_text or entry.suffix in DOCUMENT_FORMATS else unread).append(entry)
    files = FileNames(texts + unread)
    plain = FileNames([entry for entry in texts if entry.suffix in _TEXT_SUFFIXES])
    for entry in listed:
        for table in _sheets(entry, named, may_list_files=True)[0]:
            table, first = _with_first_rows(table)
            _catalogue(table, _key_column(table.columns, first, files, named), named, catalogue)
    for entry in tables:
        headed, others = _sheets(
            entry, named, may_list_files=bool(texts), needs_date=not catalogue.otherwise
        )
        for table in others:
            yield LeftOut("not a document", table.shown, "it has no header of text and date")
        for table in headed:
            table, first = _with_first_rows(table)
            text = candidates("text", table.columns, named)
            # Beside a table of whole texts, pages or scans of the same names are its sources.
            among = files if text in ([], ["abstract"]) else plain
            key = _key_column(table.columns, first, among, named)
            if not _lists_files(table.columns, key, bool(texts), named):
                yield from _rows(table, entry, named, bool(tokenised), catalogue.otherwise)
            elif _lists_parts(table.columns, first, key, named):
                yield LeftOut("not a document", table.shown, "it describes parts of files")
            else:
                _catalogue(table, key, named, catalogue)
    yield from _texts(texts, tables, catalogue, named, tokenised, threads)
    yield from passed_over(unread, tables + texts, catalogue)
    yield from catalogue.unmatched()
    for entry in entries:
        yield from map(Note, entry.notes)
        if entry.guessed and not entry.guessed.lower().startswith("utf"):
            yield Note(f"were read as {entry.guessed} (`corpus.encoding` overrides this)")


def _is_about_the_corpus(entry: Entry) -> bool:
    is_note = entry.suffix not in FORMATS and _ABOUT_THE_CORPUS.fullmatch(entry.stem)
    return bool(is_note or _STOP_LIST.fullmatch(entry.stem))


def _sheets(
    entry: Entry, named: Named, may_list_files: bool, needs_date: bool = True
) -> tuple[list[Table], list[Table]]:
    """The tables to read, and those to pass over. If none has a header, the first is tried."""

    def is_header(columns: list[str]) -> bool:
        dates = candidates("date", columns, named)
        others = [column for column in columns if column not in dates]
        files = candidates("file", others, named)
        if dates or (not needs_date and candidates("text", others, named)):
            return bool(files or candidates("text", others, named))
        # Files may be dated by their names, so their table needs no date.
        return (
            may_list_files and sum(map(bool, columns)) > 1 and any(map(_NAMES_FILE.search, files))
        )

    tables = tables_in(entry, is_header)
    headed = [table for table in tables if is_header(table.columns)] or tables[:1]
    return headed, [table for table in tables if table not in headed]


def _with_first_rows(table: Table) -> tuple[Table, list[Row]]:
    """Rows with a text column may be long, and one of them tells enough."""
    has_text = candidates("text", table.columns, {})
    first = list(islice(table.rows, 1 if has_text else _ROWS_TO_FIND_KEY))
    return replace(table, rows=chain(first, table.rows)), first


def _key_column(columns: list[str], first: list[Row], files: FileNames, named: Named) -> str:
    """The column whose values are most often the names of files, whatever it is called."""
    usual = candidates("file", columns, named)
    text = candidates("text", columns, named)
    others = [] if named.get("file") else [column for column in columns if column not in text]
    # Years, and the numbers in a table of texts, may match numbered files by chance.
    others = [
        column
        for column in others
        if column not in candidates("date", columns, named)
        and not (text and any(cell_text(row.get(column)).isdigit() for _, row in first))
    ]

    def names_in(column: str) -> list[str]:
        return [cell_text(row.get(column)) for _, row in first if row.get(column) in files]

    found = [column for column in usual if names_in(column)]
    found = found or [
        column for column in others if column and len(names_in(column)) > len(first) / 2
    ]
    return max(found, key=lambda column: len(set(names_in(column))), default="")


def _lists_files(columns: list[str], key: str, has_texts: bool, named: Named) -> bool:
    """Whether a table describes files. It may do so and hold an abstract of each."""
    if candidates("text", columns, named):
        return bool(key) and not named.get("text")
    return bool(key) or (
        has_texts and bool(named.get("file") or candidates("file", columns, named))
    )


def _lists_parts(columns: list[str], first: list[Row], key: str, named: Named) -> bool:
    """Whether its rows are utterances or sentences, with ids of their own beside their file's."""
    ids = candidates("file", columns, named)
    if not key or key in ids or not ids:
        return False
    return len({cell_text(row.get(key)) for _, row in first}) <= len(first) / 2


def _metadata(cells: dict[str, Any], *used: str) -> dict[str, str]:
    kept = ((name, value) for name, value in cells.items() if name and name not in used)
    return {name: cell_text(value)[:MAX_METADATA] for name, value in kept}


def _catalogue(table: Table, key: str, named: Named, catalogue: Catalogue) -> None:
    file = key or column_for("file", table.columns, named, table.shown)
    has_dates = named.get("date") or candidates("date", table.columns, named)
    date = column_for("date", table.columns, named, table.shown) if has_dates else ""
    for place, cells in table.rows:
        when = cells.get(date) if date else None
        catalogue.add(cells.get(file), place, when, _metadata(cells, file, date))


def _rows(
    table: Table, entry: Entry, named: Named, tokenised: bool, otherwise: Years | None
) -> Iterator[Found]:
    text = column_for("text", table.columns, named, table.shown)
    has_dates = not otherwise or candidates("date", table.columns, named)
    date = column_for("date", table.columns, named, table.shown) if has_dates else ""
    if not otherwise and not named.get("date") and date not in ("year", "date"):
        yield Note(f"were dated by the column `{date}` (`corpus.columns.date` overrides this)")
    ids = candidates("id", table.columns, named)
    name = (
        column_for("id", table.columns, named, table.shown) if named.get("id") else "".join(ids[:1])
    )
    for place, cells in table.rows:
        content = cells.get(text)
        if isinstance(content, list | dict | bytes):
            raise InputError(f"{place}: `{text}` is not text. Store each document as one string.")
        metadata = _metadata(cells, text, date, name)
        try:
            first, last = years_of(cells.get(date) if date else None)
        except UndatedError as error:
            if not otherwise:
                yield LeftOut("undated", place, str(error), metadata)
                continue
            first, last = otherwise
        content = content if isinstance(content, str) else ""
        if len(content) == _SPREADSHEET_CELL:
            yield Note(f"have exactly {_SPREADSHEET_CELL:,} characters, where Excel cuts a cell")
        given_id = cell_text(cells.get(name)) if name else ""
        own_id = given_id or entry.name + place.removeprefix(entry.shown)
        yield Document(own_id, first, content, metadata, place, last, tokenised)


def _texts(
    entries: list[Entry],
    tables: list[Entry],
    catalogue: Catalogue,
    named: Named,
    tokenised: bool | None,
    threads: int,
) -> Iterator[Found]:
    plain = [entry for entry in entries if entry.suffix in _TEXT_SUFFIXES]
    # One decision for all files, or the same word would be cut in two ways.
    largest = max(plain, key=lambda entry: entry.size, default=None)
    is_vertical = largest is not None and tokenised is not False and looks_vertical(largest)
    if tokenised is None:
        tokenised = largest is not None and not is_vertical and looks_tokenised(largest)

    with_markup = {
        id(entry)
        for entry in entries
        if entry.suffix in DOCUMENT_FORMATS or (is_vertical and _has_tabs(entry))
    }
    texts = forms_of_each_text(entries)
    parser = Parser(named, threads, [first for first, *_ in texts if id(first) in with_markup])
    marked_up = MarkedUp(tables + entries, catalogue, named, parser)
    for forms in texts:
        read_from = ""
        for entry in forms:
            if read_from:
                yield LeftOut("not a document", entry.shown, f"its text was read from {read_from}")
                continue
            if id(entry) in with_markup:
                found = marked_up.read(entry, forms)
            else:
                found = _plain_text(entry, forms, catalogue, tokenised)
            for item in found:
                if not (isinstance(item, LeftOut) and item.kind == "not a document"):
                    read_from = entry.name
                yield item
    yield from marked_up.unrecognised()


def _has_tabs(entry: Entry) -> bool:
    return b"\t" in entry.head()


def _plain_text(
    entry: Entry, forms: list[Entry], catalogue: Catalogue, tokenised: bool
) -> Iterator[Found]:
    found = catalogue.describe(entry, forms)
    if isinstance(found, LeftOut):
        yield found
        return
    yield from with_text(entry, found, tokenised)
    if tokenised:
        yield Note(
            "were read as tokenised, a sentence to a line (`corpus.tokenised` overrides this)"
        )
