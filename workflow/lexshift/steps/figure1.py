"""Figure 1."""

from pathlib import Path

from lexshift.report.figure1 import draw
from lexshift.steps.arrays import read_array
from lexshift.steps.figures import write_figure
from lexshift.steps.tables import read_table


def run(table: Path, reseed: Path, pool: Path, out: list[Path]) -> None:
    first, last = read_array(pool, "years_covered").tolist()
    write_figure(out, draw(read_table(table), read_table(reseed), (first, last)))
