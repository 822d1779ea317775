"""How many bins share a job. Starting one costs half a second, which is far more than a small bin.

No result depends on the batches. They follow from the config and the size of the corpus's files,
so that they are known before anything is read, and are the same in every run.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from lexshift.config.study import Study
from lexshift.design.periods import DRAWS_IN_POOL, WANTED_DRAW
from lexshift.registry import NGRAMS
from lexshift.store.batches import name_of

_SECONDS_A_JOB = 4
_BYTES_A_TOKEN = 6
_MOST_KEYS = 30  # whose name still fits a file system
_PAIRS_LIKE_COUNTING = 150  # so many pairs of draws take as long as counting the whole corpus
# Draws are batched in round numbers, so that more draws seldom reopen a batch.
_DRAW_BATCHES = (30, 10, 5, 1)


class Effort(NamedTuple):
    """Roughly what one bin takes, in CPU seconds."""

    at_least: float
    per_million: float


EFFORTS = {
    "counting": Effort(0.02, 0.1),
    "solving": Effort(0.2, 0.5),
    "training": Effort(0.3, 1.2),
    "testing": Effort(0.8, 3),
}


class Batching:
    """Gives the name of each key's batch, in the order of the keys."""

    def __init__(self, study: Study, text_bytes: int) -> None:
        self._study = study
        self._tokens = text_bytes / _BYTES_A_TOKEN
        # For what must not wait for the periods to be chosen, two are assumed.
        self._known_periods = len(study.periods or range(2))

    def of_periods(
        self, keys: Sequence[int], periods: int, effort: str, most_jobs: float = math.inf
    ) -> dict[int, str]:
        """For keys that each stand for about one of so many periods' text."""
        size = max(_fitting(effort, self._period_tokens(periods)), len(keys) / most_jobs)
        return _evenly(tuple(keys), min(math.ceil(size), _MOST_KEYS))

    def of_draws(self, effort: str) -> dict[int, str]:
        return _in_round_numbers(self._study.subsamples.count, _fitting(effort, self._draw_tokens))

    def of_pairs(self, shares: int) -> dict[int, str]:
        """The pairs of draws come in so many shares. Their cost follows the corpus's vocabulary."""
        pairs = math.comb(self._study.subsamples.count, 2) / shares
        tokens = self._period_tokens(1) * pairs / _PAIRS_LIKE_COUNTING
        return _evenly(tuple(range(shares)), _fitting("counting", tokens))

    @property
    def word_tests(self) -> int:
        """About how many jobs test the stated periods. Chosen periods are few."""
        periods = self._known_periods
        return len(set(self.of_periods(range(periods), periods, "testing").values()))

    @property
    def _draw_tokens(self) -> float:
        pool = self._period_tokens(self._known_periods)
        pool = min(max(pool, WANTED_DRAW * DRAWS_IN_POOL), self._period_tokens(1))
        return self._study.subsamples.size or pool / DRAWS_IN_POOL

    def _period_tokens(self, periods: int) -> float:
        corpus = self._study.corpus
        if corpus.source != NGRAMS:
            return self._tokens / periods
        first, last = self._study.periods[0] if self._study.periods else (1, 10)
        return corpus.per_year * (last - first + 1)


def _fitting(effort: str, tokens: float) -> int:
    at_least, per_million = EFFORTS[effort]
    return max(1, int(_SECONDS_A_JOB / (at_least + per_million * tokens / 1e6)))


@cache
def _evenly(keys: tuple[int, ...], most: int) -> dict[int, str]:
    count = math.ceil(len(keys) / most)
    cuts = [len(keys) * number // max(count, 1) for number in range(count + 1)]
    return _by_key([keys[first:end] for first, end in pairwise(cuts)])


@cache
def _in_round_numbers(count: int, most: int) -> dict[int, str]:
    batches, done = [], 0
    while done < count:
        size = next(size for size in _DRAW_BATCHES if size <= min(most, count - done))
        batches.append(range(done + 1, done + size + 1))
        done += size
    return _by_key(batches)


def _by_key(batches: Sequence[Sequence[int]]) -> dict[int, str]:
    return {key: name_of(batch) for batch in batches for key in batch}
