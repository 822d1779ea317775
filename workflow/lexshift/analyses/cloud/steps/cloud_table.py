"""The cloud model's change for each pair of periods, beside that under the shuffle."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.analyses.cloud.findings import top_ten
from lexshift.analyses.cloud.model import cloud_change, cloud_of, separation
from lexshift.store.arrays import VocabularyFile, read_array
from lexshift.store.corpus import PlanFile
from lexshift.store.tables import write_table

_SHOWN_NEIGHBOURS = 5


def run(
    genuine: list[Path],
    shuffle: list[Path],
    plan: PlanFile,
    vocabulary: VocabularyFile,
    table_out: Path,
    top_out: Path,
) -> None:
    periods = [span[0] for span in plan.periods]
    real, control = (
        [cloud_of(read_array(p, "similarities")) for p in paths] for paths in (genuine, shuffle)
    )
    neighbours = [
        [
            " ".join(vocabulary.words[index] for index in row[:_SHOWN_NEIGHBOURS])
            for row in read_array(path, "neighbours").tolist()
        ]
        for path in genuine
    ]
    frames = []
    for a, b in pairwise(range(len(periods))):
        columns = {
            "word": vocabulary.analysed_words,
            "period_a": periods[a],
            "period_b": periods[b],
            **{f"{name}_a": values for name, values in real[a]._asdict().items()},
            **{f"{name}_b": values for name, values in real[b]._asdict().items()},
            "change": cloud_change(real[a], real[b]),
            "change_shuffle": cloud_change(control[a], control[b]),
            "separation": separation(real[a], real[b]),
            "count_a": read_array(genuine[a], "uses"),
            "count_b": read_array(genuine[b], "uses"),
            "neighbours_a": neighbours[a],
            "neighbours_b": neighbours[b],
        }
        frame = pd.DataFrame(columns)[~np.isnan(columns["change"])]
        frames.append(frame.sort_values(["change", "separation"], ascending=False, kind="stable"))
    table = pd.concat(frames)
    write_table(table_out, table)
    write_table(top_out, top_ten(table))
