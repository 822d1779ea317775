"""Time and memory of each rule at the paper's size, and what they come to for the whole study.

uv run python benchmarks/paper_size.py [--tenth] CORPUS...

Every 5-gram of the corpora is given yearly counts that sum to 10M, over two decades, and 250M in
the last year. A sample keeps years apart, so a bin has nearly as many rows as it can have.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from inputs import documents_of, five_grams
from lexshift.randomness import stream

PER_YEAR, POOL, YEARS = 10_000_000, 250_000_000, range(1980, 2000)
PAPER_PERIODS, PAPER_DRAWS, CORES = 10, 30, 16
_LINES_AT_ONCE = 200_000
_SHARDS_A_CORPUS = 2

# Run by each job's interpreter. Snakemake's own timings look at memory too seldom to see a peak.
_METER = """
import atexit, json, os, resource, sys

@atexit.register
def record():
    if "--out" in sys.argv:
        used = resource.getrusage(resource.RUSAGE_SELF)
        peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        job = [sys.argv[sys.argv.index("--out") + 1], used.ru_utime + used.ru_stime, peak]
        with open(os.path.join(os.path.dirname(__file__), "jobs.jsonl"), "a") as file:
            print(json.dumps(job), file=file)
"""

# Each job that is measured, and how many of its kind the paper's study has.
JOBS = {
    "corpus": 1,
    "samples/1980.npz": PAPER_PERIODS,
    "samples/pool.npz": 1,
    "vocabulary.npz": 1,
    "bin/genuine/1980.npz": PAPER_PERIODS,
    "bin/shuffle/1980.npz": PAPER_PERIODS,
    "bin/subsample/1.npz": PAPER_DRAWS,
    **{f"{name}/shuffle/1980.npz": 2 * PAPER_PERIODS for name in ("counts", "ppmi", "svd", "sgns")},
    "predictors/shuffle/1980.npz": 2 * (PAPER_PERIODS - 1),
    **{f"{name}/subsample/1.npz": PAPER_DRAWS for name in ("counts", "ppmi", "svd", "sgns")},
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int
    disk_bytes: int


def spelt_out(ngrams: np.ndarray, words: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*(words.take(column) for column in ngrams.T), " ")


def text_of(lines: pa.Array) -> pa.Buffer:
    """The lines, each ended by a line break."""
    ended = pc.binary_join_element_wise(lines, "", "\n")
    return ended.buffers()[2][: pc.sum(pc.binary_length(ended)).as_py()]


def write_shards(paths: Sequence[str], folder: Path, shrink: int) -> None:
    """Shards in the format of 2020, which is the quickest to write."""
    whole = map(five_grams, map(documents_of, paths))
    corpora = [(ngrams[::shrink], words) for ngrams, words in whole]
    total, done, rng = sum(len(ngrams) for ngrams, _ in corpora), 0, stream(0, "benchmark")
    print(f"{total:,} 5-grams", flush=True)
    folder.mkdir()
    for number, (ngrams, words) in enumerate(corpora):
        for block, start in enumerate(range(0, len(ngrams), _LINES_AT_ONCE)):
            part = ngrams[start : start + _LINES_AT_ONCE]
            columns = [spelt_out(part, words)]
            for year in YEARS:
                size = (POOL if year == YEARS[-1] else PER_YEAR) // shrink
                share = size * (done + len(part)) // total - size * done // total
                matches = np.bincount(rng.integers(len(part), size=share), minlength=len(part))
                fields = [f"\t{year},{count},1" for count in range(matches.max() + 1)]
                # The pool's year is written even at zero, so that no line lacks a year.
                fields[0] *= year == YEARS[-1]
                columns.append(pa.array(fields).take(matches))
            done += len(part)
            with (folder / f"{number}-{block % _SHARDS_A_CORPUS}").open("ab") as file:
                file.write(text_of(pc.binary_join_element_wise(*columns, "")))


def measure(paths: Sequence[str], folder: Path, shrink: int) -> dict[str, Cost]:
    """Run the real rules in `folder`, one job at a time."""
    write_shards(paths, folder / "shards", shrink)
    corpus = {"source": "google-ngrams", "path": "shards", "cache": "cache", "language": "en"}
    study = {
        "name": "size",
        "corpus": corpus | {"per_year": PER_YEAR // shrink},
        "periods": {"start": YEARS[0], "end": YEARS[-1], "width": 10},
        "subsamples": {"pool": [YEARS[-1]] * 2, "size": PER_YEAR // shrink},
        "svd": {"dimensions": 300},
        "sgns": {"dimensions": 300},
    }
    (folder / "study.json").write_text(json.dumps(study))
    (folder / "sitecustomize.py").write_text(_METER)
    subprocess.run(
        [
            *(sys.executable, "-m", "snakemake", *(f"work/size/{job}" for job in JOBS)),
            *("--snakefile", Path(__file__).resolve().parents[1] / "Snakefile"),
            *("--configfile", "study.json", "--cores", "1"),
        ],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder)},
        check=True,
    )
    jobs = map(json.loads, (folder / "jobs.jsonl").read_text().splitlines())
    return {
        out.removeprefix("work/size/"): Cost(seconds, peak, (folder / out).stat().st_size)
        for out, seconds, peak in jobs
    }


def project(costs: dict[str, Cost]) -> dict[str, float]:
    """The measured rules in the paper's study. The rules that compare bins are not among them."""
    seconds = {job: costs[job].seconds for job in JOBS}
    # An upper bound: the dealing grows with the number of periods, but the writing does not.
    seconds["bin/shuffle/1980.npz"] *= PAPER_PERIODS * 10 / len(YEARS)
    total = sum(seconds[job] * count for job, count in JOBS.items())
    to_bin = ("corpus", "samples/1980.npz", "vocabulary.npz", "bin/shuffle/1980.npz")
    branches = (("counts", "ppmi", "svd", "predictors"), ("sgns",))
    longest = sum(seconds[job] for job in to_bin) + max(
        sum(seconds[f"{name}/shuffle/1980.npz"] for name in branch) for branch in branches
    )
    return {
        "core-hours": total / 3600,
        "peak GiB": max(cost.peak_bytes for cost in costs.values()) / 2**30,
        "disk GB": sum(costs[job].disk_bytes * count for job, count in JOBS.items()) / 1e9,
        "critical path, %": 100 * longest / total,
        # A scheduler that leaves no core idle beside a ready job does at least this well.
        f"least speed-up on {CORES} cores": total / ((total - longest) / CORES + longest),
        f"most speed-up on {CORES} cores": min(CORES, total / longest),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--tenth", action="store_true", help="a tenth of the 5-grams and counts")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="paper-size-") as folder:
        costs = measure(arguments.corpus, Path(folder), 10 if arguments.tenth else 1)
    print(f"{'output':32}{'CPU s':>8}{'peak GiB':>10}{'disk GB':>9}")
    for job, cost in sorted(costs.items()):
        peak, disk = cost.peak_bytes / 2**30, cost.disk_bytes / 1e9
        print(f"{job:32}{cost.seconds:8.1f}{peak:10.2f}{disk:9.2f}")
    for figure, value in project(costs).items():
        print(f"{figure:32}{value:8.2f}")


if __name__ == "__main__":
    main()
