"""Dealing occurrences into bins of given sizes, without replacement."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lexshift.corpus.segments import Segments, concatenate
from lexshift.corpus.selection import reweighted
from lexshift.numerics.kernel import kernel
from lexshift.numerics.kernel.random import random_below, random_state


@dataclass(frozen=True)
class Source:
    """Segments that are loaded only when their turn comes."""

    size: int
    load: Callable[[], Segments]
    pieces: Callable[[], Iterable[Segments]] | None = None  # the same, in parts that save memory

    @classmethod
    def of(cls, segments: Segments) -> Source:
        return cls(segments.size, lambda: segments)


def deal(
    sources: Iterable[Source], sizes: Sequence[int], wanted: int, rng: np.random.Generator
) -> Segments:
    """Bin number `wanted`, when all occurrences are dealt into bins of `sizes` tokens.

    An occurrence goes to a bin with a chance in proportion to the room left there, which for
    segments of one length is a uniform deal. Long sentences go first, so that short ones fill the
    last gaps. Calls with equal streams yield the bins of one and the same deal.
    """
    room, state = np.array(sizes, np.int64), random_state(rng)
    bounds = np.array([room[:wanted].sum(), room[: wanted + 1].sum(), room.sum()])

    def share(segments: Segments) -> Segments:
        taken = np.zeros(len(segments), np.uint32)
        if segments.are_ngrams:
            _deal_ngrams(segments.weights, bounds, state, taken)
        else:
            targets = segments.targets
            order = np.argsort(~targets, kind="stable")
            _deal(order, segments.weights, targets, room, wanted, state, taken)
        return reweighted(segments, taken)

    return concatenate(
        share(piece)
        for source in sources
        for piece in (source.pieces() if source.pieces else [source.load()])
    )


def draw(sources: Sequence[Source], size: int, rng: np.random.Generator) -> Segments:
    """A random sample of `size` tokens, in whole segments."""
    return deal(sources, [size, sum(source.size for source in sources) - size], 0, rng)


@kernel
def _deal_ngrams(
    weights: np.ndarray, bounds: np.ndarray, state: np.ndarray, taken: np.ndarray
) -> None:
    """What `_deal` gives for segments of one target, at a cost that no other bin adds to.

    Such a segment fits any bin, so it is enough to know where the wanted bin's tickets start and
    end, and how many there are in all.
    """
    first, end, tickets = bounds[0], bounds[1], bounds[2]
    for row, weight in enumerate(weights):
        room = end - first
        for _ in range(weight):
            ticket = random_below(state, tickets)
            first -= ticket < first
            end -= ticket < end
            tickets -= 1
        taken[row] = room - (end - first)
    bounds[0], bounds[1], bounds[2] = first, end, tickets


@kernel
def _deal(
    order: np.ndarray,
    weights: np.ndarray,
    targets: np.ndarray,
    room: np.ndarray,
    wanted: int,
    state: np.ndarray,
    taken: np.ndarray,
) -> None:
    """Counts in `taken` how often each segment goes to the `wanted` bin."""
    for row in order:
        needed = np.int64(targets[row])
        for _ in range(weights[row]):
            tickets = 0
            for free in room:
                tickets += free * (free >= needed)
            if tickets:
                ticket, chosen = random_below(state, tickets), 0
                for free in room:
                    ticket -= free * (free >= needed)
                    chosen += ticket >= 0
            else:
                chosen = 0  # the roomiest; `np.argmax` would make every job import SciPy
                for other, free in enumerate(room):
                    chosen = other if free > room[chosen] else chosen
            room[chosen] -= needed
            taken[row] += chosen == wanted
