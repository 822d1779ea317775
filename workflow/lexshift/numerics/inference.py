"""Whether a slope differs from its controls'."""

import numpy as np
from scipy.special import stdtrit

SIGNIFICANCE = 0.01  # of a slope, as in the paper
RESAMPLES = 200


def half_width(slopes: np.ndarray, resampled: np.ndarray) -> float:
    """The wider of a t prediction interval over the controls and a bootstrap over words.

    `slopes` are the genuine one and then the controls'; `resampled` has such a row per resample.
    """
    count = len(slopes) - 1
    between = stdtrit(count - 1, 0.975) * np.sqrt(1 + 1 / count) * slopes[1:].std(ddof=1)
    return float(max(between, 1.96 * excess_over_controls(resampled).std(ddof=1)))


def excess_over_controls(slopes: np.ndarray) -> np.ndarray:
    """The genuine slope less the mean of the controls', along the last axis."""
    return slopes[..., 0] - slopes[..., 1:].mean(axis=-1)


def verdict(exceeds_controls: bool, has_the_sign: bool, p: float) -> str:
    """On a law, from whether its slope exceeds the controls', and has the sign that it predicts."""
    if not has_the_sign:
        return "absent"
    return "survives" if exceeds_controls else "artefact" if p < SIGNIFICANCE else "absent"


def unfitted(why: str) -> dict[str, object]:
    return {"verdict": "cannot be fitted", "note": why}
