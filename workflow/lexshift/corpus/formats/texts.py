"""What the formats of documents yield: texts, with what their files say about them."""

import functools
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from lexshift.corpus.document import Token
from lexshift.corpus.formats.columns import candidates, column_for, column_key
from lexshift.errors import InputError

Named = Mapping[str, str | None]  # `corpus.columns`

_OF_THE_FILE_OR_AUTHOR = re.compile("collect|modif|updat|access|retriev|crawl|build|birth|death")
_RARER_DATES = ("datefrom", "when")


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    fields: dict[str, str] = field(default_factory=dict)  # its date is found among them
    id: str = ""
    line: int | None = None  # where it starts, if its file may hold several
    sentences: list[list[Token]] | None = None
    last_resort: str = ""  # a date that may be the file's, so that a year in the name outranks it


class NoTextError(InputError):
    """A file is sound, but nothing in it is recognised as a document."""

    def __init__(self, message: str, root: str) -> None:
        super().__init__(message)
        self.root = root  # files of one kind share the name of their outermost element


@functools.lru_cache(maxsize=10_000)
def field_key(name: str) -> str:
    """As `column_key`, with "dateCreated" as two words."""
    return column_key(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name))


def named_field(role: str, names: Collection[str], named: Named) -> str:
    """The field that `corpus.columns` names, however its words are joined."""
    wanted = column_key(named.get(role) or "").replace("_", "")
    return next((name for name in names if wanted and name.replace("_", "") == wanted), "")


def date_fields(names: Collection[str], named: Named) -> list[str]:
    if name := named_field("date", names, named):
        return [name]
    return _usual_date_fields(tuple(names))


def date_field(names: Collection[str], named: Named, shown: str) -> str:
    found = date_fields(names, named)
    return column_for("date", found, {}, shown) if len(found) > 1 else "".join(found)


@functools.lru_cache(maxsize=1000)
def _usual_date_fields(names: tuple[str, ...]) -> list[str]:
    of_the_work = [name for name in names if not _OF_THE_FILE_OR_AUTHOR.search(name)]
    return candidates("date", of_the_work, {}) or [n for n in _RARER_DATES if n in names][:1]
