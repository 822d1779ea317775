"""What the steps that sample documents and n-grams share."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from lexshift.conditions.dealing import Source
from lexshift.corpus.periods import Plan, Span
from lexshift.corpus.segments import Segments, ngram_segments
from lexshift.corpus.selection import word_uses
from lexshift.errors import InputError
from lexshift.steps import layout
from lexshift.steps.arrays import read_array, read_words, write_segments
from lexshift.steps.sources import source

_PIECE_ROWS = 250_000


def spans_of(sample: str, plan: Plan, pool: list[int] | None, corpus: Path) -> list[Span]:
    """The years of "pool", or of the period with this first year."""
    if sample != "pool":
        return [span for span in plan.periods if span[0] == int(sample)]
    spans = [(pool[0], pool[1])] if pool else plan.pool
    if not layout.years_in(corpus, spans):
        raise InputError(f"`subsamples.pool` {pool} has no text. Choose other years.")
    return spans


def write_sample(path: Path, segments: Segments, spans: list[Span], corpus: Path) -> None:
    uses = word_uses(segments, len(read_words(corpus / layout.WORDS)))
    write_segments(path, segments, uses=uses, years_covered=[spans[0][0], spans[-1][1]])
    print(f"{segments.size:,} tokens in {len(segments):,} segments")


def sample_source(path: Path) -> Source:
    """N-grams are dealt piece by piece: a sample and a bin would not fit in one job's memory."""
    margin = int(read_array(path, "margin"))
    return replace(source(path), pieces=partial(_ngram_pieces, path, margin) if margin else None)


def _ngram_pieces(path: Path, margin: int) -> Iterator[Segments]:
    order = 2 * margin + 1
    tokens = _array_pieces(path, "tokens", order * _PIECE_ROWS)
    for words, weights in zip(tokens, _array_pieces(path, "weights", _PIECE_ROWS), strict=True):
        yield ngram_segments(words.reshape(-1, order), weights)


def _array_pieces(path: Path, name: str, length: int) -> Iterator[np.ndarray]:
    with ZipFile(path) as archive, archive.open(f"{name}.npy") as file:
        np.lib.format.read_magic(file)
        *_, dtype = np.lib.format.read_array_header_1_0(file)
        while data := file.read(length * dtype.itemsize):
            yield np.frombuffer(data, dtype)
