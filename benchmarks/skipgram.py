"""Skip-gram against gensim: CPU time, and agreement with human similarity ratings.

uv run python benchmarks/skipgram.py CORPUS
"""

import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath

from inputs import sampled_corpus
from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.randomness import stream
from lexshift.representations import skipgram

WINDOW = 2
RATINGS = {"wordsim": "wordsim353.tsv", "simlex": "simlex999.txt"}


def write_sentences(segments: Segments, words: list[str], path: Path) -> None:
    """Running text as gensim's `corpus_file`, which has no way to hold an empty slot."""
    with path.open("w", encoding="utf-8") as file:
        for (start, end), weight in zip(pairwise(segments.starts), segments.weights, strict=True):
            ids = segments.tokens[start:end].tolist()
            line = " ".join(words[word] for word in ids if word != NO_WORD)
            file.write(f"{line}\n" * int(weight))


def gensim_baseline(
    sentences: Path, words: list[str], dimensions: int, passes: int, seed: int
) -> np.ndarray:
    """Gensim's vectors for a file of sentences, in the order of `words`; zeros for absent ones."""
    trained = Word2Vec(
        corpus_file=str(sentences),
        sg=1,
        vector_size=dimensions,
        window=WINDOW,
        shrink_windows=False,
        negative=skipgram.NEGATIVES,
        ns_exponent=skipgram.SMOOTHING,
        sample=skipgram.DOWN_SAMPLING,
        alpha=skipgram.FIRST_RATE,
        epochs=passes,
        min_count=1,
        workers=1,
        seed=seed,
    ).wv
    absent = np.zeros(dimensions, np.float32)
    return np.array([trained[word] if trained.has_index_for(word) else absent for word in words])


def spearman_scores(vectors: np.ndarray, words: list[str]) -> dict[str, float]:
    """Spearman's correlation with each set of ratings, over the pairs that have vectors."""
    present = np.flatnonzero(vectors.any(axis=1))
    keyed = KeyedVectors(vectors.shape[1])
    keyed.add_vectors([words[word] for word in present], vectors[present])
    return {
        name: float(keyed.evaluate_word_pairs(datapath(file))[1].statistic)
        for name, file in RATINGS.items()
    }


def compare(
    segments: Segments, words: list[str], dimensions: int, seeds: Sequence[int]
) -> dict[str, float]:
    """Means over `seeds`, keyed `{lexshift,gensim}_{seconds,wordsim,simlex}`."""
    passes = skipgram.passes_for(segments.size)
    # Compiling happens once per installation, so it stays out of the timing.
    skipgram.train(Segments.of([[0, 0]]), 1, dimensions, WINDOW, stream(0))
    runs: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        sentences = Path(folder) / "sentences.txt"
        write_sentences(segments, words, sentences)
        trainers = {
            "lexshift": lambda seed: skipgram.train(
                segments, len(words), dimensions, WINDOW, stream(seed)
            ),
            "gensim": lambda seed: gensim_baseline(sentences, words, dimensions, passes, seed),
        }
        for seed in seeds:
            for name, trainer in trainers.items():
                began = time.process_time()
                vectors = trainer(seed)
                seconds = time.process_time() - began
                for figure, value in {
                    "seconds": seconds,
                    **spearman_scores(vectors, words),
                }.items():
                    runs.setdefault(f"{name}_{figure}", []).append(value)
    return {key: float(np.mean(values)) for key, values in runs.items()}


if __name__ == "__main__":
    sample, vocabulary = sampled_corpus(sys.argv[1], tokens=5_000_000)
    for key, mean in compare(sample, vocabulary.words, 300, seeds=(0, 1, 2)).items():
        print(f"{key:20}{mean:8.3f}")
