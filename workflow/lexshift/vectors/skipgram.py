"""Skip-gram with negative sampling (Mikolov et al. 2013), on the same windows as the counts.

A target's k contexts share one draw of negatives, each of which counts k times. The expected
gradient is word2vec's, for k + 5 dot products instead of 6k.

Training alternates between drawing a batch of examples and learning from it, so that the vectors
of the next example can be fetched from memory during the arithmetic of this one.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexshift.corpus.segments import NO_WORD, Segments, concatenate
from lexshift.errors import CollapsedError
from lexshift.numerics.kernel import kernel
from lexshift.numerics.kernel.lanes import aligned_zeros, prefetch
from lexshift.numerics.kernel.random import random_below, random_bits, random_state
from lexshift.vectors.skipgram_step import FIRST_CONTEXT, learn

SMOOTHING = 0.75
DOWN_SAMPLING = 1e-3
FIRST_RATE = 0.025
COLLAPSED_COSINE = 0.8

# Rare words point the same way even in a sound model, so collapse is judged on common ones.
_JUDGED_WORDS = 1000
_JUDGED_USES = 5

_BATCH = 512
_LOOKAHEAD = 8
_CERTAIN = 2**32
_NO_ERAS = np.empty(0, np.int32)


class _Text(NamedTuple):
    """What kernels need to know about the segments and their windows."""

    tokens: np.ndarray
    starts: np.ndarray
    weights: np.ndarray
    margin: int
    window: int
    eras: np.ndarray = _NO_ERAS  # for each segment, the first input row of its period's own words
    tagged: int = 0  # the words below this id have an input vector for each period


class _Odds(NamedTuple):
    """The tables behind every draw. Chances are out of `_CERTAIN`."""

    kept: np.ndarray  # per word, the chance of surviving down-sampling
    aliases: np.ndarray  # per word: its replacement, itself, and its chance of standing


class _Batch(NamedTuple):
    """Examples, of which row i uses its first `lengths[i]` columns."""

    examples: np.ndarray
    lengths: np.ndarray
    survivors: np.ndarray  # scratch space for one down-sampled segment


def passes_for(targets: int, window: int) -> int:
    """Passes over a bin of this size: enough for a small one to converge, one for the paper's.

    With more, a small bin's vectors only learn it by heart (benchmarks/passes.py).
    """
    targets = max(targets, 1)
    to_converge = min(3_000_000, 400_000 + 100 * targets // window)
    return max(math.ceil(to_converge / targets), min(5, math.ceil(10_000_000 / targets)))


def train(
    segments: Segments, words: int, dimensions: int, window: int, rng: np.random.Generator
) -> np.ndarray:
    """Float32 vectors, words × dimensions. A word that is never a target in context gets zeros."""
    text = _Text(segments.tokens, segments.starts, segments.weights, segments.margin, window)
    uses, has_context = _count_uses(text, words)
    if not has_context.any():
        return np.zeros((words, dimensions), np.float32)
    vectors = _trained(text, uses, has_context, passes_for(segments.size, window), dimensions, rng)
    _refuse_collapse(vectors, uses * has_context)
    return vectors


def train_with_periods(
    bins: Iterable[Segments],
    words: int,
    tagged: int,
    dimensions: int,
    window: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """Periods × `tagged` × dimensions: a target has a vector for each period, and a context one.

    All periods are learnt together, in random order, so their vectors share one space.
    """
    lengths, counted = [], []

    def noted(part: Segments) -> Segments:
        lengths.append(len(part))
        counted.append(
            _count_uses(_Text(part.tokens, part.starts, part.weights, part.margin, window), words)
        )
        return part

    whole = concatenate(map(noted, bins))
    eras = np.repeat(words + tagged * np.arange(len(lengths), dtype=np.int32), lengths)
    text = _Text(whole.tokens, whole.starts, whole.weights, whole.margin, window, eras, tagged)
    uses, has_context = map(np.array, zip(*counted, strict=True))
    is_trained = np.append(has_context.any(axis=0), has_context[:, :tagged])
    passes = passes_for(whole.size // len(lengths), window)
    vectors = _trained(text, uses.sum(axis=0), is_trained, passes, dimensions, rng)[words:]
    _refuse_collapse(vectors, (uses * has_context)[:, :tagged].ravel())
    return vectors.reshape(len(lengths), tagged, dimensions)


def _trained(
    text: _Text,
    uses: np.ndarray,
    is_trained: np.ndarray,
    passes: int,
    dimensions: int,
    rng: np.random.Generator,
) -> np.ndarray:
    rows = len(is_trained)
    inputs, outputs = aligned_zeros(rows, dimensions), aligned_zeros(len(uses), dimensions)
    uniform = rng.random((rows, dimensions), np.float32)[is_trained]
    inputs[is_trained, :dimensions] = (2 * uniform - 1) / dimensions
    _run_passes(text, _odds_of(uses), passes, inputs, outputs, random_state(rng))
    return inputs[:, :dimensions]


def _refuse_collapse(vectors: np.ndarray, uses: np.ndarray) -> None:
    common = np.argsort(-uses, kind="stable")[:_JUDGED_WORDS]
    judged = vectors[common[uses[common] >= _JUDGED_USES]].astype(np.float64)
    count = len(judged)
    if count < 2:
        return
    resultant = (judged / np.linalg.norm(judged, axis=1, keepdims=True)).sum(axis=0)
    cosine = (resultant @ resultant - count) / (count * (count - 1))
    if not cosine <= COLLAPSED_COSINE:
        raise CollapsedError(
            f"The skip-gram vectors collapsed: the {count:,} commonest words have a mean cosine of "
            f"{cosine:.2f}, above {COLLAPSED_COSINE}. The text is too short, or its words too "
            "alike in their contexts, to tell them apart. Add text, choose wider `periods`, or "
            "leave `sgns` out of `representations`."
        )


def _odds_of(uses: np.ndarray) -> _Odds:
    rarity = DOWN_SAMPLING * uses.sum() / np.maximum(uses, 1)
    kept = np.minimum(np.sqrt(rarity) + rarity, 1)
    return _Odds((kept * _CERTAIN).astype(np.int64), _alias_table(uses**SMOOTHING))


def _empty_batch(text: _Text) -> _Batch:
    # A batch ends only between segments, so it can run over by the longest.
    longest = int(np.diff(text.starts).max())
    return _Batch(
        examples=np.zeros((_BATCH + longest, FIRST_CONTEXT + 2 * text.window + 1), np.int32),
        lengths=np.zeros(_BATCH + longest, np.int32),
        survivors=np.zeros(longest, np.int32),
    )


def _count_uses(text: _Text, words: int) -> tuple[np.ndarray, np.ndarray]:
    """How often each word occurs, and whether it is ever a target with a context."""
    uses, has_context = np.zeros(words, np.int64), np.zeros(words, np.bool_)
    _tally(text, uses, has_context)
    return uses, has_context


@kernel
def _tally(text: _Text, uses: np.ndarray, has_context: np.ndarray) -> None:
    tokens = text.tokens
    for segment, weight in enumerate(text.weights):
        start, end = text.starts[segment], text.starts[segment + 1]
        for at in range(start, end):
            word = tokens[at]
            if word == NO_WORD or weight == 0:
                continue
            uses[word] += weight
            if not has_context[word] and start + text.margin <= at < end - text.margin:
                for near in range(max(start, at - text.window), min(end, at + text.window + 1)):
                    has_context[word] |= near != at and tokens[near] != NO_WORD


def _alias_table(masses: np.ndarray) -> np.ndarray:
    """Walker's table for drawing in proportion to `masses` with one look-up."""
    shares = masses * (len(masses) / masses.sum())
    table = np.zeros((len(masses), 3), np.uint32)
    table[:, :2] = np.arange(len(masses))[:, None]
    _donate(shares, np.flatnonzero(shares < 1), np.flatnonzero(shares >= 1), table)
    return table


