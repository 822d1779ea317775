import numpy as np
import pytest
from scipy import stats

from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.errors import InputError
from lexshift.numerics.kernel.lanes import aligned_zeros
from lexshift.numerics.kernel.random import random_state
from lexshift.randomness import stream
from lexshift.vectors import skipgram
from lexshift.vectors.skipgram import passes_for, train
from lexshift.vectors.skipgram_step import learn

TOPICS, TOPIC_SIZE = 10, 30
WORDS = TOPICS * TOPIC_SIZE


def topical(length, margin=0):
    """Segments that each draw all their words from one topic."""
    rng = stream(0, "topics")
    rows = rng.integers(TOPICS, size=(3000, 1)) * TOPIC_SIZE
    return Segments.of(rows + rng.integers(TOPIC_SIZE, size=(3000, length)), margin=margin)


def draw_pass(segments, kept, window=2, seed=0):
    """One pass's examples in order, as (target, contexts). `kept` is each word's chance."""
    text = skipgram._Text(
        segments.tokens, segments.starts, segments.weights, segments.margin, window
    )
    odds = skipgram._odds_of(np.ones(len(kept), np.int64))
    odds = odds._replace(kept=(np.array(kept) * 2**32).astype(np.int64))
    batch, state = skipgram._empty_batch(text), random_state(stream(seed))
    order = skipgram._occurrences(segments.weights)
    skipgram._shuffle(order, state)
    drawn, visited = [], 0
    while visited < len(order):
        visited, count = skipgram._draw_batch(text, odds, order, visited, batch, state)
        rows = zip(batch.examples[:count].tolist(), batch.lengths, strict=False)
        drawn += [(row[0], row[6:length]) for row, length in rows]
    return drawn


@pytest.mark.parametrize(
    ("targets", "passes"),
    [
        (1_000, 450),
        (8_000, 100),
        (69_000, 44),
        (600_000, 5),
        (2_000_000, 5),
        (4_000_000, 3),
        (10**7, 1),
        (10**8, 1),
    ],
)
def test_passes(targets, passes):
    assert passes_for(targets, window=2) == passes


def test_a_wide_window_needs_fewer_passes_over_a_small_bin_only():
    assert [passes_for(targets, window=5) for targets in (40_000, 300_000)] == [30, 10]


def test_update_equals_numpy():
    rng = stream(0)
    inputs, outputs = aligned_zeros(20, 40), aligned_zeros(20, 40)
    inputs[:, :40], outputs[:, :40] = rng.normal(0, 0.4, (2, 20, 40))
    examples = rng.integers(20, size=(200, 16), dtype=np.int32)
    lengths = rng.integers(7, 17, size=200, dtype=np.int32)

    twin_in, twin_out = inputs.astype(float), outputs.astype(float)
    for row, length in zip(examples, lengths, strict=True):
        target, others = twin_in[row[0]].copy(), row[1:length]
        belief = 1 / (1 + np.exp(-twin_out[others] @ target))
        errors = np.concatenate([-(length - 6) * belief[:5], 1 - belief[5:]])
        for other, step in zip(others, 0.025 * errors, strict=True):
            twin_in[row[0]] += step * twin_out[other]
            twin_out[other] += step * target

    learn(examples, lengths, 0.025, inputs, outputs)
    np.testing.assert_allclose(inputs, twin_in, atol=1e-5)
    np.testing.assert_allclose(outputs, twin_out, atol=1e-5)


def test_gaps_keep_their_slot_and_down_sampled_words_do_not():
    drawn = draw_pass(Segments.of([[0, NO_WORD, 1, 2, 3, 4]]), kept=[1, 1, 0, 1, 1])
    assert drawn == [(0, [1]), (1, [0, 3, 4]), (3, [1, 4]), (4, [1, 3])]


def test_only_the_centre_of_a_down_sampled_five_gram_is_a_target():
    five_gram = Segments.of([[0, 1, 2, 3, 4]], margin=2)
    assert draw_pass(five_gram, kept=[0, 1, 1, 1, 1]) == [(2, [1, 3, 4])]
    assert draw_pass(five_gram, kept=[1, 1, 0, 1, 1]) == []


