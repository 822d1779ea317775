"""Figure 2: how far the truncated SVD moves a word's PPMI vector, against frequency."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from lexshift.analyses.paper.figures.scatter import draw_scatter, finish_scatters
from lexshift.report.labels import years_label
from lexshift.report.style import COLUMN_WIDTH, journal_style, write_figure
from lexshift.store.arrays import read_array
from lexshift.store.tables import TableFile


@journal_style()
def draw(distortion: pd.DataFrame, pool: tuple[int, int]) -> Figure:
    """One panel, from subsamples of the years in `pool`."""
    figure = Figure(figsize=(COLUMN_WIDTH, 2.9), layout="constrained")
    figure.suptitle(f"Distortion by SVD in samples of {years_label(pool)}", wrap=True)
    axes = figure.add_subplot()
    draw_scatter(axes, distortion)
    axes.set_ylabel("Cosine distance from PPMI vector\nto its low-rank reconstruction")
    finish_scatters(figure, [axes], "Words")
    return figure


def run(distortion: TableFile, pool: Path, out: list[Path]) -> None:
    write_figure(out, draw(distortion, read_array(pool, "years_covered").tolist()))