@kernel
def _donate(shares: np.ndarray, light: np.ndarray, heavy: np.ndarray, table: np.ndarray) -> None:
    """Top up each light word from a heavy one. Both lists are stacks."""
    lights, heavies = len(light), len(heavy)
    while lights and heavies:
        word, donor = light[lights - 1], heavy[heavies - 1]
        table[word, 0], table[word, 2] = donor, shares[word] * _CERTAIN
        shares[donor] -= 1 - shares[word]
        if shares[donor] < 1:
            light[lights - 1] = donor
            heavies -= 1
        else:
            lights -= 1


def _run_passes(
    text: _Text,
    odds: _Odds,
    passes: int,
    inputs: np.ndarray,
    outputs: np.ndarray,
    state: np.ndarray,
) -> None:
    order, batch = _occurrences(text.weights), _empty_batch(text)
    for finished in range(passes):
        _shuffle(order, state)
        visited = 0
        while visited < len(order):
            rate = FIRST_RATE * (1 - (finished + visited / len(order)) / passes)
            visited, count = _draw_batch(text, odds, order, visited, batch, state)
            learn(batch.examples[:count], batch.lengths, rate, inputs, outputs)


def _occurrences(weights: np.ndarray) -> np.ndarray:
    """Each segment's number, once per occurrence. `np.repeat` would take thrice the memory."""
    order = np.empty(weights.sum(dtype=np.int64), np.uint32)
    _repeat(weights, order)
    return order


