"""The predictor of a user's law, for each earlier period and analysed word."""

from pathlib import Path

import numpy as np

from lexshift.analyses.laws.word_values import means_by_period, read_values
from lexshift.corpus.vocabulary import FEWEST_ANALYSED
from lexshift.errors import InputError
from lexshift.store.arrays import VocabularyFile, write_arrays
from lexshift.store.corpus import PlanFile, StoredCorpus


def run(
    name: str,
    path: str | None,
    column: str | None,
    corpus: StoredCorpus,
    plan: PlanFile,
    vocabulary: VocabularyFile,
    out: Path,
) -> None:
    words = vocabulary.analysed_words
    rows = read_values(Path(path), name, column) if path else ((w, None, len(w)) for w in words)
    values = means_by_period(rows, words, plan.periods[:-1], corpus.definition)
    if (covered := int(np.isfinite(values).any(axis=0).sum())) < FEWEST_ANALYSED:
        raise InputError(
            f"{path} gives values for {covered} of the {len(words):,} analysed words, and the law "
            f"`{name}` needs {FEWEST_ANALYSED}. Check its language, spellings and periods."
        )
    write_arrays(out, value=values)
