"""The text of a corpus of documents."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial, reduce
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
lazy import pandas as pd
lazy from scipy import sparse

from lexshift.corpus.segments import NO_WORD, Segments, concatenate
from lexshift.corpus.selection import take, tally_cues
from lexshift.corpus.vocabulary import rank_words
from lexshift.corpus.years import Years, label
from lexshift.design.comparisons import Slice
from lexshift.design.dealing import Source, draw
from lexshift.design.origins import Origins
from lexshift.design.periods import Plan
from lexshift.randomness import stream
from lexshift.store.arrays import map_segments, read_array
from lexshift.store.text import CorpusText

PART_TOKENS = 8_000_000  # about as many are in memory at once, however large a slice is
_UNWEIGHTED_TOKENS = 25_000_000  # of each slice, since plantings need all of it at once
_BETWEEN_WORDS = re.compile(r"[\s\-‐‑_'’]*")
_MOST_AFTER = 10_000  # bytes; a repeated passage may lie between two sentences


class DocumentText(CorpusText):
    terms = {"tokens": "tokens", "segments": "sentences", "origins": "documents"}  # noqa: RUF012

    @cached_property
    def documents(self) -> pa.Table:
        # `read_table` and `to_numpy` would import pandas, which sampling does not need.
        with pq.ParquetFile(self.corpus.documents_file) as file:
            return file.read()

    def whole(self, periods: Sequence[Years]) -> Segments:
        return concatenate(self.parts(Slice(periods)))

    def sample(self, period: Years, plan: Plan, seed: int) -> Segments:
        return draw(self._sources(Slice([period])), plan.size, stream(seed, "sample", period[0]))

    def parts(self, of: Slice, with_spans: bool = False) -> Iterator[Segments]:
        return (source.load() for source in self._sources(of, with_spans))

    def _sources(self, of: Slice, with_spans: bool = False) -> list[Source]:
        """The slice in runs of whole documents."""
        documents, tokens = np.flatnonzero(self.origins.within(of)), self.origins.tokens
        parts = (np.cumsum(tokens[documents]) - tokens[documents]) // PART_TOKENS
        return [
            Source(int(tokens[part].sum()), partial(self._read, part, with_spans))
            for part in np.split(documents, np.flatnonzero(np.diff(parts)) + 1)
        ]

    def _read(self, documents: np.ndarray, with_spans: bool) -> Segments:
        def in_year(year: int) -> Segments:
            text = map_segments(self.corpus.year_file(year))
            text = text if with_spans else replace(text, spans=text.spans[:0])
            is_wanted = np.isin(text.documents, documents)
            return text if is_wanted.all() else take(text, np.flatnonzero(is_wanted))

        return concatenate(map(in_year, np.unique(self.origins.years[documents]).tolist()))

    def searchable(self, years: Years) -> Iterator[Segments]:
        return map(map_segments, map(self.corpus.year_file, self.corpus.years_in([years])))

    def metadata(self, origins: np.ndarray) -> dict[str, list[str]]:
        cells = self.documents["metadata"]
        return {
            column: pc.map_lookup(cells, column, "first").fill_null("").take(origins).to_pylist()
            for column in self.origins.columns
        }

    def tallies(self, of: Slice) -> np.ndarray:
        words = self.corpus.account["words"]
        return reduce(np.add, (tally_cues(part, words) for part in self.parts(of, with_spans=True)))

    def unweighted(self, slices: Sequence[Slice], rng: np.random.Generator) -> Segments:
        def parts(of: Slice) -> Iterable[Segments]:
            sources = self._sources(of)
            if sum(source.size for source in sources) <= _UNWEIGHTED_TOKENS:
                return self.parts(of)
            return [draw(sources, _UNWEIGHTED_TOKENS, rng)]

        return concatenate(part for each in slices for part in parts(each))

    @cached_property
    def origins(self) -> Origins:
        metadata = self.documents["metadata"]

        def read(column: str) -> list[str]:
            return pc.map_lookup(metadata, column, "first").fill_null("").to_pylist()

        columns = sorted(pc.unique(metadata.combine_chunks().keys).to_pylist())
        years, tokens = (
            np.from_dlpack(self.documents[name].combine_chunks()) for name in ("year", "tokens")
        )
        return Origins("document", years, tokens, columns, read)

    def commonest_by_origin(self, periods: Sequence[Years], words: int) -> Any:
        ranked, ranks = rank_words(read_array(self.corpus.words_file, "uses"), words)
        counts = sparse.csr_array((len(self.documents), len(ranked)))
        for text in self.parts(Slice(periods)):
            found, documents = ranks[text.tokens], np.repeat(text.documents, text.targets)
            cells = documents[found != NO_WORD], found[found != NO_WORD]
            counts += sparse.csr_array((np.ones(len(cells[0])), cells), counts.shape)
        return counts

    def catalogue(self, periods: Sequence[Years]) -> tuple[Any, Any]:
        table = self.documents.take(np.flatnonzero(self.origins.within(Slice(periods))))
        period_of = {y: label(each) for each in periods for y in range(each[0], each[1] + 1)}
        documents = table.select(["id", "year", "tokens"]).to_pandas()
        metadata = pd.DataFrame(map(dict, table["metadata"].to_pylist()), index=documents.index)
        return documents.assign(period=documents["year"].map(period_of)), metadata

    def document(self, number: int) -> tuple[str, dict[str, str], str]:
        """Its id, its metadata and its whole text."""
        (row,) = self.documents.slice(number, 1).to_pylist()
        text = np.fromfile(
            self.corpus.texts_file, np.uint8, row["text_bytes"], offset=row["text_start"]
        )
        return row["id"], dict(row["metadata"]), text.tobytes().decode()

    def follow_closely(self, segments: Segments, places: np.ndarray) -> np.ndarray:
        documents = segments.documents[segments.rows_of(places)]
        before, firsts = segments.spans[places - 1], self.documents["text_start"].to_numpy()
        gaps = firsts[documents] + [
            before["start"] + before["length"],
            segments.spans[places]["start"],
        ]
        texts = np.memmap(self.corpus.texts_file, mode="r").data
        between = (str(texts[start:end], errors="ignore") for start, end in gaps.T.tolist())
        return np.array([bool(_BETWEEN_WORDS.fullmatch(gap)) for gap in between], bool)

    def sentences(self, segments: Segments, places: np.ndarray, words: list[str]) -> list[Any]:
        rows = segments.rows_of(places)
        documents = self.documents.select(["id", "text_start", "text_bytes"]).take(
            segments.documents[rows]
        )
        # A sentence runs up to the next one, or to the end of its document.
        following = np.minimum(rows + 1, len(segments) - 1)
        goes_on = segments.documents[following] == segments.documents[rows]
        goes_on &= segments.offsets[following] > segments.offsets[rows]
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
