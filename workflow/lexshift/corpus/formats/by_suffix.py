"""The table format that a file's suffix stands for."""

from collections.abc import Callable

from lexshift.corpus.formats import delimited, json_rows, parquet, spreadsheet
from lexshift.corpus.formats.entries import Entry
from lexshift.corpus.formats.tables import IsHeader, Table
from lexshift.errors import InputError

FORMATS: dict[str, Callable[[Entry, IsHeader], list[Table]]] = {
    **dict.fromkeys(("csv", "tsv", "tab"), delimited.tables),
    **dict.fromkeys(("jsonl", "ndjson", "json"), json_rows.tables),
    **dict.fromkeys(("parquet", "pq"), parquet.tables),
    **dict.fromkeys(("xlsx", "xlsm", "xls", "ods"), spreadsheet.tables),
}


def tables_in(entry: Entry, is_header: IsHeader) -> list[Table]:
    """One table, or one for each sheet in use. With no header, the likeliest row serves."""
    tables = FORMATS.get(entry.suffix, delimited.tables)(entry, is_header) if entry.size else []
    if not (tables := [table for table in tables if any(table.columns)]):
        raise InputError(f"{entry.shown} is empty. Fetch or save it again, or remove it.")
    return tables
