"""Text in which we know what changed: random splits, planted changes and decoys."""

from dataclasses import dataclass, replace

import numpy as np

from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.corpus.selection import take

SIZES = (0.1, 0.25, 0.5)
DECOY_LOSS = 0.75


@dataclass(frozen=True)
class UnitText:
    """Text, and the unit that each of its segments belongs to."""

    segments: Segments
    units: np.ndarray


def random_split(text: UnitText, rng: np.random.Generator) -> tuple[UnitText, UnitText]:
    """Half the units on each side, so that nothing but chance tells the two apart."""
    distinct, which = np.unique(text.units, return_inverse=True)
    is_later = (rng.permutation(len(distinct)) % 2 == 1)[which]
    earlier, later = (
        UnitText(take(text.segments, rows), text.units[rows])
        for rows in (np.flatnonzero(~is_later), np.flatnonzero(is_later))
    )
    return earlier, later


def choose_words(
    candidates: np.ndarray, planted: int, decoys: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Words to change and decoys, among ids that are ranks. No donor (id + 1) is either."""
    chosen = rng.permutation(candidates[candidates % 2 == rng.integers(2)])[:planted]
    others = np.setdiff1d(candidates, np.append(chosen, chosen + 1))
    return chosen, rng.permutation(others)[:decoys]


def plant(
    side: UnitText,
    words: np.ndarray,
    sizes: np.ndarray,
    decoys: np.ndarray,
    rng: np.random.Generator,
) -> UnitText:
    """Swap a share of each word's uses for as many of the next word's; thin out the decoys.

    Every weight must be one. A removed use keeps its slot and is no context.
    """
    segments, tokens = side.segments, side.segments.tokens.copy()
    # Of an n-gram, only the centre is a use.
    places = (
        segments.starts[:-1] + segments.margin if segments.are_ngrams else np.arange(len(tokens))
    )
    places = places[np.isin(tokens[places], np.concatenate([words, words + 1, decoys]))]
    places = rng.permutation(places)
    places = places[np.argsort(tokens[places], kind="stable")]
    found = tokens[places]

    def uses(word: int) -> np.ndarray:
        return places[slice(*np.searchsorted(found, [word, word + 1]))]

    for word, size in zip(words, sizes, strict=True):
        count = min(round(size * len(uses(word))), len(uses(word + 1)))
        tokens[uses(word)[:count]], tokens[uses(word + 1)[:count]] = NO_WORD, word
    for decoy in decoys:
        tokens[uses(decoy)[: round(DECOY_LOSS * len(uses(decoy)))]] = NO_WORD
    return replace(side, segments=replace(segments, tokens=tokens))
