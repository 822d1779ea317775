"""The user's documents: tables, text files, or a folder or zip of either."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from lexshift.corpus.document import Document, Found, LeftOut, Note
from lexshift.corpus.formats.by_suffix import FORMATS, tables_in
from lexshift.corpus.formats.columns import candidates, cell_text, column_for
from lexshift.corpus.formats.entries import Entry, entries_in
from lexshift.corpus.formats.plain_text import looks_tokenised, with_text
from lexshift.corpus.formats.tables import Row, Table
from lexshift.corpus.readers.catalogue import Catalogue, is_among
from lexshift.corpus.readers.dates import UndatedError, years_of
from lexshift.errors import InputError

_TEXT_SUFFIXES = ("txt", "text", "md", "")
_ABOUT_THE_CORPUS = re.compile(
    r"(.*/)?(read_?me|licen[cs]e|copying|source|citation|changelog)", re.I
)
_STOP_LIST = re.compile(r"(.*/)?(stop|[^/]*stop[-_ ]?(words|list)[^/]*)", re.I)
_NAMES_FILE = re.compile("file|path|folder")
_SPREADSHEET_CELL = 32_767
_MAX_METADATA = 500  # characters; a longer cell is a second text, not a label

Named = Mapping[str, str | None]


def read(
    path: str,
    metadata: str | None = None,
    columns: Named | None = None,
    encoding: str | None = None,
    tokenised: bool | None = None,
) -> Iterator[Found]:
    named, catalogue = columns or {}, Catalogue()
    entries = entries_in(Path(path), encoding)
    is_alone = len(entries) == 1
    if metadata:
        listed = entries_in(Path(metadata), encoding)
        for entry in listed:
            for table in _sheets(entry, named, may_list_files=True)[0]:
                _catalogue(table, named, catalogue)
        taken = {Path(entry.shown).resolve() for entry in listed}
        entries = [entry for entry in entries if Path(entry.shown).resolve() not in taken]
    tables, texts = [], []
    for entry in entries:
        if _is_about_the_corpus(entry):
            yield LeftOut("not a document", entry.shown, "it describes the corpus")
        # A lone text file cannot span two periods, but spreadsheets save tables as .txt.
        elif entry.suffix in FORMATS or (is_alone and entry.suffix in _TEXT_SUFFIXES):
            tables.append(entry)
        elif entry.suffix in _TEXT_SUFFIXES:
            texts.append(entry)
        else:
            reason = "it is not a text file or a table; unpack it or save it as .txt"
            yield LeftOut("not a document", entry.shown, reason)
    for entry in tables:
        headed, others = _sheets(entry, named, may_list_files=bool(texts))
        for table in others:
            yield LeftOut("not a document", table.shown, "it has no header of text and date")
        for table in headed:
            first = list(islice(table.rows, 1))
            table = replace(table, rows=chain(first, table.rows))
            if texts and _lists_files(table.columns, first, texts, named):
                _catalogue(table, named, catalogue)
            else:
                yield from _rows(table, entry, named, bool(tokenised))
    if texts:
        yield from _texts(texts, catalogue, tokenised)
    yield from catalogue.unmatched()
    for entry in entries:
        yield from map(Note, entry.notes)
        if entry.guessed and not entry.guessed.lower().startswith("utf"):
            yield Note(f"were read as {entry.guessed} (`corpus.encoding` overrides this)")


def _is_about_the_corpus(entry: Entry) -> bool:
    is_note = entry.suffix not in FORMATS and _ABOUT_THE_CORPUS.fullmatch(entry.stem)
    return bool(is_note or _STOP_LIST.fullmatch(entry.stem))


def _sheets(entry: Entry, named: Named, may_list_files: bool) -> tuple[list[Table], list[Table]]:
    """The tables to read, and those to pass over. If none has a header, the first is tried."""

    def is_header(columns: list[str]) -> bool:
        dates = candidates("date", columns, named)
        others = [column for column in columns if column not in dates]
        files = candidates("file", others, named)
        if dates:
            return bool(files or candidates("text", others, named))
        # Files may be dated by their names, so their table needs no date.
        return (
            may_list_files and sum(map(bool, columns)) > 1 and any(map(_NAMES_FILE.search, files))
        )

    tables = tables_in(entry, is_header)
    headed = [table for table in tables if is_header(table.columns)] or tables[:1]
    return headed, [table for table in tables if table not in headed]


def _lists_files(columns: list[str], first: list[Row], texts: list[Entry], named: Named) -> bool:
    """Whether a table describes text files. It may do so and hold an abstract of each."""
    files = candidates("file", columns, named)
    if not candidates("text", columns, named):
        return bool(files)
    cells = (row.get(file) for _, row in first for file in files)
    return not named.get("text") and any(is_among(cell, texts) for cell in cells)


def _metadata(cells: dict[str, Any], *used: str) -> dict[str, str]:
    kept = ((name, value) for name, value in cells.items() if name and name not in used)
    return {name: cell_text(value)[:_MAX_METADATA] for name, value in kept}


def _catalogue(table: Table, named: Named, catalogue: Catalogue) -> None:
    file = column_for("file", table.columns, named, table.shown)
    has_dates = named.get("date") or candidates("date", table.columns, named)
    date = column_for("date", table.columns, named, table.shown) if has_dates else ""
    for place, cells in table.rows:
        when = cells.get(date) if date else None
        catalogue.add(cells.get(file), place, when, _metadata(cells, file, date))


def _rows(table: Table, entry: Entry, named: Named, tokenised: bool) -> Iterator[Found]:
    text, date = (column_for(role, table.columns, named, table.shown) for role in ("text", "date"))
    if not named.get("date") and date not in ("year", "date"):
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
            first, last = years_of(cells.get(date))
        except UndatedError as error:
            yield LeftOut("undated", place, str(error), metadata)
            continue
        content = content if isinstance(content, str) else ""
        if len(content) == _SPREADSHEET_CELL:
            yield Note(f"have exactly {_SPREADSHEET_CELL:,} characters, where Excel cuts a cell")
        given_id = cell_text(cells.get(name)) if name else ""
        own_id = given_id or entry.name + place.removeprefix(entry.shown)
        yield Document(own_id, first, content, metadata, place, last, tokenised)


def _texts(entries: list[Entry], catalogue: Catalogue, tokenised: bool | None) -> Iterator[Found]:
    if tokenised is None:
        # One decision for all files, or the same word would be cut in two ways.
        tokenised = looks_tokenised(max(entries, key=lambda entry: entry.size))
    for entry in entries:
        found = catalogue.describe(entry)
        if isinstance(found, LeftOut):
            yield found
            continue
        yield from with_text(entry, found, tokenised)
        if tokenised:
            yield Note(
                "were read as tokenised, a sentence to a line (`corpus.tokenised` overrides this)"
            )
