"""The cloud model's change for each pair of periods, beside that under the shuffle."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.measures.cloud import cloud_change, cloud_of, separation
from lexshift.report.cloud_findings import cloud_findings, top_ten
from lexshift.steps.arrays import read_array, read_vocabulary
from lexshift.steps.files import write_text
from lexshift.steps.layout import read_plan
from lexshift.steps.tables import write_table

_SHOWN_NEIGHBOURS = 5


def run(
    genuine: list[Path],
    shuffle: list[Path],
    plan: Path,
    vocabulary: Path,
    out: Path,
    top_out: Path,
    findings: Path,
) -> None:
    known, periods = read_vocabulary(vocabulary), [span[0] for span in read_plan(plan).periods]
    real, control = (
        [cloud_of(read_array(p, "similarities")) for p in paths] for paths in (genuine, shuffle)
    )
    neighbours = [
        [
            " ".join(known.words[index] for index in row[:_SHOWN_NEIGHBOURS])
            for row in read_array(path, "neighbours").tolist()
        ]
        for path in genuine
    ]
    frames = []
    for a, b in pairwise(range(len(periods))):
        columns = {
            "word": known.words[: known.analysed],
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
    write_table(out, table)
    write_table(top_out, top_ten(table))
    write_text(findings, "\n".join(cloud_findings(table, len(frames))))
