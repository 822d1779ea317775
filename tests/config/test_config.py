import subprocess
import sys

import pytest
import yaml
from jsonschema import Draft202012Validator

from helpers import ROOT
from lexshift.config.study import load_study
from lexshift.engine.wiring import wire
from lexshift.errors import InputError

CORPUS = {"corpus": {"path": "data/My speeches.v2.csv.gz"}}


def test_a_path_is_enough():
    study = load_study(CORPUS)
    assert (study.name, study.periods, study.subsamples.count) == ("My speeches.v2", None, 30)
    assert study.representations == ["counts", "ppmi", "svd", "sgns"]


def test_periods_in_either_form():
    grid = load_study(CORPUS | {"periods": {"start": 1950, "end": 1964, "width": 10}})
    listed = load_study(CORPUS | {"periods": [["1960", "1964"], [1950, 1959]]})
    assert grid.periods == listed.periods == [(1950, 1959), (1960, 1964)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sead": 1}, "unknown key `sead`. Did you mean `seed`"),
        ({"svd": {"dimension": 5}}, "`svd`: unknown key `dimension`. Did you mean `dimensions`"),
        ({"svd": 100}, "`svd`: expected keys such as `{dimensions"),
        ({"svd": {"dimensions": "many"}}, "`svd.dimensions`: .*integer.*'many'"),
        ({"representations": ["svdd"]}, "Did you mean `svd`"),
        ({"periods": [[1900, 1910], [1910, 1920]]}, "overlap"),
        ({"periods": {"start": 1900, "end": 1905}}, "this gives 1"),
        ({"periods": {"start": 1900, "stop": 1950}}, "unknown key `stop`"),
        ({"corpus": {"source": "sotu", "path": "x"}}, "`path` does not apply"),
        (
            {"corpus": {"source": "google-ngrams", "release": 20200217, "collection": "fre"}},
            "`shards`",
        ),
        ({"name": "reference"}, "`name`"),
        ({"name": "../up"}, "`name`"),
        ({"corpus": None}, "`corpus`: this setting is required"),
    ],
)
def test_a_bad_setting_is_named(change, message):
    with pytest.raises(InputError, match=message):
        load_study(CORPUS | change)


def test_only_the_default_study_has_the_default_study_s_values():
    default = ROOT / "config" / "config.yaml"
    assert wire({"corpus": {"source": "sotu"}}, True, default).study.svd.dimensions is None
    overridden = wire({"seed": "3"}, False, default).study
    assert (overridden.seed, overridden.svd.dimensions) == (3, 100)


@pytest.mark.parametrize("path", sorted((ROOT / "config").glob("*.yaml")), ids=lambda p: p.name)
def test_shipped_studies_are_valid(path):
    config = yaml.safe_load(path.read_text())
    assert load_study(config).name == config["name"]


def test_the_schema_is_the_model_s_and_accepts_the_shipped_studies():
    file = ROOT / "workflow" / "schemas" / "config.schema.yaml"
    printed = subprocess.check_output([sys.executable, "-m", "lexshift.config.schema"], text=True)
    assert printed == file.read_text()
    validator = Draft202012Validator(yaml.safe_load(printed))
    for config in (ROOT / "config").glob("*.yaml"):
        validator.validate(yaml.safe_load(config.read_text()))
    assert not validator.is_valid({"corpus": {"path": "x"}, "words": {"units": "author"}})
