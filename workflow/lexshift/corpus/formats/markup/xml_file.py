"""An XML file, which is TEI or else holds records."""

from collections.abc import Iterator
from itertools import chain

from lexshift.corpus.formats.entries import Entry
from lexshift.corpus.formats.markup import html_page, records, tei
from lexshift.corpus.formats.markup.parsing import finished_elements, local
from lexshift.corpus.formats.texts import Named, Text


def texts(entry: Entry, named: Named) -> Iterator[Text]:
    pieces = finished_elements(entry)
    first = next(pieces)
    root, pieces = first[0].getroottree().getroot(), chain([first], pieces)
    if tei.is_tei(root):
        yield from tei.texts(chain.from_iterable(pieces))
    elif local(root.tag) == "html":
        yield from html_page.texts(entry, named)
    else:
        yield from records.texts(pieces, root, named, entry.shown)
