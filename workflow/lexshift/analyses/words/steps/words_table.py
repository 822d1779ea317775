"""The word test's results and evidence over all comparisons."""

from pathlib import Path

import pandas as pd

from lexshift.analyses.words.comparison import INFERENCE
from lexshift.analyses.words.findings import word_findings
from lexshift.analyses.words.word_test import FALSE_DISCOVERY_RATE
from lexshift.store.files import read_json, write_text
from lexshift.store.tables import read_table, write_table

_KEYS = ["word", "period_a", "period_b", "count_a", "count_b"]


def run(
    words: list[Path],
    about: list[Path],
    tested_out: Path,
    untested_out: Path,
    new_out: Path,
    comparisons_out: Path,
    findings_out: Path,
) -> None:
    frames, comparisons = [], []
    for path, facts in zip(words, map(read_json, about), strict=True):
        table = read_table(path).sort_values(["score", "effect"], ascending=False, kind="stable")
        frames.append(table.assign(**facts))
        changed = table[table["q"] < FALSE_DISCOVERY_RATE]
        outstanding = (changed["q_peers"] < FALSE_DISCOVERY_RATE).sum()
        hits = {"changed": len(changed), "changed_more_than_peers": outstanding}
        comparisons.append(facts | {"words": table["effect"].count()} | hits)
    table = pd.concat(frames)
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
