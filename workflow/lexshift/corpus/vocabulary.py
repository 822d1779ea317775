"""The words that get vectors, and those among them whose change is analysed."""

from dataclasses import dataclass

import numpy as np

from lexshift.corpus.segments import NO_WORD
from lexshift.errors import InputError

MIN_USES = 5
MIN_USES_A_PERIOD = 10
FEWEST_ANALYSED = 20


@dataclass(frozen=True)
class Vocabulary:
    """Words by falling frequency. The first `analysed` of them are the analysed words."""

    words: list[str]
    analysed: int

    def __len__(self) -> int:
        return len(self.words)


def choose_vocabulary(
    words: list[str], uses: np.ndarray, periods: int, size: int, analysed: int
) -> tuple[Vocabulary, np.ndarray]:
    """The vocabulary, and the id in it of each of the corpus's `words`.

    `words` are sorted by spelling, which settles ties. `uses` are summed over periods of one size,
    so they rank words as their mean relative frequencies do.
    """
    ranked = np.argsort(-uses, kind="stable")[: min(size, np.sum(uses >= MIN_USES))]
    frequent = int(np.sum(uses[ranked] >= MIN_USES_A_PERIOD * periods))
    if frequent < FEWEST_ANALYSED:
        raise InputError(
            f"The corpus is too small: with {uses.sum() // periods:,} tokens in each of {periods} "
            f"periods, {frequent} words average {MIN_USES_A_PERIOD} uses a period, and "
            f"{FEWEST_ANALYSED} are needed. Add text, or state fewer and wider `periods`."
        )
    new_ids = np.full(len(words), NO_WORD, np.int32)
    new_ids[ranked] = np.arange(len(ranked))
    return Vocabulary([words[index] for index in ranked], min(analysed, frequent)), new_ids
