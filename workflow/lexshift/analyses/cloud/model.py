"""The cloud model: a word as the spread of its similarities to its nearest neighbours."""

from typing import NamedTuple

import numpy as np

NEIGHBOURS = 20
DIMENSIONS = 200
WINDOW = 5


class Cloud(NamedTuple):
    """Expectation, entropy and hyper-entropy, for one word or an array of words."""

    ex: np.ndarray
    en: np.ndarray
    he: np.ndarray


def cloud_of(similarities: np.ndarray) -> Cloud:
    """The backward cloud generator, along the last axis."""
    ex = similarities.mean(axis=-1)
    en = np.sqrt(np.pi / 2) * np.abs(similarities - ex[..., None]).mean(axis=-1)
    return Cloud(ex, en, np.sqrt(np.maximum(0, similarities.var(axis=-1, ddof=1) - en**2)))


def cloud_change(a: Cloud, b: Cloud) -> np.ndarray:
    """One less the overlap of the intervals Ex ± 3En, as a share of their union."""
    shared = np.minimum(a.ex + 3 * a.en, b.ex + 3 * b.en) - np.maximum(
        a.ex - 3 * a.en, b.ex - 3 * b.en
    )
    shared = np.maximum(shared, 0)
    union = 6 * (a.en + b.en) - shared
    with np.errstate(invalid="ignore"):
        return np.where(union == 0, a.ex != b.ex, np.clip(1 - shared / union, 0, 1))


def separation(a: Cloud, b: Cloud) -> np.ndarray:
    """How far apart two clouds lie for their width, which orders the words that tie at 1."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.where(a.ex == b.ex, 0, np.abs(a.ex - b.ex) / (a.en + b.en))


def drops(cloud: Cloud, count: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The forward generator: similarities drawn from one word's cloud, and their memberships."""
    standard = rng.standard_normal(count)
    widths = np.abs(rng.normal(cloud.en, cloud.he, count))
    return cloud.ex + widths * standard, np.exp(-(standard**2) / 2)
