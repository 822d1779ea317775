"""The change that sampling predicts for each word's counts, beside what the subsamples show."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.corpus.selection import recode
from lexshift.representations.counts import cooccurrences
from lexshift.statistics.lemmas import sampling_distance
from lexshift.steps.arrays import read_array, read_segments, read_vocabulary
from lexshift.steps.tables import read_table, write_table


def run(pool: Path, draw: Path, noise: Path, vocabulary: Path, out: Path) -> None:
    known, segments, table = read_vocabulary(vocabulary), read_segments(pool), read_table(noise)
    recode(segments, read_array(vocabulary, "new_ids"))
    rows = pd.Index(known.words).get_indexer(table["word"])
    counts = cooccurrences(segments, len(known))[rows].astype(np.float64)
    totals, share = counts.sum(axis=1), read_array(draw, "size") / segments.size
    squares, cubes = (counts.power(power).sum(axis=1) / totals**power for power in (2, 3))
    # A draw without replacement varies less, as a larger one with replacement would.
    predicted = sampling_distance(squares, cubes, totals * share / (1 - share))
    columns = {"word": table["word"], "frequency": table["frequency"]}
    write_table(
        out, pd.DataFrame(columns | {"predicted": predicted, "observed": table["distance"]})
    )
