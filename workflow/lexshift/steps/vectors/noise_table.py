"""Means over the subsamples, beside each word's frequency in the pool."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.store.arrays import VocabularyFile, read_array
from lexshift.store.tables import write_table
from lexshift.vectors.noise import mean_of, well_sampled


def run(
    representations: list[str],
    totals: list[list[Path]],
    pool: Path,
    draw: Path,
    vocabulary: VocabularyFile,
    out: Path,
) -> None:
    """`totals` holds the shares of each representation, in their order."""
    uses = np.bincount(vocabulary.new_ids + 1, read_array(pool, "uses"))[
        1 : vocabulary.analysed + 1
    ]
    frequency = uses / read_array(pool, "size")
    measured = well_sampled(frequency, int(read_array(draw, "size")))
    frames = [
        pd.DataFrame(
            {
                "representation": name,
                "word": vocabulary.analysed_words,
                "distance": mean_of(np.sum([read_array(path, "total") for path in shares], axis=0)),
                "frequency": frequency,
            }
        )[measured]
        for name, shares in zip(representations, totals, strict=True)
    ]
    write_table(out, pd.concat(frames).dropna(subset="distance"))
