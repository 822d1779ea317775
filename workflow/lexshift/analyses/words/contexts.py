"""How a word's contexts differ between blocks of text, as the word test sees them.

A *stack* holds the context counts of n words in every block: row `block * n + word`.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from lexshift.corpus.segments import Segments
from lexshift.corpus.selection import take
from lexshift.numerics.kernel import kernel
from lexshift.vectors.counts import cooccurrences

CONTEXTS = 5000
_WORDS_AT_ONCE = 500


def block_counts(segments: Segments, blocks: np.ndarray, words: int) -> list[sparse.csr_array]:
    """Each block's counts of the commonest contexts. Ids must be ranks."""
    return [
        cooccurrences(take(segments, np.flatnonzero(blocks == block)), words)[:, :CONTEXTS]
        for block in range(blocks.max(initial=-1) + 1)
    ]


def stacks(counts: Sequence[sparse.csr_array], words: np.ndarray) -> Iterator[sparse.csr_array]:
    """The stacks of these words, a few hundred at a time."""
    for first in range(0, len(words), _WORDS_AT_ONCE):
        yield sparse.vstack([block[words[first : first + _WORDS_AT_ONCE]] for block in counts])


def residual_products(
    stack: sparse.csr_array, blocks: int, corpus_shares: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each word's K for every pair of blocks, in the order of `tril_indices`, and its weights a."""
    weights = np.sqrt(stack.sum(axis=1, dtype=np.float64)).reshape(blocks, -1).T.copy()
    layout = stack.indptr.astype(np.int64), stack.indices.astype(np.int32), stack.data
    return _products(*layout, weights, corpus_shares), weights


@kernel
def _products(
    starts: np.ndarray,
    contexts: np.ndarray,
    counts: np.ndarray,
    weights: np.ndarray,
    corpus_shares: np.ndarray,
) -> np.ndarray:
    """K_de = Σ_c (y_d − a_d·q)(y_e − a_e·q) / ((q + p)/2), with y = a·x, multiplied out.

    Then only contexts that a block really has cost anything.
    """
    words, blocks = weights.shape
    products = np.zeros((words, blocks * (blocks - 1) // 2))
    having = np.zeros(len(corpus_shares), np.int64)
    owners, values = (
        np.empty((len(corpus_shares), blocks), np.int32),
        np.empty((len(corpus_shares), blocks)),
    )
    for word, a in enumerate(weights):
        for d in range(blocks):
            for at in range(starts[d * words + word], starts[d * words + word + 1]):
                c = contexts[at]
                owners[c, having[c]], values[c, having[c]] = d, counts[at] / a[d]
                having[c] += 1
        k, with_mean, mean_with_itself, total = products[word], np.zeros(blocks), 0.0, a.sum()
        for c in np.flatnonzero(having):
            q = values[c, : having[c]].sum() / total
            scale = 2 / (q + corpus_shares[c])
            mean_with_itself += scale * q * q
            for i in range(having[c]):
                d, scaled = int(owners[c, i]), scale * values[c, i]
                with_mean[d] += scaled * q
                for j in range(i):
                    k[np.uint64(d * (d - 1) // 2 + owners[c, j])] += scaled * values[c, j]
            having[c] = 0
        for d in range(blocks):
            for e in range(d):
                k[d * (d - 1) // 2 + e] += (
                    a[d] * a[e] * mean_with_itself - a[d] * with_mean[e] - a[e] * with_mean[d]
                )
    return products


def contributions(
    stack: sparse.csr_array, is_later: np.ndarray, corpus_shares: np.ndarray
) -> dict[str, np.ndarray]:
    """Each context's part of each word's effect, and its share of the contexts on each side."""
    blocks, cells = len(is_later), stack.tocoo()
    words = stack.shape[0] // blocks
    weights = np.sqrt(stack.sum(axis=1, dtype=np.float64))
    keys, cell = np.unique(cells.row % words * len(corpus_shares) + cells.col, return_inverse=True)
    word, context = np.divmod(keys, len(corpus_shares))
    y = cells.data / weights[cells.row]
    weights = weights.reshape(blocks, words)
    q = np.bincount(cell, y) / weights.sum(axis=0)[word]

    def sums(later: bool) -> tuple[np.ndarray, ...]:
        on_side = is_later[cells.row // words] == later
        y_sum, y_squares, count = (np.bincount(cell, v * on_side) for v in (y, y**2, cells.data))
        a_sum, a_squares = (np.sum(weights[is_later == later] ** n, axis=0)[word] for n in (1, 2))
        residual = y_sum - a_sum * q
        self_pairs = y_squares - 2 * q * count + q**2 * a_squares
        within = (residual**2 - self_pairs) / (a_sum**2 - a_squares)
        return within, residual / a_sum, count / a_squares

    (within_a, mean_a, share_a), (within_b, mean_b, share_b) = sums(False), sums(True)
    part = (within_a + within_b - 2 * mean_a * mean_b) * 2 / (q + corpus_shares[context])
    return {
        "word": word,
        "context": context,
        "contribution": part,
        "share_a": share_a,
        "share_b": share_b,
    }
