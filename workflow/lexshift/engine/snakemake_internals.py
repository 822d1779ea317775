"""All that lexshift asks of Snakemake beyond its documented rules and hooks."""

import atexit
import os
import pkgutil
import sys
from collections.abc import Callable
from contextlib import chdir
from inspect import signature
from pathlib import Path
from threading import Timer
from typing import Any

import psutil
from snakemake.settings.types import DeploymentMethod

from lexshift.engine.code_hash import PACKAGE

# By default glibc hands each large array back to the system, and page faults are an eighth of a
# small study. This keeps up to 128 MiB for reuse, in huge pages. Other C libraries ignore it.
_MALLOC = {"mmap_threshold": 2**25, "trim_threshold": 2**27, "hugetlb": 1}
_TUNABLES = ":".join(f"glibc.malloc.{name}={value}" for name, value in _MALLOC.items())
_TUNABLES += "${{GLIBC_TUNABLES:+:$GLIBC_TUNABLES}}"  # the user's own come last, and win

STEP = f"GLIBC_TUNABLES={_TUNABLES} exec {{params.command:q}} &> {{log:q}}"
"""The shell command of every rule that runs a step."""


def complete_rules(
    workflow: Any, work: str, environment: str, cost: dict[str, Any], group: str | None
) -> None:
    """Give each new rule that runs a step its command, log, benchmark, cost and environment.

    On a cluster it joins `group`, unless it names another, or needs a GPU or its own environment.
    """
    launch = [
        "python" if uses_conda(workflow) else sys.executable,
        "-P",
        str(PACKAGE / "launch.py"),
    ]

    def command(wildcards: Any, input: Any, output: Any, threads: int) -> list[str]:
        words = [*launch, input.recipe, f"threads={threads}"]
        words += [f"{name}={value}" for name, value in wildcards.items()]
        outputs = {f"{name}_out": files for name, files in output.items()} or {"out": output}
        for name, files in (dict(input.items()) | outputs).items():
            if name != "recipe":
                words += [f"--{name}", *([files] if isinstance(files, str) else files)]
        return words

    for rule in workflow.rules:
        if rule.shellcmd != STEP or rule.params.get("command"):
            continue
        job = "/".join([rule.name, *(f"{{{name}}}" for name in sorted(rule.wildcard_names))])
        rule.set_params(command=command)
        rule.log_modifier = rule.benchmark_modifier = rule.output_modifier
        if not rule.log:
            rule.set_log(f"{work}/logs/{job}.log")
        rule.benchmark = rule.benchmark or f"{work}/timings/{job}.tsv"
        if not (rule.ruleinfo.group or rule.conda_env or "gpu" in rule.resources):
            rule.group = group
        rule.conda_env = rule.conda_env or environment
        if not rule.ruleinfo.resources:
            overridden = workflow.resource_settings.overwrite_resources.get(rule.name, {})
            rule.resources.update({name: cost[name] for name in cost if name not in overridden})


def uses_conda(workflow: Any) -> bool:
    return DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method


def limit_local_jobs(workflow: Any) -> None:
    """Keep them within this machine's memory, and to one at a time on a GPU.

    A login node must not cap a cluster's jobs. Snakemake calls every run local while it reads the
    rules, so this must wait for the graph.
    """
    limits = {"mem_mb": int(0.9 * psutil.virtual_memory().total / 1e6), "gpu": 1}
    for name, limit in limits.items():
        if (
            workflow.is_main_process
            and workflow.local_exec
            and name not in workflow.global_resources
        ):
            workflow.register_resource(name, limit)


def is_module(workflow: Any) -> bool:
    """Whether the rules that are being read belong to another workflow's `module`."""
    return not workflow.modifier.is_main_snakefile()


def add_hook(workflow: Any, name: str, hook: Callable[[], object]) -> None:
    """Snakemake ignores a module's `onstart` and `onsuccess`, so they join the importer's."""
    if importers := getattr(workflow, f"_{name}", None):
        setattr(workflow, f"_{name}", lambda log: (hook(), importers(log)))


def if_nothing_to_do(workflow: Any, hook: Callable[[Any], None]) -> None:
    """Give `hook` the jobs at exit, if all were up to date. Snakemake then calls no hook itself."""
    folder = Path.cwd()

    @atexit.register
    def check() -> None:
        is_real_run = workflow.scheduler and workflow.is_main_process and not workflow.dryrun
        if is_real_run and not workflow.scheduler.finished_jobs and not len(workflow.dag):
            with chdir(folder):
                hook(workflow.dag.jobs)


def prepare_scheduler(workflow: Any) -> None:
    # Slurm's plugin says `--cores all`, which is the whole node where jobs are not pinned.
    if workflow.remote_exec and (cores := os.environ.get("SLURM_CPUS_PER_TASK")):
        workflow.register_resource("_cores", int(cores))
    apply_patches()


def apply_patches() -> None:
    """Two repairs. Each is left out where the code that it mends has moved."""
    _regroup_afresh()
    _wake_on_one_timer()


def _regroup_afresh() -> None:
    """Stop Snakemake from reusing groups of jobs when it updates its graph.

    Snakemake 9.27 caches a group under its first jobs, and then merges others into it. After a
    checkpoint it starts from those merged groups: they outgrow `group-components`, and hold jobs
    twice, whose time and memory then count twice.
    """
    factory = _having("snakemake.jobs:GroupJobFactory", "new", "id", "jobs", "resources")
    if factory is None:
        return
    cached = factory.new

    def new(self: Any, id: str, jobs: Any, resources: Any) -> Any:
        getattr(self, "cache", {}).clear()
        return cached(self, id, jobs, resources)

    factory.new = new


def _wake_on_one_timer() -> None:
    """Let each of the scheduler's timers replace the last.

    Snakemake 9.27 sets a timer after every round, and each timer starts a round. So every job that
    ends adds a round a second for the rest of the run, and a few hundred jobs fill a core.
    """
    name = "_schedule_reevalutation"
    scheduler = _having("snakemake.scheduling.job_scheduler:JobScheduler", name, "delay")
    if scheduler is None:
        return
    original = getattr(scheduler, name)

    def wake_after(self: Any, delay: float) -> None:
        if not hasattr(self, "_open_jobs"):
            original(self, delay)
            return
        if pending := getattr(self, "_lexshift_timer", None):
            pending.cancel()
        self._lexshift_timer = Timer(delay, self._open_jobs.release)
        self._lexshift_timer.daemon = True
        self._lexshift_timer.start()

    setattr(scheduler, name, wake_after)


def _having(class_name: str, method: str, *parameters: str) -> Any:
    """The class, if it is still there and its method still takes these parameters."""
    try:
        found = pkgutil.resolve_name(class_name)
        is_as_known = tuple(signature(getattr(found, method)).parameters) == ("self", *parameters)
    except ImportError, AttributeError:
        return None
    return found if is_as_known else None
