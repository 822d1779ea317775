"""XML of any shape as records, whose elements and attributes are columns."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from lexshift.corpus.formats.columns import candidates, column_for
from lexshift.corpus.formats.markup import html_page
from lexshift.corpus.formats.markup.layout import HIDDEN, PARAGRAPH, label_in, visible_text
from lexshift.corpus.formats.markup.parsing import Element, local
from lexshift.corpus.formats.texts import (
    Named,
    NoTextError,
    Text,
    date_fields,
    field_key,
    named_field,
)

_PIECES = {"p", "para", "paragraph", "s", "sentence", "l", "line"}
_FEED_TEXTS = ("encoded", "description", "summary")
_LABELS = {"author", "speaker", "id", "url", "meta", "metadata", "header", "note", "footnote"}
_MAX_FIELDS = 200


@dataclass(frozen=True)
class _Shape:
    text: str  # the column
    records: frozenset[str]  # their tags
    is_whole_file: bool


def texts(
    pieces: Iterator[list[Element]], root: Element, named: Named, shown: str
) -> Iterator[Text]:
    """`pieces` are the finished elements of the tree under `root`, which grows as they are read."""
    sample: list[Element] = []
    shape = None
    for number, piece in enumerate(pieces, 1):
        sample += piece
        if number.bit_count() == 1:
            shape = _shape(root, named, shown)
            if shape and not shape.is_whole_file:
                break
            if not shape and number > 2:
                break
    else:
        shape = _shape(root, named, shown) if number.bit_count() > 1 else shape
    if shape is None:
        names = ", ".join(list(_columns(root))[:12])
        raise NoTextError(
            f"{shown} has no text column; its elements and attributes are: {names}. Name it in "
            "`corpus.columns.text`, or move the file out of the corpus.",
            root.tag,
        )
    if shape.is_whole_file:
        yield _record(root, shape, {}, named, None)
    else:
        yield from _records(chain(sample, chain.from_iterable(pieces)), shape, named)


@functools.lru_cache(maxsize=10_000)
def _name(tag: str) -> str:
    return field_key(local(tag))


def _columns(root: Element) -> dict[str, list[Element]]:
    """The elements that have each name, or an attribute of that name."""
    columns = defaultdict(list)
    for element in root.iter("*"):
        columns[_name(element.tag)].append(element)
        for attribute in element.attrib:
            columns[_name(attribute)].append(element)
    return columns


def _shape(root: Element, named: Named, shown: str) -> _Shape | None:
    columns = _columns(root)
    if not (text := _text_column(columns, named, shown)):
        return None
    holders = [element for element in columns[text] if not _holds_another(element, text)]
    holders = [h for h in holders if not _describes_a_feed(h)] or holders
    siblings = Counter(holder.getparent() for holder in holders)
    units = set()
    for holder in holders:
        parent = holder.getparent()
        is_piece = text in _PIECES or (siblings[parent] > 1 and not holder.attrib)
        joins_others = is_piece and parent is not None and not _is_dated(holder, named)
        units.add(parent if joins_others else holder)
    held = Counter(above for unit in units for above in (unit, *unit.iterancestors()))
    # A record is the largest element around a text that holds no other.
    records = {
        [unit, *(above for above in unit.iterancestors() if held[above] == 1)][-1] for unit in units
    }
    tags = {record.tag for record in records}
    around = {r.tag for r in records if any(e.tag != r.tag for e in r.iterdescendants(*tags))}
    return _Shape(text, frozenset(tags - around or tags), records == {root})


def _describes_a_feed(element: Element) -> bool:
    parent = element.getparent()
    return parent is not None and _name(parent.tag) in ("channel", "feed")


def _holds_another(element: Element, text: str) -> bool:
    is_element = len(element) and _name(element.tag) == text
    return bool(is_element) and next(element.iterdescendants(element.tag), None) is not None


def _text_column(columns: dict[str, list[Element]], named: Named, shown: str) -> str:
    if named.get("text"):
        return named_field("text", columns, named)
    # An attribute such as `content="12"` is no text.
    worded = [
        name
        for name, holders in columns.items()
        if any(_name(e.tag) == name or " " in _attributes(e)[name] for e in holders[:100])
    ]
    found = candidates("text", worded, {})
    if len(found) > 1:  # <article> around <body> is the record, not a rival
        firsts = {name: columns[name][0] for name in found}
        outer = {above for first in firsts.values() for above in first.iterancestors()}
        found = [name for name in found if firsts[name] not in outer]
    if len(found) > 1:
        return column_for("text", found, {}, shown)
    if found:
        return found[0]
    if "item" in columns or "entry" in columns:
        found = [name for name in _FEED_TEXTS if name in columns]
    # As in <doc year="1901">The text.</doc>
    dated = (
        name
        for name, holders in columns.items()
        if _name(holders[0].tag) == name and _is_dated(holders[0], named) and _has_prose(holders[0])
    )
    return next(chain(found, dated, (name for name in columns if name in ("p", "para"))), "")


def _is_dated(element: Element, named: Named) -> bool:
    names = [*map(_name, element.attrib), *(_name(child.tag) for child in element[:20])]
    return bool(date_fields(names, named))


def _has_prose(element: Element) -> bool:
    own = [element.text, *(child.tail for child in element)]
    has_words = any(" " in (text or "").strip() or len((text or "").strip()) > 20 for text in own)
    return has_words or any(_name(child.tag) in _PIECES for child in element)


def _records(elements: Iterator[Element], shape: _Shape, named: Named) -> Iterator[Text]:
    known: dict[Element, dict[str, str]] = {}
    parent = None
    for element in elements:
        # A record may have a name that the file's beginning did not show.
        is_like_one = parent is not None and element.getparent() is parent
        if element.tag in shape.records or (is_like_one and _holders(element, shape.text)):
            is_spent = element in known or element.getparent() is None
            if is_spent or _is_inside_a_record(element, shape):
                continue
            parent = element.getparent()
            known = _surroundings(element, known, shape)
            inherited = {k: v for fields in reversed(known.values()) for k, v in fields.items()}
            yield _record(element, shape, inherited, named, element.sourceline)
            element.clear(keep_tail=True)


def _is_inside_a_record(element: Element, shape: _Shape) -> bool:
    """A reply inside a comment is read with it, since the comment has not ended yet."""
    above = next(element.iterancestors(*shape.records), None)
    return above is not None and above.getparent() is not None


def _surroundings(
    record: Element, known: dict[Element, dict[str, str]], shape: _Shape
) -> dict[Element, dict[str, str]]:
    """The fields of each element above a record, nearest first. What gave them is then dropped."""
    found, below = {}, record
    for above in record.iterancestors():
        fields = found[above] = known[above] if above in known else _attributes(above)
        while (earlier := above[0]) is not below:
            if earlier.tag != below.tag and next(earlier.iter(*shape.records), None) is None:
                fields |= _fields(earlier, []) if len(fields) < _MAX_FIELDS else {}
            above.remove(earlier)
        fields.pop("id", None)
        below = above
    return found


def _attributes(element: Element) -> dict[str, str]:
    return {_name(name): value for name, value in element.items()}


def _fields(top: Element, texts: list[Element]) -> dict[str, str]:
    """Attributes, and elements that hold only text. The outermost of a name counts."""
    fields: dict[str, str] = {}
    queue, passed_over = [top], set(texts)
    for element in queue:
        name, attributes = _name(element.tag), _attributes(element)
        if element not in passed_over:
            queue += element
            value = "" if len(element) and name not in ("author", "speaker") else label_in(element)
            # As in <date when="1901"/> and <field name="year">1901</field>
            given = attributes.get("when") or attributes.get("value") or attributes.get("content")
            if name in ("field", "meta", "property", "column") and "name" in attributes:
                name = field_key(attributes.pop("name"))
            if given or value:
                fields.setdefault(name, given or value)
        for key, value in attributes.items():
            fields.setdefault(key, value)
        if len(fields) > _MAX_FIELDS:
            break
    return fields


def _holders(record: Element, text: str) -> list[Element]:
    """The outermost elements of a record that are its text, or have it as an attribute."""
    if _name(record.tag) == text or any(_name(name) == text for name in record.attrib):
        return [record]
    return [holder for child in record for holder in _holders(child, text)]


def _record(
    record: Element, shape: _Shape, inherited: dict[str, str], named: Named, line: int | None
) -> Text:
    holders = _holders(record, shape.text)
    fields = _fields(record, holders)
    # Where the text is the record itself, its labels stand inside it.
    labels = {child for holder in holders for child in holder[:20] if _is_label(child, named)}
    for label in sorted(labels, key=lambda label: label.getparent().index(label)):
        fields = _fields(label, []) | fields
    fields.pop(shape.text, None)
    if date_fields(fields, named):
        inherited = {k: v for k, v in inherited.items() if not date_fields([k], named)}

    def edge(element: Element) -> str:
        if element in labels:
            return HIDDEN
        is_paragraph = _name(element.tag) in ("para", "paragraph", "title", "headline", "head")
        return PARAGRAPH if is_paragraph else html_page.edge(element)

    def text_of(holder: Element) -> str:
        if _name(holder.tag) != shape.text:
            return _attributes(holder)[shape.text]
        return visible_text(holder, edge) if len(holder) else (holder.text or "").strip()

    ids = [named_field("id", fields, named), *candidates("id", fields, {}), ""]
    name = fields.pop(next(filter(None, ids), ""), "")
    return Text("\n\n".join(filter(None, map(text_of, holders))), inherited | fields, name, line)


def _is_label(child: Element, named: Named) -> bool:
    """A date in the midst of a sentence is part of the text."""
    name, earlier = _name(child.tag), child.getprevious()
    before = child.getparent().text if earlier is None else earlier.tail
    return not (before or "").strip() and (name in _LABELS or bool(date_fields([name], named)))
