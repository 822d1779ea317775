"""Figure 1: the change that sampling alone produces, against frequency."""

from math import ceil
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from lexshift.analyses.paper import published
from lexshift.analyses.paper.figures.scatter import draw_scatter, finish_scatters
from lexshift.analyses.paper.rows import by_representation
from lexshift.report.labels import representation_label, years_label
from lexshift.report.style import COLUMN_WIDTH, PAGE_WIDTH, journal_style, title_panel, write_figure
from lexshift.store.arrays import read_array
from lexshift.store.tables import TableFile

_MOST_PANELS_ACROSS = 3


@journal_style()
def draw(noise: pd.DataFrame, reseed: pd.DataFrame, pool: tuple[int, int]) -> Figure:
    """One panel per representation, from subsamples of the years in `pool`.

    Above each stands its mean, beside the mean change when one subsample is fitted twice.
    """
    scatters = list(by_representation(noise)) or [("Subsamples", noise)]
    down = ceil(len(scatters) / _MOST_PANELS_ACROSS)
    across = ceil(len(scatters) / down)
    width = PAGE_WIDTH if across > 1 else COLUMN_WIDTH
    figure = Figure(figsize=(width, 0.3 + 2.5 * down), layout="constrained")
    figure.suptitle(f"Change between random samples of {years_label(pool)}", wrap=True)
    panels = []
    for index, (name, rows) in enumerate(scatters):
        axes = figure.add_subplot(down, across, index + 1)
        draw_scatter(axes, rows, published.CORRELATIONS.get((name, "subsample")))
        title_panel(axes, index, representation_label(name))
        for means in reseed[reseed["representation"] == name].itertuples():
            text = f"mean {means.change_subsample:.3f}; seed alone {means.change_reseed:.3f}"
            axes.set_title(text, loc="right", fontsize=7)
        if index % across == 0:
            axes.set_ylabel("Change (mean cosine distance)")
        panels.append(axes)
    finish_scatters(figure, panels, "Words")
    return figure


def run(noise: TableFile, reseed: TableFile, pool: Path, out: list[Path]) -> None:
    write_figure(out, draw(noise, reseed, read_array(pool, "years_covered").tolist()))
