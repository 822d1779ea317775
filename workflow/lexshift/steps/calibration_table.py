"""What the word test could have shown on this corpus."""

from pathlib import Path

import pandas as pd

from lexshift.statistics.power import summarise
from lexshift.steps.files import write_text
from lexshift.steps.tables import read_table, write_table


def run(nulls: list[Path], planted: list[Path], out: Path, findings: Path) -> None:
    table = summarise(
        *(pd.concat(map(read_table, paths), ignore_index=True) for paths in (nulls, planted))
    )
    write_table(out, table)
    value = table.groupby(["measure", "method"])["value"].first()
    precision = value["average precision"]
    write_text(
        findings,
        f"Where nothing changed, {value['no change: p < .05', 'word test']:.1%} of words have "
        f"p < .05. Planted changes are ranked with average precision {precision['word test']:.2f}, "
        f"against {precision['ppmi']:.2f} by cosine in PPMI and {precision['svd']:.2f} in SVD.",
    )
