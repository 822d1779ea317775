"""Stored samples, as the sources that bins are dealt from."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from lexshift.corpus.segments import Segments, ngram_segments
from lexshift.design.dealing import Source
from lexshift.store.arrays import read_array, read_segments

_PIECE_ROWS = 250_000


def source(path: Path) -> Source:
    return Source(int(read_array(path, "size")), partial(read_segments, path))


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
