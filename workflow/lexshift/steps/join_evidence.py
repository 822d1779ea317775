"""One table from those of each comparison or period."""

from pathlib import Path

import pandas as pd

from lexshift.steps.files import read_json
from lexshift.steps.tables import read_table, write_table


def run(tables: list[Path], about: list[Path], out: Path) -> None:
    frames = list(map(read_table, tables))
    for frame, facts in zip(frames, map(read_json, about), strict=False):
        frame.insert(1, "period_b", facts["period_b"])
        frame.insert(1, "period_a", facts["period_a"])
    write_table(out, pd.concat([frame for frame in frames if len(frame)] or frames))
