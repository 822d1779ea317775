"""The predictor of a user's law, for each earlier period and analysed word."""

from pathlib import Path

import numpy as np

from lexshift.corpus.spelling import word_of
from lexshift.corpus.vocabulary import FEWEST_ANALYSED
from lexshift.corpus.word_values import read_values
from lexshift.errors import InputError
from lexshift.steps import layout
from lexshift.steps.arrays import read_vocabulary, write_arrays
from lexshift.steps.files import read_json


def run(
    name: str,
    path: str | None,
    column: str | None,
    corpus: Path,
    plan: Path,
    vocabulary: Path,
    out: Path,
) -> None:
    known, periods = read_vocabulary(vocabulary), layout.read_plan(plan).periods[:-1]
    ids = {word: index for index, word in enumerate(known.words[: known.analysed])}
    language = read_json(corpus / layout.ACCOUNT)["language"]
    rows = read_values(Path(path), name, column) if path else ((w, None, len(w)) for w in ids)
    sums, counts = np.zeros((2, len(periods), len(ids)))
    for form, years, value in rows:
        if (index := ids.get(form, ids.get(word_of(form, language)))) is not None:
            within = np.array([not years or (a <= years[1] and years[0] <= b) for a, b in periods])
            sums[:, index] += value * within
            counts[:, index] += within
    if (covered := int(counts.any(axis=0).sum())) < FEWEST_ANALYSED:
        raise InputError(
            f"{path} gives values for {covered} of the {len(ids):,} analysed words, and the law "
            f"`{name}` needs {FEWEST_ANALYSED}. Check its language, spellings and periods."
        )
    with np.errstate(invalid="ignore"):
        write_arrays(out, value=sums / counts)
