"""Each word's nearest analysed words in each period."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.corpus.vocabulary import Vocabulary
from lexshift.store.arrays import VocabularyFile, read_stage
from lexshift.store.corpus import PlanFile
from lexshift.store.tables import write_table
from lexshift.vectors.neighbours import nearest
from lexshift.vectors.space import Space

COUNT = 8


def neighbour_table(space: Space, vocabulary: Vocabulary, period: int) -> pd.DataFrame:
    found, _ = nearest(space.vectors, int(np.searchsorted(space.ids, vocabulary.analysed)), COUNT)
    words = np.array(vocabulary.words, object)[space.ids]
    listed = [" ".join(row) for row in words[found]]
    return pd.DataFrame({"word": words, "period": period, "neighbours": listed})


def run(vectors: list[Path], plan: PlanFile, vocabulary: VocabularyFile, out: Path) -> None:
    spaces = zip(map(read_stage, vectors), plan.periods, strict=True)
    write_table(
        out, pd.concat(neighbour_table(space, vocabulary, years[0]) for space, years in spaces)
    )
