"""Means over the subsamples, beside each word's frequency in the pool."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.measures.noise import mean_of, well_sampled
from lexshift.steps.arrays import read_array, read_vocabulary
from lexshift.steps.tables import write_table


def run(
    representations: list[str],
    totals: list[Path],
    pool: Path,
    draw: Path,
    vocabulary: Path,
    out: Path,
) -> None:
    """`totals` holds an equal number of files for each representation, in their order."""
    known, new_ids = read_vocabulary(vocabulary), read_array(vocabulary, "new_ids")
    uses = np.bincount(new_ids + 1, read_array(pool, "uses"))[1 : known.analysed + 1]
    frequency = uses / read_array(pool, "size")
    measured = well_sampled(frequency, int(read_array(draw, "size")))
    shares = np.split(
        np.array([read_array(path, "total") for path in totals]), len(representations)
    )
    frames = [
        pd.DataFrame(
            {
                "representation": name,
                "word": known.words[: known.analysed],
                "distance": mean_of(parts.sum(axis=0)),
                "frequency": frequency,
            }
        )[measured]
        for name, parts in zip(representations, shares, strict=True)
    ]
    write_table(out, pd.concat(frames).dropna(subset="distance"))
