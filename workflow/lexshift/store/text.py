"""One interface to a corpus's text, whether it is documents or n-grams.

Beyond it, only arithmetic on segments asks which they are, through `Segments.are_ngrams`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lexshift.corpus.segments import Segments
from lexshift.corpus.years import Years
from lexshift.design.comparisons import Slice
from lexshift.design.origins import Origins
from lexshift.design.periods import Plan
from lexshift.store.corpus import StoredCorpus
lazy from lexshift.store.document_text import DocumentText
lazy from lexshift.store.ngram_text import NgramText


class CorpusText(ABC):
    """A segment's *origin* is its document, or for an n-gram its year."""

    terms: Mapping[str, str]  # what messages call the `tokens`, `segments` and `origins`

    def __init__(self, corpus: StoredCorpus, samples: Mapping[Years, Path]) -> None:
        self.corpus, self.samples = corpus, samples

    @abstractmethod
    def whole(self, periods: Sequence[Years]) -> Segments:
        """All text of these periods."""

    @abstractmethod
    def sample(self, period: Years, plan: Plan, seed: int) -> Segments:
        """A random sample of the period, of the plan's size."""

    @abstractmethod
    def parts(self, of: Slice, with_spans: bool = False) -> Iterator[Segments]:
        """What comparisons use of a slice, a part at a time."""

    def searchable(self, years: Years) -> Iterator[Segments]:
        """The text of these years with its spans, perhaps without reading it into memory."""
        periods = [each for each in self.samples if each[0] <= years[1] and years[0] <= each[1]]
        return self.parts(Slice(periods), with_spans=True)

    def metadata(self, origins: np.ndarray) -> dict[str, list[str]]:
        """Each column's values for these origins."""
        return {}

    @abstractmethod
    def tallies(self, of: Slice) -> np.ndarray:
        """The uses of each word of the corpus in those parts, as `tally_cues` gives them."""

    @abstractmethod
    def unweighted(self, slices: Sequence[Slice], rng: np.random.Generator) -> Segments:
        """The slices as one text in which every weight is one, so that uses can be edited.

        Of a very large slice, that is a sample.
        """

    @property
    @abstractmethod
    def origins(self) -> Origins:
        """The year, size and metadata of each origin, by its number."""

    @abstractmethod
    def commonest_by_origin(self, periods: Sequence[Years], words: int) -> Any:
        """Each origin's uses of the commonest words, which tell whether its metadata matters."""

    def catalogue(self, periods: Sequence[Years]) -> tuple[Any, Any]:
        """Two frames: the id, period and tokens of these periods' documents; and their metadata."""
        return None, None

    def follow_closely(self, segments: Segments, places: np.ndarray) -> np.ndarray:
        """Whether each of these tokens follows the one before with no punctuation between."""
        return np.ones(len(places), bool)

    @abstractmethod
    def sentences(self, segments: Segments, places: np.ndarray, words: list[str]) -> list[Any]:
        """For each token: its document's id, and its segment's text before, of and after it."""


def open_text(corpus: StoredCorpus, samples: Mapping[Years, Path] | None = None) -> CorpusText:
    """N-grams are too many to compare whole, so comparing them needs each period's sample."""
    if corpus.account["kind"] == "documents":
        return DocumentText(corpus, samples or {})
    return NgramText(corpus, samples or {})