def test_segment_longer_than_a_batch():
    drawn = draw_pass(Segments.of([range(2000)]), kept=[1] * 2000, window=1)
    assert drawn[1:-1] == [(word, [word - 1, word + 1]) for word in range(1, 1999)]


def test_weighted_ngram_is_that_many_independent_occurrences():
    grams = Segments.of([[2, 3, 0, 4, 5], [2, 3, 1, 4, 5]], weights=[6000, 2000], margin=2)
    drawn = draw_pass(grams, kept=[0.5, 1, 1, 1, 1, 1])
    assert all(contexts == [2, 3, 4, 5] for _, contexts in drawn)
    targets = np.array([target for target, _ in drawn])
    assert (targets == 1).sum() == 2000
    assert stats.binomtest(int((targets == 0).sum()), 6000, 0.5).pvalue > 1e-4
    # Copies are scattered: one target says nothing about the next.
    table = stats.contingency.crosstab(targets[:-1], targets[1:]).count
    assert stats.chi2_contingency(table).pvalue > 1e-4


def test_weights_train_exactly_as_copies():
    rows = topical(5).tokens.reshape(-1, 5)
    weights = stream(0).integers(4, size=len(rows))
    weighted = Segments.of(rows, weights, margin=2)
    copied = Segments.of(np.repeat(rows, weights, axis=0), margin=2)
    np.testing.assert_array_equal(
        train(weighted, WORDS, 16, 2, stream(0)), train(copied, WORDS, 16, 2, stream(0))
    )


def test_negatives_follow_the_smoothed_unigram_distribution():
    uses = np.array([0, 1, 16, 81, 256, 10_000])
    examples = np.zeros((40_000, 6), np.int32)
    skipgram._draw_negatives(skipgram._odds_of(uses).aliases, examples, random_state(stream(0)))
    seen = np.bincount(examples[:, 1:].ravel())
    assert seen[0] == 0
    assert stats.chisquare(seen[1:], np.array([1, 8, 27, 64, 1000]) / 1100 * 200_000).pvalue > 1e-4


def test_down_sampling_is_word2vecs():
    kept = skipgram._odds_of(np.array([1, 10, 100, 889])).kept / 2**32
    np.testing.assert_allclose(kept[:3], [1, 0.1**0.5 + 0.1, 0.11])


def test_seed_decides_the_vectors():
    first, again, other = (train(topical(8), WORDS, 16, 2, stream(seed)) for seed in (0, 0, 1))
    np.testing.assert_array_equal(first, again)
    assert not np.allclose(first, other)


@pytest.mark.parametrize("window", [2, 5])
def test_planted_topics_are_recovered(window):
    vectors = train(topical(12), WORDS, 20, window, stream(0))
    assert (vectors.shape, vectors.dtype) == ((WORDS, 20), np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines, topic = vectors @ vectors.T, np.arange(WORDS) // TOPIC_SIZE
    same = topic[:, None] == topic
    assert cosines[same].min() > cosines[~same].max()


def test_only_targets_with_a_context_get_vectors():
    rows = [[1, NO_WORD, 0, 2, 2], [NO_WORD, NO_WORD, 3, NO_WORD, NO_WORD], [1, 1, 4, 1, 1]]
    vectors = train(Segments.of(rows, [1, 1, 0], margin=2), 6, 8, 2, stream(0))
    assert np.flatnonzero(vectors.any(axis=1)).tolist() == [0]
    assert not train(Segments.of([]), 6, 8, 2, stream(0)).any()


def test_collapse_is_refused():
    same_contexts = Segments.of([[0, 1, word, 2, 3] for word in range(4, 200)], [20] * 196, 2)
    with pytest.raises(InputError, match=r"collapsed.*wider `periods`"):
        train(same_contexts, 200, 16, 2, stream(0))
