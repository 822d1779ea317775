"""Figure 1."""

from pathlib import Path

from lexshift.report.figure1 import draw
from lexshift.steps.figures import write_figure
from lexshift.steps.layout import read_plan
from lexshift.steps.tables import read_table


def run(table: Path, plan: Path, out: list[Path]) -> None:
    write_figure(out, draw(read_table(table), read_plan(plan).pool_years))
