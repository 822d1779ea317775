"""The change that sampling predicts for each word's counts, beside what the subsamples show."""

from pathlib import Path

import pandas as pd

from lexshift.analyses.theory.lemmas import subsample_distance
from lexshift.corpus.selection import recode
from lexshift.steps.vectors.noise_table import noise_table, total_in
from lexshift.store.arrays import VocabularyFile, read_array, read_segments
from lexshift.store.tables import write_table
from lexshift.vectors.counts import cooccurrences


def run(pool: Path, draw: Path, totals: list[Path], vocabulary: VocabularyFile, out: Path) -> None:
    noise = noise_table({"counts": total_in(totals)}, pool, draw, vocabulary)
    segments = read_segments(pool)
    recode(segments, vocabulary.new_ids)
    rows = pd.Index(vocabulary.words).get_indexer(noise["word"])
    counts = cooccurrences(segments, len(vocabulary))[rows]
    predicted = subsample_distance(counts, int(read_array(draw, "size")) / segments.size)
    columns = {"word": noise["word"], "frequency": noise["frequency"]}
    write_table(
        out, pd.DataFrame(columns | {"predicted": predicted, "observed": noise["distance"]})
    )
