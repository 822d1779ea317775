"""Takes out of a text what no reader would see, and hides from the scanner what is no word."""

import codecs
import html
import re
from html.entities import html5

import numpy as np
lazy from ftfy import fix_encoding

from lexshift.corpus.tokens.changes import Changes
from lexshift.numerics.kernel import kernel

_ENTITY = re.compile(
    r"&(?:amp;)*(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z]\w{1,30};|(?:nbsp|amp|quot)\b)"
)
# Each alternative stops at the next of its kind, so that text full of open ones stays quick.
_TAG = re.compile(
    r"<!--(?:(?!<!--|-->).)*+-->|<!DOCTYPE[^<>]*>|<\?xml[^<>]*>|<!\[CDATA\[|\]\]>"
    r"|<(script|style)\b[^<>]*>(?:(?!</?\1).)*+</\1>"
    r"|(?<!<)</?([a-z][\w:-]*)(?:\s+(?:"
    r"""[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]++)"""
    r"|nowrap|noshade|disabled|checked|selected|hidden|controls|allowfullscreen))*+\s*/?>",
    re.IGNORECASE | re.DOTALL,
)
_IN_PLACE_OF_TAG = {
    "br": "\n",
    **dict.fromkeys(("a", "b", "i", "u", "em", "strong", "span", "font", "small", "hi", "wbr"), ""),
    **dict.fromkeys(("p", "div", "li", "tr", "h1", "h2", "h3", "h4", "blockquote", "s"), "\n\n"),
}
_ESCAPE = re.compile(r"""(?:\\r)?\\n|\\t|\\['"]|\\u[0-9a-cA-CeEfF][0-9a-fA-F]{3}""")
# UTF-8 that was read as a Western code page: a lead byte as a letter, then another as a sign.
# Portuguese has capitals such as IRMÃ before a closing quote, and they are right.
_MAY_BE_MOJIBAKE = re.compile(
    rb"\xc3(?!(?<=[A-Z]\xc3)\x83(?:\xc2\xbb|\xe2\x80[\x99\x9d\xa6]))"
    rb"[\x82-\xb4](?:[\xc2\xc5\xc6\xcb]|\xe2[\x80\x82\x84])"
)
_LETTER = rb"\w\x80-\xbf\xc3-\xdf"  # the bytes of alphabets, and not of Chinese text that follows
_URL = re.compile(
    rb"(?:https?://|ftp://|\bwww\.|(?<![\w-])[\w-]{1,63}\.(?:org|com)/)[!#-;=?-~%s]*[/=%s]"
    % (_LETTER, _LETTER),
    re.IGNORECASE,
)
_EMAIL = re.compile(
    rb"(?<![\w.+-])(?:[\w.+-]|[\xc3-\xdf].){1,64}@(?:[\w-]|[\xc3-\xdf].)+(?:\.[\w-]+)+"
)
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

    def unescaped(escape: re.Match[str]) -> str:
        if escape[0] == "\\t" and not has_line_breaks:  # more likely LaTeX, or a path
            return escape[0]
        changes.note("markup removed", escape[0])
        return codecs.decode(escape[0], "unicode_escape")

    # Looking for one character is far quicker than a pattern, and most texts need nothing.
    if "&" in text:
        text = _ENTITY.sub(character, text)
    if "<" in text:
        text = _TAG.sub(layout, text)
    if "\\" in text:
        has_line_breaks = "\\n" in text
        text = _ESCAPE.sub(unescaped, text)
    encoded = text.encode(errors="replace")
    if not text.isascii() and _MAY_BE_MOJIBAKE.search(encoded):
        return b"\n".join(_decoded_rightly(line, changes) for line in encoded.split(b"\n"))
    return encoded


def _decoded_rightly(line: bytes, changes: Changes) -> bytes:
    if not _MAY_BE_MOJIBAKE.search(line):
        return line
    fixed = fix_encoding(garbled := line.decode())
    for word in garbled.split(" ") if fixed != garbled else ():
        if not word.isascii() and (meant := fix_encoding(word)) != word:
            changes.note("wrong encoding repaired", word, meant.strip())
    return fixed.encode()


def masked(text: bytes, changes: Changes) -> bytes:
    """A copy with every byte in its place, but blanks for addresses and breaks for gaps."""
    masks = [(_URL, b" ", "a URL")] if _may_have_url(np.frombuffer(text, np.uint8)) else []
    if b"@" in text:
        masks += [(_EMAIL, b" ", "an e-mail address"), (_GAP, b"\n", "@ @ @")]
    if not masks:
        return text
    copy = bytearray(text)
    for pattern, filler, name in masks:
        for found in list(pattern.finditer(copy)):
            copy[slice(*found.span())] = filler * (found.end() - found.start())
            changes.note("addresses and gaps not counted", name)
    return bytes(copy)


@kernel
def _may_have_url(text: np.ndarray) -> bool:
    """Whether it has www, :// or the like of .org/. Searching for each is far slower."""
    found = False
    for at in range(len(text) - 4):
        first, second, third, fifth = text[at], text[at + 1], text[at + 2], text[at + 4]
        found |= (first | 32 == ord("w")) & (first == second) & (second == third)
        found |= (first == ord(":")) & (second == ord("/")) | (first == ord(".")) & (
            fifth == ord("/")
        )
    return found
