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
        found = _find(
            np.memmap(self._file, np.int32, "r").view(np.ndarray), places, self._table, self._sieve
        )
        rows = np.searchsorted(places, found[:, 0], "right") - 1
        left = np.diff(starts) - np.bincount(rows, found[:, 1], len(documents))
        for (place, length, original), row in zip(found.tolist(), rows.tolist(), strict=True):
            first = place - places[row] + starts[row]
            documents.tokens[first : first + length] = NO_WORD
            if left[row]:
                self._passages[original] += length
        is_copy = left[rows] == 0
        self._copies.append(np.column_stack([documents.documents[rows], found[:, 2]])[is_copy])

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
def _find(text: np.ndarray, places: np.ndarray, table: np.ndarray, sieve: np.ndarray) -> np.ndarray:
    """Rows of each repeat's place, its length, and its original's place."""
    found, count = np.empty(((places[-1] - places[0]) // 2 + 1, 3), np.int64), 0
    base, mask = np.uint64(_BASE), np.uint64(len(table) - 1)
    oldest = np.uint64(1)
    for _ in range(_WINDOW):
        oldest *= base
    for row in range(len(places) - 1):
        begin, end = places[row], places[row + 1] - 1
        if end - begin < DOCUMENT_WORDS:
            continue
        # A short document is one window, and only a whole document can be its original.
        is_short = end - begin < PASSAGE_WORDS
        width = end - begin if is_short else _WINDOW
        at, done, rolled, due = begin, begin, _hash(text, begin, width), begin
        while at + width <= end:
            while True:
                mixed = (rolled ^ rolled >> np.uint64(29)) * base
                check, slot = (
                    mixed >> np.uint64(_PLACE_BITS),
                    (mixed ^ mixed >> np.uint64(32)) & mask,
                )
                bit = np.uint8(1) << (check & np.uint64(7))
                if at == due or at + width == end or sieve[slot] & bit:
                    break
                rolled = rolled * base + np.uint64(text[np.uint64(at + width)])
                rolled -= oldest * np.uint64(text[np.uint64(at)])
                at += 1
            home = slot
            entries = reach = 0
            while table[slot] and not reach:
                if table[slot] >> np.uint64(_PLACE_BITS) == check:
                    entries += 1
                    original = int(np.int64(table[slot] & np.uint64(2**_PLACE_BITS - 1)))
                    back, ahead = _agreement(text, original, at)
                    is_whole = (
                        ahead == width and text[original - 1] == text[original + width] == NO_WORD
                    )
                    if is_whole if is_short else ahead >= width and back + ahead >= PASSAGE_WORDS:
                        reach, back = ahead, min(back, at - done)
                        if at + reach > done:
                            found[count] = at - back, back + reach, original - back
                            count += 1
                slot = (slot + np.uint64(1)) & mask
            if reach:
                done = max(done, at + reach)
                at, due = max(at + 1, at + reach - width + 1), done
                rolled = _hash(text, at, min(width, end - at))
                continue
            if at == due:
                due += _WINDOW
                if entries < _ENTRIES_A_WINDOW:
                    table[slot] = check << np.uint64(_PLACE_BITS) | np.uint64(at)
                    sieve[home] |= bit
            rolled = rolled * base + np.uint64(text[at + width]) - oldest * np.uint64(text[at])
            at += 1
    return found[:count].copy()


@kernel
def _hash(text: np.ndarray, at: int, width: int) -> np.uint64:
    rolled = np.uint64(0)
    for word in text[at : at + width]:
        rolled = rolled * np.uint64(_BASE) + np.uint64(word)
    return rolled


@kernel
def _agreement(text: np.ndarray, original: int, at: int) -> tuple[int, int]:
    """For how many words two places agree, backwards and ahead, without running into each other."""
    back = ahead = 0
    while original + ahead < at and text[original + ahead] == text[at + ahead] != NO_WORD:
        ahead += 1
    most = min(2 * PASSAGE_WORDS, at - original - ahead)
    while back < most and text[original - back - 1] == text[at - back - 1] != NO_WORD:
        back += 1
    return back, ahead
