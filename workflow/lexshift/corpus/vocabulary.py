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
    new_ids: np.ndarray  # for each word of the corpus, its id here, or NO_WORD
    corpus_uses: np.ndarray  # for each word of the corpus, its uses in the sampled periods

    @property
    def analysed_words(self) -> list[str]:
        return self.words[: self.analysed]

    def __len__(self) -> int:
        return len(self.words)


def rank_words(uses: np.ndarray, most: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The ids of the words that are not rare, commonest first; and each word's rank, or NO_WORD.

    A corpus's words are sorted by spelling, which therefore settles ties.
    """
    ranked = np.argsort(-uses, kind="stable")[: np.sum(uses >= MIN_USES)][:most]
    ranks = np.full(len(uses), NO_WORD, np.int32)
    ranks[ranked] = np.arange(len(ranked))
    return ranked, ranks


def choose_vocabulary(
    words: list[str], uses: np.ndarray, periods: int, size: int, analysed: int
) -> Vocabulary:
    """`uses` are summed over periods of one size, so they rank as mean relative frequencies do."""
    ranked, ranks = rank_words(uses, size)
    frequent = int(np.sum(uses[ranked] >= MIN_USES_A_PERIOD * periods))
    if frequent < FEWEST_ANALYSED:
        raise InputError(
            f"The corpus is too small: with {uses.sum() // periods:,} tokens in each of {periods} "
            f"periods, {frequent} words average {MIN_USES_A_PERIOD} uses a period, and "
            f"{FEWEST_ANALYSED} are needed. Add text, or state fewer and wider `periods`."
        )
    return Vocabulary([words[index] for index in ranked], min(analysed, frequent), ranks, uses)
