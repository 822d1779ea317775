"""A converged truncated SVD, by block Lanczos on A·Aᵀ in float32.

A *block* is sixteen vectors side by side, so that each of its rows is one set of lanes. Larger
blocks need a larger basis, whose cost grows with its square.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from scipy.linalg import eigh_tridiagonal, lapack
from scipy.sparse import csr_array

from lexshift.numerics.kernel import kernel
from lexshift.numerics.kernel.lanes import (
    SUMS,
    WIDTH,
    aligned_zeros,
    load,
    multiply_add,
    prefetch,
    spread,
    store,
)
from lexshift.numerics.kernel.unrolling import unrolled

_TOLERANCE = 2e-3  # for each residual, relative to its eigenvalue
_ROUNDING = 2e-6  # eigenvalues closer than this share of the largest look alike in float32
_SAFE_GROWTH = 2e3  # how much a step may magnify rounding and still leave it to the next
_NOISE = 1e-3  # a vector under this share of its row's length has no direction
_TILE = 64  # rows of two blocks that stay in the first-level cache
_BAND = 512  # rows of the whole basis that are copied at once
_SUMS = tuple(range(SUMS))
_ROW_STARTS = tuple(range(0, SUMS * WIDTH, WIDTH))


def truncated_svd(matrix: csr_array, dimensions: int, rng: np.random.Generator) -> np.ndarray:
    """U·Σ as float32, of shape (rows, dimensions), with singular values descending.

    Each column's entry of largest magnitude is positive. Empty rows are exactly zero, as are rows
    that the kept dimensions miss (words that only occur with each other) and columns beyond the
    rank. A singular value under about 1/700 of the largest counts as zero.
    """
    vectors = np.zeros((matrix.shape[0], dimensions), np.float32)
    if not matrix.data.any():
        return vectors
    rows = np.flatnonzero(np.diff(matrix.indptr))
    compact = _compact(matrix, rows)
    basis, values, weights = _converge(compact, dimensions, rng)
    rank = np.count_nonzero(values > _ROUNDING * values[0])
    found = _combine(basis, weights[:, :rank] * np.sqrt(values[:rank]))[: len(rows)]
    row_squares = np.add.reduceat(compact.data**2, compact.indptr[: len(rows)])
    found[np.einsum("ij,ij->i", found, found) < _NOISE**2 * row_squares] = 0
    found *= np.where(found.max(axis=0) < -found.min(axis=0), np.float32(-1), np.float32(1))
    vectors[rows, :rank] = found
    return vectors


def _compact(matrix: csr_array, rows: np.ndarray) -> csr_array:
    """`rows` without the empty columns, padded with empty rows so that blocks can span them all."""
    used = np.zeros(matrix.shape[1], bool)
    used[matrix.indices] = True
    columns = (np.cumsum(used, dtype=np.int32) - 1)[matrix.indices]
    starts = np.append(matrix.indptr[rows], [matrix.nnz] * (1 + -len(rows) % WIDTH))
    return csr_array((matrix.data.astype(np.float32, copy=False), columns, starts.astype(np.int32)))


def _converge(
    matrix: csr_array, dimensions: int, rng: np.random.Generator
) -> tuple[list[np.ndarray], np.ndarray, np.ndarray]:
    """A basis, the leading eigenvalues of A·Aᵀ, and their eigenvectors in that basis."""
    lanczos = _lanczos(matrix, rng)
    steps: list[tuple[np.ndarray, ...]] = []
    # What PPMI matrices of this size usually take. A second test costs as much as several steps.
    more = int(dimensions * min(0.12 + np.log10(matrix.nnz) / 2, 3.1) + 207) // WIDTH
    earlier = None
    while True:
        steps += islice(lanczos, more)
        basis, diagonals, couplings = (list(part) for part in zip(*steps, strict=True))
        values, weights = _ritz_pairs(diagonals, couplings, dimensions)
        rounding = _ROUNDING * values[0]
        residuals = np.linalg.norm(couplings[-1] @ weights[-WIDTH:], axis=0)
        excess = (residuals / np.maximum(_TOLERANCE * values, rounding)).max()
        if excess > 1:
            more = 2 + int(np.log(excess) * len(steps) / 24)
        elif _may_lack_copies(values, earlier):
            more, earlier = len(steps), values
        else:
            return basis, values, weights


def _may_lack_copies(values: np.ndarray, earlier: np.ndarray | None) -> bool:
    """Whether a repeated eigenvalue fills a block and its copies have not yet stopped coming.

    Copies beyond a block's worth enter late, and no residual shows that they are missing.
    """
    alike = 10 * _ROUNDING * values[0]
    if earlier is not None and np.allclose(values, earlier, rtol=0, atol=alike):
        return False
    above_cut = values[values > values[-1] + alike]
    return bool((above_cut[: 1 - WIDTH] - above_cut[WIDTH - 1 :] < alike).any())


def _lanczos(matrix: csr_array, rng: np.random.Generator) -> Iterator[tuple[np.ndarray, ...]]:
    """Each block Q of the basis with Qᵀ·A·Aᵀ·Q and Rᵀ·A·Aᵀ·Q, where R is the next block."""
    rows, columns = matrix.shape
    transposed = matrix.T.tocsr()
    halfway, image = aligned_zeros(columns, WIDTH), aligned_zeros(rows, WIDTH)
    basis = [_next_block(rng.random(image.shape, np.float32) - 0.5, [], rng)]
    largest, put_off = 0.0, False
    while True:
        block = basis[-1]
        _multiply(transposed.indptr, transposed.indices, transposed.data, block, halfway)
        _multiply(matrix.indptr, matrix.indices, matrix.data, halfway, image)
        diagonal = _project_out(basis[-2:], image)
        if len(basis) * WIDTH == rows:
            yield block, diagonal, np.zeros_like(diagonal)
            return
        # Reorthogonalising against the whole basis is most of the work. Every other step is enough
        # while a step magnifies rounding little: by the norm of A·Aᵀ over the image's least extent.
        largest = max(largest, float(np.linalg.norm(diagonal)))
        least_squared = np.linalg.eigvalsh(_overlap(image, image))[0]
        put_off = not put_off and least_squared > (largest / _SAFE_GROWTH) ** 2
        basis.append(_next_block(image, basis[-2:] if put_off else basis, rng))
        yield block, diagonal, _overlap(basis[-1], image)


def _next_block(image: np.ndarray, basis: list[np.ndarray], rng: np.random.Generator) -> np.ndarray:
    """An orthonormal block that is orthogonal to `basis` and spans what `image` adds to it."""
    block, _ = _normalise(image)
    while True:
        _project_out(basis, block)
        block, squared_lengths = _normalise(block)
        # Rounding is magnified in a direction that shrank much, so that takes another pass.
        if squared_lengths.min() > 0.5:
            return block
        # Breakdown: the image brings fewer than sixteen new directions, so others are drawn.
        lost = squared_lengths < 1e-8
        block[:, lost] = rng.standard_normal((len(block), lost.sum())) / np.sqrt(len(block))


def _normalise(block: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The block's principal directions at unit length or less, and their squared lengths before."""
    squared_lengths, axes = np.linalg.eigh(_overlap(block, block).astype(np.float64))
    floor = _ROUNDING * squared_lengths[-1] or 1.0
    scaled_axes = axes / np.sqrt(np.maximum(squared_lengths, floor))
    result = aligned_zeros(*block.shape)
    _add_product(block, np.ascontiguousarray(scaled_axes, np.float32), result)
    return result, squared_lengths


