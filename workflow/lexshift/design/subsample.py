"""Independent draws from one pool of text."""

from collections.abc import Mapping

from lexshift.corpus.segments import Segments
from lexshift.design.dealing import Source, draw
from lexshift.design.periods import DRAWS_IN_POOL
from lexshift.errors import InputError
from lexshift.randomness import stream


def make_bin(
    sources: Mapping[int, Source], key: int, seed: int, size: int | None = None
) -> Segments:
    pool = sum(source.size for source in sources.values())
    size = size or pool // DRAWS_IN_POOL
    if size > pool // 2:
        raise InputError(
            f"`subsamples.size` is {size:,}, over half the pool's {pool:,} tokens, so the draws "
            "would be nearly the same. Lower it, leave it out, or widen `subsamples.pool`."
        )
    return draw(list(sources.values()), size, stream(seed, "subsample", key))
