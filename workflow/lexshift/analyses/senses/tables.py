"""Tells each word's senses apart, blind to dates, and makes the tables of the target `senses`."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.analyses.senses.encoded import Encoded
from lexshift.analyses.senses.findings import sense_findings
from lexshift.analyses.senses.labels import typical_contexts, used_alike
from lexshift.analyses.senses.meanings import compare, uses_in
from lexshift.analyses.senses.sample import tested_comparisons
from lexshift.analyses.senses.shares import NO_SENSE, kinds_of_change, sense_shares
from lexshift.corpus.years import UNDATED
from lexshift.design.blocks import signs_of
from lexshift.design.comparisons import Comparison, Slice
from lexshift.effects.inference import ESTIMATES, FALSE_DISCOVERY_RATE, INFERENCE, SHUFFLED
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.design import DesignFile
from lexshift.store.files import write_text
from lexshift.store.tables import TableFile, write_table
from lexshift.uses.encoders.projection import unit_length
from lexshift.uses.excerpts import Excerpt, excerpt
from lexshift.uses.listed import ListFile
from lexshift.uses.senses import PROJECTED_CUT, STANDARDISED_CUT, cluster_senses, smoothed
from lexshift.uses.word_index import open_index

_SAME_USE = ["word", "origin", "key", "before"]


def with_senses(encoded: Encoded) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The uses with their `sense` (1 is the commonest) and `typicality`; and the centres."""
    uses, centres = encoded.uses, {}
    senses, typicality = np.full(len(uses), NO_SENSE), np.full(len(uses), np.nan)
    same = uses.groupby(_SAME_USE).ngroup().to_numpy()
    for word, rows in uses.groupby("word").indices.items():
        _, firsts, copies = np.unique(same[rows], return_index=True, return_inverse=True)
        vectors = encoded.vectors[rows[firsts]]
        labels = cluster_senses(
            smoothed(vectors), PROJECTED_CUT if encoded.is_projected else STANDARDISED_CUT
        )
        for label in range(labels.max() + 1):
            sense = label + 1
            (centres[word, sense],) = unit_length(vectors[labels == label].mean(axis=0)[None])
            inside = rows[labels[copies] == label]
            senses[inside], typicality[inside] = (
                sense,
                encoded.vectors[inside] @ centres[word, sense],
            )
    names = pd.MultiIndex.from_tuples(centres, names=["word", "sense"])
    return uses.assign(sense=senses, typicality=typicality), pd.DataFrame(
        np.array([*centres.values()]), names
    )


def _years(slices: list[Slice]) -> pd.DataFrame:
    """By a slice's name."""
    rows = {each.name: (*each.years, "".join(each.where.values())) for each in slices}
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["period", "last_year", "group"])
    return _dated(table, "period", "last_year")


def _dated(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    return table.assign(**{c: table[c].astype("Int64").mask(table[c] == UNDATED) for c in columns})


def _with_kinds(
    tested: pd.DataFrame, of_shares: pd.DataFrame, shares: pd.DataFrame, comparison: Comparison
) -> pd.DataFrame:
    """One comparison's rows of meanings.csv. `of_shares` is the same test on the senses alone."""
    table = tested.assign(q_senses=tested["word"].map(of_shares.set_index("word")["q"]))
    differ = table["word"][
        table[["q", "q_senses"]].max(axis=1, skipna=False) < FALSE_DISCOVERY_RATE
    ]
    names = [each.name for each in comparison.slices]
    table = table.join(kinds_of_change(shares, names, signs_of(len(names)), {*differ}), on="word")
    table["kind"] = table["kind"].fillna("same").where(table["p"].notna()).astype("str")
    first, last = comparison.slices[0], comparison.slices[-1]
    return table.assign(period_a=first.years[0], period_b=last.years[0])


def _quotations(uses: pd.DataFrame) -> pd.DataFrame:
    """Each use once: within a sense, the most typical first."""
    uses = uses.drop_duplicates(_SAME_USE)
    uses = uses.sort_values(
        ["word", "sense", "typicality"], ascending=[True, True, False], ignore_index=True
    )
    cut = map(excerpt, *(uses[part].tolist() for part in ("before", "match", "after")), strict=True)
    table = uses[["word", "sense", "document", "year"]].join(
        pd.DataFrame(cut, columns=Excerpt._fields)
    )
    earliest = uses[uses["sense"] != NO_SENSE].groupby(["word", "sense"])["year"].idxmin()
    is_earliest = table.index.isin(earliest) & (table["year"] != UNDATED)
    return _dated(table, "year").assign(typicality=uses["typicality"], earliest=is_earliest)


def run(
    seed: int,
    listed: ListFile,
    corpus: StoredCorpus,
    plan: PlanFile,
    designs: list[DesignFile],
    uses: list[Path],
    vectors: list[Path],
    model: Path,
    tested: TableFile,
    meanings_out: Path,
    senses_out: Path,
    uses_out: Path,
    findings_out: Path,
) -> None:
    index, comparisons = open_index(corpus, plan, [], listed), tested_comparisons(designs)
    table, centres = with_senses(Encoded.read(uses, vectors, model))
    origins, slices = index.text.origins, [Slice([period]) for period in plan.periods]
    slices += [each for comparison in comparisons for each in comparison.slices]
    table["unit"] = origins.units(comparisons[0].unit)[table["origin"]]
    shares = sense_shares(table)
    in_sense = Encoded(table, np.eye(table["sense"].max() + 1, dtype=np.float32)[table["sense"]])
    meanings = pd.concat(
        _with_kinds(
            tested[tested["comparison"] == c.kind],
            compare(uses_in(in_sense, c), origins, c, seed),
            shares,
            c,
        )
        for c in comparisons
    )
    meanings["listed"] = meanings["word"].isin(np.array(index.words, object)[index.is_listed])
    meanings["picked"] = meanings["word"].isin(table["word"][table["least_p"] > 0])
    counts = list(meanings.filter(regex="^uses_"))
    columns = ["word", "period_a", "period_b", "comparison", *counts, *ESTIMATES, *INFERENCE]
    columns += ["kind", "sense_from", "sense_to", "q_senses", "listed", "picked"]
    columns += ["apd", "apd_shuffle", "prt", "prt_shuffle", *SHUFFLED]
    meanings = meanings.astype(dict.fromkeys([*counts, "sense_from", "sense_to"], "Int64"))
    write_table(meanings_out, meanings := _dated(meanings[columns], "period_a", "period_b"))

    described = pd.DataFrame({"like": used_alike(centres)})
    described["label"] = typical_contexts(table.drop_duplicates(_SAME_USE), index)
    described["label"] = described["label"].fillna("like " + described["like"]).astype("str")
    senses = shares.join(described, on=["word", "sense"]).join(_years(slices), on="slice")
    senses = senses.sort_values(["word", "sense", "group", "period", "last_year"])
    columns = ["word", "sense", "label", "period", "uses", "share", "low", "high"]
    write_table(senses_out, senses[[*columns, "sampled", "last_year", "group", "like"]])
    write_table(uses_out, _quotations(table))
    write_text(findings_out, "\n".join(sense_findings(meanings, described["label"], comparisons)))
