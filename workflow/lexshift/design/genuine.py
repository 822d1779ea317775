"""The periods as they were written."""

from collections.abc import Mapping

from lexshift.corpus.segments import Segments
from lexshift.design.dealing import Source


def make_bin(sources: Mapping[int, Source], key: int, seed: int) -> Segments:
    return sources[key].load()
