"""What a reader yields: dated texts, and word of anything that it passed over or decided."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lexshift.errors import InputError

MAX_CHARACTERS = 50_000_000
MAX_METADATA = 500  # characters; a longer cell is a second text, not a label


class Token(NamedTuple):
    """A token of an annotated corpus, as characters `start` to `end` of its document's text."""

    start: int
    end: int
    lemma: str = ""
    tag: str = ""  # its part of speech, as in Universal Dependencies


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    year: int
    text: str  # as a reader would see it; quotations are slices of this
    metadata: dict[str, str] = field(default_factory=dict)
    place: str = ""  # the file and line, for messages
    last_year: int | None = None  # if it is dated by a range of years
    tokenised: bool = False  # whether spaces part its tokens, and each line is a sentence
    sentences: list[list[Token]] | None = None  # if its file says what they are


@dataclass(frozen=True, slots=True)
class LeftOut:
    kind: Literal["empty", "undated", "missing", "unread", "filtered out", "not a document"]
    place: str
    reason: str
    metadata: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Note:
    """A decision about a file that the user may want to check."""

    text: str


Found = Document | LeftOut | Note


def too_long(place: str) -> InputError:
    return InputError(
        f"{place} is over the limit of {MAX_CHARACTERS:,} characters for one document. Split it, "
        "or look for a quotation mark that is never closed."
    )
