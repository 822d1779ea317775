"""The look that all figures share, and their rendering to reproducible files."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lexshift.store.files import write_bytes

# Inches: a journal's full text width, and one of its two columns.
PAGE_WIDTH = 7.0
COLUMN_WIDTH = 3.5

# From Okabe and Ito's palette, which readers with any colour vision can tell apart.
BLUE = "#0072B2"
VERMILION = "#D55E00"

_SETTINGS: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.titlelocation": "left",
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "xtick.minor.width": 0.4,
    "ytick.minor.width": 0.4,
    "legend.frameon": False,
    "savefig.dpi": 300,
    "pdf.fonttype": 42,  # TrueType: publishers refuse the default, Type 3.
}

_WITHOUT_DATE_OR_VERSION: dict[str, dict[str, None]] = {
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
    "png": {"Software": None},
}


@contextmanager
def journal_style() -> Iterator[None]:
    """Our settings over Matplotlib's defaults, so that a user's matplotlibrc changes nothing."""
    with matplotlib.style.context(["default", _SETTINGS]):
        yield


def title_panel(axes: Axes, index: int, title: str) -> None:
    axes.set_title(f"({ascii_lowercase[index]}) {title}")


@journal_style()
def render(figure: Figure, format: str) -> bytes:
    """The figure as a "pdf" or "png" file: the same bytes on every call."""
    if (layout := figure.get_layout_engine()) is not None:
        # Each run of the layout nudges the panels, so run it once and keep the result.
        layout.execute(figure)
        figure.set_layout_engine(None)
    file = BytesIO()
    figure.savefig(file, format=format, metadata=_WITHOUT_DATE_OR_VERSION[format])
    return file.getvalue()


def write_figure(paths: list[Path], figure: Figure) -> None:
    """Write the figure once for each path, in the format of its suffix."""
    for path in paths:
        write_bytes(path, render(figure, path.suffix[1:]))