@kernel
def _repeat(weights: np.ndarray, order: np.ndarray) -> None:
    filled = 0
    for segment, weight in enumerate(weights):
        for _ in range(weight):
            order[filled] = segment
            filled += 1


@kernel
def _shuffle(order: np.ndarray, state: np.ndarray) -> None:
    for last in range(len(order) - 1, 0, -1):
        other = random_below(state, last + 1)
        order[last], order[other] = order[other], order[last]


@kernel
def _draw_batch(
    text: _Text, odds: _Odds, order: np.ndarray, visited: int, batch: _Batch, state: np.ndarray
) -> tuple[int, int]:
    """Fill `batch` from `order[visited:]`. Returns the new `visited` and the examples drawn."""
    tokens, starts, _, margin, window, eras, tagged = text
    examples, lengths, survivors = batch
    count, last = 0, len(order) - 1
    while visited <= last and count < _BATCH:
        prefetch(starts, np.int64(order[min(visited + 2 * _LOOKAHEAD, last)]))
        prefetch(tokens, np.int64(starts[order[min(visited + _LOOKAHEAD, last)]]))
        start = np.int64(starts[order[visited]])
        size = starts[order[visited] + 1] - start
        era = eras[order[visited]] if tagged else 0
        visited += 1
        # As in word2vec, a down-sampled word gives up its slot. NO_WORD keeps its own.
        left = first_target = end_of_targets = 0
        for at in range(size):
            word, luck = tokens[start + at], np.int64(random_bits(state) >> 32)
            survives = (word == NO_WORD) | (luck < odds.kept[max(word, 0)])
            survivors[left] = word
            left += survives
            first_target += survives & (at < margin)
            end_of_targets += survives & (at < size - margin)
        for at in range(first_target, end_of_targets):
            length = FIRST_CONTEXT
            # What is unwanted gets overwritten: branches on random outcomes cost more.
            for near in range(max(0, at - window), min(left, at + window + 1)):
                examples[count, length] = survivors[near]
                length += (near != at) & (survivors[near] != NO_WORD)
            examples[count, 0], lengths[count] = (
                survivors[at] + era * (survivors[at] < tagged),
                length,
            )
            count += (survivors[at] != NO_WORD) & (length > FIRST_CONTEXT)
    _draw_negatives(odds.aliases, examples[:count], state)
    return visited, count


@kernel
def _draw_negatives(aliases: np.ndarray, examples: np.ndarray, state: np.ndarray) -> None:
    for row in range(len(examples)):
        for column in range(1, FIRST_CONTEXT):
            bits = random_bits(state)
            word = np.uint64((np.int64(bits >> 32) * len(aliases)) >> 32)
            # Chosen by index, since a branch here is mispredicted half the time.
            stands = np.uint64(np.uint32(bits) < aliases[word, 2])
            examples[row, column] = aliases[word, stands]
