from threading import Semaphore
from types import SimpleNamespace

from snakemake.scheduling.job_scheduler import JobScheduler

from lexshift.engine.scheduling import wake_on_one_timer


def test_each_timer_of_the_scheduler_replaces_the_last(monkeypatch):
    # This fails if Snakemake renames the method, and restores it afterwards.
    monkeypatch.setattr(JobScheduler, "_schedule_reevalutation", None)
    wake_on_one_timer()
    scheduler = SimpleNamespace(_open_jobs=Semaphore(0))
    JobScheduler._schedule_reevalutation(scheduler, 3600)
    first = scheduler._timer
    JobScheduler._schedule_reevalutation(scheduler, 0)
    first.join()
    scheduler._timer.join()
    assert [scheduler._open_jobs.acquire(blocking=False) for _ in range(2)] == [True, False]
