import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import block_diag, orthogonal_procrustes
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

from lexshift.numerics.lanczos import truncated_svd


def solve(matrix, dimensions, seed=0):
    matrix = csr_array(matrix, dtype=np.float32)
    return truncated_svd(matrix, dimensions, np.random.default_rng(seed))


def twin(dense, dimensions):
    left, values, _ = np.linalg.svd(np.asarray(dense, np.float64))
    vectors = np.pad(left * values, ((0, 0), (0, dimensions)))[:, :dimensions]
    return vectors * np.sign(vectors[np.abs(vectors).argmax(axis=0), np.arange(dimensions)])


def assert_leading_eigenvectors(dense, dimensions):
    """What must hold even where equal singular values leave the vectors open."""
    vectors = solve(dense, dimensions).astype(np.float64)
    values = (twin(dense, dimensions) ** 2).sum(axis=0)
    assert_allclose(vectors.T @ vectors, np.diag(values), rtol=1e-3, atol=1e-4 * values[0])
    residuals = np.linalg.norm(dense @ (dense.T @ vectors) - vectors * values, axis=0)
    assert (residuals <= 3e-3 * values**1.5 + 1e-4 * values[0] ** 1.5).all()
    assert not vectors[~dense.any(axis=1)].any()


@pytest.fixture(scope="module")
def ppmi():
    words = 1500
    zipf = 1 / np.arange(1, words + 1)
    text = np.random.default_rng(0).choice(words, 60_000, p=zipf / zipf.sum())
    counts = np.zeros((words, words))
    np.add.at(counts, (text[1:], text[:-1]), 1)
    counts += counts.T
    totals = np.maximum(counts.sum(axis=1), 1)
    expected = np.outer(totals, totals**0.75 / (totals**0.75).sum())
    return csr_array(np.log(np.maximum(counts / expected, 1)))


def test_a_matrix_worked_by_hand():
    dense = np.zeros((5, 5))
    dense[0, 1], dense[2, 1], dense[3, 4] = 3, 4, -7
    expected = np.zeros((5, 8))
    expected[3, 0], expected[0, 1], expected[2, 1] = 7, 3, 4
    vectors = solve(dense, 8)
    assert vectors.dtype == np.float32
    assert_allclose(vectors, expected, atol=1e-4)
    assert not vectors[[1, 4]].any()
    assert not vectors[:, 2:].any()


def test_an_empty_matrix_gives_zeros():
    assert_array_equal(solve(np.zeros((4, 4)), 3), np.zeros((4, 3)))


def test_order_and_signs_equal_the_twin():
    dense = np.random.default_rng(0).random((90, 90))
    assert_allclose(solve(dense, 10), twin(dense, 10), atol=5e-3)


@pytest.mark.parametrize("seed", [0, 1])
def test_words_lie_where_propack_puts_them(ppmi, seed):
    left, values, _ = svds(ppmi, 60, solver="propack", random_state=0)
    present = np.diff(ppmi.indptr) > 0
    ours, theirs = (
        vectors[present] / np.linalg.norm(vectors[present], axis=1, keepdims=True)
        for vectors in (solve(ppmi, 60, seed), left * values)
    )
    rotation, _ = orthogonal_procrustes(ours, theirs)
    assert 1 - (ours @ rotation * theirs).sum(axis=1).mean() < 1e-5


def test_the_same_seed_gives_the_same_bits(ppmi):
    assert_array_equal(solve(ppmi, 20), solve(ppmi, 20))


def test_words_that_the_kept_dimensions_miss_have_no_vector(ppmi):
    vectors = solve(block_diag(ppmi.toarray(), [[0, 5], [5, 0]]), 20)
    assert not vectors[-2:].any()
    assert vectors[:100].any(axis=1).all()


@pytest.mark.parametrize(
    "values",
    [
        np.ones(400),
        np.repeat([5.0, 4, 3, 2, 1], 120),
        np.r_[np.full(40, 1.05), np.linspace(1, 0, 700)],
        np.r_[30, np.linspace(1, 0, 700)],
        0.97 ** np.arange(600),
    ],
    ids=["all equal", "five values", "more copies than a block", "one dominant", "fast decay"],
)
def test_hard_spectra(values):
    assert_leading_eigenvectors(np.diag(values), 100)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    seed=st.integers(0, 999),
    size=st.integers(1, 60),
    rank=st.integers(1, 60),
    copies=st.integers(1, 5),
    density=st.floats(0.02, 1),
    dimensions=st.integers(1, 80),
)
def test_disconnected_copies_of_any_rank(seed, size, rank, copies, density, dimensions):
    factors = np.random.default_rng(seed).random((2, size, rank))
    left, right = np.where(factors < density, factors, 0)
    assert_leading_eigenvectors(block_diag(*[left @ right.T] * copies), dimensions)
