"""Which column of a table holds the text, the date, the id or a file's name."""

import functools
import re
import unicodedata
from collections.abc import Collection, Mapping

from lexshift.errors import InputError

# Names in one group are equally likely; an earlier group wins over a later one.
_USUAL = {
    "text": [
        "text",
        "full_text fulltext content contents body speech transcript article texte texto testo "
        "tekst 文本 正文 内容",
        "texts textes textos selftext",
        "sentence paragraph abstract message document",
    ],
    "date": [
        "year yr jahr année annee año ano anno jaar 年份 年",
        "date datum fecha 日期",
        "created_utc",  # Reddit's `created` beside it is the same moment in local time
        "pubdate pubyear published published_at created created_at datetime timestamp",
        "time period decade",
    ],
    "id": ["doc_id docid document_id text_id", "id identifier", "file filename file_name"],
    "file": ["file filename file_name path filepath file_path folder", "doc_id docid id name"],
}
# Failing a usual name, a column such as "Publication Year" is found by one of its words.
_TELLING_WORDS = {"text": ["text"], "date": ["year", "date"]}
# Plurals may be counts, and `column_key` runs camel case together, so these come last.
_LAST_RESORTS = {
    "text": re.compile(r"speeches|transcripts|bodies|(raw|plain|body|article|speech|main)text"),
    "date": re.compile(
        r"years|dates|released|issued|(created|published)at|date(published|created|issued)"
        r"|(release|publication|publish|published|issue|creation|created|post)(date|year)"
    ),
}


@functools.lru_cache(maxsize=10_000)
def column_key(name: str) -> str:
    """One spelling for "Doc ID", "doc-id" and " DOC_ID "."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", name).casefold()).strip("_")


def candidates(role: str, columns: Collection[str], named: Mapping[str, str | None]) -> list[str]:
    """The columns that fit a role best. More than one is a tie."""
    if name := named.get(role):
        return [column for column in columns if column == column_key(name)]
    for group in _USUAL[role]:
        if found := [column for column in columns if column in group.split()]:
            return found
    # "Publication Year" and "Publication Date" say the same; "Birth Year" beside them does not.
    by_subject: dict[frozenset[str], str] = {}
    for word in _TELLING_WORDS.get(role, []):
        for column in columns:
            words = column.split("_")
            if word in words and len(words) <= 3 and words[-1] != "id":
                by_subject.setdefault(frozenset(words) - {word}, column)
    if by_subject or role not in _LAST_RESORTS:
        return list(by_subject.values())
    return list(filter(_LAST_RESORTS[role].fullmatch, columns))


def column_for(
    role: str, columns: Collection[str], named: Mapping[str, str | None], shown: str
) -> str:
    found = candidates(role, columns, named)
    if len(found) == 1:
        return found[0]
    if len(set(found)) == 1:
        raise InputError(f"{shown} has more than one column called `{found[0]}`. Rename one.")
    if found:
        fault = f"several columns that could be the {role} ({', '.join(found)})"
    else:
        listed = ", ".join(column[:30] for column in list(columns)[:12] if column) or "none"
        wanted = f"column `{named[role]}`" if named.get(role) else f"{role} column"
        fault = f"no {wanted}; its columns are: {listed}"
    remedy = "Rename one to `file`" if role == "file" else f"Name it in `corpus.columns.{role}`"
    raise InputError(f"{shown} has {fault}. {remedy}, or move the file out of the corpus.")


def cell_text(value: object) -> str:
    """A cell as the same string, whichever format stored it."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    is_missing = value is None or value != value
    return "" if is_missing else unicodedata.normalize("NFC", str(value)).strip()
