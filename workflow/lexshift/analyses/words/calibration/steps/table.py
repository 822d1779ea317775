"""What the word test could have shown on this corpus."""

from pathlib import Path

import pandas as pd

from lexshift.analyses.words.calibration.summary import summarise
from lexshift.store.files import write_text
from lexshift.store.tables import read_table, write_table


def run(nulls: list[Path], planted: list[Path], table_out: Path, findings_out: Path) -> None:
    table = summarise(
        *(pd.concat(map(read_table, paths), ignore_index=True) for paths in (nulls, planted))
    )
    write_table(table_out, table)
    value = table.groupby(["measure", "method"])["value"].first()
    precision = value["average precision"]
    write_text(
        findings_out,
        f"Where nothing changed, {value['no change: p < .05', 'word test']:.1%} of words have "
        f"p < .05. Planted changes are ranked with average precision {precision['word test']:.2f}, "
        f"against {precision['ppmi']:.2f} by cosine in PPMI and {precision['svd']:.2f} in SVD.",
    )
