# /// script
# requires-python = ">=3.11,<3.14"
# dependencies = ["gensim>=4.4"]
# ///
"""What gensim does for `skipgram.py`. It has no build for our Python, so uv gives it its own.

The argument is a function's name and its keywords, as JSON. So is the answer.
"""

import json
import re
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath


def train(file: str, **settings: Any) -> dict[str, float]:
    """Saves the words and their vectors in `file`. The cost is that of training alone."""
    began = time.process_time()
    trained = Word2Vec(**settings).wv
    seconds = time.process_time() - began
    np.savez(file, words=trained.index_to_key, vectors=trained.vectors)
    # The peak from `getrusage` would start from our caller's.
    status = Path("/proc/self/status")
    peak = re.findall(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else [0]
    return {"seconds": seconds, "peak_bytes": 1024 * int(peak[0])}


def spearman(file: str, ratings: dict[str, str]) -> dict[str, float]:
    """The correlation of the vectors in `file` with each set of ratings that gensim ships."""
    with np.load(file) as stored:
        keyed = KeyedVectors(stored["vectors"].shape[1])
        keyed.add_vectors(stored["words"].tolist(), stored["vectors"])
    return {
        name: float(keyed.evaluate_word_pairs(datapath(pairs))[1].statistic)
        for name, pairs in ratings.items()
    }


if __name__ == "__main__":
    name, keywords = json.loads(sys.argv[1])
    print(json.dumps({"train": train, "spearman": spearman}[name](**keywords)))
