"""How far each word lies from the centre of its cluster. Larger is less prototypical."""

import numpy as np

from lexshift.numerics.kmeans import kmeans, seed_centres
from lexshift.vectors.change import normalised_rows

WORDS_PER_CLUSTER = 20


def prototypicality(vectors: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Cosine distance from each row to its k-means centroid; NaN for a zero row."""
    present = vectors.any(axis=1)
    points = normalised_rows(vectors[present])
    clusters = min(len(points), max(1, len(vectors) // WORDS_PER_CLUSTER))
    centres, labels = kmeans(points, seed_centres(points, clusters, rng))
    distances = np.full(len(vectors), np.nan)
    cosines = np.einsum("ij,ij->i", points, normalised_rows(centres)[labels])
    distances[present] = np.maximum(0, 1 - cosines)
    return distances
