"""One study, as the rules see it."""

import shlex
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml
from snakemake.utils import update_config

from lexshift.config.study import Study, load_study
from lexshift.engine.checksum import checksum
from lexshift.engine.code_hash import PACKAGE
from lexshift.engine.recipes import write_recipe
from lexshift.engine.shards import cache_entries, shard_locations
from lexshift.errors import InputError
from lexshift.registry import NGRAMS
from lexshift.steps.files import read_json


class Wiring:
    def __init__(self, study: Study) -> None:
        self.study = study
        self.work = f"work/{study.name}"
        self.results = f"results/{study.name}"
        self.receipt = f"{self.work}/shards/{{number}}.json"
        self.shards = shard_locations(study.corpus) if study.corpus.source == NGRAMS else []
        self.cached_shards = cache_entries(study.corpus.cache, self.shards, self.receipt)
        self.checksums = {
            setting: checksum(Path(path), Path(self.work, "checksums", f"{setting}.json"))
            for setting, path in study.input_files().items()
        }

    def recipe(
        self,
        step: str,
        variant: str = "",
        plugins: Mapping[str, str] | None = None,
        depends_on: Any = None,
        **settings: Any,
    ) -> str:
        """The recipe of a step. Rules that share a step name their own variant of it."""
        folder = Path(self.work, "recipes", f"{step}-{variant}" if variant else step)
        return write_recipe(folder, step, settings, dict(plugins or {}), depends_on)

    def log(self, job: str) -> str:
        return f"{self.work}/logs/{job}.log"

    def timing(self, job: str) -> str:
        return f"{self.work}/timings/{job}.tsv"

    def periods(self, plan_checkpoint: Any) -> list[int]:
        """Each period's first year. Stated periods need no checkpoint, so a dry run sees all."""
        spans = self.study.periods or read_json(Path(plan_checkpoint.get().output[0]))["periods"]
        return [first for first, _ in spans]

    def summary(self, jobs: Iterable[Any]) -> str:
        """The findings of the targets that were asked for, and where the files are."""
        files = sorted(str(job.output.findings) for job in jobs if "findings" in job.output.keys())  # noqa: SIM118
        lines = [line for file in files for line in Path(file).read_text("utf-8").splitlines()]
        return "\n".join(["", *(f"- {line}" for line in lines), f"Results are in {self.results}/"])


def wire(config: dict[str, Any], has_config_file: bool, default_study: Path) -> Wiring:
    """The user's study, or the default one with any `--config` values laid over it."""
    if not has_config_file and "corpus" not in config:
        given, config = config, yaml.safe_load(default_study.read_text("utf-8"))
        update_config(config, given)
    try:
        return Wiring(load_study(config))
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")


def step_command(in_conda: bool) -> str:
    """The shell prefix that defines `step`, the one command that rules call."""
    launch = ["python" if in_conda else sys.executable, "-P", str(PACKAGE / "launch.py")]
    function = f'set -euo pipefail; step() {{ exec {shlex.join(launch)} "$@"; }}; '
    return function.replace("{", "{{").replace("}", "}}")


def memory(base: int, per_input_mb: float = 0) -> Callable[..., int]:
    """Megabytes for a job, from the size of its inputs, and more on each retry."""

    def megabytes(wildcards: Any, input: Any, attempt: int) -> int:
        return int((base + per_input_mb * input.size_mb) * attempt)

    return megabytes
