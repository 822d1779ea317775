"""How much memory and time a job asks for. Both follow its text, and grow on retry."""

import math
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from lexshift.config.study import Study
from lexshift.design.periods import DRAWS_IN_POOL, within
from lexshift.registry import NGRAMS
from lexshift.store.corpus import StoredCorpus, read_plan

Resource = Callable[..., int]
Text = Literal["bin", "draw", "pool", "periods"]

_MB_AT_A_MILLION_TOKENS = 320  # and then by the square root, as vocabulary and matrices grow
_MB_A_MILLION_HELD = 7  # tokens of documents, with what is kept for each sentence


class _Millions(NamedTuple):
    """Of tokens."""

    sample: float = 0
    draw: float = 0
    pool: float = 0
    periods: float = 0  # all their text, of which a comparison may take any part


class Costs:
    """Gives a rule's `resources`."""

    def __init__(self, study: Study, plan: str, corpus: str, text_bytes: int) -> None:
        self._study, self._plan, self._corpus = study, Path(plan), corpus
        self._text_mb = text_bytes / 1e6
        self._sizes_at = lru_cache(1)(self._read_sizes)

    def __call__(
        self,
        mb: int = 1000,
        bins: float = 0,
        minutes: int = 5,
        minutes_per_million: float = 0,
        of: Text = "bin",
    ) -> dict[str, Resource]:
        """`mb` megabytes and room for so many bins; `minutes`, and more for each million tokens.

        The tokens are those `of` a bin, a subsample, the pool (which is held whole) or all periods.
        """

        def megabytes(wildcards: Any) -> float:
            tokens, held = self._millions(of, wildcards)
            return (
                mb + bins * _MB_AT_A_MILLION_TOKENS * math.sqrt(tokens) + _MB_A_MILLION_HELD * held
            )

        def runtime(wildcards: Any) -> float:
            return minutes + minutes_per_million * self._millions(of, wildcards)[0]

        return {"mem_mb": _growing(megabytes), "runtime": _growing(runtime)}

    def of_reading(self) -> dict[str, Resource]:
        mb = self._text_mb
        return self(mb=round(1600 + 60 * math.sqrt(mb)), minutes=round(10 + mb / 50))

    def of_bin(self, **amounts: Any) -> dict[str, Resource]:
        """For making a bin: a subsample's job holds the pool too."""
        of_pool, of_bin = self(**amounts, of="pool"), self(**amounts)

        def by_condition(name: str) -> Resource:
            return lambda wildcards, attempt: (
                of_pool if wildcards.condition == "subsample" else of_bin
            )[name](wildcards, attempt)

        return {name: by_condition(name) for name in of_bin}

    def _millions(self, of: Text, wildcards: Any) -> tuple[float, float]:
        """The tokens that the job works on, and those that it holds besides."""
        # Snakemake asks again just before a job starts, when the plan is there.
        sizes = (
            self._sizes_at(self._plan.stat().st_mtime_ns) if self._plan.exists() else _Millions()
        )
        if of == "draw":
            return sizes.draw, 0
        if self._study.corpus.source == NGRAMS:  # only ever held as samples, with weights
            return sizes.sample, 0
        if of == "periods":
            return sizes.periods, 0
        if of == "pool":
            return max(sizes.sample, sizes.draw), sizes.pool
        is_of_periods = wildcards.get("condition", "subsample") != "subsample"
        return sizes.sample if is_of_periods else max(sizes.sample, sizes.draw), 0

    def _read_sizes(self, plan_written: int) -> _Millions:
        plan, corpus = read_plan(self._plan), StoredCorpus(self._corpus)
        by_year = corpus.tokens_by_year if corpus.account_file.exists() else {}
        subsamples = self._study.subsamples
        pool, periods = (
            sum(within(by_year, years) for years in ranges)
            for ranges in ([subsamples.pool] if subsamples.pool else plan.pool, plan.periods)
        )
        tokens = plan.size, subsamples.size or pool / DRAWS_IN_POOL, pool, periods
        return _Millions(*(each / 1e6 for each in tokens))


def _growing(amount: Callable[[Any], float]) -> Resource:
    def for_attempt(wildcards: Any, attempt: int) -> int:
        return math.ceil(amount(wildcards) * attempt)

    return for_attempt
