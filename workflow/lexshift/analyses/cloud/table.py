"""The cloud model's change for each pair of periods, beside that under the shuffle."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lexshift.analyses.cloud.findings import top_ten
from lexshift.analyses.cloud.model import cloud_change, cloud_of, separation
from lexshift.store.arrays import VocabularyFile
from lexshift.store.corpus import PlanFile
from lexshift.store.tables import write_table

_SHOWN_NEIGHBOURS = 5


Bin = Mapping[str, np.ndarray]  # each analysed word's `neighbours`, `similarities` and `uses`


def pair_table(genuine: Sequence[Bin], shuffled: Sequence[Bin], words: list[str]) -> pd.DataFrame:
    """The words that have a cloud in both of two periods, most changed first."""
    clouds, controls = (
        [cloud_of(each["similarities"]) for each in bins] for bins in (genuine, shuffled)
    )
    columns: dict[str, Any] = {"word": words}
    for side, cloud in zip("ab", clouds, strict=True):
        columns |= {f"{name}_{side}": values for name, values in cloud._asdict().items()}
    columns |= {"change": cloud_change(*clouds), "change_shuffle": cloud_change(*controls)}
    columns |= {
        "separation": separation(*clouds),
        "count_a": genuine[0]["uses"],
        "count_b": genuine[1]["uses"],
    }
    for side, each in zip("ab", genuine, strict=True):
        nearest = np.array(words, object)[each["neighbours"][:, :_SHOWN_NEIGHBOURS]]
        columns[f"neighbours_{side}"] = [" ".join(row) for row in nearest]
    table = pd.DataFrame(columns).dropna(subset="change")
    return table.sort_values(["change", "separation"], ascending=False, kind="stable")


def run(
    genuine: list[Path],
    shuffle: list[Path],
    plan: PlanFile,
    vocabulary: VocabularyFile,
    table_out: Path,
    top_out: Path,
) -> None:
    frames = []
    for at, (earlier, later) in enumerate(pairwise(plan.periods)):
        bins = [
            [dict(np.load(path)) for path in paths[at : at + 2]] for paths in (genuine, shuffle)
        ]
        frames.append(pair_table(bins[0], bins[1], vocabulary.analysed_words))
        frames[-1].insert(1, "period_b", later[0])
        frames[-1].insert(1, "period_a", earlier[0])
    write_table(table_out, table := pd.concat(frames))
    write_table(top_out, top_ten(table))
