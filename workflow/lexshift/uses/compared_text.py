"""The text that the word test compares, with its units and its own ranking of words."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lexshift.corpus.formats.columns import column_key
from lexshift.corpus.segments import NO_WORD, Segments, concatenate
from lexshift.corpus.selection import recode, take, word_uses
from lexshift.corpus.vocabulary import MIN_USES
from lexshift.corpus.years import Years
from lexshift.design.comparisons import Comparison, comparisons
from lexshift.design.planting import Side
from lexshift.errors import InputError
from lexshift.numerics.hypergeometric import hypergeometric
from lexshift.store.arrays import read_array, read_segments, read_words
from lexshift.store.corpus import PlanFile, StoredCorpus

_AUTHORS = ("author", "speaker", "president", "writer")
_NGRAMS_TO_PLANT_IN = 10_000_000  # on each side; planting needs every occurrence written out


class ComparedText:
    """All documents of the periods; or for n-grams, which are too many, their samples."""

    def __init__(
        self,
        corpus: StoredCorpus,
        plan: PlanFile,
        samples: list[Path],
        unit: str | None,
        number: int,
    ) -> None:
        self.corpus = corpus
        periods = plan.periods
        self._samples = dict(zip(periods, samples, strict=False))
        self._unit_of_document: np.ndarray | None
        self.unit_name, self._unit_of_document = ("year", None) if samples else _units(corpus, unit)
        self.sides: Comparison = comparisons(periods, self.units_in)[number]
        self.all_words = read_words(corpus.words_file)
        self.all_uses = np.array([self._uses(side) for side in self.sides])
        total = self.all_uses.sum(axis=0)
        self.ranked = np.argsort(-total, kind="stable")[: np.sum(total >= MIN_USES)]
        self.words = [self.all_words[index] for index in self.ranked]
        self._new_ids = np.full(len(total), NO_WORD)
        self._new_ids[self.ranked] = np.arange(len(self.ranked))

    def units_in(self, spans: list[Years]) -> int:
        years = self.corpus.years_in(spans)
        if self._unit_of_document is None:
            return len(years)
        return len(np.unique(self._unit_of_document[np.isin(self._document_years, years)]))

    def units_of(self, segments: Segments) -> np.ndarray:
        documents = self._unit_of_document
        return segments.years if documents is None else documents[segments.documents]

    def parts(self, spans: list[Years]) -> Iterator[Segments]:
        """One side's text with ranks for ids, in as few parts as memory allows."""
        for segments in self._stored(spans):
            recode(segments, self._new_ids)
            yield segments

    def pooled(self, rng: np.random.Generator) -> Side:
        """Both sides as one text, in which every weight is one."""
        if not self._samples:
            (segments,) = self.parts([*self.sides[0], *self.sides[1]])
        else:
            segments = concatenate(
                self._spelt_out(side, span, rng) for side in self.sides for span in side
            )
        return Side(segments, self.units_of(segments))

    def _spelt_out(self, side: list[Years], span: Years, rng: np.random.Generator) -> Segments:
        (segments,) = self.parts([span])
        size = min(segments.size, _NGRAMS_TO_PLANT_IN // len(side))
        rows = np.repeat(np.arange(len(segments)), hypergeometric(segments.weights, size, rng))
        return take(segments, rows, np.ones(len(rows)))

    @cached_property
    def _document_years(self) -> np.ndarray:
        return pq.read_table(self.corpus.documents_file, columns=["year"])["year"].to_numpy()

    def _stored(self, spans: list[Years]) -> Iterator[Segments]:
        if self._samples:
            yield from (read_segments(self._samples[span]) for span in spans)
        else:
            files = (self.corpus.year_file(y) for y in self.corpus.years_in(spans))
            yield concatenate(map(read_segments, files))

    def _uses(self, spans: list[Years]) -> np.ndarray:
        if self._samples:
            return np.sum([read_array(self._samples[span], "uses") for span in spans], axis=0)
        return word_uses(next(self._stored(spans)), len(self.all_words))


def _units(corpus: StoredCorpus, unit: str | None) -> tuple[str, np.ndarray]:
    """What a unit is, and each document's. One with no value is a unit by itself."""
    metadata = pq.read_table(corpus.documents_file, columns=["metadata"])["metadata"]
    columns = sorted(pc.unique(metadata.combine_chunks().keys).to_pylist())
    column = column_key(unit) if unit else next((c for c in _AUTHORS if c in columns), "document")
    if column not in columns:
        if column != "document":
            raise InputError(
                f"`words.unit` is `{unit}`, which is no column of the corpus. Choose from: "
                f"{', '.join([*columns, 'document'])}."
            )
        return column, np.arange(len(metadata))
    numbers: dict[str | int, int] = {}
    values = pc.map_lookup(metadata, column, "first").to_pylist()
    keys = ((value or "").casefold() or row for row, value in enumerate(values))
    return column, np.array([numbers.setdefault(key, len(numbers)) for key in keys])
