"""Distance against frequency on log axes: the kind of panel that Figures 1 to 3 share."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, LogNorm
from matplotlib.figure import FigureBase
from matplotlib.ticker import AutoLocator, FuncFormatter, LogLocator, NullFormatter

from lexshift.analyses.paper.correlations import Trend, frequency_trend
from lexshift.analyses.paper.rows import loggable
from lexshift.report.labels import decimal
from lexshift.report.style import BLUE, VERMILION

_MILLION = 1e6
# Beyond this, dots hide one another and swell the PDF, so they are counted in hexagons.
_MOST_DOTS = 2000
_HEXAGONS_ACROSS = 48
_DENSITY_COLOURS = LinearSegmentedColormap.from_list("density", ["#C3DCEE", BLUE, "#04223A"])


def draw_scatter(
    axes: Axes,
    rows: pd.DataFrame,
    published_r: float | None = None,
    among: pd.DataFrame | None = None,
) -> None:
    """Draw the rows' distance against their frequency, with r and the least-squares line.

    Panels that share axes pass all their rows as `among`, so that their hexagons are one size.
    """
    rows = loggable(rows[["frequency", "distance"]])
    axes.set_xlabel("Frequency (per million words)")
    if rows.empty:
        axes.text(0.5, 0.5, "No words to show", ha="center", transform=axes.transAxes)
        axes.tick_params(which="both", length=0, labelbottom=False, labelleft=False)
        return
    x, y = rows.to_numpy(dtype=float).T
    trend = frequency_trend(rows)
    if len(rows) > _MOST_DOTS and not np.isnan(trend.r):
        axes.hexbin(
            x * _MILLION,
            y,
            xscale="log",
            yscale="log",
            gridsize=_HEXAGONS_ACROSS,
            extent=_log_extent(rows if among is None else loggable(among)),
            mincnt=1,
            cmap=_DENSITY_COLOURS,
            linewidths=0.1,
        )
    else:
        axes.loglog(x * _MILLION, y, "o", color=BLUE, markersize=2.2, markeredgewidth=0, alpha=0.45)
    if not np.isnan(trend.r):
        _draw_trend(axes, trend, np.array([x.min(), x.max()]), published_r)


def finish_scatters(figure: FigureBase, panels: Sequence[Axes], counted: str) -> None:
    """Set the ticks and one density scale, once all panels are drawn and their limits known."""
    for axes in panels:
        if axes.has_data():
            _set_log_ticks(axes.xaxis)
            _set_log_ticks(axes.yaxis)
    densities = [
        collection
        for axes in panels
        for collection in axes.collections
        if isinstance(collection, PolyCollection)
    ]
    if not densities:
        return
    scale = LogNorm(1, max(10, *(np.asarray(density.get_array()).max() for density in densities)))
    for density in densities:
        density.set_norm(scale)
    bar = figure.colorbar(
        densities[0], ax=list(panels), label=f"{counted} per hexagon", shrink=0.7, pad=0.02
    )
    bar.outline.set_visible(False)
    _set_log_ticks(bar.ax.yaxis)


def _log_extent(rows: pd.DataFrame) -> tuple[float, float, float, float]:
    x = np.log10(rows["frequency"].to_numpy(dtype=float) * _MILLION)
    y = np.log10(rows["distance"].to_numpy(dtype=float))
    return x.min(), x.max(), y.min(), y.max()


def _draw_trend(axes: Axes, trend: Trend, ends: np.ndarray, published_r: float | None) -> None:
    label = f"r = {decimal(trend.r, 3)}"
    if published_r is not None:
        label += f"\npaper: {decimal(published_r, 3)}"
    fitted = np.exp(trend.intercept) * ends**trend.slope
    axes.plot(ends * _MILLION, fitted, "--", color=VERMILION, linewidth=1.3, label=label)
    # The lower corner that the line does not run into is the emptiest.
    axes.legend(
        loc="lower left" if trend.slope < 0 else "lower right",
        title=f"n = {trend.n:,}",
        alignment="left",
        handlelength=1.6,
        fontsize=7,
        title_fontsize=7,
        borderaxespad=0.2,
        frameon=True,
        framealpha=0.75,
        edgecolor="none",
    )


def _set_log_ticks(axis: Axis) -> None:
    """Plain numbers, at steps that leave several labels however narrow the range."""
    low, high = axis.get_view_interval()
    decades = np.log10(high / low)
    if decades < 0.9:
        axis.set_major_locator(AutoLocator())
    else:
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if decades < 2 else (1,), numticks=8))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
    axis.set_minor_formatter(NullFormatter())
