"""Text files: running text, or tokenised with a sentence to a line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from lexshift.corpus.document import Document, Found
from lexshift.corpus.formats.entries import Entry

LINES_IN_PART = 10_000
CHARACTERS_IN_PART = 5_000_000
_ATTACHED_PUNCTUATION = re.compile(r"\w(?:[.,;:!?](?:\s|$)|[，。、।])")


def looks_tokenised(entry: Entry) -> bool:
    """Whether a file has many lines of words, and hardly a word that touches a comma or a stop."""
    lines = [line[:2000] for line in islice(entry.lines(), 500) if line.strip()]
    words = sum(len(line.split()) for line in lines)
    attached = sum(len(_ATTACHED_PUNCTUATION.findall(line)) for line in lines)
    return len(lines) >= 20 and words > 2 * len(lines) and attached < words / 200


def with_text(entry: Entry, document: Document, tokenised: bool) -> Iterator[Found]:
    """The file as one document; or in parts, since a tokenised file may hold a whole period."""
    if not tokenised:
        yield replace(document, text=entry.whole())
        return
    for number, text in enumerate(_parts(entry.lines()), 1):
        name = f"{document.id}#{number}" if number > 1 else document.id
        yield replace(document, id=name, text=text, tokenised=True)


def _parts(lines: Iterator[str]) -> Iterator[str]:
    """At least one, so that an empty file is listed as such."""
    part: list[str] = []
    characters = 0
    for line in lines:
        for piece in _pieces(line) if len(line) > CHARACTERS_IN_PART else (line,):
            if part and (
                len(part) == LINES_IN_PART or characters + len(piece) > CHARACTERS_IN_PART
            ):
                yield "".join(part)
                part, characters = [], 0
            part.append(piece)
            characters += len(piece)
    yield "".join(part)


def _pieces(line: str) -> Iterator[str]:
    """A line that is too long for one part, cut between its tokens."""
    start = 0
    while start < len(line):
        end = start + CHARACTERS_IN_PART
        if end < len(line):
            end = max(line.rfind(space, start, end) for space in " \t") + 1 or end
        yield line[start:end]
        start = end
