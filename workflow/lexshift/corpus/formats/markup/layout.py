"""The text of an element, as a reader would see it."""

import re
from collections.abc import Callable
from typing import Literal

from lxml import etree

from lexshift.corpus.formats.markup.parsing import Element

# White space in markup means little, so breaks are marked by characters of their own.
PARAGRAPH, LINE, NO_SPACE = "\u2029", "\u2028", "\ufdd0"
HIDDEN: Literal["hidden"] = "hidden"

Edge = Callable[[Element], str]  # what stands at both ends of an element, or HIDDEN

_HYPHEN_AT_LINE_END = re.compile(r"\n(?<=[-¬\xad]\n)")


def visible_text(top: Element, edge_of: Edge) -> str:
    pieces: list[str] = []
    edges: list[str] = []
    walk = etree.iterwalk(top, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            pieces += edges.pop(), "" if element is top else element.tail or ""
        elif (edge := edge_of(element)) == HIDDEN and element is not top:
            walk.skip_subtree()
            edges.append("")
        else:
            edges.append("" if edge == HIDDEN else edge)
            pieces += edges[-1], element.text or ""
    return laid_out("".join(pieces))


def laid_out(marked: str) -> str:
    """Paragraphs parted by a blank line, and one space between words."""
    if NO_SPACE in marked:
        marked = "".join(part.strip().removesuffix("-") for part in marked.split(NO_SPACE))
    # The tokeniser can mend a word that is split at a line's end only if that end is still there.
    marked = _HYPHEN_AT_LINE_END.sub(LINE, marked)
    paragraphs = (
        "\n".join(filter(None, map(_single_spaced, paragraph.split(LINE))))
        for paragraph in marked.split(PARAGRAPH)
        if paragraph and not paragraph.isspace()
    )
    return "\n\n".join(paragraphs)


def label_in(element: Element) -> str:
    """All its text on one line, for a name or a title."""
    return _single_spaced(" ".join(element.itertext()) if len(element) else element.text or "")


def _single_spaced(text: str) -> str:
    return " ".join(text.split())
