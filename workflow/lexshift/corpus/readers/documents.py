"""The user's documents: tables, text files, or a folder or zip of either."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from lexshift.corpus.document import Document, Found, LeftOut, Note
from lexshift.corpus.readers.columns import candidates, cell_text, column_for
from lexshift.corpus.readers.dates import UndatedError, years_of
from lexshift.corpus.readers.entries import Entry, entries_in
from lexshift.corpus.readers.tables import FORMATS, Table, tables_in
from lexshift.corpus.readers.texts import Catalogue, looks_tokenised, with_text
from lexshift.errors import InputError

_TEXT_SUFFIXES = ("txt", "text", "md", "")
_ABOUT_THE_CORPUS = re.compile(
    r"(.*/)?(read_?me|licen[cs]e|copying|source|citation|changelog)", re.I
)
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
    named, catalogue, texts = columns or {}, Catalogue(), []
    entries = entries_in(Path(path), encoding)
    listed = entries_in(Path(metadata), encoding) if metadata else []
    has_texts = len(entries) > 1 and any(map(_is_text, entries))
    for entry in listed:
        for table in _tables(entry, named):
            _catalogue(table, entry, named, catalogue)
    for entry in entries:
        if any(Path(entry.shown).resolve() == Path(other.shown).resolve() for other in listed):
            continue
        # A lone text file cannot span two periods, but spreadsheets save tables as .txt.
        if entry.suffix in FORMATS or (len(entries) == 1 and entry.suffix in _TEXT_SUFFIXES):
            for table in _tables(entry, named):
                if has_texts and _lists_files(table.columns, named):
                    _catalogue(table, entry, named, catalogue)
                else:
                    yield from _rows(table, entry, named, bool(tokenised))
        elif _is_text(entry):
            texts.append(entry)
        elif _ABOUT_THE_CORPUS.fullmatch(entry.stem):
            yield LeftOut("not a document", entry.shown, "it describes the corpus")
        else:
            reason = "it is not a text file, a table or a zip; unpack it or save it as .txt"
            yield LeftOut("not a document", entry.shown, reason)
    if texts:
        yield from _texts(texts, catalogue, tokenised)
    yield from catalogue.unmatched()
    for entry in entries:
        if entry.guessed and not entry.guessed.lower().startswith("utf"):
            yield Note(f"were read as {entry.guessed} (`corpus.encoding` overrides this)")


def _is_text(entry: Entry) -> bool:
    return entry.suffix in _TEXT_SUFFIXES and not _ABOUT_THE_CORPUS.fullmatch(entry.stem)


def _tables(entry: Entry, named: Named) -> list[Table]:
    def is_header(columns: list[str]) -> bool:
        dates = candidates("date", columns, named)
        others = [column for column in columns if column not in dates]
        return bool(dates) and any(candidates(role, others, named) for role in ("text", "file"))

    return tables_in(entry, is_header)


def _lists_files(columns: list[str], named: Named) -> bool:
    return not candidates("text", columns, named) and bool(candidates("file", columns, named))


def _metadata(cells: dict[str, Any], *used: str) -> dict[str, str]:
    kept = ((name, value) for name, value in cells.items() if name and name not in used)
    return {name: cell_text(value)[:_MAX_METADATA] for name, value in kept}


def _catalogue(table: Table, entry: Entry, named: Named, catalogue: Catalogue) -> None:
    file, date = (column_for(role, table.columns, named, entry.shown) for role in ("file", "date"))
    for place, cells in table.rows:
        catalogue.add(cells.get(file), place, cells.get(date), _metadata(cells, file, date))


def _rows(table: Table, entry: Entry, named: Named, tokenised: bool) -> Iterator[Found]:
    text, date = (column_for(role, table.columns, named, entry.shown) for role in ("text", "date"))
    ids = candidates("id", table.columns, named)
    name = (
        column_for("id", table.columns, named, entry.shown) if named.get("id") else "".join(ids[:1])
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
