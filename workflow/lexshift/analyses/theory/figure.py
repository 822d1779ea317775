"""Predicted against simulated for each lemma, and against the study's own subsamples."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lexshift.report.labels import decimal
from lexshift.report.style import (
    BLUE,
    PAGE_WIDTH,
    VERMILION,
    journal_style,
    title_panel,
    write_figure,
)
from lexshift.store.tables import TableFile

_TITLES = {
    "lemma 1": ("Lemma 1: variance", ""),
    "lemma 2": ("Lemma 2: frequency", "Large-n form"),
    "lemma 2, first-order term": ("Its first-order term", "As printed"),
    "lemma 3": ("Lemma 3: polysemy", "At n = 10"),
    "inequality 8": ("Inequality 8: M⁽¹⁾ − M⁽²⁾", ""),
}


@journal_style()
def draw(lemmas: pd.DataFrame, words: pd.DataFrame) -> Figure:
    figure = Figure(figsize=(PAGE_WIDTH, 4.8), layout="constrained")
    *panels, corpus_panel = figure.subplots(2, 3).flat
    for index, (axes, (lemma, (title, inexact))) in enumerate(
        zip(panels, _TITLES.items(), strict=True)
    ):
        rows = lemmas[lemmas["lemma"] == lemma]
        for exact, style, colour, label in (
            (True, "o", BLUE, "Exact"),
            (False, "^", VERMILION, inexact),
        ):
            if len(part := rows[rows["exact"] == exact]):
                axes.plot(
                    part["predicted"],
                    part["simulated"],
                    style,
                    color=colour,
                    markersize=4,
                    label=label,
                )
        axes.legend(loc="upper left", fontsize=7, handletextpad=0.1)
        _finish(axes, index, title, "Simulated")

    words = words[(words[["predicted", "observed"]] > 0).all(axis=1)]
    corpus_panel.plot(
        words["predicted"],
        words["observed"],
        "o",
        color=BLUE,
        markersize=1.8,
        markeredgewidth=0,
        alpha=0.35,
    )
    if len(words) > 2:
        r = np.corrcoef(np.log(words["predicted"]), np.log(words["observed"]))[0, 1]
        corpus_panel.text(
            0.05,
            0.95,
            f"{len(words):,} words\nr = {decimal(r, 3)}",
            va="top",
            fontsize=7,
            transform=corpus_panel.transAxes,
        )
    _finish(corpus_panel, len(panels), "This corpus's counts", "Between subsamples")
    return figure


def _finish(axes: Axes, index: int, title: str, measured: str) -> None:
    """Equal axes, with the line on which prediction and measurement agree."""
    limits = (
        min(axes.get_xlim()[0], axes.get_ylim()[0]),
        max(axes.get_xlim()[1], axes.get_ylim()[1]),
    )
    axes.plot(limits, limits, color="0.6", linewidth=0.6, zorder=0)
    axes.set(xlim=limits, ylim=limits, xlabel="Predicted", ylabel=measured)
    axes.locator_params(nbins=5)
    title_panel(axes, index, title)


def run(lemmas: TableFile, sampling: TableFile, out: list[Path]) -> None:
    write_figure(out, draw(lemmas, sampling))
