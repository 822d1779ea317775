import json
import os
import shutil
import subprocess

import pytest

import helpers
import lexshift
from helpers import MOVER, RELEASE
from lexshift.errors import InputError

NEAR_NAN = """
import json
from gensim.models import KeyedVectors
print(json.dumps(KeyedVectors.load_word2vec_format("vectors.txt").most_similar("nan")))
"""


@pytest.fixture(scope="module")
def gensim_python():
    """Gensim has no build for our Python, so uv gives it its own."""
    if not (uv := os.environ.get("UV") or shutil.which("uv")):
        pytest.skip("gensim needs uv")
    older = "--isolated", "--no-project", "--python", ">=3.11,<3.14"
    command = [uv, "run", "--quiet", *older, "--with", "gensim>=4.4", "python"]
    if subprocess.run([*command, "-c", "import gensim"]).returncode:
        pytest.skip("uv could not install gensim")
    return command


@pytest.fixture(scope="module")
def results(small_run):
    return lexshift.load(small_run / "results" / "speeches")


def test_every_table_opens(results):
    assert results.periods == [1900, 1910, 1920]
    assert all(len(results.table(name).columns) > 1 for name in results.tables)
    assert results.words.word[0] == MOVER


@pytest.mark.parametrize("representation", ["svd", "sgns"])
def test_gensim_finds_the_same_neighbours(results, gensim_python, tmp_path, representation):
    results.vectors(1910, representation).save_word2vec(tmp_path / "vectors.txt")
    theirs = json.loads(subprocess.check_output([*gensim_python, "-c", NEAR_NAN], cwd=tmp_path))
    ours = results.neighbours("NaN", 1910, representation=representation)
    assert ours.word.tolist() == [word for word, _ in theirs]
    assert ours.similarity.tolist() == pytest.approx([value for _, value in theirs], abs=1e-5)


@pytest.mark.parametrize("period", [1900, 1910])
def test_vectors_are_aligned_as_the_change_was_measured(results, period):
    change = results.change.query("condition == 'genuine' and representation == 'svd'")
    expected = change[(change.word == MOVER) & (change.period == period)].distance.item()
    cosine = results.vectors(period)[MOVER] @ results.vectors(period + 10)[MOVER]
    assert 1 - cosine == pytest.approx(expected, abs=1e-5)


def test_what_is_missing_is_named(results, tmp_path):
    with pytest.raises(KeyError, match=r"'wireles' has no vector.*Near spellings: wireless"):
        results.neighbours("wireles", 1920)
    with pytest.raises(InputError, match=r"periods are \[1900, 1910, 1920\]"):
        results.vectors(1905)
    with pytest.raises(InputError, match="made no `calibration`"):
        results.table("calibration")
    with pytest.raises(InputError, match="holds no finished run"):
        lexshift.load(tmp_path)


def test_a_newer_format_is_refused(results, tmp_path):
    folder = shutil.copytree(results.folder, tmp_path / "copy")
    (folder / "provenance.json").write_text(
        json.dumps({"format_version": lexshift.FORMAT_VERSION + 1})
    )
    with pytest.raises(InputError, match="newer lexshift"):
        lexshift.load(folder)


def test_the_first_release_s_results_open_whole():
    old = lexshift.load(RELEASE / "results" / "speeches")
    assert len(old.tables) == 22
    assert all(len(getattr(old, name).columns) > 1 for name in set(old.tables) - {"neighbours"})
    assert old.periods == [1900, 1910]
    assert len(old.neighbours("NaN", 1900)) == 10


def test_the_first_release_s_record_runs(tmp_path):
    old = lexshift.load(RELEASE / "results" / "speeches")
    for file in (RELEASE / "speeches.csv", old.folder / "provenance.json"):
        shutil.copy(file, tmp_path)
    done = helpers.lexshift(tmp_path, "run", "provenance.json", "results/speeches/words.csv")
    assert done.returncode == 0, done.stderr
    new = lexshift.load(tmp_path / "results" / "speeches").words
    # The release counted `script`, which is markup, so the tests differ a little.
    both = new.merge(old.words, on="word")
    assert set(old.words.word) - set(both.word) == {"script"}
    assert both.count_b_x.equals(both.count_b_y)
    assert both.effect_x.corr(both.effect_y) > 0.95
