"""One bin of one document shuffle, taken all the way to its vectors and predictors."""

from pathlib import Path

import numpy as np

from lexshift.corpus.selection import recode, word_uses
from lexshift.design.document_shuffle import make_bin
from lexshift.design.document_sizes import DocumentSizes
from lexshift.randomness import stream
from lexshift.store.arrays import VocabularyFile, write_arrays, write_representation
from lexshift.store.samples import SampleFile
from lexshift.vectors.embedding import VectorSettings, ppmi_and_svd
from lexshift.vectors.predictors import predictors
from lexshift.vectors.space import Lexicon, Space


def run(
    seed: int,
    vector_settings: VectorSettings,
    key: int,
    samples: list[SampleFile],
    sizes: Path,
    vocabulary: VocabularyFile,
    ppmi_out: Path,
    svd_out: Path,
    predictors_out: Path,
) -> None:
    """`key` numbers the bins of all shuffles in turn."""
    earlier_shuffles, position = divmod(key, len(samples))
    replicate = earlier_shuffles + 1
    rng = stream(seed, "replicate", replicate, position)
    with np.load(sizes) as stored:
        segments = make_bin(
            [each.source for each in samples], DocumentSizes(**stored), position, seed, replicate
        )
    recode(segments, vocabulary.new_ids)
    uses, size = word_uses(segments, len(vocabulary)), segments.size
    matrix, space = ppmi_and_svd(segments, Lexicon(uses, vocabulary.analysed), rng, vector_settings)
    vectors = space.first(vocabulary.analysed)
    write_arrays(predictors_out, **predictors(uses, size, matrix, vectors, rng))
    write_representation(svd_out, Space(np.arange(vocabulary.analysed), vectors))
    write_representation(ppmi_out, matrix[: vocabulary.analysed])
