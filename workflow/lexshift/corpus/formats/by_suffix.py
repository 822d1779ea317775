"""The format that a file's suffix stands for."""

from collections.abc import Callable, Iterator

from lexshift.corpus.formats import delimited, json_rows, parquet, spreadsheet
from lexshift.corpus.formats.annotated import conllu, vertical
from lexshift.corpus.formats.entries import Entry
from lexshift.corpus.formats.markup import docx, html_page, xml_file
from lexshift.corpus.formats.tables import IsHeader, Table
from lexshift.corpus.formats.texts import Named, Text
from lexshift.errors import InputError

FORMATS: dict[str, Callable[[Entry, IsHeader], list[Table]]] = {
    **dict.fromkeys(("csv", "tsv", "tab"), delimited.tables),
    **dict.fromkeys(("jsonl", "ndjson", "json"), json_rows.tables),
    **dict.fromkeys(("parquet", "pq"), parquet.tables),
    **dict.fromkeys(("xlsx", "xlsm", "xls", "ods"), spreadsheet.tables),
}
# Of several forms of one text, the earliest here is read.
DOCUMENT_FORMATS: dict[str, Callable[[Entry, Named], Iterator[Text]]] = {
    **dict.fromkeys(("vrt", "vert", "wlp"), vertical.texts),
    **dict.fromkeys(("tei", "xml", "rss", "atom"), xml_file.texts),
    **dict.fromkeys(("conllu", "conllup"), conllu.texts),
    "docx": docx.texts,
    **dict.fromkeys(("html", "htm", "xhtml"), html_page.texts),
}


def texts_in(entry: Entry, named: Named) -> Iterator[Text]:
    """A .txt file comes here only if it is vertical text."""
    return DOCUMENT_FORMATS.get(entry.suffix, vertical.texts)(entry, named)


def tables_in(entry: Entry, is_header: IsHeader) -> list[Table]:
    """One table, or one for each sheet in use. With no header, the likeliest row serves."""
    tables = FORMATS.get(entry.suffix, delimited.tables)(entry, is_header) if entry.size else []
    if not (tables := [table for table in tables if any(table.columns)]):
        raise InputError(f"{entry.shown} is empty. Fetch or save it again, or remove it.")
    return tables
