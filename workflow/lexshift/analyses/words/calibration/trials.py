"""The word test, and cosine distance, on text in which we know what changed."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.analyses.words.statistic import FALSE_DISCOVERY_RATE, counts_of, run_word_test
from lexshift.design.comparisons import FEWEST_UNITS
from lexshift.design.planting import SIZES, UnitText, choose_words, plant, random_split
from lexshift.errors import InputError
from lexshift.randomness import stream
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.tables import write_table
from lexshift.uses.compared_text import ComparedText
from lexshift.vectors.change import change, normalised_rows
from lexshift.vectors.embedding import VectorSettings, ppmi_and_svd
from lexshift.vectors.space import Lexicon

RANKS = (150, 3000)
PLANTED, DECOYS = 99, 200
SPLITS = 5


def null_trial(text: UnitText, words: int, rng: np.random.Generator) -> dict[str, float]:
    """What the test finds in a random split of the units, where it should find nothing."""
    counts = counts_of(random_split(text, rng), words, rng)
    found = run_word_test(counts, counts.testable(), rng)
    return {
        "p < .05": float(np.mean(found["p"] < 0.05)),
        "p_peers < .05": float(np.mean(found["p_peers"] < 0.05)),
        "any q < 0.1": float(np.any(found["q"] < FALSE_DISCOVERY_RATE)),
        "any q_peers < 0.1": float(np.any(found["q_peers"] < FALSE_DISCOVERY_RATE)),
    }


def planted_trial(
    text: UnitText, words: int, rng: np.random.Generator, settings: VectorSettings
) -> pd.DataFrame:
    """Every candidate's score and cosine distances, after changes were planted among decoys."""
    earlier, later = random_split(text, rng)
    testable = counts_of((earlier, later), words, rng).testable()
    # A small corpus has fewer candidates, and keeps the protocol's proportions.
    first = min(RANKS[0], len(testable) // 20)
    candidates = testable[(testable >= first) & (testable < RANKS[1])]
    share = len(candidates) / (RANKS[1] - RANKS[0])
    wanted = max(len(SIZES), round(PLANTED * share)), max(1, round(DECOYS * share))
    planted, decoys = choose_words(candidates, *wanted, rng)
    sizes = np.resize(SIZES, len(planted))
    sides = earlier, plant(later, planted, sizes, decoys, rng)

    counts = counts_of(sides, words, rng)
    scored = np.intersect1d(candidates, counts.testable())
    table = pd.DataFrame(run_word_test(counts, scored, rng), index=scored)
    # The dimensions follow the words that are tested here, which may be fewer than the study's.
    settings = {**settings, "svd": {**settings["svd"], "dimensions": None}}
    matrices, spaces = zip(
        *(
            ppmi_and_svd(side.segments, Lexicon(uses, len(testable)), rng, settings)
            for side, uses in zip(sides, counts.uses, strict=True)
        ),
        strict=True,
    )
    for name, (a, b) in (("ppmi", matrices), ("svd", [space.first(words) for space in spaces])):
        table[name] = pd.Series(
            change(normalised_rows(a[testable]), normalised_rows(b[testable])), testable
        )
    table["uses"] = counts.uses[:, scored].sum(axis=0)
    table["size"] = pd.Series(sizes, planted).reindex(scored, fill_value=0.0)
    return table.assign(is_decoy=np.isin(scored, decoys))


def run(
    seed: int,
    unit: str | None,
    vector_settings: VectorSettings,
    trial: int,
    corpus: StoredCorpus,
    plan: PlanFile,
    samples: list[Path],
    nulls_out: Path,
    planted_out: Path,
) -> None:
    compared = ComparedText(corpus, plan, samples, unit, 0)
    rng = stream(seed, "calibration", trial)
    text, words = compared.pooled(rng), len(compared.words)
    if (units := len(np.unique(text.units))) < 2 * FEWEST_UNITS:
        raise InputError(
            f"Calibration splits the headline comparison's units ({compared.comparison.unit}) in "
            f"two, and needs {2 * FEWEST_UNITS}; there are {units}. Change `words.unit`."
        )
    write_table(nulls_out, pd.DataFrame([null_trial(text, words, rng) for _ in range(SPLITS)]))
    write_table(planted_out, planted_trial(text, words, rng, vector_settings).assign(trial=trial))
