"""The documents in files that say more than their text: XML, HTML, docx and annotated text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from lexshift.corpus.document import Found, LeftOut, Note
from lexshift.corpus.formats.by_suffix import DOCUMENT_FORMATS
from lexshift.corpus.formats.entries import Entry
from lexshift.corpus.formats.texts import Named, NoTextError, date_field
from lexshift.corpus.readers.catalogue import Catalogue
from lexshift.corpus.readers.parsing_ahead import KilledError, Parser
from lexshift.corpus.readers.unread import MOST_STRAYS, base_name
from lexshift.errors import InputError

# Publishers put each form of a corpus in a folder named for it.
_NAMES_A_FORMAT = re.compile(r"txt|texts?|plain(.?text)?|raw|xml|tei|html?|docx|conllu?|ve?rt")
_AFTER_PLAIN_TEXT = ("docx", "html", "htm", "xhtml")  # text saved from these is often cleaner


def forms_of_each_text(entries: list[Entry]) -> list[list[Entry]]:
    """Files that differ only in their format, the one that says most about its text first."""
    if not any(entry.suffix in DOCUMENT_FORMATS for entry in entries):
        return [[entry] for entry in entries]
    groups = defaultdict(list)
    for entry in entries:
        *folders, name = entry.stem.casefold().split("/")
        folders = [folder for folder in folders if not _NAMES_A_FORMAT.fullmatch(folder)]
        groups[*folders, name.removesuffix(".ana")].append(entry)
    order = [suffix for suffix in DOCUMENT_FORMATS if suffix not in _AFTER_PLAIN_TEXT]

    def rank(entry: Entry) -> tuple[int, bool]:
        last = len(order) + (entry.suffix in _AFTER_PLAIN_TEXT)
        first = order.index(entry.suffix) if entry.suffix in order else last
        return first, not entry.stem.endswith(".ana")

    found = []
    for group in groups.values():
        is_one_format = len(set(map(rank, group))) == 1
        found += [[entry] for entry in group] if is_one_format else [sorted(group, key=rank)]
    return found


class MarkedUp:
    """Reads such files. A page or a codebook that lies beside a corpus never stops the run."""

    def __init__(
        self, entries: list[Entry], catalogue: Catalogue, named: Named, parser: Parser
    ) -> None:
        """`entries` are all the files that may hold documents, tables too."""
        self._catalogue, self._named, self._parser = catalogue, named, parser
        self._formats = Counter(entry.suffix for entry in entries)
        self._names = Counter(map(base_name, entries))
        self._unrecognised: dict[str, list[LeftOut]] = defaultdict(list)

    def read(self, entry: Entry, forms: list[Entry]) -> Iterator[Found]:
        is_only_format = len(self._formats) == 1
        may_be_stray = not is_only_format and (
            self._formats[entry.suffix] <= MOST_STRAYS or entry is not forms[-1]
        )
        if not entry.size:
            yield LeftOut("not a document" if may_be_stray else "empty", entry.shown, "it is empty")
            return
        has_begun = False
        try:
            for found, is_whole_file in self._texts(entry, forms):
                has_begun = True
                if may_be_stray and is_whole_file and isinstance(found, LeftOut):
                    found = LeftOut("not a document", found.place, found.reason)
                yield found
        except KilledError:
            raise
        except InputError as error:
            if has_begun or not (may_be_stray or isinstance(error, NoTextError)):
                raise
            reason = str(error).replace(entry.shown, "it", 1).removesuffix(".")
            is_companion = may_be_stray or self._names[base_name(entry)] > 1
            if isinstance(error, NoTextError) and not is_companion:
                self._unrecognised[error.root].append(LeftOut("unread", entry.shown, reason))
            else:
                yield LeftOut("not a document", entry.shown, reason)
        else:
            if not has_begun:
                yield LeftOut("not a document", entry.shown, "it has no body of text")

    def unrecognised(self) -> Iterator[LeftOut]:
        """XML files without a text column: a few are lists or settings, but many are a fault."""
        for alike in self._unrecognised.values():
            for item in alike:
                yield replace(item, kind="not a document") if len(alike) <= MOST_STRAYS else item

    def _texts(self, entry: Entry, forms: list[Entry]) -> Iterator[tuple[Found, bool]]:
        ids: Counter[str] = Counter()
        for text in self._parser.texts_in(entry):
            column = date_field(text.fields, self._named, entry.shown)
            found = self._catalogue.describe(entry, forms, text, column)
            if not isinstance(found, LeftOut):
                ids[found.id] += 1
                if ids[found.id] > 1:
                    found = replace(found, id=f"{found.id}#{ids[found.id]}")
                is_own = column and not self._catalogue.dates(forms, text)
                if is_own and column not in ("year", "date") and not self._named.get("date"):
                    doubt = ", which may be later than the work" * ("edition" in column)
                    note = f"were dated by `{column}`{doubt} (a metadata table overrides this)"
                    yield Note(note), False
            yield found, text.line is None
