"""Finds documents and long passages that have occurred before, word for word.

Every stretch of `_WINDOW` words is looked up by a rolling hash, but only each `_WINDOW`th is filed.
That finds any passage of twice that length, with a table a fraction of the text's size. A hit is
checked and extended in the text itself, which is kept on disk.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.numerics.kernel import kernel

_WINDOW = 25
PASSAGE_WORDS = 2 * _WINDOW
DOCUMENT_WORDS = 8  # shorter texts, such as "Thank you", are the same without being copies
_ENTRIES_A_WINDOW = 4
_PLACE_BITS = 40
_BASE = 0x9E3779B97F4A7C15
_QUOTED_WORDS = 30


class Repeats:
    def __init__(self, file: Path, tokens: int, documents: int) -> None:
        """`file` is scratch space, for at most so many tokens and documents."""
        self._file, self._end = file, 1
        file.write_bytes(np.int32(NO_WORD).tobytes())
        self._table = np.zeros(
            2 ** (2 * (tokens // _WINDOW + documents) + 1).bit_length(), np.uint64
        )
        # A bit for each filed hash. It is small enough for the cache, and spares most look-ups.
        self._sieve = np.zeros(len(self._table), np.uint8)
        self._documents: list[np.ndarray] = []  # rows of a place in the file, and a document
        self._passages: Counter[int] = Counter()  # words taken out, by where the original starts
        self._copies: list[np.ndarray] = []  # rows of a document, and a place in its original

    def blank(self, documents: Segments) -> None:
        """Put NO_WORD in place of whatever these documents repeat, from earlier ones or calls."""
        starts = documents.starts.astype(np.int64)
        places = self._end + starts + np.arange(len(starts))  # each is followed by NO_WORD
        with self._file.open("ab") as file:
            np.insert(documents.tokens, starts[1:], NO_WORD).tofile(file)
        self._end = int(places[-1])
        self._documents.append(np.column_stack([places[:-1], documents.documents]))
        text = np.memmap(self._file, np.int32, "r").view(np.ndarray)
        distances = np.zeros(places[-1] - places[0], np.int64)  # untouched pages cost no memory
        _find(text, places, self._table, self._sieve, distances)
        edges = np.flatnonzero(np.diff(distances > 0, prepend=False))
        firsts, lengths = edges[::2] + places[0], edges[1::2] - edges[::2]
        rows, originals = (
            np.searchsorted(places, firsts, "right") - 1,
            firsts - distances[edges[::2]],
        )
        left = np.diff(starts) - np.bincount(rows, lengths, len(documents))
        for first, length, row, original in np.transpose(
            [firsts, lengths, rows, originals]
        ).tolist():
            first += starts[row] - places[row]
            documents.tokens[first : first + length] = NO_WORD
            if left[row]:
                self._passages[original] += length
        is_copy = left[rows] == 0
        self._copies.append(np.column_stack([documents.documents[rows], originals])[is_copy])

    def copies(self) -> dict[int, int]:
        """Each document of which nothing is left, and one that it repeats."""
        (copies, originals), (places, documents) = (
            np.concatenate(rows).T for rows in (self._copies, self._documents)
        )
        owners = documents[np.searchsorted(places, originals, "right") - 1]
        return dict(zip(copies.tolist(), owners.tolist(), strict=True))

    def passages(self, words: list[str]) -> Iterator[tuple[str, int]]:
        """How each repeated passage starts, and how many words its copies had."""
        text = np.memmap(self._file, np.int32, "r")
        for place, count in self._passages.items():
            yield (
                " ".join(words[word] for word in text[place : place + _QUOTED_WORDS]) + " …",
                count,
            )


@kernel
def _find(
    text: np.ndarray,
    places: np.ndarray,
    table: np.ndarray,
    sieve: np.ndarray,
    distances: np.ndarray,
) -> None:
    """Note how far back each place's original is, if it has one, from the first of `places` on."""
    base, mask, oldest = np.uint64(_BASE), np.uint64(len(table) - 1), np.uint64(1)
    for _ in range(_WINDOW):
        oldest *= base
    for row in range(len(places) - 1):
        begin, end = places[row], places[row + 1] - 1
        # A short document is one window, and only a whole document can be its original.
        width = end - begin if end - begin < PASSAGE_WORDS else _WINDOW
        rolled, due = _hash(text, begin, width), begin
        for at in range(begin, end - width + 1 if width >= DOCUMENT_WORDS else begin):
            mixed = (rolled ^ rolled >> np.uint64(29)) * base
            rolled = rolled * base + np.uint64(text[np.uint64(at + width)])
            rolled -= oldest * np.uint64(text[np.uint64(at)])
            check, home = mixed >> np.uint64(_PLACE_BITS), (mixed ^ mixed >> np.uint64(32)) & mask
            bit = np.uint8(1) << (check & np.uint64(7))
            if at != due and not sieve[home] & bit:
                continue
            slot, entries, here = home, 0, at - places[0]
            while table[slot]:
                if table[slot] >> np.uint64(_PLACE_BITS) == check:
                    original = int(np.int64(table[slot] & np.uint64(2**_PLACE_BITS - 1)))
                    back, ahead = _repeat(text, original, at, width)
                    for near in range(here - back, here + ahead):
                        distances[near] = distances[near] or at - original
                    entries += 1
                slot = (slot + np.uint64(1)) & mask
            if at == due:
                due += _WINDOW
                if entries < _ENTRIES_A_WINDOW and not distances[here]:
                    table[slot] = check << np.uint64(_PLACE_BITS) | np.uint64(at)
                    sieve[home] |= bit


@kernel
def _hash(text: np.ndarray, at: int, width: int) -> np.uint64:
    rolled = np.uint64(0)
    for word in text[at : at + width]:
        rolled = rolled * np.uint64(_BASE) + np.uint64(word)
    return rolled


@kernel
def _repeat(text: np.ndarray, original: int, at: int, width: int) -> tuple[int, int]:
    """How many words before and from `at` repeat those at `original`; none if they are too few.

    It looks only as far as the next filed window can take over, which keeps the work linear.
    """
    back = ahead = 0
    while (
        ahead < min(PASSAGE_WORDS, at - original)
        and text[original + ahead] == text[at + ahead] != NO_WORD
    ):
        ahead += 1
    most = min(_WINDOW, at - original - ahead)
    while back < most and text[original - back - 1] == text[at - back - 1] != NO_WORD:
        back += 1
    is_whole = text[at - 1] == text[at + width] == text[original - 1] == NO_WORD
    is_copy = is_whole and ahead == width and text[original + width] == NO_WORD
    return (back, ahead) if is_copy or back + ahead >= PASSAGE_WORDS else (0, 0)
