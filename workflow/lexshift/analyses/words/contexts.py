"""How a word's contexts differ between blocks of text, as the word test sees them.

A *stack* holds the context counts of n words in every block: row `block * n + word`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexshift.corpus.segments import Segments
from lexshift.corpus.selection import take
from lexshift.design.blocks import Layout
from lexshift.effects.estimate import Products, contrast, pair_weights, words_at_once
from lexshift.numerics.kernel import kernel
from lexshift.vectors.counts import cooccurrences

CONTEXTS = 5000
_ENTRIES_AT_ONCE = 10_000_000

Stack = tuple[np.ndarray, np.ndarray, np.ndarray]  # row starts, contexts and counts


class _Word(NamedTuple):
    """Room for what kernels work out for one word at a time."""

    having: np.ndarray  # how many blocks have each context
    owners: np.ndarray  # which ones
    values: np.ndarray  # their y = a·x
    with_mean: np.ndarray  # a sum for each block


def no_counts(layout: Layout, words: int, contexts: int) -> list[sparse.csr_array]:
    """For each block, of so many words with the commonest contexts. Ids must be ranks."""
    return [sparse.csr_array((words, min(contexts, CONTEXTS)), dtype=np.uint32)] * len(layout.cells)


def add_counts(
    totals: list[sparse.csr_array], segments: Segments, blocks: np.ndarray, first_word: int = 0
) -> None:
    """Count each segment towards its block, for the words from `first_word` on."""
    order = np.argsort(blocks, kind="stable")
    numbers, firsts = np.unique(blocks[order], return_index=True)
    for block, rows in zip(numbers.tolist(), np.split(order, firsts[1:]), strict=False):
        if block >= 0:
            words, contexts = totals[block].shape
            counts = _from_row(cooccurrences(take(segments, rows), words)[:, :contexts], first_word)
            totals[block] = totals[block] + counts if totals[block].nnz else counts


def _from_row(counts: sparse.csr_array, first: int) -> sparse.csr_array:
    """With the rows before `first` emptied."""
    skipped = counts.indptr[first]
    arrays = counts.data[skipped:], counts.indices[skipped:], (counts.indptr - skipped).clip(min=0)
    return sparse.csr_array(arrays, counts.shape)


@dataclass(frozen=True)
class Counts:
    """The context counts of each block of a comparison. Word ids are ranks."""

    blocks: Sequence[sparse.csr_array]
    layout: Layout
    uses: np.ndarray  # a row for each slice
    corpus_shares: np.ndarray  # of each context

    @cached_property
    def _has_word(self) -> np.ndarray:
        return np.array([np.diff(block.indptr) > 0 for block in self.blocks])

    @cached_property
    def _entries(self) -> np.ndarray:
        """Of each word, in all blocks."""
        return reduce(np.add, (np.diff(block.indptr) for block in self.blocks))

    def clusters_with(self) -> np.ndarray:
        """In how many blocks of each slice each word has a context."""
        return np.eye(self.layout.slice_count)[self.layout.slices].T @ self._has_word

    def contexts_a_use(self) -> np.ndarray:
        """Of each word (row) in each slice: up to four, less those that are rare or cut off."""
        totals = np.array([block.sum(axis=1, dtype=np.float64) for block in self.blocks])
        return (
            totals.T @ np.eye(self.layout.slice_count)[self.layout.slices] / self.uses.T.clip(min=1)
        )

    def measurable(self, fewest_uses: int = 1) -> np.ndarray:
        """The words that have an effect, and so many uses in every slice."""
        words = np.flatnonzero(self.uses.min(axis=0) >= fewest_uses)
        if not len(words):
            return words
        return words[contrast(self._has_word[:, words].T.astype(float), self.layout).any(axis=1)]

    def products(self, words: np.ndarray) -> Iterator[Products]:
        for stack, a in self._stacks(words):
            products = np.zeros((*a.shape, len(self.blocks)))
            _products(*stack, a, self.corpus_shares, self._room(), self.layout.units, products)
            yield Products(products, a)

    def contributions(self, words: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Words × contexts, in batches: parts of the effect, and shares in each slice (last axis).

        The shares are for the same mix of strata in all slices.
        """
        layout = self.layout
        for stack, a in self._stacks(words):
            in_cell = (a**2 @ np.eye(layout.cell_count)[layout.cells]).clip(min=1)
            to_share = (np.abs(contrast(a, layout)) / in_cell)[:, layout.cells] * a
            shares = np.zeros((len(a), len(self.corpus_shares), layout.slice_count))
            parts, weights = np.zeros(shares.shape[:2]), pair_weights(a, layout)
            counted = *stack, a, self.corpus_shares, self._room()
            _parts(*counted, weights, to_share, layout.slices, parts, shares)
            yield parts, shares

    def _room(self) -> _Word:
        shape = contexts, blocks = len(self.corpus_shares), len(self.blocks)
        having, owners = np.empty(contexts, np.int64), np.empty(shape, np.uint32)
        return _Word(having, owners, np.empty(shape), np.empty(blocks))

    def _stacks(self, words: np.ndarray) -> Iterator[tuple[Stack, np.ndarray]]:
        """Each stack's arrays and weights. Slicing every block is slow, so it is done seldom."""
        size, blocks = words_at_once(self.layout), len(self.blocks)
        for many in self._sliced_together(words, size):
            tall = sparse.vstack([block[many] for block in self.blocks])
            rows = np.arange(tall.shape[0]).reshape(blocks, -1)
            for first in range(0, len(many), size):
                stack = tall[rows[:, first : first + size].ravel()]
                a = np.sqrt(stack.sum(axis=1, dtype=np.float64)).reshape(blocks, -1).T.copy()
                yield (stack.indptr.astype(np.int64), stack.indices.astype(np.int32), stack.data), a

    def _sliced_together(self, words: np.ndarray, size: int) -> Iterator[np.ndarray]:
        """Up to eight stacks of so many words, and fewer where common words fill them."""
        before, first = np.cumsum(np.append(0, self._entries[words])), 0
        while first < len(words):
            fitting = np.searchsorted(before, before[first] + _ENTRIES_AT_ONCE, "right") - 1 - first
            end = first + size * int(np.clip(fitting // size, 1, 8))
            yield words[first:end]
            first = end


def shares_of_contexts(blocks: Sequence[sparse.csr_array], words: int) -> np.ndarray:
    """Among the contexts of the first so many words."""
    totals = np.zeros(blocks[0].shape[1])
    for block in blocks:
        cells = slice(block.indptr[words])
        totals += np.bincount(block.indices[cells], block.data[cells], len(totals))
    return totals / max(totals.sum(), 1)


@kernel
def _sum(values: np.ndarray) -> float:
    """NumPy's takes numba seconds to compile."""
    total = 0.0
    for value in values:
        total += value
    return total


@kernel
def _by_context(
    starts: np.ndarray,
    contexts: np.ndarray,
    counts: np.ndarray,
    weights: np.ndarray,
    word: int,
    room: _Word,
) -> None:
    """Start on a word: sort its counts by context."""
    having, owners, values, with_mean = room
    for c in range(len(having)):
        having[c] = 0
    for d, a in enumerate(weights[word]):
        with_mean[d] = 0
        for at in range(starts[d * len(weights) + word], starts[d * len(weights) + word + 1]):
            c = contexts[at]
            owners[c, having[c]], values[c, having[c]] = d, counts[at] / a
            having[c] += 1


@kernel
def _products(
    starts: np.ndarray,
    contexts: np.ndarray,
    counts: np.ndarray,
    weights: np.ndarray,
    corpus_shares: np.ndarray,
    room: _Word,
    clusters: np.ndarray,
    products: np.ndarray,
) -> None:
    """K_de = Σ_c (y_d − a_d·q)(y_e − a_e·q) / ((q + p)/2), multiplied out.

    Then only contexts that a block really has cost anything.
    """
    blocks = weights.shape[1]
    having, owners, values, with_mean = room
    for word, a in enumerate(weights):
        _by_context(starts, contexts, counts, weights, word, room)
        k, mean_with_itself, total = products[word], 0.0, _sum(a)
        for c, count in enumerate(having):
            if not count:
                continue
            q = _sum(values[c, :count]) / total
            scale = 2 / (q + corpus_shares[c])
            mean_with_itself += scale * q * q
            for i in range(count):
                d, scaled = owners[c, i], scale * values[c, i]
                with_mean[d] += scaled * q
                for j in range(i):
                    k[d, owners[c, j]] += scaled * values[c, j]
        for d in range(blocks):
            for e in range(d):
                centring = (
                    a[d] * a[e] * mean_with_itself - a[d] * with_mean[e] - a[e] * with_mean[d]
                )
                k[d, e] = k[e, d] = (k[d, e] + centring) * (clusters[d] != clusters[e])


@kernel
def _parts(
    starts: np.ndarray,
    contexts: np.ndarray,
    counts: np.ndarray,
    weights: np.ndarray,
    corpus_shares: np.ndarray,
    room: _Word,
    weights_of_pairs: np.ndarray,
    to_share: np.ndarray,
    slices: np.ndarray,
    parts: np.ndarray,
    shares: np.ndarray,
) -> None:
    """Fills in each context's term of Σ M_de K_de, and its `shares`."""
    blocks = weights.shape[1]
    having, owners, values, with_mean = room
    for word, a in enumerate(weights):
        _by_context(starts, contexts, counts, weights, word, room)
        m, mean_with_itself, total = weights_of_pairs[word], 0.0, _sum(a)
        for d in range(blocks):
            for e in range(blocks):
                with_mean[d] += m[d, e] * a[e]
            mean_with_itself += with_mean[d] * a[d]
        for c, count in enumerate(having):
            if not count:
                continue
            q = _sum(values[c, :count]) / total
            term = q * q * mean_with_itself
            for i in range(count):
                d, with_others = owners[c, i], 0.0
                for j in range(i):
                    with_others += m[d, owners[c, j]] * values[c, j]
                term += 2 * values[c, i] * (with_others - q * with_mean[d])
                shares[word, c, slices[d]] += to_share[word, d] * values[c, i]
            parts[word, c] = term * 2 / (q + corpus_shares[c])
