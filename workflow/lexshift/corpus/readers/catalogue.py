"""The dates and metadata of text files, from a table or from their names."""

from collections.abc import Iterator

from lexshift.corpus.document import Document, LeftOut
from lexshift.corpus.formats.columns import cell_text
from lexshift.corpus.formats.entries import Entry
from lexshift.corpus.readers.dates import UndatedError, years_in_path, years_of
from lexshift.errors import InputError


class Catalogue:
    """The rows of metadata tables, found by a file's path, name, stem or folder."""

    def __init__(self) -> None:
        self._rows: dict[str, tuple[str, object, dict[str, str]]] = {}
        self._matched: set[str] = set()

    def add(self, file: object, place: str, date: object, metadata: dict[str, str]) -> None:
        key = _key(cell_text(file))
        if key in self._rows and self._rows[key][1:] != (date, metadata):
            raise InputError(f"{place} lists {file} again, after {self._rows[key][0]}. Keep one.")
        if key:
            self._rows[key] = place, date, metadata

    def describe(self, entry: Entry) -> Document | LeftOut:
        """The file as a document without its text, or why it has no date."""
        key = next((key for key in _keys(entry) if key in self._rows), None)
        row, date, metadata = self._rows[key] if key else ("", None, {})
        if key:
            self._matched.add(key)
        is_dated = bool(cell_text(date))
        try:
            first, last = years_of(date) if is_dated else years_in_path(entry.stem)
        except UndatedError as error:
            place = row if is_dated else entry.shown
            reason = f"{error}, and {row} gives no date" if key and not is_dated else str(error)
            return LeftOut("undated", place, reason, metadata)
        return Document(entry.stem, first, "", metadata, entry.shown, last)

    def unmatched(self) -> Iterator[LeftOut]:
        for key, (place, *_) in self._rows.items():
            if key not in self._matched:
                yield LeftOut("missing", place, f"there is no text file {key!r} in the corpus")


def is_among(file: object, entries: list[Entry]) -> bool:
    """Whether a table's cell is the name of one of these files."""
    name = _key(cell_text(file)).rpartition("/")[2]
    spellings = (spelling for entry in entries for spelling in (entry.name, entry.stem))
    return any(name == _key(spelling).rpartition("/")[2] for spelling in spellings)


def _key(name: str) -> str:
    return cell_text(name).replace("\\", "/").removeprefix("./").strip("/").casefold()


def _keys(entry: Entry) -> Iterator[str]:
    """What a table might call this file, most exact first."""
    folder = entry.shown.removesuffix(entry.name)
    unpacked = f"{entry.stem}.{entry.suffix}"
    parents = entry.name.split("/")[:-1]
    folders = ["/".join(parents[:depth]) for depth in range(len(parents), 0, -1)]
    for name in (entry.name, unpacked, entry.stem, *folders):
        parts = _key(folder + name).split("/")
        yield from ("/".join(parts[start:]) for start in range(len(parts)))
