"""Excel and OpenDocument workbooks: a table for each sheet."""

from python_calamine import CalamineError, CalamineWorkbook

from lexshift.corpus.formats.entries import Entry, damaged
from lexshift.corpus.formats.tables import HEADER_SEARCH, IsHeader, Table, header_among, rows_under


def tables(entry: Entry, is_header: IsHeader) -> list[Table]:
    try:
        with entry.bytes() as file, CalamineWorkbook.from_filelike(file) as book:
            sheets = {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
                for name in book.sheet_names
            }
    except CalamineError as error:
        raise damaged(entry.shown, error) from None
    tables = []
    for name, rows in sheets.items():
        _, index, columns = header_among(rows[:HEADER_SEARCH], is_header)
        shown = f"{entry.shown}, sheet {name}"
        placed = [(f"{shown}, row {number}", row) for number, row in enumerate(rows, 1)]
        tables.append(Table(shown, columns, rows_under(columns, placed[index + 1 :])))
    return tables
