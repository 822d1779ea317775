from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.errors import InputError
from lexshift.vectors import counts
from lexshift.vectors.counts import cooccurrences
from lexshift.vectors.ppmi import ppmi


def test_counts_by_hand():
    # Word 2 is three slots from the first 0, and windows stop at the sentence's end.
    segments = Segments.of([[0, 1, NO_WORD, 2], [0, 0]])
    assert cooccurrences(segments, 3).toarray().tolist() == [[2, 1, 0], [1, 0, 1], [0, 1, 0]]


def test_a_five_gram_counts_its_centre_times_its_weight():
    matrix = cooccurrences(Segments.of([[0, 1, 2, 1, NO_WORD]], [3], margin=2), 3)
    assert matrix.toarray().tolist() == [[0, 0, 0], [0, 0, 0], [3, 6, 0]]


@given(
    st.lists(st.tuples(st.lists(st.integers(-1, 69), min_size=5, max_size=9), st.integers(1, 4))),
    st.sampled_from([0, 2]),
    st.sampled_from([3, 1000]),
)
def test_counts_equal_a_plain_loop(rows, margin, at_once):
    expected = np.zeros((70, 70), int)
    for row, weight in rows:
        for at in range(margin, len(row) - margin):
            for other in range(max(0, at - 2), min(len(row), at + 3)):
                if other != at and NO_WORD not in (row[at], row[other]):
                    expected[row[at], row[other]] += weight
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counts, "_WINDOWS_AT_ONCE", at_once)
        found = cooccurrences(Segments.of([r for r, _ in rows], [w for _, w in rows], margin), 70)
    assert found.has_canonical_format
    assert np.array_equal(found.toarray(), expected)


def test_ppmi_by_hand():
    # Context totals 16 and 1 smooth to 8 and 1, so Pα is 8/9 and 1/9.
    found = ppmi(sparse.csr_array(np.array([[15, 0], [1, 1]]))).toarray()
    assert found == pytest.approx(np.array([[log(9 / 8), 0], [0, log(9 / 2)]]))


def test_an_empty_ppmi_matrix_is_an_error():
    with pytest.raises(InputError, match="PPMI matrix is empty"):
        ppmi(sparse.csr_array(np.ones((2, 2), int)))
