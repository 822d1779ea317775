"""Agreement with people on word usage graphs. It needs the extra `senses`.

python benchmarks/rated_senses.py en=dwug_en no=nor_dia_change/subset1 no=nor_dia_change/subset2
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_rand_score

from lexshift.corpus.formats.usage_graph import UsageGraph
from lexshift.randomness import stream
from lexshift.uses import senses
from lexshift.uses.encoders.choice import PROJECTIONS, EncoderChoice, choose_encoder
from lexshift.uses.encoders.encoding import Encoder
from lexshift.uses.encoders.fetching import fetch
from lexshift.uses.encoders.projection import Projection, standardised, unit_length
from lexshift.uses.encoders.windows import Passage

SHUFFLES = 200
# Of the words in alphabetical order. Settings were chosen with only the first of these in view.
PARTS = {"tuning": slice(0, None, 2), "held out": slice(1, None, 2), "all": slice(None)}


class Word(NamedTuple):
    rows: list[int]  # among the graph's uses; the other fields count within these
    forms: list[str]
    is_first_grouping: np.ndarray
    pairs: np.ndarray
    ratings: list[float]
    clusters: np.ndarray
    change: float


def rated_words(graph: UsageGraph) -> Iterator[Word]:
    for lemma, change in sorted(graph.graded_change().items()):
        rows = [row for row, use in enumerate(graph.uses) if use.lemma == lemma]
        uses = [graph.uses[row] for row in rows]
        place = {use.identifier: at for at, use in enumerate(uses)}
        ratings = {pair: r for pair, r in graph.judgments(lemma).items() if pair[0] != pair[1]}
        clusters = graph.clusters(lemma)
        yield Word(
            rows,
            [use.context[use.start : use.end].lower() for use in uses],
            np.array([use.grouping == uses[0].grouping for use in uses]),
            np.array([[place[identifier] for identifier in pair] for pair in ratings]),
            list(ratings.values()),
            np.array([clusters.get(use.identifier, senses.NO_SENSE) for use in uses]),
            change,
        )


def states_of(graph: UsageGraph, choice: EncoderChoice, kept: Path | None) -> np.ndarray:
    if kept and kept.exists():
        return np.load(kept).astype(np.float32)
    encoder = Encoder(replace(choice, projection=None), fetch(choice)[0])
    states = encoder.encode(Passage(use.context, [(use.start, use.end)]) for use in graph.uses)
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        np.save(kept, states)
    return states


def effects(vectors: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """For each row of sides, the squared distance of their means, from pairs of different uses."""
    cosines = vectors.astype(float) @ vectors.T
    np.fill_diagonal(cosines, 0)
    one, other = sides.astype(float), (~sides).astype(float)

    def mean(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        pairs = left.sum(1) * right.sum(1) - (left * right).sum(1)
        return (left @ cosines * right).sum(1) / pairs

    return mean(one, one) + mean(other, other) - 2 * mean(one, other)


def rand_index(word: Word, vectors: np.ndarray, cut: float) -> float:
    """Over the uses that people clustered. A use that we give no sense is a cluster of its own."""
    found = senses.cluster_senses(senses.smoothed(vectors), cut)
    found = np.where(found == senses.NO_SENSE, -1 - np.arange(len(found)), found)
    is_rated = word.clusters != senses.NO_SENSE
    return adjusted_rand_score(word.clusters[is_rated], found[is_rated])


def centred_by_form(vectors: np.ndarray, forms: Sequence[str] | np.ndarray) -> np.ndarray:
    """Unit vectors with each inflected form's mean moved to the word's.

    A drift from singular to plural then no longer counts, nor does a sense that one form has alone.
    """
    centred, kinds = vectors.copy(), np.asarray(forms)
    for form in np.unique(kinds):
        centred[kinds == form] += vectors.mean(0) - vectors[kinds == form].mean(0)
    return unit_length(centred)


def agreement(words: list[Word], vectors: list[np.ndarray], cut: float | None) -> Iterator[str]:
    rng = stream(0, "shuffled dates")
    cosines, by_word, indices = [], [], []
    for word, uses in zip(words, vectors, strict=True):
        cosines.append(uses[word.pairs].prod(1).sum(1))
        shuffled = [rng.permutation(word.is_first_grouping) for _ in range(SHUFFLES)]
        by_word.append(effects(uses, np.array([word.is_first_grouping, *shuffled])))
        indices.append(rand_index(word, uses, cut) if cut else np.nan)
    for name, part in PARTS.items():
        ratings = np.concatenate([word.ratings for word in words[part]])
        pairs = spearmanr(np.concatenate(cosines[part]), ratings).statistic
        change = [word.change for word in words[part]]
        genuine, *null = (spearmanr(row, change).statistic for row in np.array(by_word[part]).T)
        yield (
            f"{name:9}{pairs:6.3f}{genuine:8.3f}{np.mean(null):+8.2f} ± {np.std(null):.2f}"
            f"{np.mean(indices[part]):7.3f}"
        ).removesuffix("nan")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="+", metavar="LANGUAGE=FOLDER")
    parser.add_argument("--states", type=Path, help="a folder that keeps the slow encoding")
    arguments = parser.parse_args()
    print(f"{'':45} pairs  effect   shuffled, sd    ARI")
    for language, folder in (graph.split("=", 1) for graph in arguments.graphs):
        graph, choice, name = UsageGraph(folder), choose_encoder(None, language), Path(folder).name
        kept = arguments.states and arguments.states / f"{name}-{language}.npy"
        states, words = states_of(graph, choice, kept), list(rated_words(graph))
        alone, projected = (
            [vectors[word.rows] for word in words]
            for vectors in (
                standardised(states),
                Projection.read(PROJECTIONS / str(choice.projection)).apply(states),
            )
        )
        centred = list(map(centred_by_form, projected, (word.forms for word in words), strict=True))
        for method, vectors, cut in [
            ("encoder alone", alone, senses.STANDARDISED_CUT),
            ("projected", projected, senses.PROJECTED_CUT),
            ("  centred", centred, None),
            ("  smoothed", list(map(senses.smoothed, projected)), None),
            ("  centred, smoothed", list(map(senses.smoothed, centred)), None),
        ]:
            for line in agreement(words, vectors, cut):
                print(f"{name:14}{method:22}{line}")


if __name__ == "__main__":
    main()
