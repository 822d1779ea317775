"""The word test's results and evidence over all comparisons of one design."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lexshift.analyses.words.columns import CONTEXT_COLUMNS, QUOTATION_COLUMNS
from lexshift.analyses.words.findings import group_findings, word_findings
from lexshift.analyses.words.timeline import boundaries
from lexshift.corpus.years import UNDATED
from lexshift.design.comparisons import FEWEST_UNITS, LETTERS, Comparison
from lexshift.effects.inference import FALSE_DISCOVERY_RATE, INFERENCE
from lexshift.store.corpus import PlanFile
from lexshift.store.design import DesignFile
from lexshift.store.files import write_text
from lexshift.store.tables import TableFile, write_table

_MARKS = ["likely_name", "stop_word"]
_NEWER = ["low", "high", "effect_unadjusted", "listed", "q_list"]


def described(comparison: Comparison, sizes: pd.DataFrame, words: pd.DataFrame) -> dict[str, Any]:
    """A row of the table of comparisons."""
    row: dict[str, Any] = {"comparison": comparison.kind, "question": comparison.kind}
    for side, each, size in zip(LETTERS, comparison.slices, sizes.itertuples(), strict=False):
        first, last = (None if year == UNDATED else year for year in each.years)
        row |= {f"period_{side}": first, f"last_{side}": last}
        row |= {f"tokens_{side}": size.tokens, f"units_{side}": size.units}
        row[f"group_{side}"] = "".join(each.where.values())
    note, fewest = "", int(sizes["units"].argmin())
    if (units := sizes["units"][fewest]) < FEWEST_UNITS:
        note = (
            f"no test: {comparison.slices[fewest].name} has {units} of the {FEWEST_UNITS} units "
            f"({comparison.unit}) that it needs"
        )
    changed = words[words["q"] < FALSE_DISCOVERY_RATE]
    strata = [comparison.strata, "time" * bool(comparison.stage_starts)]
    return row | {
        "column": "".join(comparison.slices[0].where),
        "unit": comparison.unit,
        "strata": " and ".join(filter(None, strata)),
        "confounded_with": " and ".join(comparison.confounders),
        "note": note,
        "words": int(words["effect"].count()),
        "changed": len(changed),
        "changed_more_than_peers": int((changed["q_peers"] < FALSE_DISCOVERY_RATE).sum()),
    }


def _joined(
    frames: list[pd.DataFrame], about: list[dict[str, Any]], columns: list[str]
) -> pd.DataFrame:
    """These columns of all comparisons' rows, some of them from the rows' descriptions."""
    described = (
        frame.assign(**{key: row[key] for key in columns if key in row})
        for frame, row in zip(frames, about, strict=False)
        if len(frame)
    )
    table = pd.concat(list(described) or [pd.DataFrame()], ignore_index=True)
    return _with_whole_numbers(table.reindex(columns=columns))


def _with_whole_numbers(table: pd.DataFrame) -> pd.DataFrame:
    """Also in the columns that comparisons of two slices leave empty."""
    counts = table.filter(regex="^(count|period|last|tokens|units)_[a-d]$")
    return table.astype({name: "Int64" for name in counts if counts[name].isna().any()})


def run(
    of_groups: bool,
    plan: PlanFile,
    design: DesignFile,
    words: list[TableFile],
    sizes: list[TableFile],
    contexts: list[TableFile],
    quotations: list[TableFile],
    contexts_out: Path,
    quotations_out: Path,
    tested_out: Path,
    untested_out: Path,
    comparisons_out: Path,
    findings_out: Path,
    new_out: Path | None = None,
) -> None:
    # A study with no comparison still has one job, whose tables are empty.
    about = list(map(described, design.comparisons, sizes, words, strict=False))
    sides = LETTERS[: 4 if of_groups else 2]

    def by_side(*names: str) -> list[str]:
        return [f"{name}_{side}" for name in names for side in sides]

    keys = ["word", *(["question"] if of_groups else by_side("period"))]
    shares = [*by_side("share"), *by_side("per_use")]
    evidence = _joined(contexts, about, [*keys, *CONTEXT_COLUMNS[1:], *shares])
    write_table(contexts_out, evidence)
    write_table(quotations_out, _joined(quotations, about, [*keys, *QUOTATION_COLUMNS[1:]]))
    named = ["question", "column", *by_side("group")] * of_groups + by_side(
        "period", "last", "tokens"
    )
    named += ["unit", *by_side("units"), "note", *["comparison"] * (not of_groups)]
    named += ["words", "changed", "changed_more_than_peers", "strata", "confounded_with"]
    comparisons = _with_whole_numbers(pd.DataFrame(about).reindex(columns=named))
    write_table(comparisons_out, comparisons)

    counted, kind = [*keys, *by_side("count")], ["comparison"] * (not of_groups)
    shown = [*counted, "effect", *INFERENCE, *kind, *_MARKS, "note", *_NEWER]
    ranked = [
        frame.sort_values(["score", "effect"], ascending=False, kind="stable")
        for frame in words[: len(about)]
    ]
    table = _joined(ranked, about, [*shown, "reason", "confounded_with", "last_a", "rough_effect"])
    table = table.astype({"listed": bool, **dict.fromkeys(_MARKS, bool)})
    table["note"] = _notes(table)
    is_shown, is_one_sided = (
        (table["reason"] == "") | table["listed"],
        table["reason"].isin(["new", "lost"]),
    )
    tested = table.loc[is_shown, shown]
    write_table(untested_out, table.loc[~is_shown & ~is_one_sided, [*counted, "reason"]])
    if new_out:
        tested["boundary"] = tested["word"].map(boundaries(table, plan.periods)).astype("Int64")
        one_sided = table.loc[is_one_sided, [*counted, "reason", *kind, *_MARKS]]
        write_table(new_out, one_sided.rename(columns={"reason": "status"}))
    write_table(tested_out, tested)
    evidence["stop_word"] = evidence["context"].isin(table["word"][table["stop_word"]])
    findings = group_findings if of_groups else word_findings
    write_text(findings_out, "\n".join(findings(comparisons, tested, evidence)))


def _notes(words: pd.DataFrame) -> np.ndarray:
    """Why a row has no effect, or else no test, or else what its test cannot separate."""
    reason, note, confounders = (
        words[c].astype("str") for c in ("reason", "note", "confounded_with")
    )
    mixed = ("not separated from " + confounders).where(confounders != "", "")
    return np.select([reason != "", note != ""], [reason, note], mixed)
