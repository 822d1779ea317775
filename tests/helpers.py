"""A generated corpus, and the real Snakefile run on it."""

import os
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

ROOT = Path(__file__).parents[1]
RELEASE = ROOT / "tests" / "release-0.1.0"

SMALL_STUDY = {
    "corpus": {"path": "speeches.parquet"},
    "subsamples": {"count": 3},
    "svd": {"dimensions": 12},
    "sgns": {"dimensions": 16},
    "laws": [{"name": "length", "sign": "positive"}],
}

# Spellings that table readers like to take for missing values or booleans come first.
WORDS = ["nan", "null", "none", "true"] + [
    "".join(letters) for letters in product("bdgkmprs", "aeiou", "lnt", "ao")
]
TOPICS = 8
MOVER = WORDS[20]
# A browser ends a script here, although it is no well-formed tag that cleaning would remove.
MARKUP = "=1+1 </script 1> <script 1> {{ 7*7 }}"


def generated_documents(years=range(1900, 1930), sentences=220, seed=0):
    """Two documents a year in which each word keeps to a topic. MOVER changes topic in 1920.

    Sentences grow shorter over time, as in real corpora.
    """
    rng = np.random.default_rng(seed)
    words, ranks = np.array(WORDS), np.arange(len(WORDS))
    rows = []
    for year, part in product(years, "ab"):
        longest = 20 - (year - years[0]) * 14 // len(years)
        lines = sentences * 13 // (longest + 1)
        topic_of = ranks % TOPICS
        topic_of[20] += year >= 1920
        chances = np.array([np.where(topic_of == t, 25, 1) / (ranks + 8) for t in range(TOPICS)])
        chances /= chances.sum(axis=1, keepdims=True)
        drawn = [rng.choice(words, (lines, longest), p=chance) for chance in chances]
        text = " ".join(
            " ".join(drawn[rng.integers(TOPICS)][line, : rng.integers(1, longest + 1)]).capitalize()
            + "."
            for line in range(lines + rng.integers(-20, 1))
        )
        lamp = "Gaslight" if year < 1910 else "Wireless"
        text += "".join(f" {lamp} {' '.join(rng.choice(words[:64:8], 4))}." for _ in range(5))
        text += f" Quoted {MARKUP} here."
        rows.append({"doc_id": f"{MARKUP} {year}{part}", "year": year, "text": text})
    return pd.DataFrame(rows)


def write_corpus(path, **options):
    generated_documents(**options).to_parquet(path)


def write_study(folder, config):
    (folder / "study.yaml").write_text(yaml.safe_dump(config))


def copy_of_the_workflow(root):
    for part in ("workflow", "profiles", "config", "envs"):
        shutil.copytree(ROOT / part, root / part)
    shutil.copy(ROOT / "Snakefile", root)
    return root


def snakemake_command(folder, *arguments, root=ROOT, cores=2):
    return [
        *(sys.executable, "-m", "snakemake", *arguments, "--snakefile", str(root / "Snakefile")),
        *("--directory", str(folder), "--configfile", str(folder / "study.yaml")),
        *("--cores", str(cores)),
    ]


def run_snakemake(folder, *arguments, succeeds=True, env=None, **options):
    command = snakemake_command(folder, *arguments, **options)
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, env=env)
    assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
    return done


def lexshift(folder, *arguments, **environment):
    command = [Path(sys.executable).with_name("lexshift"), *arguments]
    env = os.environ | environment
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, env=env)


def tables_in(results):
    """The bytes of every table in a results folder."""
    suffixes = (".csv", ".parquet", ".md", ".tex")
    tables = {path.name: path.read_bytes() for path in results.iterdir() if path.suffix in suffixes}
    assert "table1.csv" in tables
    return tables
