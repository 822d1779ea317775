"""TEI: each work's body is a document, or each utterance if it records speech."""

import re
from collections.abc import Iterable, Iterator

from lxml import etree

from lexshift.corpus.formats.annotated.tags import universal_tag
from lexshift.corpus.formats.annotated.writing import Writer
from lexshift.corpus.formats.markup.layout import HIDDEN, LINE, NO_SPACE, PARAGRAPH, visible_text
from lexshift.corpus.formats.markup.parsing import Element, local
from lexshift.corpus.formats.markup.tei_header import described, id_of
from lexshift.corpus.formats.texts import Text

_WORKS = ("TEI", "TEI.2", "tei")
_HOLD_UTTERANCES = re.compile(r"div\d?|body|text|annotationBlock")
_NOT_THE_WORK = (
    "note noteGrp fw speaker del gap figDesc desc formula rdg rdgGrp incident kinesic vocal "
    "linkGrp spanGrp interpGrp fs index binaryObject castList"
)
_BLOCKS = "p ab head lg sp div stage item row opener closer trailer dateline salute signed byline"
_EDGES = {
    **dict.fromkeys(_NOT_THE_WORK.split(), HIDDEN),
    **dict.fromkeys([*_BLOCKS.split(), "u", "epigraph", "argument", "figure"], PARAGRAPH),
    **dict.fromkeys(("l", "lb", "cell", "label", "addrLine"), LINE),
    **dict.fromkeys(("s", "pb", "cb", "space"), " "),
}
_AS_IN_THE_SOURCE = ("{*}orig", "{*}sic", "{*}abbr")
_UNIVERSAL_TAG = re.compile(r"UPosTag=(\w+)")


def is_tei(root: Element) -> bool:
    first = next(root.iter("{*}teiHeader", "{*}TEI"), None)
    return first is not None or "tei-c.org" in root.tag or local(root.tag) in _WORKS


def texts(elements: Iterable[Element]) -> Iterator[Text]:
    of_utterances: dict[str, str] | None = None  # their work's fields, once it has had one
    for element in elements:
        name = local(element.tag)
        if name == "u" and _stands_in(element, _HOLD_UTTERANCES):
            if of_utterances is None:
                of_utterances = _fields(element)
            speaker = {"speaker": element.get("who", "").replace("#", "")}
            text = _text(element, of_utterances | speaker, id_of(element), element.sourceline)
            if text.text:  # an utterance may hold only applause
                yield text
            _release(element, with_all_before=True)
        elif name in _WORKS or (name == "text" and _stands_in(element, re.compile("group"))):
            body = element.find("{*}text/{*}body" if name in _WORKS else "{*}body")
            if body is not None and of_utterances is None:
                is_one_of_many = element.getparent() is not None
                line = element.sourceline if is_one_of_many else None
                yield _text(body, _fields(body), id_of(element) * is_one_of_many, line)
            of_utterances = None
            _release(element, with_all_before=False)


def _stands_in(element: Element, parents: re.Pattern[str]) -> bool:
    parent = element.getparent()
    return parent is not None and bool(parents.fullmatch(local(parent.tag)))


def _release(element: Element, with_all_before: bool) -> None:
    element.clear(keep_tail=True)
    for earlier in list(
        element.itersiblings(None if with_all_before else element.tag, preceding=True)
    ):
        element.getparent().remove(earlier)


def _fields(inside: Element) -> dict[str, str]:
    work = next((above for above in inside.iterancestors() if local(above.tag) in _WORKS), None)
    parts = [] if work is None else list(work.iterchildren("{*}teiHeader", "{*}standOff"))
    text = next(inside.iterancestors("{*}text"), inside)
    front = list(text.iterchildren("{*}front"))
    fields = described(parts + front)
    # A text of a group may have a title page of its own, which outranks the anthology's date.
    if _stands_in(text, re.compile("group")) and (own := described(front)):
        fields["date"] = own.get("date") or own.get("source_edition_date") or fields.get("date", "")
    return fields


def _text(top: Element, fields: dict[str, str], name: str, line: int | None) -> Text:
    text = visible_text(top, _edge)
    if top.find(".//{*}w[@lemma]") is not None:
        annotated, sentences = _written(top).take()
        # Some editions mark only a few words.
        if len("".join(annotated.split())) > 0.9 * len("".join(text.split())):
            return Text(annotated, fields, name, line, sentences)
    return Text(text, fields, name, line)


def _edge(element: Element) -> str:
    name, parent = local(element.tag), element.getparent()
    above = "" if parent is None else local(parent.tag)
    if above == "choice":
        if element is not next(parent.iterchildren(*_AS_IN_THE_SOURCE), parent[0]):
            return HIDDEN
    elif name == "seg" and above == "u":
        return PARAGRAPH
    elif name in ("lb", "pb", "cb") and element.get("break") == "no":
        return NO_SPACE
    elif name == "w" and above != "w" and not element.tail:
        following = element.getnext()
        return " " if following is not None and following.tag == element.tag else ""
    return _EDGES.get(name, "")


def _written(top: Element) -> Writer:
    writer, has_sentences = Writer(), top.find(".//{*}s") is not None
    walk = etree.iterwalk(top, events=("start",))
    for _, element in walk:
        name = local(element.tag)
        if name in ("w", "pc", "c"):
            walk.skip_subtree()
            _add_token(element, writer, has_sentences)
        elif (edge := _edge(element)) == HIDDEN:
            walk.skip_subtree()
        elif edge == PARAGRAPH:
            writer.end_paragraph()
        elif name == "s":
            writer.end_sentence()
    return writer


def _add_token(token: Element, writer: Writer, has_sentences: bool) -> None:
    form = visible_text(token, _edge) if len(token) else (token.text or "").strip()
    # A contraction holds its words as empty elements.
    word = token if token.get("lemma") else next(token.iterchildren("{*}w"), token)
    universal = _UNIVERSAL_TAG.search(word.get("msd", ""))
    tag = universal_tag(universal[1] if universal else word.get("pos") or word.get("type", ""))
    join = token.get("join")
    if join in ("left", "both"):
        writer.glue()
    writer.add(form, word.get("lemma", ""), tag, ends_at_stops=not has_sentences)
    if join in ("right", "both"):
        writer.glue()
