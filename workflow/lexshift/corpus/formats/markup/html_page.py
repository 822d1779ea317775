"""A web page: its main text, without what surrounds that on every page of a site."""

import re
from collections.abc import Iterator

from lxml import etree

from lexshift.corpus.document import MAX_CHARACTERS, too_long
from lexshift.corpus.formats.entries import Entry
from lexshift.corpus.formats.markup.layout import HIDDEN, LINE, PARAGRAPH, label_in, visible_text
from lexshift.corpus.formats.markup.parsing import (
    MAX_NODES,
    Element,
    chunks,
    local,
    marks_in,
    too_many_nodes,
)
from lexshift.corpus.formats.texts import Named, Text, field_key, named_field
from lexshift.errors import InputError

_UNSEEN = (
    "head title script style noscript template svg iframe select button rt rp nav aside footer"
)
_BLOCKS = (
    "p div h1 h2 h3 h4 h5 h6 li dt dd tr blockquote pre section article header main table ul ol "
    "hr address figcaption caption center"
)
_EDGES = {
    **dict.fromkeys(_UNSEEN.split(), HIDDEN),
    **dict.fromkeys(_BLOCKS.split(), PARAGRAPH),
    **dict.fromkeys(("br", "td", "th", "l", "lb", "line"), LINE),
    **dict.fromkeys(("s", "sentence", "w", "img"), " "),
}
_DISPLAY_NONE = re.compile(r"display\s*:\s*none")
_PUBLISHED = re.compile(
    r"(article_)?published_time|date_published|pub_?date|citation_(publication_)?date"
)
_DATED = re.compile(r"(dc(terms)?_)?(date|year|issued|created|date_(issued|created))")
_PUBLISHED_IN_JSON = re.compile(r'"datePublished"\s*:\s*"([^"]{4,40})"')


def texts(entry: Entry, named: Named) -> Iterator[Text]:
    if (page := _parsed(entry)) is None:
        return
    articles = page.findall(".//article")
    main = articles[0] if len(articles) == 1 else page.find(".//main")
    if main is None:
        etree.strip_elements(page, "header", with_tail=False)
    text = visible_text(page if main is None else main, edge)
    metas = {
        field_key(meta.get("name") or meta.get("property") or meta.get("itemprop") or ""): value
        for meta in page.iter("meta")
        if (value := meta.get("content"))
    }
    scripts = (_PUBLISHED_IN_JSON.search(script.text or "") for script in page.iter("script"))
    metas.pop("", None)
    published = [metas.get(named_field("date", metas, named), "")]
    published += [value for name, value in metas.items() if _PUBLISHED.fullmatch(name)]
    published += [found[1] for found in scripts if found]
    others = [value for name, value in metas.items() if _DATED.fullmatch(name)]
    others += [time.get("datetime") or label_in(time) for time in page.iter("time")]
    fields = {
        "title": " ".join((page.findtext(".//title") or "").split()),
        "author": metas.get("author") or metas.get("dc_creator", ""),
        "date": next(filter(None, published), ""),
    }
    fields = {name: value for name, value in fields.items() if value}
    yield Text(text, fields, last_resort=next(iter(others), ""))


def edge(element: Element) -> str:
    if element.attrib and (
        element.get("hidden") is not None
        or element.get("role") in ("navigation", "banner", "contentinfo")
        or _DISPLAY_NONE.search(element.get("style", ""))
    ):
        return HIDDEN
    return _EDGES.get(local(element.tag), "")


def _parsed(entry: Entry) -> Element | None:
    pieces, nodes, characters = [], 0, 0
    for chunk in chunks(entry):
        nodes, characters = nodes + marks_in(chunk), characters + len(chunk)
        if nodes > MAX_NODES:
            raise too_many_nodes(entry.shown)
        if characters > MAX_CHARACTERS:
            raise too_long(entry.shown)
        pieces.append(chunk.encode())
    # Old pages never close their <font> tags, and so nest deeper than libxml2 allows by default.
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    page = etree.fromstring(b"".join(pieces), parser) if pieces else None
    if parser.error_log.filter_from_fatals():  # the rest of the page would be lost in silence
        raise InputError(
            f"{entry.shown} is over the limit of 2,048 levels of nesting. Close its tags, or save "
            "it as text."
        )
    return page
