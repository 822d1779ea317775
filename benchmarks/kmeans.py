"""Our k-means against scikit-learn's, as a job runs it: imports, seeding and rounds.

uv run python benchmarks/kmeans.py results/NAME
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

import lexshift
from lexshift.vectors.prototypicality import WORDS_PER_CLUSTER
from metering import cheapest, metered_python

_LOAD = "import sys, numpy as np; points = np.load(sys.argv[1]); k = int(sys.argv[2])\n"
_SAVE = "\nnp.save(sys.argv[3], ((points - centres[labels]) ** 2).sum())"
PROGRAMS = {
    "lexshift": "from lexshift.numerics.kmeans import kmeans, seed_centres\n"
    "centres, labels = kmeans(points, seed_centres(points, k, np.random.default_rng(0)))",
    "scikit-learn": "from sklearn.cluster import k_means\n"
    "centres, labels, _ = k_means(points, k, n_init=1, random_state=0)",
}
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def main(folder: str) -> None:
    study = lexshift.load(folder)
    points = study.vectors(study.periods[0]).matrix
    clusters = str(len(points) // WORDS_PER_CLUSTER)
    with tempfile.TemporaryDirectory() as scratch:
        file, out = Path(scratch, "points.npy"), Path(scratch, "inertia.npy")
        np.save(file, points)
        for name, program in PROGRAMS.items():
            command = "-c", _LOAD + program + _SAVE, file, clusters, out
            cost = cheapest([metered_python(*command, **_ONE_THREAD) for _ in range(3)])
            print(f"{name:14}{cost.seconds:6.2f} CPU s, inertia {np.load(out):,.1f}")


if __name__ == "__main__":
    main(sys.argv[1])
