"""One vocabulary for all bins, from the sampled periods."""

from pathlib import Path

import numpy as np

from lexshift.corpus.vocabulary import choose_vocabulary
from lexshift.store.arrays import pack_words, read_array, read_words, write_arrays
from lexshift.store.corpus import StoredCorpus


def run(size: int, analysed: int, corpus: StoredCorpus, samples: list[Path], out: Path) -> None:
    words = read_words(corpus.words_file)
    uses = np.zeros(len(words), np.int64)
    for sample in samples:
        uses += read_array(sample, "uses")
    vocabulary = choose_vocabulary(words, uses, len(samples), size, analysed)
    arrays = {"analysed": vocabulary.analysed, "new_ids": vocabulary.new_ids, "uses": uses}
    write_arrays(out, words=pack_words(vocabulary.words), **arrays)
