"""Dense word vectors, and how many dimensions they get."""

from dataclasses import dataclass

import numpy as np

from lexshift.corpus.vocabulary import MIN_USES
from lexshift.errors import InputError

WINDOW = 2
PAPER_DIMENSIONS = 300


@dataclass(frozen=True)
class Lexicon:
    """What a representation knows of the vocabulary: each word's uses in the bin."""

    uses: np.ndarray
    analysed: int


@dataclass(frozen=True)
class Space:
    """Dense vectors of some words: row i of `vectors` belongs to word `ids[i]`, ids ascending."""

    ids: np.ndarray
    vectors: np.ndarray

    @classmethod
    def of(cls, vectors: np.ndarray, lexicon: Lexicon) -> Space:
        """The rows worth keeping: analysed words, and others that are not rare in this bin."""
        wanted = lexicon.uses >= MIN_USES
        wanted[: lexicon.analysed] = True
        ids = np.flatnonzero(wanted & vectors.any(axis=1))
        return cls(ids, vectors[ids])

    def first(self, words: int) -> np.ndarray:
        """A row for each of the first `words` ids, zero where the word has no vector."""
        rows = np.zeros((words, self.vectors.shape[1]), np.float32)
        present = np.searchsorted(self.ids, words)
        rows[self.ids[:present]] = self.vectors[:present]
        return rows


def dimensions_for(asked: int | None, analysed: int, setting: str) -> int:
    """The dimensions asked for, or the paper's as far as the corpus can bear them.

    A rotation fitted on few words in many dimensions aligns anything, and so hides change.
    """
    bearable = min(PAPER_DIMENSIONS, max(5, analysed // 80 * 10))
    if asked is not None and asked > analysed // 2:
        raise InputError(
            f"The corpus is too small for `{setting}: {asked}`: its {analysed:,} analysed words "
            f"can align {analysed // 2} dimensions at most. Set it to {bearable}, or leave it out."
        )
    return asked or bearable
