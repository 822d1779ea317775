"""Co-occurrence counts in a flat window."""

import numpy as np
from scipy import sparse

from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.numerics.kernel import kernel
from lexshift.numerics.kernel.bits import trailing_zeros
from lexshift.vectors.space import WINDOW, Lexicon

_WINDOWS_AT_ONCE = 16_000_000  # 320 MB


def fit(segments: Segments, lexicon: Lexicon, rng: np.random.Generator) -> sparse.csr_array:
    return cooccurrences(segments, len(lexicon.uses))


def cooccurrences(segments: Segments, words: int) -> sparse.csr_array:
    """How often each word (column) stands within the window of each target (row)."""
    layout = segments.tokens, segments.starts, segments.margin
    bounds = np.zeros(words + 1, np.int64)
    _window_bounds(*layout, bounds)
    most = np.minimum(np.diff(bounds) * 2 * WINDOW, words).sum()
    counts, columns = np.empty(most, np.uint32), np.empty(most, np.int32)
    row_starts = np.zeros(words + 1, np.int32)
    # Shifted by one, so that NO_WORD has a cell of its own and needs no branch.
    sums, seen = np.zeros(words + 1, np.uint32), np.zeros((words + 1) // 64 + 1, np.uint64)
    first = 0
    while first < words:
        fitting = np.searchsorted(bounds, bounds[first] + _WINDOWS_AT_ONCE, "right") - 1
        last = max(first + 1, int(fitting))
        windows = np.empty((bounds[last] - bounds[first], 2 * WINDOW + 1), np.int32)
        _windows_by_word(*layout, segments.weights, bounds - bounds[first], first, last, windows)
        _fill_rows(windows, bounds, first, last, sums, seen, counts, columns, row_starts)
        first = last
    for array in (counts, columns):
        array.resize(row_starts[-1], refcheck=False)
    return sparse.csr_array((counts, columns, row_starts), shape=(words, words))


@kernel
def _window_bounds(tokens: np.ndarray, starts: np.ndarray, margin: int, bounds: np.ndarray) -> None:
    """Where each word's windows start once they are sorted by word."""
    for row in range(len(starts) - 1):
        for at in range(starts[row] + margin, starts[row + 1] - margin):
            bounds[tokens[at] + 1] += tokens[at] != NO_WORD
    for word in range(len(bounds) - 1):
        bounds[word + 1] += bounds[word]


@kernel
def _windows_by_word(
    tokens: np.ndarray,
    starts: np.ndarray,
    margin: int,
    weights: np.ndarray,
    slots: np.ndarray,
    first: int,
    last: int,
    windows: np.ndarray,
) -> None:
    """The neighbours and weight of each use of the words `first` to `last` - 1, word by word."""
    for row, weight in enumerate(weights):
        begin, end = np.int64(starts[row]), np.int64(starts[row + 1])
        for at in range(begin + margin, end - margin):
            word = tokens[at]
            if first <= word < last:
                slot = slots[word]
                slots[word] += 1
                for step in range(1, WINDOW + 1):
                    windows[slot, 2 * step - 1] = (
                        tokens[at - step] if at - step >= begin else NO_WORD
                    )
                    windows[slot, 2 * step] = tokens[at + step] if at + step < end else NO_WORD
                windows[slot, 0] = weight


@kernel
def _fill_rows(
    windows: np.ndarray,
    bounds: np.ndarray,
    first: int,
    last: int,
    sums: np.ndarray,
    seen: np.ndarray,
    counts: np.ndarray,
    columns: np.ndarray,
    row_starts: np.ndarray,
) -> None:
    """`sums` and `seen` hold one row's counts, and a bit for each that is set."""
    filled = row_starts[first]
    for word in range(first, last):
        for slot in range(bounds[word] - bounds[first], bounds[word + 1] - bounds[first]):
            for side in range(1, 2 * WINDOW + 1):
                cell = np.uint64(windows[slot, side] + 1)
                sums[cell] += windows[slot, 0]
                seen[cell >> np.uint64(6)] |= np.uint64(1) << (cell & np.uint64(63))
        if bounds[word + 1] > bounds[word]:
            seen[0] &= ~np.uint64(1)
            for block, bits in enumerate(seen):
                while bits:
                    shifted = block * 64 + trailing_zeros(bits)
                    columns[filled], counts[filled] = shifted - 1, sums[shifted]
                    sums[shifted] = 0
                    filled += 1
                    bits &= bits - np.uint64(1)
                seen[block] = 0
        row_starts[word + 1] = filled
