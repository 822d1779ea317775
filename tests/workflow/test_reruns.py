"""What runs again, and that the tables never depend on how a run went."""

import glob
import json
import os
import re
import resource
import shutil
import signal
import subprocess
import time

import pytest

from helpers import (
    SMALL_STUDY,
    copy_of_the_workflow,
    generated_documents,
    run_snakemake,
    snakemake_command,
    tables_in,
    write_study,
)
from lexshift.store.tables import read_table

AFTER_SUBSAMPLES = {"subsample_pairs", "noise_table", "reseed", "figure1", "statistics"}
AFTER_SUBSAMPLES |= {"distortion", "figure2"}
SVD_AND_AFTER = AFTER_SUBSAMPLES | {
    "svd",
    "refit",
    "change",
    "predictors",
    "change_table",
    "figure3",
}


class Copy:
    """A finished study beside a copy of the workflow, both free to be edited."""

    def __init__(self, small_run, tmp_path):
        self.folder = shutil.copytree(small_run, tmp_path / "study")
        self.root = copy_of_the_workflow(tmp_path / "code")

    def append(self, module, text):
        with (self.root / "workflow" / "lexshift" / module).open("a") as file:
            file.write(text)

    def configure(self, **changes):
        write_study(self.folder, SMALL_STUDY | changes)

    def pending(self):
        """The rules that would run for the target `paper`, and the files that they would write."""
        listing = run_snakemake(self.folder, "paper", "-n", root=self.root).stdout
        rules = set(re.findall(r"(?m)^ *(?:local)?(?:rule|checkpoint) (\w+):", listing)) - {"paper"}
        return rules, " ".join(re.findall(r"(?m)^ +output: (.*)", listing))


@pytest.fixture
def copy(small_run, tmp_path):
    return Copy(small_run, tmp_path)


def test_a_touch_or_a_comment_reruns_nothing(copy):
    copy.append("numerics/lanczos.py", "# A remark.\n")
    for file in (copy.folder / "speeches.parquet", *copy.root.rglob("*.py")):
        file.touch()
    assert copy.pending()[0] == set()


@pytest.mark.parametrize("records_deleted", [False, True])
def test_an_edit_to_the_solver_reruns_the_svd_and_what_follows(copy, records_deleted):
    if records_deleted:
        shutil.rmtree(copy.folder / ".snakemake")
    copy.append("numerics/lanczos.py", "_TOLERANCE = 1e-3\n")
    rules, files = copy.pending()
    assert rules == SVD_AND_AFTER
    assert not re.search("/(counts|ppmi|sgns)", files)


def test_new_dimensions_rerun_the_svd_and_a_dry_run_leaves_no_trace(copy):
    copy.configure(svd={"dimensions": 10})
    assert copy.pending()[0] == SVD_AND_AFTER | {"facts"}
    copy.configure()
    assert copy.pending()[0] == set()


def test_another_core_count_reruns_nothing(copy):
    assert "Nothing to be done" in run_snakemake(copy.folder, "-n", root=copy.root, cores=7).stdout


def test_an_edit_to_a_figure_reruns_that_figure(copy):
    copy.append("analyses/paper/figures/figure2.py", "UNUSED = 1\n")
    assert copy.pending()[0] == {"figure2"}


def test_one_more_subsample_reruns_no_other_bin(copy):
    copy.configure(subsamples={"count": 4})
    rules, files = copy.pending()
    assert rules == AFTER_SUBSAMPLES | {"bin", "counts", "ppmi", "svd", "sgns"}
    assert set(re.findall(r"/(genuine|shuffle|subsample/\d+)", files)) == {"subsample/4"}


def test_going_back_to_an_earlier_setting_without_snakemake_s_records(copy):
    target = "work/speeches/svd/genuine/1900_1910_1920.npz.batch"
    before = (copy.folder / target / "1900.npz").read_bytes()
    for dimensions, is_as_before in ((10, False), (12, True)):
        shutil.rmtree(copy.folder / ".snakemake")
        copy.configure(svd={"dimensions": dimensions})
        run_snakemake(copy.folder, target)
        assert ((copy.folder / target / "1900.npz").read_bytes() == before) == is_as_before


def test_a_new_seed_is_noticed_after_the_intermediates_were_deleted(copy):
    shutil.rmtree(copy.folder / "work")
    copy.configure(seed=1, periods={"start": 1900, "end": 1929})
    assert {"read", "svd", "statistics"} <= copy.pending()[0]


def test_a_document_edited_in_place_changes_the_result(tmp_path):
    (tmp_path / "texts").mkdir()
    for row in generated_documents(sentences=40).itertuples():
        (tmp_path / "texts" / f"{row.doc_id[-5:]}.txt").write_text(row.text)
    write_study(tmp_path, {"corpus": {"path": "texts"}})
    table = tmp_path / "results" / "texts" / "corpus.csv"
    run_snakemake(tmp_path, "results/texts/corpus.csv")
    before = read_table(table).tokens

    edited = tmp_path / "texts" / "1915a.txt"
    times = edited.stat()
    edited.write_text(edited.read_text().replace(" ", "x", 1).replace(" ", "x", 9))
    os.utime(edited, ns=(times.st_atime_ns, times.st_mtime_ns))  # same size, same date
    run_snakemake(tmp_path, "results/texts/corpus.csv")
    difference = (read_table(table).tokens - before).tolist()
    assert difference[0] == difference[2] == 0 > difference[1]


def test_tables_survive_a_full_disk_a_kill_one_core_and_another_hash_seed(small_run, tmp_path):
    for name in ("speeches.parquet", "study.yaml"):
        shutil.copy(small_run / name, tmp_path)
    command = snakemake_command(tmp_path, cores=1)
    env = os.environ | {"PYTHONHASHSEED": "7"}

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    full = subprocess.run(command, env=env, capture_output=True, preexec_fn=limit_file_size)
    assert b"File too large" in full.stderr

    running = subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL, start_new_session=True)
    # Path.glob fails if a folder is renamed while it looks.
    while running.poll() is None and len(glob.glob("work/*/*/*/*/*.npz", root_dir=tmp_path)) < 15:  # noqa: PTH207
        time.sleep(0.05)
    second = run_snakemake(tmp_path, succeeds=False)
    os.killpg(running.pid, signal.SIGKILL)
    assert running.wait() == -signal.SIGKILL
    assert "is already running" in second.stderr

    run_snakemake(tmp_path, env=os.environ | {"PYTHONHASHSEED": "8"})
    assert tables_in(tmp_path / "results" / "speeches") == tables_in(
        small_run / "results" / "speeches"
    )
    assert not list(tmp_path.rglob("*.partial"))


def test_the_provenance_gives_the_same_study_again(copy):
    record = json.loads((copy.folder / "results" / "speeches" / "provenance.json").read_text())
    assert record["format_version"] == 2
    assert record["derived"]["periods"] == [[1900, 1909], [1910, 1919], [1920, 1929]]
    assert {"python", "numpy", "scikit-learn"} <= set(record["libraries"])
    assert {"table1.csv", "figure1.pdf"} <= set(record["files"])
    write_study(copy.folder, record)
    assert copy.pending()[0] == set()
    generated_documents(seed=1).to_parquet(copy.folder / "speeches.parquet")
    assert (
        "differ from those of the recorded run" in run_snakemake(copy.folder, succeeds=False).stderr
    )


def test_snakemake_s_own_report_has_the_captions(copy):
    run_snakemake(copy.folder, "--report", "report.html")
    assert "Only the gap between the two can be real" in (copy.folder / "report.html").read_text()
