"""How far each word lies from the centre of its cluster. Larger is less prototypical."""

import numpy as np
from sklearn.cluster import KMeans

from lexshift.measures.change import unit_rows

WORDS_PER_CLUSTER = 20


def prototypicality(vectors: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Cosine distance from each row to its k-means centroid; NaN for a zero row."""
    present = vectors.any(axis=1)
    points = unit_rows(vectors[present])
    clusters = min(len(points), max(1, len(vectors) // WORDS_PER_CLUSTER))
    fitted = KMeans(clusters, n_init=1, random_state=int(rng.integers(2**32))).fit(points)
    centres = unit_rows(fitted.cluster_centers_)[fitted.labels_]
    distances = np.full(len(vectors), np.nan)
    distances[present] = np.maximum(0, 1 - np.einsum("ij,ij->i", points, centres))
    return distances
