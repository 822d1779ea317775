import pandas as pd
import pytest

from compare_reference import compare, differences
from helpers import ROOT
from lexshift.store.tables import read_table

REFERENCE = ROOT / "results" / "reference" / "sotu"
TABLE1 = read_table(REFERENCE / "table1.csv")


@pytest.mark.parametrize(
    ("representation", "model", "shift", "passes"),
    [
        ("svd", "frequency", 1e-7, True),
        ("svd", "frequency", 1e-3, False),
        ("svd", "prototypicality", 0.01, True),
        ("sgns", "frequency", 0.01, True),
        ("sgns", "frequency", 0.1, False),
        ("sgns", "frequency", float("nan"), False),
    ],
)
def test_the_tolerance_follows_the_method(representation, model, shift, passes):
    moved = TABLE1.copy()
    row = moved.query("representation == @representation and model == @model").index[1]
    moved.loc[row, "beta"] += shift
    assert len(differences("table1.csv", TABLE1, moved[::-1])) == (0 if passes else 1)


def test_a_few_clouds_may_move_but_not_many():
    old = pd.DataFrame({"word": [f"w{n}" for n in range(100)], "change": 0.5})
    assert not differences("cloud.csv", old, old.assign(change=0.5 + (old.index < 5)))
    assert len(differences("cloud.csv", old, old.assign(change=0.5 + (old.index < 20)))) == 20


def test_a_flipped_verdict_and_anything_missing_fail(tmp_path):
    validity = read_table(REFERENCE / "validity.csv")
    assert differences("validity.csv", validity, validity.assign(lower=~validity.lower))
    assert "new or gone" in differences("table1.csv", TABLE1, TABLE1[1:])[0]
    assert "no column se" in differences("table1.csv", TABLE1, TABLE1.drop(columns="se"))[0]
    assert "is missing" in compare(REFERENCE, tmp_path)[0]
    assert "holds no tables" in compare(tmp_path, REFERENCE)[0]
    assert compare(REFERENCE, REFERENCE) == []
