"""A figure drawn from tables alone."""

from pathlib import Path
from types import ModuleType

from lexshift.steps.figures import write_figure
from lexshift.steps.tables import read_table


def run(figure: ModuleType, tables: list[Path], out: list[Path]) -> None:
    write_figure(out, figure.draw(*map(read_table, tables)))
