"""Figures as files."""

from pathlib import Path

from matplotlib.figure import Figure

from lexshift.report.style import render
from lexshift.steps.files import write_bytes


def write_figure(paths: list[Path], figure: Figure) -> None:
    """Write the figure once for each path, in the format of its suffix."""
    for path in paths:
        write_bytes(path, render(figure, path.suffix[1:]))
