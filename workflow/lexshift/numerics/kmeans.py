"""K-means for unit vectors.

Scikit-learn's gives the same clusters, at five times a job's cost (benchmarks/kmeans.py).
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy import sparse

_MOST_ROUNDS = 300
_DRAWN_AHEAD = 128


def seed_centres(points: np.ndarray, clusters: int, rng: np.random.Generator) -> np.ndarray:
    """Greedy k-means++: of a few candidates drawn by squared distance, keep the best."""
    chosen = [int(rng.integers(len(points)))]
    nearest = points @ points[chosen[0]]  # on unit vectors, squared distance is 2 - 2·cosine
    drawn = _candidates(points, nearest, rng)
    for _ in range(clusters - 1):
        candidates, cosines = zip(*islice(drawn, 2 + int(np.log(clusters))), strict=True)
        outcomes = np.maximum(cosines, nearest)
        best = outcomes.sum(axis=1).argmax()
        chosen.append(candidates[best])
        nearest[:] = outcomes[best]
    return points[chosen]


def _candidates(
    points: np.ndarray, nearest: np.ndarray, rng: np.random.Generator
) -> Iterator[tuple[int, np.ndarray]]:
    """Points drawn in proportion to 1 - `nearest` as it then stands, each with all its cosines.

    One product for many candidates is far cheaper than one for each. So they are drawn ahead, and
    each is kept with the share of its distance that remains at its turn, which evens the odds.
    """
    while True:
        distances = np.maximum(1 - nearest, 0)
        ends = np.cumsum(distances, dtype=np.float64)
        drawn = np.searchsorted(ends, rng.random(_DRAWN_AHEAD) * ends[-1])
        bars = rng.random(_DRAWN_AHEAD) * distances[drawn]
        for point, bar, cosines in zip(drawn, bars, points[drawn] @ points.T, strict=True):
            if max(1 - nearest[point], 0) >= bar:
                yield point, cosines


def kmeans(points: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Lloyd's rounds until no point moves. Gives the centres and each point's cluster."""
    centres, labels = centres.copy(), np.full(len(points), -1)
    scores = np.empty((len(centres), len(points)), points.dtype)
    moved = np.arange(len(centres))
    for _ in range(_MOST_ROUNDS):
        # After the first rounds few centres still move, and only their scores are out of date.
        halves = np.einsum("ij,ij->i", centres[moved], centres[moved]) / 2
        scores[moved] = centres[moved] @ points.T - halves[:, None]
        before, labels = labels, scores.argmax(axis=0)
        if not (left := before != labels).any():
            break
        sizes = np.bincount(labels, minlength=len(centres))
        moved = np.intersect1d(np.append(before[left], labels[left]), np.flatnonzero(sizes))
        shares = (1 / sizes[labels]).astype(points.dtype)
        members = sparse.csr_array((shares, (labels, np.arange(len(points)))), scores.shape)
        centres[moved] = members[moved] @ points
    return centres, labels
