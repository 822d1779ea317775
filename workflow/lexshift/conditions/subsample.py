"""Independent draws from one pool of text."""

from collections.abc import Mapping

from lexshift.conditions.dealing import Source, draw
from lexshift.corpus.periods import DRAWS_IN_POOL
from lexshift.corpus.segments import Segments
from lexshift.randomness import stream


def make_bin(sources: Mapping[int, Source], key: int, seed: int) -> Segments:
    size = sum(source.size for source in sources.values()) // DRAWS_IN_POOL
    return draw(list(sources.values()), size, stream(seed, "subsample", key))
