"""Each word's nearest analysed words in one period."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.measures.neighbours import nearest
from lexshift.steps.arrays import read_stage, read_vocabulary
from lexshift.steps.tables import write_table

COUNT = 8


def run(period: int, vectors: Path, vocabulary: Path, out: Path) -> None:
    known, space = read_vocabulary(vocabulary), read_stage(vectors)
    found, _ = nearest(space.vectors, int(np.searchsorted(space.ids, known.analysed)), COUNT)
    words = np.array(known.words, object)[space.ids]
    listed = [" ".join(row) for row in words[found]]
    write_table(out, pd.DataFrame({"word": words, "period": period, "neighbours": listed}))
