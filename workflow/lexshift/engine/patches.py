"""Two repairs to Snakemake's internals. Each is left out where the code that it mends has moved."""

import pkgutil
from inspect import signature
from threading import Timer
from typing import Any


def apply_patches() -> None:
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
    except (ImportError, AttributeError):
        return None
    return found if is_as_known else None
