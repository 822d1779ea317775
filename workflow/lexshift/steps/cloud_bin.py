"""Each analysed word's nearest neighbours in one bin, as the cloud model trains them."""

from pathlib import Path

import numpy as np

from lexshift.corpus.segments import NO_WORD
from lexshift.corpus.selection import recode, without_gaps
from lexshift.errors import InputError
from lexshift.measures.cloud import NEIGHBOURS
from lexshift.measures.neighbours import nearest
from lexshift.randomness import stream
from lexshift.representations.skipgram import train
from lexshift.steps import layout
from lexshift.steps.arrays import read_analysed, read_array, read_segments, write_arrays

DIMENSIONS = 200
WINDOW = 5


def run(seed: int, name: str, bin: Path, corpus: Path, vocabulary: Path, out: Path) -> None:
    analysed, segments = read_analysed(vocabulary), read_segments(bin)
    new_ids = read_array(vocabulary, "new_ids")
    kept = np.arange(new_ids.max() + 1)
    kept[new_ids[read_array(corpus / layout.WORDS, "is_stop") & (new_ids != NO_WORD)]] = NO_WORD
    recode(segments, kept)
    if not segments.margin:  # an n-gram has no further words to move up
        segments = without_gaps(segments)
    neighbours = np.full((analysed, NEIGHBOURS), NO_WORD)
    similarities = np.full((analysed, NEIGHBOURS), np.nan)
    try:
        vectors = train(segments, len(kept), DIMENSIONS, WINDOW, stream(seed, "cloud", name))
    except InputError as error:
        # No setting leaves this model out, so a bin that cannot bear it must not stop the others.
        print(error)
        vectors = np.zeros((analysed, 1))
    present = np.flatnonzero(vectors[:analysed].any(axis=1))
    if len(present) > NEIGHBOURS:
        found, similarities[present] = nearest(vectors[present], len(present), NEIGHBOURS)
        neighbours[present] = present[found]
    write_arrays(
        out,
        neighbours=neighbours,
        similarities=similarities,
        uses=read_array(bin, "uses")[:analysed],
    )
