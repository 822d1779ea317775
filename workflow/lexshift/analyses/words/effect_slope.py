"""Does the word test's effect, which has no sampling noise in it, still fall with frequency?"""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import ndtr

from lexshift.analyses.words import FEWEST_USES
from lexshift.analyses.words.trial import Trial
from lexshift.design.periods import require_two_periods
from lexshift.design.planting import choose_words
from lexshift.effects.estimate import effect_of
from lexshift.numerics.inference import RESAMPLES, half_width, unfitted, verdict
from lexshift.randomness import stream
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.design import DesignFile
from lexshift.store.files import write_json
from lexshift.store.tables import TableFile
from lexshift.uses.compared_text import ComparedText
from lexshift.uses.word_index import open_index

PLANTED_SIZE = 0.25
_PLANTED_SHARE = 0.1

Effects = np.ndarray  # two rows: each word's log uses, and its effect
PLANTINGS = 5
_ROW = {
    "law": "noise-free conformity",
    "representation": "word test",
    "control": "planted",
    "sign": -1,
}


def planted_effects(trial: Trial, rng: np.random.Generator) -> Effects:
    """The effects of changes of one size, planted at all frequencies where nothing else changed."""
    trial = trial.unchanged(rng)
    frequent = trial.frequent()
    planted, none = choose_words(frequent, max(10, int(_PLANTED_SHARE * len(frequent))), 0, rng)
    counts = trial.planted(planted, np.full(len(planted), PLANTED_SIZE), none, rng).counts(rng)
    planted = np.intersect1d(planted, counts.measurable(FEWEST_USES))
    effects = [effect_of(products, counts.layout) for products in counts.products(planted)]
    return np.array([np.log(counts.uses[:, planted].sum(axis=0)), np.concatenate([[], *effects])])


def _slope(rows: Effects, spread: float) -> float:
    """The change in effect per SD of log frequency, as a share of the mean effect.

    Effects can be negative, so they have no logarithm.
    """
    (variance, covariance), _ = np.cov(rows)
    return covariance / variance * spread / rows[1].mean()


def _is_measurable(rows: Effects) -> bool:
    """Whether the mean effect, which the slope is a share of, is clearly above zero."""
    count = rows.shape[1]
    return (
        count >= 10 and np.ptp(rows[0]) > 0 and rows[1].mean() > 4 * rows[1].std() / np.sqrt(count)
    )


def judge_conformity(
    genuine: Effects, controls: list[Effects], rng: np.random.Generator
) -> dict[str, object]:
    """A row of the table of laws. The controls are planted changes of equal size."""
    samples = [genuine, *controls]
    if not all(map(_is_measurable, samples)):
        return unfitted("The mean effect, real or planted, is too near zero to have a slope.")
    spread = genuine[0].std()
    slopes = np.array([_slope(rows, spread) for rows in samples])
    resampled = np.array(
        [
            [_slope(rng.choice(rows, rows.shape[1], axis=1), spread) for rows in samples]
            for _ in range(RESAMPLES)
        ]
    )
    control, margin = slopes[1:].mean(), half_width(slopes, resampled)
    difference, p = slopes[0] - control, 2 * ndtr(-abs(slopes[0]) / resampled[:, 0].std(ddof=1))
    r2 = [np.corrcoef(rows)[0, 1] ** 2 for rows in samples]
    return {
        "beta_genuine": slopes[0],
        "beta_control": control,
        "difference": difference,
        "low": difference - margin,
        "high": difference + margin,
        "r2_genuine": r2[0],
        "r2_control": np.mean(r2[1:]),
        "verdict": verdict(difference < -margin, slopes[0] < 0, p),
        "r2_difference": r2[0] - np.mean(r2[1:]),
        "p_genuine": p,
        "words": genuine.shape[1],
        "note": (
            f"The noise-free effect moves by {slopes[0]:+.0%} of its mean per SD of log frequency. "
            f"For planted changes of equal size it moves by {control:+.0%}, so that much comes "
            "from the measure itself."
        ),
    }


def against_planted(
    words: pd.DataFrame, compared: ComparedText, rng: np.random.Generator
) -> dict[str, object]:
    """Judge the word test's results against changes planted in the text that it tested."""
    if (tested := words.dropna(subset="p_peers")).empty:
        return unfitted("No word could be tested.")
    genuine = np.array([np.log(tested["count_a"] + tested["count_b"]), tested["effect"]])
    trial = Trial.of(compared, rng)
    controls = [planted_effects(trial, rng) for _ in range(PLANTINGS)]
    return judge_conformity(genuine, controls, rng)


def run(
    seed: int,
    corpus: StoredCorpus,
    plan: PlanFile,
    samples: list[Path],
    design: DesignFile,
    words: TableFile,
    out: Path,
) -> None:
    require_two_periods(len(plan.periods))
    compared = ComparedText(open_index(corpus, plan, samples), design.comparisons[0])
    write_json(out, _ROW | against_planted(words, compared, stream(seed, "effect slope")))
