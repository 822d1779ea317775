"""K-means for unit vectors.

Scikit-learn's gives the same clusters, but its seeding and its import were most of a bin's cost.
"""

import numpy as np
from scipy import sparse

_MOST_ROUNDS = 300


def seed_centres(points: np.ndarray, clusters: int, rng: np.random.Generator) -> np.ndarray:
    """Greedy k-means++: of a few candidates drawn by squared distance, keep the best."""
    chosen = [rng.integers(len(points))]
    nearest = points @ points[chosen[0]]  # on unit vectors, squared distance is 2 - 2·cosine
    for _ in range(clusters - 1):
        ends = np.cumsum(np.maximum(1 - nearest, 0), dtype=np.float64)
        tickets = rng.random(2 + int(np.log(clusters))) * ends[-1]
        candidates = np.searchsorted(ends, tickets).clip(max=len(points) - 1)
        outcomes = np.maximum(points @ points[candidates].T, nearest[:, None])
        best = np.argmax(np.ones(len(points), points.dtype) @ outcomes)
        chosen.append(candidates[best])
        nearest = outcomes[:, best]
    return points[chosen]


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
