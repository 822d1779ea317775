"""How much memory and time a job asks for. Both follow the size of a period and grow on retry."""

import math
import os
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


def limit_memory(workflow: Any) -> None:
    """Keep local jobs within this machine's memory. A login node's must not cap a cluster's jobs.

    Snakemake calls every run local while it reads the rules, so this must wait for the graph.
    """
    is_local = workflow.is_main_process and workflow.local_exec
    if is_local and "mem_mb" not in workflow.global_resources:
        workflow.register_resource("mem_mb", int(0.9 * psutil.virtual_memory().total / 1e6))


def limit_cores(workflow: Any) -> None:
    """Slurm's plugin says `--cores all`, which is the whole node where jobs are not pinned."""
    if workflow.remote_exec and (cores := os.environ.get("SLURM_CPUS_PER_TASK")):
        workflow.register_resource("_cores", int(cores))
