"""A few random splits and one planting, on the text of the headline comparison."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.analyses.words.calibration.trials import null_trial, planted_trial
from lexshift.design.comparisons import FEWEST_UNITS
from lexshift.errors import InputError
from lexshift.randomness import stream
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.tables import write_table
from lexshift.uses.compared_text import ComparedText
from lexshift.vectors.embedding import Settings

SPLITS = 5


def run(
    seed: int,
    unit: str | None,
    vector_settings: Settings,
    number: int,
    corpus: StoredCorpus,
    plan: PlanFile,
    samples: list[Path],
    nulls_out: Path,
    planted_out: Path,
) -> None:
    compared = ComparedText(corpus, plan, samples, unit, 0)
    rng = stream(seed, "calibration", number)
    text, words = compared.pooled(rng), len(compared.words)
    if (units := len(np.unique(text.units))) < 2 * FEWEST_UNITS:
        raise InputError(
            f"Calibration splits the headline comparison's units ({compared.comparison.unit}) in "
            f"two, and needs {2 * FEWEST_UNITS}; there are {units}. Change `words.unit`."
        )
    write_table(nulls_out, pd.DataFrame([null_trial(text, words, rng) for _ in range(SPLITS)]))
    write_table(planted_out, planted_trial(text, words, rng, vector_settings).assign(trial=number))
