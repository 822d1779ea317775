"""Figure 3: change in genuine and shuffled text, over time and against frequency."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lexshift.analyses.paper import published
from lexshift.analyses.paper.figures.scatter import draw_scatter, finish_scatters
from lexshift.analyses.paper.rows import by_condition
from lexshift.analyses.paper.validity import change_by_period
from lexshift.report.labels import (
    CONDITION_LABELS,
    headline_representation,
    representation_label,
    years_label,
)
from lexshift.report.style import (
    BLUE,
    PAGE_WIDTH,
    VERMILION,
    journal_style,
    title_panel,
    write_figure,
)
from lexshift.store.corpus import PlanFile
from lexshift.store.tables import TableFile

_CHANGE_LABEL = "Change (cosine distance)"
# Colour, marker and sideways shift: the conditions stay apart in greyscale and where they coincide.
_LOOKS = {"genuine": (BLUE, "o", -0.1), "shuffle": (VERMILION, "s", 0.1)}
_MOST_LEVEL_LABELS = 9


@journal_style()
def draw(change: pd.DataFrame, periods: Sequence[tuple[int, int]]) -> Figure:
    """Three panels for SVD, or for the first representation if the study has no SVD."""
    name = headline_representation(change)
    change = change[change["representation"] == name]
    figure = Figure(figsize=(PAGE_WIDTH, 5.4), layout="constrained")
    grid = figure.add_gridspec(2, 1)
    top, bottom = figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])

    over_time = top.add_subplot()
    _draw_means(over_time, change_by_period(change), periods)
    title_panel(over_time, 0, f"{representation_label(name)}: mean change ± SD over words")

    panels = bottom.subplots(1, 2, sharex=True, sharey=True)
    for index, (condition, rows) in enumerate(by_condition(change)):
        published_r = published.CORRELATIONS.get((name, condition))
        draw_scatter(panels[index], rows, published_r, among=change)
        title_panel(panels[index], index + 1, CONDITION_LABELS[condition])
    panels[0].set_ylabel(_CHANGE_LABEL)
    finish_scatters(bottom, panels, "Points")
    return figure


def _draw_means(axes: Axes, means: pd.DataFrame, periods: Sequence[tuple[int, int]]) -> None:
    position = {first: index for index, (first, _) in enumerate(periods)}
    for condition, rows in by_condition(means):
        colour, marker, shift = _LOOKS[condition]
        axes.errorbar(
            [position[period] + shift for period in rows["period"]],
            rows["mean"].to_numpy(dtype=float),
            rows["sd"].to_numpy(dtype=float),
            color=colour,
            marker=marker,
            markersize=3.5,
            linewidth=1.1,
            elinewidth=0.7,
            capsize=1.5,
            label=CONDITION_LABELS[condition],
        )
    _label_pairs(axes, periods)
    axes.set_ylabel(_CHANGE_LABEL)
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0, borderpad=0.2)


def _label_pairs(axes: Axes, periods: Sequence[tuple[int, int]]) -> None:
    pairs = list(pairwise(map(years_label, periods)))
    if len(pairs) <= _MOST_LEVEL_LABELS:
        axes.set_xticks(range(len(pairs)), [f"{earlier}\n{later}" for earlier, later in pairs])
        axes.set_xlabel("Pair of periods")
    else:
        labels = [earlier for earlier, _ in pairs]
        axes.set_xticks(range(len(pairs)), labels, rotation=45, ha="right", rotation_mode="anchor")
        axes.set_xlabel("Earlier period of the pair")
    axes.set_xlim(-0.5, len(pairs) - 0.5)


def run(change: TableFile, plan: PlanFile, out: list[Path]) -> None:
    write_figure(out, draw(change, plan.periods))
