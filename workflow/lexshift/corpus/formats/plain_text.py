"""Text files: running text, or tokenised with a sentence to a line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from lexshift.corpus.document import Document, Found
from lexshift.corpus.formats.entries import Entry

LINES_IN_PART = 10_000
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
    lines = entry.lines()
    for part in count(1):
        text = "".join(islice(lines, LINES_IN_PART))
        if part > 1 and not text:
            return
        name = f"{document.id}#{part}" if part > 1 else document.id
        yield replace(document, id=name, text=text, tokenised=True)
