"""One table from those of each comparison or period."""

from pathlib import Path

import pandas as pd

from lexshift.store.files import read_json
from lexshift.store.tables import read_table, write_table


def run(
    about: list[Path],
    contexts: list[Path],
    quotations: list[Path],
    neighbours: list[Path],
    contexts_out: Path,
    quotations_out: Path,
    neighbours_out: Path,
) -> None:
    write_table(contexts_out, _joined(contexts, about))
    write_table(quotations_out, _joined(quotations, about))
    write_table(neighbours_out, _joined(neighbours, []))


def _joined(tables: list[Path], about: list[Path]) -> pd.DataFrame:
    frames = list(map(read_table, tables))
    for frame, facts in zip(frames, map(read_json, about), strict=False):
        frame.insert(1, "period_b", facts["period_b"])
        frame.insert(1, "period_a", facts["period_a"])
    return pd.concat([frame for frame in frames if len(frame)] or frames)
