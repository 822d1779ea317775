"""The cluster-generic profile, with a scheduler that starts each job on this machine."""

import json
import re
import shutil
import time
from collections import Counter

import psutil
import pytest

from helpers import ROOT, SMALL_STUDY, run_snakemake, tables_in, write_corpus, write_study
from shards import serving

pytest.importorskip(
    "snakemake_executor_plugin_cluster_generic", reason="needs `uv sync --extra cluster`"
)

SCHEDULER = """
cat "$1" >> submitted.txt
sh "$1" >> scheduler.log 2>&1 &
"""


def submit(folder, *arguments, scheduler=SCHEDULER, **options):
    """Gives the terminal's text, and each submission's properties with its `jobs`."""
    (folder / "submit.sh").write_text(scheduler)
    done = run_snakemake(
        folder,
        *arguments,
        *("--profile", str(ROOT / "profiles" / "cluster-generic")),
        *("--cluster-generic-submit-cmd", "sh submit.sh", "--cluster-generic-cancel-cmd", "true"),
        *("--seconds-between-status-checks", "1"),
        cores=4,
        **options,
    )
    scripts = re.findall(
        r"# properties = (.*)\n.*--target-jobs (.*?) --", (folder / "submitted.txt").read_text()
    )
    return done.stderr, [json.loads(known) | {"jobs": jobs.split()} for known, jobs in scripts]


def test_grouped_jobs_give_the_local_tables(small_run, tmp_path):
    (tmp_path := tmp_path / "Ann's texts").mkdir()
    for name in ("speeches.parquet", "study.yaml"):  # no periods stated, so the checkpoint decides
        shutil.copy(small_run / name, tmp_path)
    _, submissions = submit(tmp_path, "paper")
    results = "results/speeches"
    assert tables_in(tmp_path / results).items() <= tables_in(small_run / results).items()

    assert set(Counter(job for each in submissions for job in each["jobs"]).values()) == {1}
    bins = [sum("'bin:" in job for job in each["jobs"]) for each in submissions]
    assert sorted(filter(None, bins)) == [1, 4]  # two conditions and three draws
    assert len(submissions) == 5
    assert max(each["resources"]["mem_mb"] for each in submissions) <= 4000
    assert max(each["resources"]["runtime"] for each in submissions) < 90


def test_a_failing_group_is_retried_with_more_and_names_its_cause(small_run, tmp_path):
    shutil.copytree(small_run, tmp_path, dirs_exist_ok=True)
    write_study(tmp_path, SMALL_STUDY | {"svd": {"dimensions": 500}})
    two_jobs = ("work/speeches/facts.json", "--forcerun", "vocabulary")  # the second fails
    terminal, (first, second) = submit(tmp_path, *two_jobs, "--retries", "1", succeeds=False)
    assert len(first["jobs"]) == 2
    assert re.findall(r"Error: .*?(svd.dimensions|$)", terminal, re.MULTILINE) == ["svd.dimensions"]
    for resource in ("mem_mb", "runtime"):
        assert second["resources"][resource] > 1.7 * first["resources"][resource]


def test_this_machine_s_memory_limits_local_jobs_only(small_run, tmp_path):
    logs = "".join(log.read_text() for log in small_run.glob(".snakemake/log/*"))
    assert "Provided resources: mem_mb=" in logs
    write_corpus(tmp_path / "speeches.parquet", sentences=30)
    write_study(tmp_path, SMALL_STUDY)
    plenty = psutil.virtual_memory().total // 10**5
    _, (read,) = submit(
        tmp_path,
        *("--set-resources", f"read:mem_mb={plenty}", "--retries", "0"),
        scheduler='cat "$1" >> submitted.txt; echo "no such queue"; exit 1',
        succeeds=False,
    )
    assert read["resources"]["mem_mb"] == plenty


def test_grouped_shards_keep_to_the_limit_on_downloads(tmp_path):
    class SlowAndEmpty:
        def __init__(self):
            self.spans = []

        def __contains__(self, name):
            start = time.monotonic()
            time.sleep(0.7)
            self.spans.append((start, time.monotonic()))
            return False

    shards, files = ["aa", "ab", "ac", "ad", "ae", "af"], SlowAndEmpty()
    with serving(files) as server:
        corpus = {"source": "google-ngrams", "url": server.url, "cache": "cache", "shards": shards}
        write_study(tmp_path, {"corpus": corpus | {"downloads": 2}, "periods": [[1, 2], [3, 4]]})
        receipts = [f"work/google-ngrams/shards/{number}.json" for number in range(len(shards))]
        _, submissions = submit(tmp_path, *receipts, "--group-components", "shards=3")
    assert [len(each["jobs"]) for each in submissions] == [3, 3]
    at_once = [sum(a <= start < b for a, b in files.spans) for start, _ in files.spans]
    assert len(at_once) == len(shards)
    assert max(at_once) <= 2


@pytest.mark.parametrize("name", ['the "old" texts', "texts $HOME"])
def test_a_path_that_would_break_a_job_script_stops_before_any_submission(tmp_path, name):
    (folder := tmp_path / name).mkdir()
    write_corpus(folder / "speeches.parquet", sentences=30)
    write_study(folder, SMALL_STUDY)
    (folder / "submitted.txt").touch()
    terminal, submissions = submit(folder, succeeds=False)
    assert "Run the study in another folder" in terminal
    assert not submissions


@pytest.mark.parametrize(("periods", "is_shared"), [(10, True), (25, False)])
def test_the_measures_of_many_large_periods_share_no_submission(tmp_path, periods, is_shared):
    corpus = {"source": "google-ngrams", "shards": ["aa"], "per_year": 10**8}
    years = {"start": 1901, "end": 1900 + periods, "width": 1}
    write_study(tmp_path, {"corpus": corpus, "periods": years})
    done = run_snakemake(tmp_path, "--dry-run")
    groups = set(re.findall(r"Group job (\w+)", done.stdout + done.stderr))
    assert "bins" in groups
    assert ("measures" in groups) == is_shared
