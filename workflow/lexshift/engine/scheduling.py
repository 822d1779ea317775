"""Keeps Snakemake's own work in proportion to the number of jobs."""

from threading import Timer
from typing import Any

from snakemake.scheduling.job_scheduler import JobScheduler


def wake_on_one_timer() -> None:
    """Let each of the scheduler's timers replace the last.

    Snakemake 9.27 sets a timer after every round, and each timer starts a round. So every job that
    ends adds a round a second for the rest of the run, and a few hundred jobs fill a core.
    """

    def wake_after(self: Any, delay: float) -> None:
        if pending := getattr(self, "_timer", None):
            pending.cancel()
        self._timer = Timer(delay, self._open_jobs.release)
        self._timer.daemon = True
        self._timer.start()

    JobScheduler._schedule_reevalutation = wake_after
