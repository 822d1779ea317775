"""What a TEI header says about the work, as against the file."""

import re
from collections.abc import Iterable

from lexshift.corpus.formats.markup.layout import label_in
from lexshift.corpus.formats.markup.parsing import Element, local
from lexshift.corpus.formats.texts import field_key

# Each kind of date is a field, and the first kind that a work has is its date.
_DATES = {
    "first_edition": ["bibl[@type='firstEdition']//date", "date[@type='firstEdition']"],
    "written": [
        "creation//date",
        "origDate",
        "correspAction[@type='sent']/date",
        "event[@type='written']",
        "date[@type='written']",
        "date[@type='creation']",
    ],
    "first_appeared": [
        f"{tag}[@type='{kind}']"
        for tag in ("event", "date")
        for kind in ("premiere", "print", "firstPublication")
    ],
    "sitting": ["setting//date", "recording/date"],
}
_PATHS = {
    kind: [".//" + re.sub(r"(^|/)(?=\w)", r"\1{*}", path) for path in paths]
    for kind, paths in _DATES.items()
}
_ISO_YEAR = re.compile(r"(-?)(\d{3,4})(?:-\d\d(?!\d).*)?")
_YEAR = re.compile(r"(?<!\d)(?:1\d{3}|20\d\d)(?!\d)")
_ID = "{http://www.w3.org/XML/1998/namespace}id"


def id_of(element: Element) -> str:
    return element.get(_ID) or element.get("id") or ""


def described(parts: list[Element]) -> dict[str, str]:
    """The fields of a work, from its header and whatever else stands beside its text."""
    fields = {}
    for name in ("title", "author"):
        found = _all(parts, f".//{{*}}titleStmt/{{*}}{name}")
        found = found or _all(parts, f".//{{*}}sourceDesc//{{*}}{name}")
        fields[name] = next(filter(None, map(_name_in, found)), "")
    for facet in _all(parts, ".//{*}textDesc/*"):
        fields[field_key(local(facet.tag))] = facet.get("key") or label_in(facet)
    dates = {kind: _earliest(_all(parts, *paths)) for kind, paths in _PATHS.items()}
    if date := next(filter(None, dates.values()), ""):
        fields |= dates | {"date": date}
    else:
        # Under a name of its own, so that the run says how these were dated.
        in_sources = filter(_is_of_print, _all(parts, ".//{*}sourceDesc//{*}date"))
        fields["source_edition_date"] = _earliest([*in_sources, *_all(parts, ".//{*}docDate")])
    return {name: value for name, value in fields.items() if value}


def _all(parts: list[Element], *paths: str) -> list[Element]:
    return [found for part in parts for path in paths for found in part.iterfind(path)]


def _name_in(element: Element) -> str:
    """Without the identifiers and other spellings that may follow a name."""
    name = element.find("{*}persName")
    return label_in(element if name is None else name)


def _is_of_print(date: Element) -> bool:
    if next(date.iterancestors("{*}author", "{*}editor", "{*}person"), None) is not None:
        return False
    source = next(date.iterancestors("{*}bibl", "{*}biblStruct", "{*}biblFull"), date)
    return "digital" not in source.get("type", "").lower()


def _earliest(elements: Iterable[Element]) -> str:
    dated = [found for found in map(_date_in, elements) if found]
    return min(dated)[1] if dated else ""


def _date_in(element: Element) -> tuple[float, str] | None:
    """Its first year, and the date as `years_of` reads it."""
    names = ("when", "when-iso", "value", "from", "notBefore", "to", "notAfter")
    given = (_ISO_YEAR.fullmatch(element.get(name, "").strip()) for name in names)
    years = [int(found[1] + found[2]) for found in given if found]
    text = label_in(element)
    if not years and re.search(r"\bB\.? ?C", text):
        return 0, text
    if not (years := years or [int(year) for year in _YEAR.findall(text)]):
        return None
    first, last = min(years), max(years)
    if first < 1000:
        return first, f"{-first} BC" if first < 0 else f"{first} AD" if first < 100 else str(first)
    is_range = first < last and not element.get("when")
    return first, f"{first}-{last}" if is_range else str(first)
