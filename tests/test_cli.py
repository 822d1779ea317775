import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from helpers import write_corpus
from lexshift.cli import parse_periods
from lexshift.config.study import load_study


def lexshift(folder, *arguments):
    command = [Path(sys.executable).with_name("lexshift"), *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_init_writes_a_config_whose_every_suggestion_is_valid(tmp_path):
    assert lexshift(tmp_path, "init", "--corpus", 'my "texts": #1').returncode == 0
    text = (tmp_path / "study.yaml").read_text()
    assert load_study(yaml.safe_load(text)).corpus.path == 'my "texts": #1'
    assert load_study(yaml.safe_load(re.sub(r"# (\w+:)", r"\1", text))).svd.dimensions == 300
    assert "already exists" in lexshift(tmp_path, "init").stderr


def test_a_dry_run_takes_periods_and_targets_in_any_order(tmp_path):
    write_corpus(tmp_path / "it's $HOME.parquet", sentences=30)
    done = lexshift(
        tmp_path, "run", "it's $HOME.parquet", "-n", "--periods", "1900-1929/15", "paper"
    )
    assert "results/it's $HOME/table1.csv" in done.stdout
    assert re.search(r"(?m)^svd +34$", done.stdout)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere.csv"], "nowhere.csv does not exist"),
        (["bad.yaml"], "bad.yaml is not valid YAML"),
        ([".", "--periods", "soon"], "--periods soon is not understood"),
        ([".", "--language", "english"], "not an ISO 639 code"),
        ([".", "--corse", "2"], "Unknown argument --corse"),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, arguments, message):
    (tmp_path / "bad.yaml").write_text("corpus: {path: [")
    done = lexshift(tmp_path, "run", *arguments)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert message in done.stderr


@given(st.lists(st.lists(st.integers(1, 9999), min_size=2, max_size=2), min_size=2))
def test_listed_periods_are_read_back(spans):
    assert parse_periods(", ".join(f"{first}-{last}" for first, last in spans)) == spans
