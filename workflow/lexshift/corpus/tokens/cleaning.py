"""Takes out of a text what no reader would see, and hides from the scanner what is no word."""

import html
import re
from html.entities import html5

from lexshift.corpus.tokens.changes import Changes

_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z]\w{1,30};)")
_TAG = re.compile(
    r"""<!--[^<>]*-->|<!DOCTYPE[^<>]*>|<\?xml[^<>]*>|<(script|style)\b[^<>]*>[^<]*</\1>"""
    r"""|(?<!<)</?([a-z][\w:-]*)(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]++))*+\s*/?>""",
    re.IGNORECASE,
)
_IN_PLACE_OF_TAG = {
    "br": "\n",
    **dict.fromkeys(("a", "b", "i", "u", "em", "strong", "span", "font", "small", "hi", "wbr"), ""),
    **dict.fromkeys(("p", "div", "li", "tr", "h1", "h2", "h3", "h4", "blockquote", "s"), "\n\n"),
}
_ESCAPED_LINE_BREAK = re.compile(r"(?:\\r)?\\n")
# UTF-8 that was read as a Western code page: a lead byte as a letter, then another as a sign.
_MAY_BE_MOJIBAKE = re.compile(rb"\xc3[\x82-\xb4](?:[\xc2\xc5\xc6\xcb]|\xe2[\x80\x82\x84])")
_URL = re.compile(rb"(?:https?://|ftp://|\bwww\.)[!#-;=?-~]*[\w/=]")
_EMAIL = re.compile(rb"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_GAP = re.compile(rb"@(?: @){2,}")  # where COHA and its kin leave out text for copyright


def readable(text: str, changes: Changes) -> bytes:
    """The text as its reader would see it, in UTF-8. Quotations are slices of this."""

    def character(entity: re.Match[str]) -> str:
        if not entity[1].startswith("#") and entity[1] not in html5:
            return entity[0]
        changes.note("markup removed", entity[0], meant := html.unescape(f"&{entity[1]}"))
        return meant

    def layout(tag: re.Match[str]) -> str:
        name = (tag[1] or tag[2] or "!").lower()
        changes.note("markup removed", f"<{name}>")
        return _IN_PLACE_OF_TAG.get(name, " ")

    # Looking for one character is far quicker than a pattern, and most texts need nothing.
    if "&" in text:
        text = _ENTITY.sub(character, text)
    if "<" in text:
        text = _TAG.sub(layout, text)
    if "\\" in text and (unescaped := _ESCAPED_LINE_BREAK.subn("\n", text))[1]:
        text = unescaped[0]
        changes.note("markup removed", "\\n", times=unescaped[1])
    encoded = text.encode(errors="replace")
    if not text.isascii() and _MAY_BE_MOJIBAKE.search(encoded):
        return b"\n".join(_decoded_rightly(line, changes) for line in encoded.split(b"\n"))
    return encoded


def _decoded_rightly(line: bytes, changes: Changes) -> bytes:
    if not _MAY_BE_MOJIBAKE.search(line):
        return line
    from ftfy import fix_encoding  # slow to import, and seldom needed

    fixed = fix_encoding(garbled := line.decode())
    for before, after in zip(garbled.split(" "), fixed.split(" "), strict=False):
        if before != after and not before.isascii():
            changes.note("wrong encoding repaired", before, after.strip())
    return fixed.encode()


def masked(text: bytes, changes: Changes) -> bytes:
    """A copy with every byte in its place, but blanks for addresses and breaks for gaps."""
    masks = [(_URL, b" ", "a URL")] if (b"/" in text and b"://" in text) or b"www." in text else []
    if b"@" in text:
        masks += [(_EMAIL, b" ", "an e-mail address"), (_GAP, b"\n", "@ @ @")]
    if not masks:
        return text
    copy = bytearray(text)
    for pattern, filler, name in masks:
        for found in list(pattern.finditer(copy)):
            copy[slice(*found.span())] = filler * (found.end() - found.start())
            changes.note("not counted", name)
    return bytes(copy)
