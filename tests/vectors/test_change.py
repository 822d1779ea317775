import numpy as np
import pytest
from scipy import linalg, sparse, stats

from lexshift.vectors.change import change, distortion, normalised_rows
from lexshift.vectors.noise import mean_of, running_total
from lexshift.vectors.prototypicality import prototypicality


def test_a_rotated_copy_aligns_to_distance_zero():
    space = np.random.default_rng(0).normal(size=(200, 20)).astype(np.float32)
    rotated = 3 * space @ stats.ortho_group.rvs(20, random_state=1).astype(np.float32)
    assert change(normalised_rows(space), normalised_rows(rotated)).max() < 1e-10


def test_dense_change_equals_scipy_on_the_words_in_both():
    earlier, later = map(normalised_rows, np.random.default_rng(0).normal(size=(2, 50, 5)))
    earlier[0] = later[1] = 0
    rotation, _ = linalg.orthogonal_procrustes(earlier[2:], later[2:])
    found = change(earlier, later)
    assert np.isnan(found[:2]).all()
    assert found[2:] == pytest.approx(1 - np.sum(earlier[2:] @ rotation * later[2:], axis=1))


def test_sparse_change_by_hand():
    earlier = sparse.csr_array(np.array([[3, 4], [1, 0], [0, 0], [2, 2]], np.uint32))
    later = sparse.csr_array(np.array([[4, 3], [0, 7], [1, 1], [0, 0]], np.uint32))
    found = change(normalised_rows(earlier), normalised_rows(later))
    assert found == pytest.approx([1 / 25, 1, np.nan, np.nan], nan_ok=True)


def test_distortion_is_the_distance_to_the_reconstruction():
    matrix = np.random.default_rng(0).random((12, 12))
    left, values, right = np.linalg.svd(matrix)
    embedded = left[:, :3] * values[:3]
    cosines = np.sum(normalised_rows(embedded @ right[:3]) * normalised_rows(matrix), axis=1)
    assert distortion(sparse.csr_array(matrix), embedded) == pytest.approx(1 - cosines)


def test_means_skip_pairs_that_lack_the_word():
    values = np.array([[1, np.nan, np.nan], [3, 5, np.nan]])
    assert mean_of(running_total(values, 3)) == pytest.approx([2, 5, np.nan], nan_ok=True)


def test_prototypicality_is_the_distance_to_the_own_cluster():
    offsets = np.linspace(-0.2, 0.2, 20)
    angles = np.concatenate([offsets, 2 + offsets])
    vectors = np.column_stack([np.cos(angles), np.sin(angles)]) * np.arange(1, 41)[:, None]
    found = prototypicality(np.vstack([vectors, [0, 0]]), np.random.default_rng(0))
    assert found[:40] == pytest.approx(1 - np.cos(np.tile(offsets, 2)), abs=1e-9)
    assert np.isnan(found[40])


@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array])
def test_words_that_are_not_measured_still_align_the_others(kind):
    rng = np.random.default_rng(0)
    earlier, later = (normalised_rows(kind(rows)) for rows in rng.normal(size=(2, 40, 6)))
    measured = np.arange(40) % 4 == 0
    expected = np.where(measured, change(earlier, later), np.nan)
    np.testing.assert_allclose(change(earlier, later, measured), expected)
