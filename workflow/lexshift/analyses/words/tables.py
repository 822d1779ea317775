"""The word test's results and evidence over all comparisons."""

from pathlib import Path

import pandas as pd

from lexshift.analyses.words.findings import word_findings
from lexshift.analyses.words.statistic import INFERENCE
from lexshift.store.files import read_json, write_text
from lexshift.store.tables import TableFile, write_table

_KEYS = ["word", "period_a", "period_b", "count_a", "count_b"]


def run(
    words: list[TableFile],
    about: list[Path],
    contexts: list[TableFile],
    quotations: list[TableFile],
    contexts_out: Path,
    quotations_out: Path,
    tested_out: Path,
    untested_out: Path,
    new_out: Path,
    comparisons_out: Path,
    findings_out: Path,
) -> None:
    for out, frames in ((contexts_out, contexts), (quotations_out, quotations)):
        write_table(out, pd.concat([frame for frame in frames if len(frame)] or frames))
    comparisons = list(map(read_json, about))
    table = pd.concat(
        frame.sort_values(["score", "effect"], ascending=False, kind="stable").assign(**facts)
        for frame, facts in zip(words, comparisons, strict=True)
    )
    tested, is_one_sided = table[table["reason"] == ""], table["reason"].isin(["new", "lost"])
    marks = ["comparison", "likely_name", "stop_word"]
    write_table(tested_out, tested[[*_KEYS, "effect", *INFERENCE, *marks, "note"]])
    write_table(
        untested_out, table.loc[(table["reason"] != "") & ~is_one_sided, [*_KEYS, "reason"]]
    )
    write_table(
        new_out,
        table.loc[is_one_sided, [*_KEYS, "reason", *marks]].rename(columns={"reason": "status"}),
    )
    write_table(comparisons_out, pd.DataFrame(comparisons))
    write_text(findings_out, "\n".join(word_findings(pd.DataFrame(comparisons), tested)))
