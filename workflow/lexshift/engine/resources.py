"""How much memory and time a job asks for. Both follow the size of a period and grow on retry."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lexshift.store.files import read_json

Resource = Callable[..., int]

_MB_AT_A_MILLION_TOKENS = 320  # and then by the square root, as vocabulary and matrices grow


class Costs:
    """Gives a rule's `resources`."""

    def __init__(self, plan: str, corpus_bytes: int) -> None:
        self._plan = Path(plan)
        self._corpus_mb = corpus_bytes / 1e6

    def __call__(
        self, mb: int = 1000, bins: float = 0, minutes: int = 5, minutes_per_million: float = 0
    ) -> dict[str, Resource]:
        """`mb` megabytes and room for so many bins; `minutes`, and more for a period's tokens."""
        per_bin = bins * _MB_AT_A_MILLION_TOKENS
        return {
            "mem_mb": _growing(lambda: mb + per_bin * math.sqrt(self._million_tokens())),
            "runtime": _growing(lambda: minutes + minutes_per_million * self._million_tokens()),
        }

    def of_reading(self) -> dict[str, Resource]:
        mb = self._corpus_mb
        return self(mb=round(1200 + 60 * math.sqrt(mb)), minutes=round(10 + mb / 50))

    def _million_tokens(self) -> float:
        # Snakemake asks again just before a job starts, when the plan is there.
        return read_json(self._plan)["size"] / 1e6 if self._plan.exists() else 0.0


def _growing(amount: Callable[[], float]) -> Resource:
    def for_attempt(wildcards: Any, attempt: int) -> int:
        return math.ceil(amount() * attempt)

    return for_attempt