def _overlap(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    overlap = np.zeros((WIDTH, WIDTH), np.float32)
    _add_overlap(left, right, overlap)
    return overlap


def _project_out(basis: list[np.ndarray], block: np.ndarray) -> np.ndarray:
    """Remove from `block` its part in each block of `basis`, and return the last overlap."""
    overlap = np.zeros((WIDTH, WIDTH), np.float32)
    for known in basis:
        overlap = _overlap(known, block)
        _add_product(known, -overlap, block)
    return overlap


def _ritz_pairs(
    diagonals: list[np.ndarray], couplings: list[np.ndarray], count: int
) -> tuple[np.ndarray, np.ndarray]:
    """The `count` leading eigenvalues and eigenvectors of the block tridiagonal projection."""
    blocks = np.arange(len(diagonals))
    lower = np.zeros((len(blocks) + 1, WIDTH, len(blocks), WIDTH), np.float32)
    lower[blocks, :, blocks] = diagonals
    lower[blocks + 1, :, blocks] = couplings
    projection = lower[:-1].reshape(len(blocks) * WIDTH, -1)
    # The steps of LAPACK's `ssyevd`, except that only the wanted vectors are transformed back.
    scratch = 128 * len(projection)
    reflectors, diagonal, beside, scales, _ = lapack.ssytrd(projection, lower=1, lwork=scratch)
    values, weights = eigh_tridiagonal(diagonal, beside, lapack_driver="stevd")
    values, weights = values[::-1][:count], weights[:, ::-1][:, :count]
    weights[1:], *_ = lapack.sormqr("L", "N", reflectors[1:, :-1], scales, weights[1:], scratch)
    return values, weights


def _combine(basis: list[np.ndarray], weights: np.ndarray) -> np.ndarray:
    """basis·weights, a band of rows at a time so that the basis is never copied whole."""
    result = np.empty((len(basis[0]), weights.shape[1]), np.float32)
    for first in range(0, len(result), _BAND):
        band = slice(first, first + _BAND)
        np.matmul(np.hstack([block[band] for block in basis]), weights, out=result[band])
    return result


@kernel
def _multiply(
    starts: np.ndarray, columns: np.ndarray, values: np.ndarray, block: np.ndarray, out: np.ndarray
) -> None:
    """out = a CSR matrix · block."""
    zero, one = spread(np.float32(0)), spread(np.float32(1))
    for row in range(len(out)):
        # Unsigned positions spare the test for a negative index.
        start, end = np.uint64(starts[row]), np.uint64(starts[row + 1])
        even = odd = zero
        for at in range(start, end):
            # Two sums take turns, so that neither waits for its last addition.
            even, odd = (
                odd,
                multiply_add(spread(values[at]), load(block, columns[at] * WIDTH), even),
            )
        store(out, row * WIDTH, multiply_add(one, even, odd))


@kernel
def _add_overlap(left: np.ndarray, right: np.ndarray, out: np.ndarray) -> None:
    """out += leftᵀ·right, for two blocks."""
    for first in range(0, len(left), _TILE):
        for column in range(0, WIDTH, SUMS):
            sums = _load_row(out, column, _SUMS)
            for row in range(first, min(first + _TILE, len(left))):
                prefetch(left, (row + 2 * _TILE) * WIDTH)
                lanes = load(right, row * WIDTH)
                sums = _add_multiple(left, row * WIDTH + column, _SUMS, lanes, sums)
            for place, lanes in enumerate(sums):
                store(out, (column + place) * WIDTH, lanes)


@kernel
def _add_product(block: np.ndarray, weights: np.ndarray, out: np.ndarray) -> None:
    """out += block·weights, several rows at a time so that the sums do not wait for each other."""
    for row in range(0, len(block), SUMS):
        sums = _load_row(out, row, _SUMS)
        for column in range(WIDTH):
            lanes = load(weights, column * WIDTH)
            sums = _add_multiple(block, row * WIDTH + column, _ROW_STARTS, lanes, sums)
        for place, lanes in enumerate(sums):
            store(out, (row + place) * WIDTH, lanes)


@unrolled
@kernel
def _load_row(block: np.ndarray, first: int, place: int) -> Any:
    return load(block, (first + place) * WIDTH)


@unrolled
@kernel
def _add_multiple(factors: np.ndarray, first: int, place: int, lanes: Any, total: Any) -> Any:
    return multiply_add(spread(factors.flat[first + place]), lanes, total)
