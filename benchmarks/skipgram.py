"""Skip-gram against gensim: CPU time, and agreement with human similarity ratings."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterable
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.randomness import stream
from lexshift.vectors import skipgram
from lexshift.vectors.skipgram_step import NEGATIVES
from lexshift.vectors.space import WINDOW
from metering import Comparison, Cost, metered

SEEDS = (0, 1, 2)
SCORE_FLOOR = 0.02
RATINGS = {"WordSim": "wordsim353.tsv", "SimLex": "simlex999.txt"}


def write_sentences(segments: Segments, words: list[str], path: Path) -> None:
    """Running text as gensim's `corpus_file`, which has no way to hold an empty slot."""
    with path.open("w", encoding="utf-8") as file:
        for (start, end), weight in zip(pairwise(segments.starts), segments.weights, strict=True):
            ids = segments.tokens[start:end].tolist()
            line = " ".join(words[word] for word in ids if word != NO_WORD)
            file.write(f"{line}\n" * int(weight))


def _ask_gensim(function: str, **keywords: Any) -> dict[str, Any]:
    script, call = Path(__file__).with_name("with_gensim.py"), json.dumps([function, keywords])
    command = [os.environ.get("UV", "uv"), "run", "--quiet", "--script", script, call]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return json.loads(subprocess.check_output(command, env=one_thread))


def gensim_baseline(
    sentences: Path, words: list[str], dimensions: int, passes: int, seed: int
) -> tuple[np.ndarray, Cost]:
    """Gensim's vectors for a file of sentences, in the order of `words`; zeros for absent ones."""
    file = sentences.with_suffix(".npz")
    cost = _ask_gensim(
        "train",
        file=str(file),
        corpus_file=str(sentences),
        sg=1,
        vector_size=dimensions,
        window=WINDOW,
        shrink_windows=False,
        negative=NEGATIVES,
        ns_exponent=skipgram.SMOOTHING,
        sample=skipgram.DOWN_SAMPLING,
        alpha=skipgram.FIRST_RATE,
        epochs=passes,
        min_count=1,
        workers=1,
        seed=seed,
    )
    with np.load(file) as stored:
        trained = dict(zip(stored["words"].tolist(), stored["vectors"], strict=True))
    absent = np.zeros(dimensions, np.float32)
    return np.array([trained.get(word, absent) for word in words]), Cost(**cost)


def spearman_scores(vectors: np.ndarray, words: list[str]) -> dict[str, float]:
    """Spearman's correlation with each set of ratings, over the pairs that have vectors."""
    present = np.flatnonzero(vectors.any(axis=1))
    with tempfile.NamedTemporaryFile(suffix=".npz") as file:
        np.savez(file.name, words=[words[word] for word in present], vectors=vectors[present])
        return _ask_gensim("spearman", file=file.name, ratings=RATINGS)


def compare(segments: Segments, words: list[str], dimensions: int) -> Comparison:
    """Means over three seeds. Scores agree unless ours fall short by more than the floor."""
    passes = skipgram.passes_for(segments.size, WINDOW)
    # Compiling happens once per installation, so it stays out of the timing.
    skipgram.train(Segments.of([[0, 0]]), 1, dimensions, WINDOW, stream(0))
    with tempfile.TemporaryDirectory() as folder:
        sentences = Path(folder) / "sentences.txt"
        write_sentences(segments, words, sentences)
        train = partial(metered, skipgram.train, segments, len(words), dimensions, WINDOW)
        cost, ours = _means(map(train, map(stream, SEEDS)), words)
        train = partial(gensim_baseline, sentences, words, dimensions, passes)
        baseline, theirs = _means(map(train, SEEDS), words)
    agrees = all(ours[name] >= theirs[name] - SCORE_FLOOR for name in RATINGS)
    scores = ", ".join(f"{name} {ours[name]:.3f} against {theirs[name]:.3f}" for name in RATINGS)
    return Comparison(cost, baseline, agrees, f"{scores}; {segments.size:,} tokens")


def _means(
    runs: Iterable[tuple[np.ndarray, Cost]], words: list[str]
) -> tuple[Cost, dict[str, float]]:
    scores, costs = zip(*((spearman_scores(v, words), cost) for v, cost in runs), strict=True)
    cost = Cost(fmean(each.seconds for each in costs), max(each.peak_bytes for each in costs))
    return cost, {name: fmean(score[name] for score in scores) for name in RATINGS}
