"""One bin of one document shuffle, taken all the way to its vectors and predictors."""

from pathlib import Path

import numpy as np

from lexshift.conditions.documents import Units, make_bin
from lexshift.corpus.selection import recode, word_uses
from lexshift.measures.predictors import predictors
from lexshift.randomness import stream
from lexshift.representations import svd
from lexshift.representations.counts import cooccurrences
from lexshift.representations.ppmi import ppmi
from lexshift.representations.space import Lexicon, Space
from lexshift.steps.arrays import read_array, read_vocabulary, write_arrays, write_representation
from lexshift.steps.sources import source


def run(
    seed: int,
    dimensions: int | None,
    replicate: int,
    position: int,
    samples: list[Path],
    units: Path,
    vocabulary: Path,
    ppmi_out: Path,
    svd_out: Path,
    predictors_out: Path,
) -> None:
    known, rng = read_vocabulary(vocabulary), stream(seed, "replicate", replicate, position)
    with np.load(units) as stored:
        segments = make_bin(list(map(source, samples)), Units(**stored), position, seed, replicate)
    recode(segments, read_array(vocabulary, "new_ids"))
    uses, size = word_uses(segments, len(known)), segments.size
    counts = cooccurrences(segments, len(known))
    del segments  # a bin of the paper's size is half of a job's memory
    matrix = ppmi(counts)
    del counts
    vectors = svd.fit(matrix, Lexicon(uses, known.analysed), rng, dimensions).first(known.analysed)
    write_arrays(predictors_out, **predictors(uses, size, matrix, vectors, rng))
    write_representation(svd_out, Space(np.arange(known.analysed), vectors))
    write_representation(ppmi_out, matrix[: known.analysed])
