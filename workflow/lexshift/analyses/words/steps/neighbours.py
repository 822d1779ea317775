"""Each word's nearest analysed words in one period."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.store.arrays import VocabularyFile, read_stage
from lexshift.store.tables import write_table
from lexshift.vectors.neighbours import nearest

COUNT = 8


def run(key: int, vectors: Path, vocabulary: VocabularyFile, out: Path) -> None:
    space = read_stage(vectors)
    found, _ = nearest(space.vectors, int(np.searchsorted(space.ids, vocabulary.analysed)), COUNT)
    words = np.array(vocabulary.words, object)[space.ids]
    listed = [" ".join(row) for row in words[found]]
    write_table(out, pd.DataFrame({"word": words, "period": key, "neighbours": listed}))
