"""Did a word's contexts change by more than its blocks of text differ anyway?

The *effect* is the squared distance between the word's contexts on the two sides. It is estimated
from pairs of different blocks only, which leaves out the sampling noise. *Z* is the effect over
its standard error, and is tested by permuting the blocks' sides. docs/words.md has the formulas,
and defines their letters.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.stats import false_discovery_control

from lexshift.analyses.words.contexts import block_counts, residual_products, stacks
from lexshift.corpus.selection import word_uses
from lexshift.design.comparisons import blocks_of
from lexshift.design.planting import UnitText

PERMUTATIONS = 199
FEWEST_USES = 20
FEWEST_BLOCKS = 2
FALSE_DISCOVERY_RATE = 0.1
INFERENCE = ["p", "q", "score", "p_peers", "q_peers"]
_PEER_GROUPS = 10
_FEWEST_PEERS = 20
_NO_SPREAD = 1e-9


@dataclass(frozen=True)
class Counts:
    """The context counts of each block of a comparison. Word ids are ranks."""

    blocks: Sequence[sparse.csr_array]
    is_later: np.ndarray  # for each block
    uses: np.ndarray  # a row for each side

    def blocks_with(self) -> np.ndarray:
        """In how many blocks of each side each word has a context."""
        has = np.array([np.diff(block.indptr) > 0 for block in self.blocks])
        return np.array([has[~self.is_later].sum(axis=0), has[self.is_later].sum(axis=0)])

    def testable(self) -> np.ndarray:
        enough = (self.uses >= FEWEST_USES) & (self.blocks_with() >= FEWEST_BLOCKS)
        return np.flatnonzero(enough.all(axis=0))

    def corpus_shares(self) -> np.ndarray:
        totals = np.sum([block.sum(axis=0, dtype=np.float64) for block in self.blocks], axis=0)
        return totals / totals.sum()


def effects(
    counts: Counts, words: np.ndarray, labellings: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The effect and its Z, for each word (row) and each labelling of the blocks (column).

    Both are NaN where a labelling leaves the word under two blocks on a side.
    """
    blocks, shares = len(counts.blocks), counts.corpus_shares()
    later = labellings.T.astype(np.float64)
    d, e = np.tril_indices(blocks, -1)
    both_later, ends = later[d] * later[e], np.eye(blocks)[d] + np.eye(blocks)[e]

    def by_sides(pairs: np.ndarray) -> np.ndarray:
        """Sums over ordered pairs: within the earlier side, within the later, and across."""
        of_block, within_later = pairs @ ends, 2 * pairs @ both_later
        across = of_block @ later - within_later
        within_earlier = of_block.sum(axis=1, keepdims=True) - within_later - 2 * across
        return np.array([within_earlier, within_later, across])

    found = [np.empty((2, 0, len(labellings)))]
    for stack in stacks(counts.blocks, words):
        products, a = residual_products(stack, blocks, shares)
        (sum_1, squares_1, n_1), (sum_2, squares_2, n_2) = (
            (a @ side, a**2 @ side, (a > 0) @ side) for side in (1 - later, later)
        )
        w = np.array([sum_1**2 - squares_1, sum_2**2 - squares_2, sum_1 * sum_2])
        w[:, np.minimum(n_1, n_2) < FEWEST_BLOCKS] = np.nan
        effect = np.tensordot([1, 1, -2], by_sides(products) / w, 1)
        variance = np.tensordot([2, 2, 4], by_sides(products**2) / w**2, 1)
        found.append(np.array([effect, effect / np.sqrt(np.maximum(variance, _NO_SPREAD**2))]))
    effect, z = np.concatenate(found, axis=1)
    return effect, z


def run_word_test(
    counts: Counts, words: np.ndarray, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    """The effect, p, q, score, p_peers and q_peers of these testable words."""
    permuted = [rng.permutation(counts.is_later) for _ in range(PERMUTATIONS)]
    effect, raw = effects(counts, words, np.array([counts.is_later, *permuted]))
    z = _standardised_by_the_others(raw)
    scores = _among_peers(z, counts.uses[:, words].sum(axis=0))
    p, p_peers = _pooled_p(z), _pooled_p(scores)
    return {
        "effect": effect[:, 0],
        "p": p,
        "q": false_discovery_control(p),
        "score": scores[:, 0],
        "p_peers": p_peers,
        "q_peers": false_discovery_control(p_peers),
    }


def _standardised_by_the_others(raw: np.ndarray) -> np.ndarray:
    """Each Z against the word's permuted ones, less itself; zero where those do not vary.

    The observed Z is never among the others: a real change would shrink them all.
    """
    is_permuted = np.isfinite(raw) & (np.arange(raw.shape[1]) > 0)
    count = is_permuted.sum(axis=1, keepdims=True)
    centred = raw - np.sum(raw, axis=1, where=is_permuted, keepdims=True) / np.maximum(count, 1)
    itself, others = np.where(is_permuted, centred, 0), np.maximum(count - is_permuted, 2)
    mean = -itself / others
    squares = np.sum(itself**2, axis=1, keepdims=True) - itself**2 - others * mean**2
    spread = np.sqrt(np.maximum(squares, 0) / (others - 1))
    return (centred - mean) / np.where(spread > _NO_SPREAD**0.5, spread, np.inf)


def _among_peers(z: np.ndarray, uses: np.ndarray) -> np.ndarray:
    """Robust z-scores within each tenth of the words by frequency, labelling by labelling."""
    scores = np.empty_like(z)
    groups = np.clip(len(z) // _FEWEST_PEERS, 1, _PEER_GROUPS)
    for peers in np.array_split(np.argsort(uses, kind="stable"), groups):
        centred = z[peers] - _median(z[peers])
        spread = 1.4826 * _median(np.abs(centred))
        scores[peers] = centred / np.where(spread > _NO_SPREAD, spread, np.inf)
    return scores


def _median(values: np.ndarray) -> np.ndarray:
    return np.ma.median(np.ma.masked_invalid(values), axis=0).filled(np.nan)


def _pooled_p(values: np.ndarray) -> np.ndarray:
    """The observed column against the permuted columns of all words together."""
    pool = np.sort(values[:, 1:][np.isfinite(values[:, 1:])])
    # A permutation that repeats the observed split must tie with it, whatever the rounding.
    at_or_above = len(pool) - np.searchsorted(pool, values[:, 0] - _NO_SPREAD)
    return (1 + at_or_above) / (1 + len(pool))


def counts_of(sides: tuple[UnitText, UnitText], words: int, rng: np.random.Generator) -> Counts:
    earlier, later = (block_counts(s.segments, blocks_of(s.units, rng), words) for s in sides)
    is_later = np.arange(len(earlier) + len(later)) >= len(earlier)
    return Counts(
        earlier + later, is_later, np.array([word_uses(s.segments, words) for s in sides])
    )
