import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array

from lexshift.vectors.polysemy import polysemy


def twin(dense, words):
    graph = dense != 0
    np.fill_diagonal(graph, False)
    coefficients = np.full(words, np.nan)
    for word in range(words):
        neighbours = np.flatnonzero(graph[word])
        if links := graph[np.ix_(neighbours, neighbours)].sum():
            coefficients[word] = links / (len(neighbours) * (len(neighbours) - 1))
    return -np.log(coefficients)


def random_graph(seed, nodes, density):
    return (np.random.default_rng(seed).random((nodes, nodes)) < density).astype(np.float32)


def test_a_directed_graph_worked_by_hand():
    dense = [
        [9, 1, 2, 3, 0],  # among 1, 2 and 3: 1→2, 2→1 and 3→1, of six
        [0, 9, 1, 0, 1],  # 2 and 4 are not linked
        [1, 1, 0, 0, 0],  # among 0 and 1: 0→1, of two
        [0, 1, 0, 9, 0],  # one neighbour
        [0, 0, 0, 0, 0],
    ]
    result = polysemy(csr_array(np.array(dense, np.float32)), 5)
    assert result.dtype == np.float64
    assert_allclose(result, [np.log(2), np.nan, np.log(2), np.nan, np.nan])


def test_a_stored_zero_is_no_edge():
    ppmi = csr_array(np.ones((3, 3), np.float32))
    ppmi.data[5] = 0
    assert_allclose(polysemy(ppmi, 3), [np.log(2), np.nan, 0])


def test_a_complete_graph_carries_into_high_digits():
    assert_array_equal(polysemy(csr_array(np.ones((600, 600), np.float32)), 600), np.zeros(600))


def test_several_groups_of_words_equal_the_twin():
    dense = random_graph(0, 1200, 0.04)
    assert_array_equal(polysemy(csr_array(dense), 1025), twin(dense, 1025))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 999), st.integers(1, 70), st.floats(0, 1), st.floats(0, 1))
def test_any_graph_equals_the_twin(seed, nodes, density, analysed):
    dense, words = random_graph(seed, nodes, density), round(nodes * analysed)
    assert_array_equal(polysemy(csr_array(dense), words), twin(dense, words))
