"""Which bins share a job, what the job asks for, and that sharing changes nothing."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexshift.config.study import load_study
from lexshift.design.periods import make_plan
from lexshift.engine import runner
from lexshift.engine.batching import EFFORTS, Batching
from lexshift.engine.resources import Costs
from lexshift.store.batches import files_in, keys_in
from lexshift.store.files import write_json, write_text


def study(**settings):
    return load_study({"corpus": {"source": "sotu"}} | settings)


def keys_of(batch_of):
    return [keys_in(name) for name in dict.fromkeys(batch_of.values())]


@given(
    st.lists(st.integers(-9999, 9999), min_size=1, max_size=200, unique=True).map(sorted),
    st.integers(0, 10**11),
    st.sampled_from(list(EFFORTS)),
)
def test_every_period_is_in_one_batch_whose_name_fits_a_file_system(periods, size, effort):
    batch_of = Batching(study(), size).of_periods(periods, len(periods), effort)
    assert [key for keys in keys_of(batch_of) for key in keys] == periods
    for key, name in batch_of.items():
        assert files_in(Path(f"{name}.npz.batch"))[key].name == f"{key}.npz"
        assert len(name) < 200


def test_small_bins_share_a_job_and_large_ones_do_not():
    small, large = (Batching(study(), size) for size in (10**6, 10**10))
    assert keys_of(small.of_periods([1, 2, 3], 3, "training")) == [[1, 2, 3]]
    assert keys_of(large.of_periods([1, 2, 3], 3, "counting")) == [[1], [2], [3]]
    assert len(keys_of(large.of_periods(range(150), 150, "training", most_jobs=16))) == 15


def test_more_draws_leave_the_usual_thirty_in_their_batches():
    for effort in EFFORTS:
        usual, more = (
            Batching(study(subsamples={"count": n}), 10**6).of_draws(effort) for n in (30, 47)
        )
        assert usual.items() < more.items()


Text = Annotated[str, Path.read_text]


def joining(key: int, own: Text, every: list[Text], out: Path) -> None:
    if own == "bad":
        raise ValueError(own)
    write_text(out, f"{key} {own} {'+'.join(every)}")


@pytest.mark.parametrize("last", ["c", "bad"])
def test_a_batch_gets_each_key_s_file_and_appears_whole_or_not_at_all(tmp_path, last):
    inputs = [tmp_path / "-1_2.txt.batch", tmp_path / "3.txt.batch"]
    files = [file for batch in inputs for file in files_in(batch).values()]
    for file, text in zip(files, ["a", "b", last], strict=True):
        write_text(file, text)
    out = tmp_path / "out" / "2_3.txt.batch"
    words = ["batch=2_3", "--own", *inputs, "--every", *inputs, "--out", out]
    arguments = runner._by_name(list(map(str, words)))
    if last == "bad":
        with pytest.raises(ValueError, match="bad"):
            runner._call(joining, arguments, {})
        assert not list(out.parent.iterdir())
    else:
        runner._call(joining, arguments, {})
        assert [file.read_text() for file in files_in(out).values()] == ["2 b a+b+c", "3 c a+b+c"]


def test_a_list_of_lists_has_one_for_each_folder():
    def run(bins: list[list[Path]]):
        got.extend([file.stem for file in files] for files in bins)

    got, words = [], ["--bins", "a/1_2.npz.batch", "a/3.npz.batch", "b/1.npz.batch", "c/x.npz"]
    runner._call(run, runner._by_name(words), {})
    assert got == [["1", "2", "3"], ["1"], ["x"]]


def test_memory_follows_the_text_that_a_job_holds_and_not_the_smallest_period(tmp_path):
    tokens = {1900: 10**6, 1910: 500 * 10**6}
    write_json(tmp_path / "plan", asdict(make_plan(tokens, [(1900, 1909), (1910, 1919)])))
    (tmp_path / "account.json").write_text(json.dumps({"tokens": tokens}))
    cost = Costs(study(), tmp_path / "plan", tmp_path, 0)

    def megabytes(of, **wildcards):
        return cost(mb=100, bins=1, of=of)["mem_mb"](wildcards, attempt=1)

    assert megabytes("bin", condition="genuine") == 100 + 320
    assert megabytes("bin", condition="subsample") == pytest.approx(100 + 320 * 20**0.5, abs=1)
    assert megabytes("pool") > 4 * 500
    assert megabytes("periods") > 10 * megabytes("bin", condition="genuine")
