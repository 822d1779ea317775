"""Keeps the groups of jobs that share a cluster submission sound after the checkpoint."""

from typing import Any

from snakemake.jobs import GroupJob, GroupJobFactory


def regroup_afresh() -> None:
    """Stop Snakemake from reusing groups when it updates its graph.

    Snakemake 9.27 caches a group under its first jobs, and then merges others into it. After a
    checkpoint it starts from those merged groups: they outgrow `group-components`, and hold jobs
    twice, whose time and memory then count twice.
    """

    def new(self: Any, id: str, jobs: Any, resources: Any) -> GroupJob:
        return GroupJob(id, frozenset(jobs), resources)

    GroupJobFactory.new = new
