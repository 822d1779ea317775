"""The word test on the text of one comparison: every word's result, or why it has none."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lexshift.analyses.words.contexts import block_counts
from lexshift.analyses.words.evidence import changed_contexts, context_quotations
from lexshift.analyses.words.statistic import (
    FALSE_DISCOVERY_RATE,
    FEWEST_BLOCKS,
    FEWEST_USES,
    INFERENCE,
    Counts,
    run_word_test,
)
from lexshift.design.comparisons import FEWEST_UNITS, WANTED_UNITS, blocks_of
from lexshift.design.planting import UnitText
from lexshift.randomness import stream
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.files import write_json
from lexshift.store.tables import write_table
from lexshift.uses.compared_text import ComparedText


def compare(
    compared: ComparedText, rng: np.random.Generator
) -> tuple[pd.DataFrame, pd.DataFrame, dict[str, Any]]:
    """A row for each word, the contexts behind each effect, and a description of the comparison."""
    comparison, words = compared.comparison, compared.words
    names = [each.name for each in comparison.slices]
    units = [compared.units_in(each) for each in comparison.slices]
    counts = _counts(compared, min(units) < FEWEST_BLOCKS, rng)
    tested = counts.testable()
    table = pd.DataFrame({"word": words, "count_a": counts.uses[0], "count_b": counts.uses[1]})
    results = pd.DataFrame(run_word_test(counts, tested, rng) if len(tested) else {}, index=tested)
    table = table.join(results.reindex(columns=["effect", *INFERENCE]))
    table["stop_word"], table["likely_name"] = compared.is_stop, compared.is_name
    table["reason"], note = _reasons(counts, names), ""
    if min(units) < FEWEST_UNITS:
        table[INFERENCE] = np.nan
        note = (
            f"no test: {names[np.argmin(units)]} has {min(units)} of the {FEWEST_UNITS} "
            f"units ({comparison.unit}) that it needs"
        )
    (first_a, last_a), (first_b, last_b) = (each.years for each in comparison.slices)
    about: dict[str, Any] = {
        "period_a": first_a,
        "period_b": first_b,
        "last_a": last_a,
        "last_b": last_b,
    }
    about |= {"tokens_a": compared.sizes[0], "tokens_b": compared.sizes[1], "unit": comparison.unit}
    changed = table[table["q"] < FALSE_DISCOVERY_RATE]
    about |= {"units_a": units[0], "units_b": units[1], "note": note, "comparison": comparison.kind}
    about |= {"words": int(table["effect"].count()), "changed": len(changed)}
    about["changed_more_than_peers"] = int((changed["q_peers"] < FALSE_DISCOVERY_RATE).sum())
    return table, changed_contexts(counts, tested, table["effect"].to_numpy(), words), about


def _counts(compared: ComparedText, by_stretch: bool, rng: np.random.Generator) -> Counts:
    def blocks(part: UnitText) -> np.ndarray:
        # One unit leaves no pair to measure an effect with. Stretches of running text give one.
        if by_stretch and not part.segments.are_ngrams:
            return np.arange(len(part.units)) * WANTED_UNITS // len(part.units)
        return blocks_of(part.units, rng)

    earlier, later = (
        [
            block
            for part in compared.parts(each)
            for block in block_counts(part.segments, blocks(part), len(compared.words))
        ]
        for each in compared.comparison.slices
    )
    return Counts(earlier + later, np.arange(len(earlier + later)) >= len(earlier), compared.uses)


def _reasons(counts: Counts, slices: list[str]) -> np.ndarray:
    """Why each word is not tested; empty for those that are."""
    faults = {"new": counts.uses[0] == 0, "lost": counts.uses[1] == 0}
    for name, uses in zip(slices, counts.uses, strict=True):
        faults[f"under {FEWEST_USES} uses in {name}"] = uses < FEWEST_USES
    for name, blocks in zip(slices, counts.blocks_with(), strict=True):
        faults[f"in under {FEWEST_BLOCKS} blocks of units in {name}"] = blocks < FEWEST_BLOCKS
    return np.select(list(faults.values()), list(faults), "")


def run(
    seed: int,
    unit: str | None,
    comparison: int,
    corpus: StoredCorpus,
    plan: PlanFile,
    samples: list[Path],
    words_out: Path,
    contexts_out: Path,
    quotations_out: Path,
    about_out: Path,
) -> None:
    compared = ComparedText(corpus, plan, samples, unit, comparison)
    rng = stream(seed, "words", *(each.years for each in compared.comparison.slices))
    words, contexts, about = compare(compared, rng)
    write_table(words_out, words)
    quotations = context_quotations(compared, contexts, seed)
    for out, evidence in ((contexts_out, contexts), (quotations_out, quotations)):
        evidence.insert(1, "period_b", about["period_b"])
        evidence.insert(1, "period_a", about["period_a"])
        write_table(out, evidence)
    write_json(about_out, about)
