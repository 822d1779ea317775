"""Each lemma's prediction beside a seeded simulation of its setting."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.analyses.theory import lemmas
from lexshift.randomness import stream
from lexshift.store.tables import write_table
from lexshift.vectors.change import normalised_rows

TRIALS = 40_000

Case = tuple[str, str, bool, float, np.ndarray]  # lemma, setting, exact, predicted, trials


def simulate_lemmas(rng: np.random.Generator) -> pd.DataFrame:
    """`se` is the simulation's standard error; `exact` says whether theory claims equality."""
    cases = [*_lemma_1(rng), *_lemma_2(rng), *_lemma_3(rng), *_inequality_8(rng)]
    rows = [
        (lemma, setting, predicted, trials.mean(), trials.std(ddof=1) / np.sqrt(len(trials)), exact)
        for lemma, setting, exact, predicted, trials in cases
    ]
    return pd.DataFrame(rows, columns=["lemma", "setting", "predicted", "simulated", "se", "exact"])


def _distances(pairs: np.ndarray) -> np.ndarray:
    first, second = (normalised_rows(side.astype(float)) for side in pairs)
    return 1 - np.einsum("ij,ij->i", first, second)


def _zipf(contexts: int) -> np.ndarray:
    return (weights := 1 / np.arange(1, contexts + 1)) / weights.sum()


def _lemma_1(rng: np.random.Generator) -> Iterator[Case]:
    for noise in (0.2, 0.5, 1, 2, 5):
        population = normalised_rows(1 + noise * rng.standard_normal((500, 20)))
        predicted = lemmas.lemma_1(np.cov(population.T, ddof=0))
        trials = _distances(rng.choice(population, (2, TRIALS)))
        yield "lemma 1", f"noise {noise}", True, predicted, trials


def _lemma_2(rng: np.random.Generator) -> Iterator[Case]:
    few, many = _zipf(4), _zipf(40)
    for n in (1, 2, 4, 8, 16):
        trials = _distances(rng.multinomial(n, few, (2, TRIALS)))
        yield "lemma 2", f"4 contexts, n {n}", True, lemmas.lemma_2(few, n), trials
    for n in (3, 10, 30, 100, 1000):
        trials = _distances(rng.multinomial(n, many, (2, TRIALS // 10)))
        predicted = lemmas.sampling_distance(np.sum(many**2), np.sum(many**3), np.array(n))
        yield "lemma 2", f"40 contexts, n {n}, large-n form", False, float(predicted), trials
    for n in (3, 6, 20):
        shares = rng.multinomial(n, few, TRIALS) / n
        trials = shares[:, 0] * (1 - np.sum(shares**2, axis=1))
        for wording, as_printed in (("corrected", False), ("as printed", True)):
            predicted = lemmas.first_order_term(few, n, as_printed)[0]
            yield (
                "lemma 2, first-order term",
                f"n {n}, {wording}",
                not as_printed,
                predicted,
                trials,
            )


def _lemma_3(rng: np.random.Generator) -> Iterator[Case]:
    for n in (1, 10):
        for meanings in (1, 2, 3, 5):
            alpha = np.array([0.5] + [1.5] * 3 * meanings)
            trials = _distances(rng.multinomial(n, rng.dirichlet(alpha, TRIALS), (2, TRIALS)))
            yield "lemma 3", f"meanings {meanings}, n {n}", n == 1, lemmas.lemma_3(alpha), trials


def _inequality_8(rng: np.random.Generator) -> Iterator[Case]:
    first = np.array([0.5, 1.5, 1.5, 1.5])
    for second in ([0.2], [1.5, 1.5, 1.5], [1] * 10, [8], [20]):
        one, two = (
            np.sum(rng.dirichlet(alpha, TRIALS) ** 2, axis=1)
            for alpha in (first, np.append(first, second))
        )
        setting = f"second meaning with {len(second)} x {second[0]}"
        yield "inequality 8", setting, True, lemmas.inequality_8(first, np.array(second)), one - two


def run(seed: int, out: Path) -> None:
    write_table(out, simulate_lemmas(stream(seed, "lemmas")))
