"""How much memory and time a job asks for. Both follow the size of a period and grow on retry."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil

from lexshift.steps.files import read_json

Resource = Callable[..., int]

_MB_AT_A_MILLION_TOKENS = 320  # and then by the square root, as vocabulary and matrices grow


class Needs:
    def __init__(self, plan: str, corpus_bytes: int) -> None:
        self._plan = Path(plan)
        self._corpus_mb = corpus_bytes / 1e6

    def memory(self, base: int, share: float = 0) -> Resource:
        """`base` megabytes, plus a share of what the largest stage needs for one bin."""
        per_bin = share * _MB_AT_A_MILLION_TOKENS
        return _growing(lambda: base + per_bin * math.sqrt(self._million_tokens()))

    def minutes(self, per_million_tokens: float = 0, base: int = 5) -> Resource:
        return _growing(lambda: base + per_million_tokens * self._million_tokens())

    def reading_memory(self) -> Resource:
        return _growing(lambda: 1200 + 60 * math.sqrt(self._corpus_mb))

    def reading_minutes(self) -> Resource:
        return _growing(lambda: 10 + self._corpus_mb / 50)

    def _million_tokens(self) -> float:
        # Snakemake asks again just before a job starts, when the plan is there.
        return read_json(self._plan)["size"] / 1e6 if self._plan.exists() else 0.0


def _growing(amount: Callable[[], float]) -> Resource:
    def for_attempt(wildcards: Any, attempt: int) -> int:
        return math.ceil(amount() * attempt)

    return for_attempt


def machine_memory_mb() -> int:
    """What jobs on this machine may use together."""
    return int(0.9 * psutil.virtual_memory().total / 1e6)
