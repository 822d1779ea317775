import sys
from threading import Semaphore
from types import SimpleNamespace

import pytest
from snakemake.jobs import GroupJobFactory
from snakemake.scheduling.job_scheduler import JobScheduler

from lexshift.engine.snakemake_internals import apply_patches

TIMER = "_schedule_reevalutation"


@pytest.fixture(autouse=True)
def restored_afterwards(monkeypatch):
    # This also fails, as a reminder, once Snakemake renames either method.
    for owner, name in ((JobScheduler, TIMER), (GroupJobFactory, "new")):
        monkeypatch.setattr(owner, name, getattr(owner, name))


def test_each_timer_of_the_scheduler_replaces_the_last():
    apply_patches()
    scheduler = SimpleNamespace(_open_jobs=Semaphore(0))
    JobScheduler._schedule_reevalutation(scheduler, 3600)
    first = scheduler._lexshift_timer
    JobScheduler._schedule_reevalutation(scheduler, 0)
    first.join()
    scheduler._lexshift_timer.join()
    assert [scheduler._open_jobs.acquire(blocking=False) for _ in range(2)] == [True, False]


def test_a_module_that_moved_costs_only_its_own_patch(monkeypatch):
    monkeypatch.setitem(sys.modules, "snakemake.scheduling.job_scheduler", None)
    timer, new = getattr(JobScheduler, TIMER), GroupJobFactory.new
    apply_patches()
    assert getattr(JobScheduler, TIMER) is timer
    assert GroupJobFactory.new is not new


def test_a_method_that_went_or_changed_is_left_alone(monkeypatch):
    monkeypatch.delattr(JobScheduler, TIMER)
    changed = GroupJobFactory.new = lambda self, jobs: None
    apply_patches()
    assert not hasattr(JobScheduler, TIMER)
    assert GroupJobFactory.new is changed
