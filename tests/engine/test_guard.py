"""A run never deletes, overwrites, mixes or gives away what is the user's."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest

from helpers import RELEASE, lexshift, run_snakemake, snakemake_command, write_study
from lexshift import load
from lexshift.config.study import load_study
from lexshift.corpus.listing import visible_files
from lexshift.errors import InputError
from lexshift.ownership import made_in
from lexshift.store.tables import read_table

SPEECHES = (RELEASE / "speeches.csv").read_text()
ACCOUNT = "results/speeches/corpus.csv"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def ran(folder, *arguments, **environment):
    done = lexshift(folder, "run", *arguments, **environment)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def refused(folder, *arguments):
    done = lexshift(folder, "run", *arguments)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def counted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("counted")
    write(folder, {"uk/speeches.csv": SPEECHES})
    ran(folder, "uk/speeches.csv", ACCOUNT)
    return folder


@pytest.fixture
def study(counted, tmp_path):
    """A folder in which uk/speeches.csv has been counted."""
    return shutil.copytree(counted, tmp_path / "study")


@pytest.mark.parametrize(
    ("corpus", "other"),
    [
        ("work/speeches/corpus/speeches.csv", "work/speeches/corpus/notes.txt"),
        ("speeches.csv", "work/speeches/corpus/notes.txt"),
        ("speeches.csv", "work/speeches/plan.json"),
        ("speeches.csv", "results/speeches/table1.csv"),
        ("speeches.csv", "results/speeches/provenance.json"),
        ("speeches.csv", "results/speeches/words.csv/notes.txt"),
    ],
)
def test_a_file_in_the_way_stops_the_run(tmp_path, corpus, other):
    files = {corpus: SPEECHES, other: "mine"}
    write(tmp_path, files)
    write_study(tmp_path, {"corpus": {"path": corpus}})
    assert "lexshift did not make" in run_snakemake(tmp_path, succeeds=False).stderr
    assert "--name " in refused(tmp_path, corpus)
    assert {name: (tmp_path / name).read_text() for name in files} == files


@pytest.mark.parametrize("name", ["work/speeches/corpus/years/notes.txt", ACCOUNT])
def test_what_the_user_adds_to_or_edits_in_a_study_is_kept(study, name):
    write(study, {name: "mine", "uk/speeches.csv": SPEECHES + "x,1900,More words.\n"})
    assert name in refused(study, "uk/speeches.csv", ACCOUNT)
    assert (study / name).read_text() == "mine"


def test_files_beside_the_results_are_left_alone(study):
    files = {"results/speeches/notes.txt": "mine", "results/speeches/.draft.partial": "mine"}
    write(study, files | {"uk/speeches.csv": SPEECHES + "x,1900,More words.\n"})
    ran(study, "uk/speeches.csv", ACCOUNT)
    assert {name: (study / name).read_text() for name in files} == files
    assert read_table(study / ACCOUNT).documents.sum() == 21


def test_a_corpus_takes_in_the_user_s_work_and_results_but_no_study_s(study):
    mine = ["results/1901.txt", "results/speeches/1902.txt", "work/letters/1903.txt"]
    mine += ["work/speeches/letters/1904.txt"]
    write(study, dict.fromkeys(mine, "mine"))
    shutil.copytree(RELEASE, study / "old", ignore=shutil.ignore_patterns("shard*", "*.md"))
    expected = [*mine, "old/speeches.csv", "uk/speeches.csv"]
    assert [name for name, _ in visible_files(study)] == sorted(expected)


def test_a_corpus_in_the_place_of_its_working_folder_is_offered_a_name(tmp_path):
    write(tmp_path, {"work/letters/all.csv": SPEECHES})
    assert "--name work-letters" in refused(tmp_path, "work/letters")
    assert [file.name for file in tmp_path.glob("work/letters/*")] == ["all.csv"]
    ran(tmp_path, "work/letters", "--name", "work-letters", "results/work-letters/corpus.csv")


def test_another_corpus_of_the_same_name_is_offered_a_name(study):
    write(study, {"us/speeches.csv": SPEECHES.replace("nan", "none")})
    before = (study / ACCOUNT).read_bytes()
    assert "--name us-speeches" in refused(study, "us/speeches.csv", ACCOUNT)
    assert (study / ACCOUNT).read_bytes() == before
    (study / "uk" / "speeches.csv").rename(study / "renamed.csv")
    assert "rule read" in ran(study, "renamed.csv", "--name", "speeches", ACCOUNT, "-n")


def test_the_folders_of_the_first_release_count_as_lexshift_s(tmp_path):
    folder = shutil.copytree(RELEASE, tmp_path / "old")
    write(folder, {"us/speeches.csv": SPEECHES.replace("nan", "none")})
    assert "another corpus" in refused(folder, "us/speeches.csv")
    ran(folder, "speeches.csv", "--periods", "1900-1909,1910-1915", ACCOUNT)
    assert load(folder / "results" / "speeches").corpus.last_year.tolist() == [1909, 1915]


def test_an_interrupted_run_is_not_served_until_it_is_finished(study):
    earlier = load(study / "results" / "speeches")
    periods = [[1900, 1909], [1910, 1915]]
    write_study(study, {"corpus": {"path": "uk/speeches.csv"}, "periods": periods})
    command = snakemake_command(study, "paper", "--prioritize", "corpus_table")
    running = subprocess.Popen(
        command,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        # A shell that runs the tests in the background has them ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    timing = study / "work" / "speeches" / "timings" / "corpus_table.tsv"
    began = timing.stat().st_mtime
    while running.poll() is None and not (timing.exists() and timing.stat().st_mtime > began):
        time.sleep(0.05)
    time.sleep(1)
    os.killpg(running.pid, signal.SIGINT)
    assert running.wait() != 0
    for read in (lambda: load(earlier.folder), lambda: earlier.corpus):
        with pytest.raises(InputError, match="Finish that run"):
            read()
    run_snakemake(study, ACCOUNT, "work/speeches/facts.json")
    assert load(earlier.folder).provenance["config"]["periods"] == periods


def test_a_run_with_nothing_to_do_writes_a_record_that_is_missing(study):
    (study / "results" / "speeches" / "provenance.json").unlink()
    assert "Nothing to be done" in ran(study, "uk/speeches.csv", ACCOUNT)
    assert load(study / "results" / "speeches").periods == [1900, 1910]


def test_an_edited_table_is_not_served(study):
    write(study, {ACCOUNT: "period\n1\n"})
    results = load(study / "results" / "speeches")
    assert len(results.filters) == 6
    with pytest.raises(InputError, match="it was edited"):
        results.table("corpus")


def test_without_receipts_only_what_a_job_or_the_record_vouches_for_is_replaced(study):
    """As in a folder of the first release whose first run did not finish."""
    results = study / "results" / "speeches"
    shutil.rmtree(results / ".lexshift")
    (results / "provenance.json").unlink()
    write(study, {"results/speeches/words.csv": "mine"})
    assert set(made_in(results)) == {"corpus.csv", "filters.csv", "left_out.csv"}
    write(study, {ACCOUNT: "edited"})
    assert "corpus.csv" not in made_in(results)


def test_a_study_may_be_called_results(tmp_path):
    write(tmp_path, {"results.csv": SPEECHES})
    ran(tmp_path, "results.csv", "work/results/plan.json")
    ran(tmp_path, "results.csv", "-n")


@pytest.mark.parametrize("is_relative", [False, True])
def test_no_result_names_a_home_folder_and_the_record_still_runs(tmp_path, is_relative):
    corpus, folder = tmp_path / "home" / "annika" / "speeches", tmp_path / "elsewhere"
    write(corpus, {"all.csv": SPEECHES + "x,n.d.,Undated.\n", "scan.pdf": ""})
    folder.mkdir()
    ran(folder, os.path.relpath(corpus, folder) if is_relative else str(corpus), ACCOUNT)
    results = folder / "results" / "speeches"
    assert not [f for f in results.rglob("*") if f.is_file() and b"annika" in f.read_bytes()]
    assert "speeches/scan.pdf" in set(read_table(results / "left_out.csv").what)
    assert "Nothing to be done" in ran(folder, "results/speeches/provenance.json", ACCOUNT)

    # A reader has the published record and the corpus, in a folder of their own.
    reader = shutil.copytree(corpus, tmp_path / "reader" / "speeches").parent
    shutil.copy(results / "provenance.json", reader)
    shutil.rmtree(corpus)
    assert "rule read" in ran(reader, "provenance.json", ACCOUNT, "-n")


def test_a_mirror_s_password_is_not_published():
    corpus = {"source": "google-ngrams", "url": "https://ann:secret@mirror.example/books"}
    shown = json.dumps(load_study({"corpus": corpus}).published())
    assert '"https://mirror.example/books"' in shown
    assert "secret" not in shown


def test_cautions_reach_the_terminal_and_an_older_record_names_its_version(tmp_path):
    for file in (RELEASE / "speeches.csv", RELEASE / "results" / "speeches" / "provenance.json"):
        shutil.copy(file, tmp_path)
    terminal = ran(tmp_path, "provenance.json", "results/speeches/cleaning.csv")
    assert "made by lexshift 0.1.0" in terminal
    assert "- Caution: Periods of" in terminal
    assert "markup removed (20)" in terminal
