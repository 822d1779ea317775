"""Table 1 as Markdown and LaTeX."""

from pathlib import Path

from lexshift.report import table1
from lexshift.steps.files import write_text
from lexshift.steps.tables import read_table


def run(models: Path, markdown: Path, latex: Path) -> None:
    table = read_table(models)
    write_text(markdown, table1.markdown(table))
    write_text(latex, table1.latex(table))
