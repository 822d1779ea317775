"""Seeded frames shaped like the measures, for tests of the statistics and the report."""

import numpy as np
import pandas as pd

REPRESENTATIONS = ("counts", "ppmi", "svd", "sgns")
# Distance of the rarest word, and slope on log frequency.
_TRENDS = {"counts": (0.4, -0.6), "ppmi": (0.75, -0.02)}


def decades(pairs):
    return [(1900 + 10 * index, 1909 + 10 * index) for index in range(pairs + 1)]


def change_frame(words=60, pairs=3, representations=REPRESENTATIONS):
    """Zipfian words whose distance falls with frequency, and is a tenth lower when shuffled."""
    rng = np.random.default_rng(0)
    frames = []
    for representation in representations:
        level, slope = _TRENDS.get(representation, (0.45, -0.25))
        word_effect = rng.normal(size=words)
        for condition, scale in [("genuine", 1), ("shuffle", 0.9)]:
            for period, _ in decades(pairs)[:-1]:
                frequency = 0.06 / np.arange(1, words + 1) * rng.lognormal(0, 0.1, words)
                scatter = np.exp(0.6 * slope * (word_effect + rng.normal(size=words)))
                trend = scale * level * (frequency * words / 0.06) ** slope
                columns = {
                    "condition": condition,
                    "representation": representation,
                    "period": period,
                    "word": [f"w{index}" for index in range(words)],
                    "distance": trend * scatter,
                    "frequency": frequency,
                    "polysemy": 0.3 * np.log(frequency) + rng.normal(5, 0.3, words),
                    "prototypicality": rng.uniform(0.1, 0.7, words),
                }
                frames.append(pd.DataFrame(columns))
    return pd.concat(frames, ignore_index=True)


def noise_frame(words=60, representations=REPRESENTATIONS):
    rows = change_frame(words, 1, representations).query("condition == 'shuffle'")
    return rows[["representation", "word", "distance", "frequency"]]


def distortion_frame(words=60):
    return noise_frame(words, ["ppmi"]).drop(columns="representation")
