"""Polysemy: minus the log of a word's clustering coefficient in the PPMI graph.

Words are taken 512 at a time. Each node gets a bitset of the words whose neighbour it is, so the
AND of an edge's two ends marks every word that has this edge among its neighbours. The marks are
summed by 512 binary counters at once: row d of `digits` holds digit d of them all.
"""

import numpy as np
from scipy.sparse import csr_array

from lexshift.numerics.kernel import kernel
from lexshift.numerics.kernel.bits import BITS, bit_and, bit_xor
from lexshift.numerics.kernel.lanes import WIDTH, aligned_zeros, load, spread, store

_DIGITS = 32  # a count is at most the number of edges, which fits int32
_BATCH = 256  # edges whose marks stay in the first-level cache; a power of two


def polysemy(ppmi: csr_array, words: int) -> np.ndarray:
    """The polysemy of words 0 to `words` - 1; NaN where the coefficient is undefined or zero."""
    sources, targets = _edges(ppmi)
    starts = np.searchsorted(sources, np.arange(words + 1, dtype=sources.dtype))
    links = np.zeros(words, np.int64)
    for first in range(0, words, BITS):
        group_starts = starts[first : first + BITS + 1]
        links[first : first + BITS] = _links(sources, targets, group_starts, ppmi.shape[0])
    neighbours = np.diff(starts)
    return -np.log(np.where(links > 0, links, np.nan) / (neighbours * (neighbours - 1)))


def _edges(ppmi: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """The row and column of each non-zero entry off the diagonal, rows ascending."""
    rows = np.repeat(np.arange(ppmi.shape[0], dtype=np.int32), np.diff(ppmi.indptr))
    kept = (rows != ppmi.indices) & (ppmi.data != 0)
    return rows[kept], ppmi.indices[kept].astype(np.int32, copy=False)


def _links(sources: np.ndarray, targets: np.ndarray, starts: np.ndarray, nodes: int) -> np.ndarray:
    """The number of edges among the neighbours of each word whose own edges `starts` bounds."""
    bitsets, digits = aligned_zeros(nodes, WIDTH), aligned_zeros(_DIGITS, WIDTH)
    _mark_neighbours(targets, starts, bitsets.view(np.uint8))
    _count_marks(sources, targets, bitsets, aligned_zeros(_BATCH, WIDTH), digits)
    bits = np.unpackbits(digits.view(np.uint8), axis=1, count=len(starts) - 1, bitorder="little")
    return 2 ** np.arange(_DIGITS) @ bits


@kernel
def _mark_neighbours(targets: np.ndarray, starts: np.ndarray, bitsets: np.ndarray) -> None:
    for word in range(len(starts) - 1):
        for neighbour in targets[starts[word] : starts[word + 1]]:
            bitsets[neighbour, word // 8] |= 1 << word % 8


@kernel
def _count_marks(
    sources: np.ndarray,
    targets: np.ndarray,
    bitsets: np.ndarray,
    marks: np.ndarray,
    digits: np.ndarray,
) -> None:
    for first in range(0, len(sources), _BATCH):
        tails, heads = sources[first : first + _BATCH], targets[first : first + _BATCH]
        for edge in range(len(tails)):
            both = bit_and(load(bitsets, tails[edge] * WIDTH), load(bitsets, heads[edge] * WIDTH))
            store(marks, edge * WIDTH, both)
        marks[len(tails) :] = 0
        _add_marks(marks, digits)


@kernel
def _add_marks(marks: np.ndarray, digits: np.ndarray) -> None:
    """Add a batch to the counters. Each digit absorbs marks in pairs and leaves their carries."""
    count = _BATCH
    for place in range(_DIGITS):
        if count == 1:
            store(marks, WIDTH, spread(np.float32(0)))
        count = (count + 1) // 2
        digit = load(digits, place * WIDTH)
        for pair in range(count):
            a, b = load(marks, 2 * pair * WIDTH), load(marks, (2 * pair + 1) * WIDTH)
            odd = bit_xor(a, b)
            store(marks, pair * WIDTH, bit_xor(bit_and(a, b), bit_and(odd, digit)))
            digit = bit_xor(digit, odd)
        store(digits, place * WIDTH, digit)
