"""Turns a shard's lines into chunks of word ids and yearly counts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from lexshift.corpus.ngrams.lines import ORDER, YEAR_LIMIT, Block
from lexshift.corpus.ngrams.tokens import words_of
from lexshift.corpus.segments import NO_WORD
from lexshift.numerics.kernel import kernel

CENTRE = ORDER // 2
_CHUNK_VALUES = 12_000_000  # rows and tokens together; bounds the memory of a job


@dataclass(frozen=True)
class Chunk:
    ngrams: np.ndarray  # five word ids a row
    years: dict[int, tuple[np.ndarray, np.ndarray]]  # rows of `ngrams`, and their matches


class Reducer:
    """Keeps one shard's dictionary. N-grams whose centre is no word are dropped."""

    def __init__(self) -> None:
        self.release = ""
        self.malformed_lines = 0
        self.ids: dict[str, int] = {}
        # For each word as a centre: its uses, those after a word, and those of them with a capital.
        self.tallies = np.zeros((3, 0), np.int64)

    def chunks(self, blocks: Iterable[Block]) -> Iterator[Chunk]:
        waiting: list[Block] = []
        values = 0
        for block in blocks:
            self.release = block.release
            self.malformed_lines += block.malformed_lines
            waiting += [block] if len(block.rows) else []
            values += len(block.rows) + len(block.tokens)
            if values >= _CHUNK_VALUES:
                yield self._chunk(waiting)
                waiting, values = [], 0
        if waiting:
            yield self._chunk(waiting)

    def _chunk(self, blocks: list[Block]) -> Chunk:
        encoded = pa.concat_arrays([block.tokens for block in blocks]).dictionary_encode()
        forms = list(map(bytes.decode, encoded.dictionary.to_pylist()))
        indices = encoded.indices.to_numpy().reshape(-1, ORDER)
        ngrams = self._ids_of(forms)[indices]
        ends = np.cumsum([len(block.tokens) // ORDER for block in blocks])
        has_centre = np.split(ngrams[:, CENTRE] != NO_WORD, ends[:-1])

        sizes, uses = np.zeros(YEAR_LIMIT, np.int64), np.zeros(len(ngrams), np.int64)
        for block, is_kept, end in zip(blocks, has_centre, ends, strict=True):
            _add_up(block.rows, is_kept, sizes, uses[end - len(is_kept) :])
        is_capitalised = np.array([form[0].isupper() for form in forms])[indices[:, CENTRE]]
        self._tally(ngrams, uses, is_capitalised)

        slots = np.cumsum(sizes) - sizes
        parts = {int(y): slice(slots[y], slots[y] + sizes[y]) for y in np.flatnonzero(sizes)}
        rows, matches = np.empty((2, sizes.sum()), np.uint32)
        for block, is_kept, end in zip(blocks, has_centre, ends, strict=True):
            _sort_by_year(block.rows, is_kept, end - len(is_kept), slots, rows, matches)
        return Chunk(ngrams, {year: (rows[part], matches[part]) for year, part in parts.items()})

    def _ids_of(self, forms: list[str]) -> np.ndarray:
        words = words_of(forms)
        ids = [self.ids.setdefault(word, len(self.ids)) if word else NO_WORD for word in words]
        return np.array(ids, np.int32)

    def _tally(self, ngrams: np.ndarray, uses: np.ndarray, is_capitalised: np.ndarray) -> None:
        inside = uses * (ngrams[:, CENTRE - 1] != NO_WORD)
        tallies = [
            np.bincount(ngrams[:, CENTRE] + 1, weights, len(self.ids) + 1)[1:].astype(np.int64)
            for weights in (uses, inside, inside * is_capitalised)
        ]
        self.tallies = tallies + np.pad(
            self.tallies, [(0, 0), (0, len(self.ids) - self.tallies.shape[1])]
        )


@kernel
def _add_up(counts: np.ndarray, is_kept: np.ndarray, sizes: np.ndarray, uses: np.ndarray) -> None:
    """Add a block to the number of counts in each year, and to each n-gram's uses."""
    for at in range(len(counts)):
        ngram, year, matches = counts[at, 0], counts[at, 1], counts[at, 2]
        sizes[year] += is_kept[ngram] and matches > 0
        uses[ngram] += matches


@kernel
def _sort_by_year(
    counts: np.ndarray,
    is_kept: np.ndarray,
    first_row: int,
    slots: np.ndarray,
    rows: np.ndarray,
    matches: np.ndarray,
) -> None:
    """Put each of a block's counts in the next free slot of its year."""
    for at in range(len(counts)):
        ngram, year = counts[at, 0], counts[at, 1]
        if is_kept[ngram] and counts[at, 2] > 0:
            rows[slots[year]], matches[slots[year]] = first_row + ngram, counts[at, 2]
            slots[year] += 1
