"""Each word's nearest neighbours, in skip-gram vectors of text without its stop words."""

from pathlib import Path

import numpy as np

from lexshift.analyses.cloud.model import DIMENSIONS, NEIGHBOURS, WINDOW
from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.corpus.selection import recode, without_gaps
from lexshift.corpus.vocabulary import Vocabulary
from lexshift.errors import CollapsedError
from lexshift.randomness import stream
from lexshift.store.arrays import VocabularyFile, read_array, read_segments, write_arrays
from lexshift.store.corpus import StoredCorpus
from lexshift.vectors.neighbours import nearest
from lexshift.vectors.skipgram import train


def neighbourhoods(
    segments: Segments, vocabulary: Vocabulary, stop_words: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The analysed words' neighbours and their cosines. This uses up `segments`."""
    analysed, ids = vocabulary.analysed, np.arange(len(vocabulary))
    recode(segments, np.where(np.isin(ids, stop_words), NO_WORD, ids))
    if not segments.are_ngrams:  # an n-gram has no further words to move up
        segments = without_gaps(segments)
    neighbours = np.full((analysed, NEIGHBOURS), NO_WORD)
    similarities = np.full((analysed, NEIGHBOURS), np.nan)
    try:
        vectors = train(segments, len(ids), DIMENSIONS, WINDOW, rng)
    except CollapsedError as error:
        # No setting leaves this model out, so a bin that cannot bear it must not stop the others.
        print(error)
        vectors = np.zeros((analysed, 1))
    present = np.flatnonzero(vectors[:analysed].any(axis=1))
    if len(present) > NEIGHBOURS:
        found, similarities[present] = nearest(vectors[present], len(present), NEIGHBOURS)
        neighbours[present] = present[found]
    return neighbours, similarities


def run(
    seed: int,
    condition: str,
    key: int,
    bin: Path,
    corpus: StoredCorpus,
    vocabulary: VocabularyFile,
    out: Path,
) -> None:
    stop_words = vocabulary.new_ids[read_array(corpus.words_file, "is_stop")]
    rng = stream(seed, "cloud", condition, key)
    neighbours, similarities = neighbourhoods(read_segments(bin), vocabulary, stop_words, rng)
    uses = read_array(bin, "uses")[: vocabulary.analysed]
    write_arrays(out, neighbours=neighbours, similarities=similarities, uses=uses)
