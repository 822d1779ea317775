"""The real Snakefile, end to end."""

import shutil

import numpy as np
import pandas as pd
import pytest

from helpers import MOVER, SMALL_STUDY, WORDS, generated_documents, run_snakemake, write_study
from lexshift.corpus.listing import visible_files
from lexshift.store.tables import read_table


@pytest.fixture(scope="module")
def results(small_run):
    return small_run / "results" / "speeches"


def test_the_corpus_is_accounted_for(results):
    documents = generated_documents()
    tokens = documents.text.str.count("[A-Za-z]+").groupby(documents.year // 10).sum()
    table = read_table(results / "corpus.csv")
    assert table.period.tolist() == [1900, 1910, 1920]
    assert table.documents.tolist() == [20, 20, 20]
    assert table.tokens.tolist() == tokens.tolist()
    assert table.tokens_used.tolist() == [tokens.min()] * 3


def test_the_planted_change_is_found_only_where_it_is(results):
    change = pd.read_parquet(results / "change.parquet").query("representation == 'svd'")
    top = change.loc[change.groupby(["condition", "period"]).distance.idxmax()]
    assert top[top.word == MOVER][["condition", "period"]].to_numpy().tolist() == [
        ["genuine", 1910]
    ]
    assert {"nan", "null", "none", "true"} <= set(change.word)


def test_shuffled_change_is_flat_where_genuine_change_is_not(results):
    change = pd.read_parquet(results / "change.parquet").query("representation == 'counts'")
    means = change.groupby(["condition", "period"]).distance.mean()
    assert np.ptp(means["shuffle"]) < 0.03 * means["shuffle"].mean() < np.ptp(means["genuine"])


def test_tables_and_figures_are_complete(results):
    table = read_table(results / "table1.csv")
    assert len(table.groupby(["representation", "condition", "model"])) == 4 * 2 * 3
    assert table.beta.notna().all()
    assert (read_table(results / "correlations.csv").query("figure == 1").n > 0).sum() == 4
    for number in "123":
        assert (results / f"figure{number}.pdf").read_bytes().startswith(b"%PDF")
        assert (results / f"figure{number}.png").read_bytes().startswith(b"\x89PNG")


def test_the_terminal_is_short_and_ends_with_the_findings(small_run):
    lines = (small_run / "terminal.txt").read_text().splitlines()
    assert len(lines) < 45
    assert any("3 periods of" in line for line in lines)
    assert lines[-1] == "Results are in results/speeches/; start with report.html"


def test_a_second_call_has_nothing_to_do(small_run):
    assert "Nothing to be done" in run_snakemake(small_run).stderr


def test_a_failing_step_says_why_once_and_keeps_earlier_results(small_run, tmp_path):
    folder = shutil.copytree(small_run, tmp_path / "copy")
    table = folder / "results" / "speeches" / "table1.csv"
    before = table.read_bytes()
    write_study(folder, SMALL_STUDY | {"svd": {"dimensions": 300}})
    terminal = run_snakemake(folder, succeeds=False).stderr
    assert terminal.count("too small for `svd.dimensions: 300`") == 1
    assert "Traceback" not in terminal
    assert table.read_bytes() == before


def test_a_word_has_no_distance_to_a_period_that_lacks_it(results):
    genuine = pd.read_parquet(results / "change.parquet").query("condition == 'genuine'")
    assert set(genuine[genuine.word == "wireless"].period) == {1910}
    assert "gaslight" not in set(genuine.word)


def test_the_run_says_how_many_words_passed_and_why(results, small_run):
    assert read_table(results / "filters.csv").words.tolist() == [len(WORDS) + 5] * 6
    terminal = (small_run / "terminal.txt").read_text()
    assert f"{len(WORDS) + 5} words analysed, all that average 10 uses a period" in terminal


def test_only_sgns_invents_change_from_its_seed(results):
    change = read_table(results / "reseed.csv").set_index("representation").change_reseed
    assert change["counts"] == change["ppmi"] == 0
    assert change["svd"] < 1e-4 < 1e-2 < change["sgns"]


def test_sampling_theory_predicts_the_subsamples(results):
    words = read_table(results / "sampling.parquet")
    assert np.corrcoef(np.log(words.predicted), np.log(words.observed))[0, 1] > 0.8
    assert (words.observed / words.predicted).median() == pytest.approx(1, abs=0.15)


def test_the_cloud_model_ranks_words_but_no_stop_words(results):
    cloud, top = read_table(results / "cloud.csv"), read_table(results / "cloud_top.csv")
    assert "none" not in set(cloud.word)
    assert cloud.change.between(0, 1).all()
    for period, rows in cloud.groupby("period_a"):
        assert top[top.period_a == period].change.tolist() == rows.change.nlargest(10).tolist()
    assert len(top) == 20


def test_a_rare_cloud_word_is_a_note_and_calibration_runs(small_run, tmp_path):
    folder = shutil.copytree(small_run, tmp_path / "copy")
    write_study(folder, SMALL_STUDY | {"cloud": {"words": [MOVER, "wireles"]}})
    terminal = run_snakemake(folder, "report", "theory", "cloud", "laws", "calibration").stderr
    results, note = folder / "results" / "speeches", "“wireles” in `cloud.words` has no cloud"
    assert note in terminal
    assert note in (results / "report.html").read_text()
    rates = read_table(results / "calibration.csv").groupby("measure").value.first()
    assert rates["no change: p < .05"] == pytest.approx(0.05, abs=0.02)
    assert (results / "calibration.pdf").read_bytes().startswith(b"%PDF")


def test_the_study_s_files_are_no_part_of_a_corpus_around_them(small_run):
    assert [name for name, _ in visible_files(small_run)] == ["speeches.parquet", "terminal.txt"]
