"""Turns a shard's lines into chunks of word ids and yearly counts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from lexshift.corpus.ngrams.lines import ORDER, Block
from lexshift.corpus.scanner import running_text, scan
from lexshift.corpus.segments import NO_WORD
from lexshift.corpus.spelling import clean_text, word_of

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
        self.ids: dict[str, int] = {}
        # For each word as a centre: its uses, those after a word, and those of them with a capital.
        self.tallies = np.zeros((3, 0), np.int64)

    def chunks(self, blocks: Iterable[Block]) -> Iterator[Chunk]:
        waiting: list[Block] = []
        for block in blocks:
            self.release = block.release
            waiting += [block] if len(block.rows) else []
            if sum(len(each.rows) + len(each.tokens) for each in waiting) >= _CHUNK_VALUES:
                yield self._chunk(waiting)
                waiting = []
        if waiting:
            yield self._chunk(waiting)

    def _chunk(self, blocks: list[Block]) -> Chunk:
        encoded = pa.concat_arrays([block.tokens for block in blocks]).dictionary_encode()
        forms = [clean_text(form) for form in map(bytes.decode, encoded.dictionary.to_pylist())]
        indices = encoded.indices.to_numpy().reshape(-1, ORDER)
        ngrams = self._ids_of(forms)[indices]
        firsts = np.cumsum([0, *(len(block.tokens) // ORDER for block in blocks)], dtype=np.uint32)
        rows = np.concatenate(
            [b.rows[:, 0] + first for b, first in zip(blocks, firsts, strict=False)]
        )
        years, matches = (np.concatenate([b.rows[:, at] for b in blocks]) for at in (1, 2))

        is_capitalised = np.array([form[0].isupper() for form in forms])[indices[:, CENTRE]]
        self._tally(ngrams, np.bincount(rows, matches, len(ngrams)), is_capitalised)

        years = np.where((ngrams[:, CENTRE] != NO_WORD)[rows] & (matches > 0), years, 0)
        order = np.argsort(years.astype(np.int16), kind="stable")
        sizes = np.bincount(years)
        parts = zip(
            np.flatnonzero(sizes).tolist(),
            np.split(order, np.cumsum(sizes[sizes > 0])),
            strict=False,
        )
        return Chunk(ngrams, {year: (rows[part], matches[part]) for year, part in parts if year})

    def _ids_of(self, forms: list[str]) -> np.ndarray:
        """A token is a word if running text would be read as exactly that one word."""
        found = scan([form.encode() for form in forms], running_text())
        ids = np.full(len(forms), NO_WORD, np.int32)
        for index, first in zip(
            found.texts.tolist(), found.forms.take(found.first_words).to_pylist(), strict=True
        ):
            if first == forms[index] and (word := word_of(first)):
                ids[index] = self.ids.setdefault(word, len(self.ids))
        return ids

    def _tally(self, ngrams: np.ndarray, uses: np.ndarray, is_capitalised: np.ndarray) -> None:
        inside = uses * (ngrams[:, CENTRE - 1] != NO_WORD)
        tallies = [
            np.bincount(ngrams[:, CENTRE] + 1, weights, len(self.ids) + 1)[1:].astype(np.int64)
            for weights in (uses, inside, inside * is_capitalised)
        ]
        self.tallies = tallies + np.pad(
            self.tallies, [(0, 0), (0, len(self.ids) - self.tallies.shape[1])]
        )
