"""Choosing the uses of a word that show its gained or lost contexts."""

import numpy as np

from lexshift.corpus.segments import Segments
from lexshift.numerics.kernel import kernel
from lexshift.vectors.space import WINDOW

_READABLE_WORDS = (8, 40)


def choose_uses(
    segments: Segments, wanted: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """For each word (row of `wanted`) and each context in it, the best use with that context.

    Gives positions in the tokens, -1 where there is none, and how good each is. A last column is
    for any use at all. Frequent n-grams are best, or sentences of a readable length.
    """
    lengths = segments.targets
    merit = segments.weights + ((lengths >= _READABLE_WORDS[0]) & (lengths <= _READABLE_WORDS[1]))
    luck = rng.random(len(segments))
    return _best_uses(segments.tokens, segments.starts, segments.margin, merit, luck, wanted)


@kernel
def _best_uses(
    tokens: np.ndarray,
    starts: np.ndarray,
    margin: int,
    merit: np.ndarray,
    luck: np.ndarray,
    wanted: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    words, slots = wanted.shape
    places, best = np.full((words, slots + 1), -1), np.zeros((words, slots + 1))
    worth = np.empty(slots + 1)
    for row in range(len(merit)):
        for slot in range(slots + 1):  # each slot's own luck, or one sentence would win them all
            worth[slot] = merit[row] + (luck[row] + slot / (slots + 1)) % 1
        begin, end = int(np.int64(starts[row])), int(np.int64(starts[row + 1]))
        for at in range(begin + margin, end - margin):
            word = tokens[at]
            if word < 0:
                continue
            for slot in range(slots + 1):
                if worth[slot] <= best[word, slot]:
                    continue
                fits = slot == slots
                for near in range(max(begin, at - WINDOW), min(end, at + WINDOW + 1)):
                    fits = fits or (near != at and 0 <= tokens[near] == wanted[word, slot])
                if fits:
                    places[word, slot], best[word, slot] = at, worth[slot]
    return places, best
