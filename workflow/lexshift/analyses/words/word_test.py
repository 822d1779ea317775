"""The word test on the text of one comparison: every word's result, or why it has none."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.analyses.words import FEWEST_USES
from lexshift.analyses.words.contexts import Counts
from lexshift.analyses.words.counting import count_blocks, needs_stretches
from lexshift.analyses.words.evidence import changed_contexts, context_quotations
from lexshift.corpus.vocabulary import MIN_USES
from lexshift.design.comparisons import FEWEST_UNITS, LETTERS
from lexshift.effects.estimate import FEWEST_CLUSTERS, effect_of
from lexshift.effects.inference import (
    INFERENCE,
    PERMUTATIONS_ALONE,
    SHUFFLED,
    judge,
    permute,
    q_values,
)
from lexshift.randomness import stream
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.design import DesignFile
from lexshift.store.tables import write_table
from lexshift.uses.compared_text import ComparedText
from lexshift.uses.listed import ListFile
from lexshift.uses.word_index import open_index


def compare(compared: ComparedText, counts: Counts, rng: np.random.Generator) -> pd.DataFrame:
    """A row for each word. `reason` says why one has no effect."""
    table = pd.DataFrame({"word": compared.words})
    table = table.assign(
        **{f"count_{s}": uses for s, uses in zip(LETTERS, counts.uses, strict=False)}
    )
    tested = counts.measurable(FEWEST_USES)
    tested = tested[tested < compared.first_phrase]
    # Apart from the others, so that a list moves none of their p-values or scores.
    rare = np.setdiff1d(
        np.intersect1d(counts.measurable(), np.flatnonzero(compared.is_listed)), tested
    )
    results = judge(
        permute(counts.products(tested), counts.layout, rng),
        counts.uses[:, np.append(tested, rare)].sum(axis=0),
        permute(counts.products(rare), counts.layout, rng, PERMUTATIONS_ALONE)
        if len(rare)
        else None,
    )
    table = table.join(results.set_index(np.append(tested, rare)))
    if needs_stretches(compared):
        table[["low", "high"]] = np.nan
    if min(compared.units) < FEWEST_UNITS:
        table[[*INFERENCE, *SHUFFLED]] = np.nan
    return table.assign(
        q_list=q_values(table["p"].where(compared.is_listed)),
        listed=compared.is_listed,
        likely_name=compared.is_name,
        stop_word=compared.is_stop,
        reason=np.where(table["effect"].isna(), _reasons(compared, counts), ""),
    )


def _reasons(compared: ComparedText, counts: Counts) -> np.ndarray:
    """Why each word would not be tested."""
    names, uses = [each.name for each in compared.comparison.slices], counts.uses
    faults = {"not found as the corpus counts words": ~uses.any(axis=0)}
    if not compared.comparison.slices[0].where:
        faults |= {"new": uses[0] == 0, "lost": uses[1] == 0}
    for name, in_slice in zip(names, uses, strict=True):
        faults[f"not used in {name}"] = in_slice == 0
    for name, in_slice in zip(names, uses, strict=True):
        faults[f"under {FEWEST_USES} uses in {name}"] = (
            in_slice < FEWEST_USES
        ) & ~compared.is_listed
    for name, clusters in zip(names, counts.clusters_with(), strict=True):
        faults[f"used by under {FEWEST_CLUSTERS} units in {name}"] = clusters < FEWEST_CLUSTERS
    otherwise = f"in no stratum used by {FEWEST_CLUSTERS} units on each side"
    return np.select(list(faults.values()), list(faults), otherwise)


def _rough_effects(counts: Counts, table: pd.DataFrame) -> pd.Series:
    """Also of words too rare to be tested here, so that every boundary can be their largest."""
    words = np.setdiff1d(counts.measurable(MIN_USES), np.flatnonzero(table["effect"].notna()))
    found = [effect_of(products, counts.layout) for products in counts.products(words)]
    return table["effect"].fillna(pd.Series(np.concatenate([[], *found]), words))


def run(
    seed: int,
    listed: ListFile,
    key: int,
    corpus: StoredCorpus,
    plan: PlanFile,
    samples: list[Path],
    design: DesignFile,
    words_out: Path,
    contexts_out: Path,
    quotations_out: Path,
    sizes_out: Path,
) -> None:
    """`key` numbers the comparison. Jobs are settled before the design is, so it may be none."""
    outputs = words_out, contexts_out, quotations_out, sizes_out
    tables = [pd.DataFrame()] * len(outputs)
    for each in design.comparisons[key : key + 1]:
        compared = ComparedText(open_index(corpus, plan, samples, listed), each)
        rng = stream(seed, "words", *(side.name for side in each.slices))
        counts = count_blocks(compared, rng)
        words = compare(compared, counts, rng)
        contexts = changed_contexts(counts, words["effect"], compared.words)
        tables = [
            words.assign(rough_effect=_rough_effects(counts, words)),
            contexts,
            context_quotations(compared, contexts, seed),
            pd.DataFrame({"tokens": compared.sizes, "units": compared.units}),
        ]
    for out, table in zip(outputs, tables, strict=True):
        write_table(out, table)
