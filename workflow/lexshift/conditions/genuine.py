"""The periods as they were written."""

from collections.abc import Mapping

from lexshift.conditions.dealing import Source
from lexshift.corpus.segments import Segments


def make_bin(sources: Mapping[int, Source], key: int, seed: int) -> Segments:
    return sources[key].load()
