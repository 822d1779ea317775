"""A word's clouds in two periods."""

from math import ceil

import pandas as pd
from matplotlib.figure import Figure

from lexshift.analyses.cloud.model import Cloud, drops
from lexshift.randomness import stream
from lexshift.report.fonts import families_for
from lexshift.report.style import BLUE, PAGE_WIDTH, VERMILION, journal_style

_DROPS = 600


def labels_in(rows: pd.DataFrame) -> str:
    return " ".join(rows[["word", "neighbours_a", "neighbours_b"]].to_numpy().ravel())


@journal_style()
def draw(rows: pd.DataFrame) -> Figure:
    """A panel for each row of the cloud table. Characters that no font has become `?`."""
    families, missing = families_for(labels_in(rows))
    showable = str.maketrans(dict.fromkeys(missing, "?"))
    down = max(1, ceil(len(rows) / 2))
    figure = Figure(figsize=(PAGE_WIDTH, 2.6 * down), layout="constrained")
    if rows.empty:
        figure.text(0.5, 0.5, "No word has a cloud in two periods", ha="center")
    for index, row in enumerate(rows.to_dict("records")):
        axes = figure.add_subplot(down, 2, index + 1)
        for side, colour, marker in (("a", BLUE, "o"), ("b", VERMILION, "s")):
            cloud = Cloud(*(row[f"{name}_{side}"] for name in Cloud._fields))
            label = f"{row[f'period_{side}']}: {row[f'neighbours_{side}'].replace(' ', ', ')}"
            x, y = drops(cloud, _DROPS, stream(0, "drops", side))
            axes.plot(
                x,
                y,
                marker,
                color=colour,
                markersize=1.6,
                markeredgewidth=0,
                alpha=0.7,
                label=label.translate(showable),
            )
            axes.hlines(
                -0.06 - 0.04 * (side == "b"),
                cloud.ex - 3 * cloud.en,
                cloud.ex + 3 * cloud.en,
                colour,
                linewidth=2,
            )
        title = f"{row['word']}: change {row['change']:.2f}, shuffled {row['change_shuffle']:.2f}"
        axes.set_title(title.translate(showable), family=families, parse_math=False)
        axes.set(xlabel="Similarity to neighbours (bars: Ex ± 3En)", ylabel="Membership")
        axes.set(ylim=(-0.15, 1.35), yticks=(0, 0.5, 1))
        font = {"family": families, "size": 6.5}
        legend = axes.legend(
            loc="upper left", prop=font, markerscale=2.5, borderaxespad=0, handletextpad=0
        )
        legend.set_in_layout(False)
        for text in legend.get_texts():
            text.set_parse_math(False)
    return figure
