"""A Word document: its body with changes accepted, and without notes, headers or comments."""

import re
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import chain

from lexshift.corpus.document import MAX_CHARACTERS, too_long
from lexshift.corpus.formats.entries import Entry, damaged
from lexshift.corpus.formats.markup.layout import LINE, PARAGRAPH, laid_out
from lexshift.corpus.formats.markup.parsing import Element, finished_elements, local
from lexshift.corpus.formats.texts import Named, Text
from lexshift.errors import InputError

MAX_BODY_BYTES = 200_000_000
_BODY = re.compile(r"word/document\d*\.xml")
_CHARACTERS = {"tab": " ", "br": LINE, "cr": LINE, "noBreakHyphen": "-"}
# A text box is stored twice, the second time as a fallback for older programs.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}Fallback", "{*}rt")


def texts(entry: Entry, named: Named) -> Iterator[Text]:
    """The dates that Word records are the file's, so none is given."""
    paragraphs, size = [], 0
    with entry.bytes() as file, zipfile.ZipFile(file) as archive:
        for element in chain.from_iterable(finished_elements(_body(archive, entry.shown))):
            if local(element.tag) != "p":
                continue
            if next(element.iterancestors(*_UNSEEN), None) is None:
                paragraphs.append("".join(map(_text_of, element.iter("{*}r"))))
                if (size := size + len(paragraphs[-1])) > MAX_CHARACTERS:
                    raise too_long(entry.shown)
            element.clear(keep_tail=True)
    yield Text(laid_out(PARAGRAPH.join(paragraphs)))


def _body(archive: zipfile.ZipFile, shown: str) -> Entry:
    member = next((m for m in archive.infolist() if _BODY.fullmatch(m.filename)), None)
    if member is None or member.flag_bits & 1:
        raise damaged(shown, ValueError("it holds no Word document that can be opened"))
    if member.file_size > MAX_BODY_BYTES:
        raise InputError(
            f"{shown} is over the limit of {MAX_BODY_BYTES:,} bytes of unpacked markup. Split it."
        )
    return Entry(member.filename, shown, partial(archive.open, member), member.file_size, "utf-8")


def _text_of(run: Element) -> str:
    hidden = run.find("{*}rPr/{*}vanish")
    if hidden is not None and not {"0", "false"} & set(hidden.values()):
        return ""
    if next(run.iterancestors(*_UNSEEN), None) is not None:
        return ""
    return "".join(
        part.text or "" if local(part.tag) == "t" else _CHARACTERS.get(local(part.tag), "")
        for part in run
    )
