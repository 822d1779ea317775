"""The paper's findings on this corpus, a sentence to a line."""

from pathlib import Path

from lexshift.report.findings import paper_findings
from lexshift.steps.files import write_text
from lexshift.steps.tables import read_table


def run(tables: list[Path], out: Path) -> None:
    write_text(out, "\n".join(paper_findings(*map(read_table, tables))))
