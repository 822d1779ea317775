"""XML as a stream of finished elements, within limits and without any outside resource."""

import codecs
import functools
import re
from collections.abc import Iterator
from dataclasses import replace
from html.entities import html5

from lxml import etree

from lexshift.corpus.document import MAX_CHARACTERS, too_long
from lexshift.corpus.formats.entries import Entry
from lexshift.errors import InputError

type Element = etree._Element

MAX_NODES = 4_000_000  # elements and attributes held at once, at up to 300 bytes each
_CHUNK = 1_000_000
_DECLARED = re.compile(
    rb"""(?:<\?xml[^>]*?encoding|<meta[^>]*?charset)\s*=\s*["']?([\w.:-]+)""", re.I
)
_ENTITY = re.compile(r"&(?!amp;|lt;|gt;|quot;|apos;)(\w{2,31};)")
_UNKNOWN_ENTITY = [etree.ErrorTypes.WAR_UNDECLARED_ENTITY, etree.ErrorTypes.ERR_UNDECLARED_ENTITY]
_LIMIT_WORDS = re.compile("depth|limit|amplification|too long|too big|huge", re.I)


class _NothingOutside(etree.Resolver):
    """With `collect_ids` off, libxml2 asks for a file's DTD even though `load_dtd` is off too."""

    def resolve(self, url: str, public_id: str, context: object) -> object:
        return self.resolve_string(" ", context)


@functools.lru_cache(maxsize=10_000)
def local(tag: str) -> str:
    """A name without its namespace."""
    return tag.rpartition("}")[2]


def chunks(entry: Entry) -> Iterator[str]:
    """The file's text in pieces, none of which ends inside an entity's name."""
    with _as_declared(entry).text() as file:
        # Editors leave blank lines above the declaration, where XML allows none.
        chunk = file.read(_CHUNK).lstrip("\ufeff \t\r\n")
        while chunk:
            following = file.read(_CHUNK)
            if following and (cut := chunk.rfind("&", -33)) > 0:
                chunk, following = chunk[:cut], chunk[cut:] + following
            yield chunk
            chunk = following


def finished_elements(entry: Entry) -> Iterator[list[Element]]:
    """For each piece of the file, the elements that end in it. Clear them to free their memory."""
    parser = etree.XMLPullParser(
        encoding="utf-8",
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,  # or an id that is used twice would be fatal
    )
    parser.resolvers.add(_NothingOutside())
    root, nodes, characters = None, 0, 0
    try:
        for number, chunk in enumerate(chunks(entry)):
            if number == 0 and "<!DOCTYPE" in chunk:
                chunk = _without_outside_declarations(chunk)
            parser.feed(_ENTITY.sub(_as_numbers, chunk).encode())
            # Where a file names a DTD, the parser drops an unknown entity and goes on.
            for fault in parser.feed_error_log.filter_types(_UNKNOWN_ENTITY):
                raise _refusal(entry.shown, f"{fault.message.strip()}, line {fault.line}")
            if finished := [element for _, element in parser.read_events()]:
                root = finished[0].getroottree().getroot()
                yield finished
            nodes, characters = nodes + marks_in(chunk), characters + len(chunk)
            # Measuring the tree takes time, so wait until it may have grown by much.
            if nodes > MAX_NODES / 4 or characters > MAX_CHARACTERS / 4:
                _check_size(root, entry.shown)
                nodes = characters = 0
        parser.close()
    except etree.XMLSyntaxError as error:
        raise _refusal(entry.shown, error.msg) from None
    if finished := [element for _, element in parser.read_events()]:
        yield finished


def marks_in(chunk: str) -> int:
    """No fewer than the elements and attributes in a piece of markup."""
    return chunk.count("<") + chunk.count("=")


def too_many_nodes(shown: str) -> InputError:
    return InputError(
        f"{shown} is over the limit of {MAX_NODES:,} elements and attributes for one document. "
        "Split it."
    )


def _check_size(root: Element | None, shown: str) -> None:
    if root is None:
        raise _refusal(shown, "no element ends within the limit")
    markup = etree.tostring(root, encoding="utf-8")
    if markup.count(b"<") - markup.count(b"</") + markup.count(b'="') > MAX_NODES:
        raise too_many_nodes(shown)
    if len(markup) > 4 * MAX_CHARACTERS or root.xpath("string-length()") > MAX_CHARACTERS:
        raise too_long(shown)


def _without_outside_declarations(start: str) -> str:
    """Older TEI takes in its schema with `%name;`, and can be read without it."""
    end = re.search(r"\]\s*>", start)
    cut = end.start() if end and "<!ENTITY" in start[: end.start()] else 0
    return re.sub(r"%[\w.-]{1,50};", "", start[:cut]) + start[cut:]


def _as_declared(entry: Entry) -> Entry:
    """The entry in the legacy encoding that it declares. A claim of Unicode outlives resaving."""
    if entry.encoding:
        return entry
    with entry.bytes() as file:
        head = file.read(2048)
    if head.startswith(codecs.BOM_UTF8) or not (declared := _DECLARED.search(head)):
        return entry
    try:
        name = codecs.lookup(declared[1].decode()).name
        "".encode(name)
    except LookupError:
        return entry
    if name.startswith(("utf", "ascii")):
        return entry
    # As in browsers: files that declare these are written in their Windows supersets.
    return replace(entry, encoding={"iso8859-1": "cp1252", "gb2312": "gb18030"}.get(name, name))


def _as_numbers(entity: re.Match[str]) -> str:
    """Older files take `&eacute;` and its like from a DTD, which is never fetched."""
    return "".join(f"&#{ord(letter)};" for letter in html5.get(entity[1], "")) or entity[0]


def _refusal(shown: str, fault: str) -> InputError:
    if re.match("Entity .* not defined", fault):
        return InputError(
            f"{shown} uses an entity from outside the file, which is never fetched ({fault}). "
            "Write the entity's text in its place."
        )
    if _LIMIT_WORDS.search(fault):
        return InputError(
            f"{shown} is over a limit for XML: 256 levels of nesting, 10 MB between two tags, or "
            f"entities that multiply its size ({fault}). Simplify or split it."
        )
    return InputError(
        f"{shown} is not well-formed XML ({fault}). Correct it, or fetch it again if it is cut "
        "short."
    )
