"""The text of a corpus of documents."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lexshift.corpus.formats.columns import column_key
from lexshift.corpus.segments import Segments, concatenate
from lexshift.corpus.selection import take, tally_cues
from lexshift.corpus.years import Years, label
from lexshift.design.comparisons import Slice
from lexshift.design.dealing import Source, draw
from lexshift.design.periods import Plan
from lexshift.errors import InputError
from lexshift.randomness import stream
from lexshift.store.arrays import read_segments
from lexshift.store.text import CorpusText

_AUTHORS = ("author", "speaker", "president", "writer")
_MOST_AFTER = 10_000  # bytes; a repeated passage may lie between two sentences


class DocumentText(CorpusText):
    terms = {"tokens": "tokens", "segments": "sentences", "origins": "documents"}  # noqa: RUF012

    @cached_property
    def documents(self) -> pa.Table:
        return pq.read_table(self.corpus.documents_file)

    def whole(self, periods: Sequence[Years], with_spans: bool = False) -> Segments:
        files = map(self.corpus.year_file, self.corpus.years_in(periods))
        return concatenate(read_segments(file, with_spans) for file in files)

    def sample(self, period: Years, plan: Plan, seed: int) -> Segments:
        return draw([Source.of(self.whole([period]))], plan.size, stream(seed, "sample", period[0]))

    def parts(self, of: Slice, with_spans: bool = False) -> Iterator[Segments]:
        segments = self.whole(of.periods, with_spans)
        if of.where:
            segments = take(segments, np.flatnonzero(np.isin(segments.documents, self.origins(of))))
        yield segments

    def tallies(self, of: Slice) -> np.ndarray:
        (text,) = self.parts(of, with_spans=True)
        return tally_cues(text, self.corpus.account["words"])

    def unweighted(self, slices: Sequence[Slice], rng: np.random.Generator) -> Segments:
        return concatenate(part for each in slices for part in self.parts(each))

    def origins(self, of: Slice) -> np.ndarray:
        kept = np.isin(self.documents["year"], self.corpus.years_in(of.periods))
        for column, value in of.where.items():
            kept &= np.array(self._values(column)) == value.casefold()
        return np.flatnonzero(kept)

    def catalogue(self, periods: Sequence[Years]) -> tuple[Any, Any]:
        import pandas as pd  # slow to import, and sampling does not need it

        table = self.documents.take(self.origins(Slice(periods)))
        period_of = {y: label(each) for each in periods for y in range(each[0], each[1] + 1)}
        documents = table.select(["id", "year", "tokens"]).to_pandas()
        metadata = pd.DataFrame(map(dict, table["metadata"].to_pylist()), index=documents.index)
        return documents.assign(period=documents["year"].map(period_of)), metadata

    def unit(self, asked: str | None) -> str:
        columns = sorted(pc.unique(self.documents["metadata"].combine_chunks().keys).to_pylist())
        if not asked:
            return next((column for column in _AUTHORS if column in columns), "document")
        if column_key(asked) not in (*columns, "document"):
            raise InputError(
                f"`words.unit` is `{asked}`, which is no column of the corpus. Choose from: "
                f"{', '.join([*columns, 'document'])}."
            )
        return column_key(asked)

    def groups(self, column: str) -> np.ndarray:
        numbers: dict[str | int, int] = {}
        # A document with no value is a group by itself.
        keys = (value or row for row, value in enumerate(self._values(column)))
        return np.array([numbers.setdefault(key, len(numbers)) for key in keys])

    def sentences(self, segments: Segments, places: np.ndarray, words: list[str]) -> list[Any]:
        rows = np.searchsorted(segments.starts, places, "right") - 1
        documents = self.documents.select(["id", "text_start", "text_bytes"]).take(
            segments.documents[rows]
        )
        # A sentence runs up to the next one, or to the end of its document.
        following = np.minimum(rows + 1, len(segments) - 1)
        goes_on = (following > rows) & (segments.documents[following] == segments.documents[rows])
        ends = np.where(goes_on, segments.offsets[following], documents["text_bytes"])
        spans = segments.spans[places]
        ends = np.minimum(ends, spans["start"] + spans["length"] + _MOST_AFTER)
        cuts = [segments.offsets[rows], spans["start"], spans["start"] + spans["length"], ends]
        texts = np.memmap(self.corpus.texts_file, mode="r").data
        return [
            (name, *(str(texts[start:end], errors="ignore") for start, end in pairwise(bounds)))
            for name, bounds in zip(
                documents["id"].to_pylist(),
                (cuts + documents["text_start"].to_numpy()).T.tolist(),
                strict=True,
            )
        ]

    def _values(self, column: str) -> list[str]:
        found = pc.map_lookup(self.documents["metadata"], column_key(column), "first")
        return [(value or "").casefold() for value in found.to_pylist()]
