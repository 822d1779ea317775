"""Segments, vocabularies and vectors as .npz files."""

import mmap
import os
import struct
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from zipfile import ZipFile

import numpy as np
lazy from scipy import sparse

from lexshift.corpus.segments import ARRAYS, Segments
from lexshift.corpus.vocabulary import Vocabulary
from lexshift.store.files import atomic
from lexshift.vectors.space import Space

_SPARSE = ("data", "indices", "indptr")


def write_arrays(path: Path, **arrays: Any) -> None:
    with atomic(path) as scratch, scratch.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)


def read_array(path: Path, name: str) -> np.ndarray:
    with np.load(path) as file:
        return file[name]


def write_segments(path: Path, segments: Segments, **more: Any) -> None:
    arrays = {name: getattr(segments, name) for name in ARRAYS}
    write_arrays(path, **arrays, margin=segments.margin, size=segments.size, **more)


def read_segments(path: Path) -> Segments:
    """Without spans, which take twice the memory of the tokens."""
    with np.load(path) as file:
        arrays = {name: file[name] for name in ARRAYS if name != "spans"}
        return replace(Segments.of([], margin=int(file["margin"])), **arrays)


def map_segments(path: Path) -> Segments:
    """With spans, and without reading them: for taking a few segments from very many."""
    with path.open("rb") as file:
        # Copy on write, or each kernel would be compiled again for read-only arrays.
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    places = _places_of_arrays(path, path.stat().st_mtime_ns, len(content))
    arrays: dict[str, Any] = {name: np.frombuffer(content, *at) for name, at in places.items()}
    return Segments(**arrays, margin=0)


@cache
def _places_of_arrays(path: Path, written: int, size: int) -> dict[str, tuple[np.dtype, int, int]]:
    """Each one's type, length and first byte."""
    places = {}
    with ZipFile(path) as archive, path.open("rb") as file:
        for name in ARRAYS:
            # A member's bytes follow its local header: 30 bytes, and then its name and extras.
            file.seek(archive.getinfo(f"{name}.npy").header_offset + 26)
            file.seek(sum(struct.unpack("<HH", file.read(4))), os.SEEK_CUR)
            np.lib.format.read_magic(file)
            (length,), _, dtype = np.lib.format.read_array_header_1_0(file)
            places[name] = dtype, length, file.tell()
    return places


def pack_words(words: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def read_words(path: Path) -> list[str]:
    packed = read_array(path, "words").tobytes().decode()
    return packed.split("\n") if packed else []


def read_vocabulary(path: Path) -> Vocabulary:
    analysed, new_ids, uses = (read_array(path, name) for name in ("analysed", "new_ids", "uses"))
    return Vocabulary(read_words(path), int(analysed), new_ids, uses)


VocabularyFile = Annotated[Vocabulary, read_vocabulary]


def write_representation(path: Path, vectors: Any) -> None:
    if isinstance(vectors, Space):
        write_arrays(path, ids=vectors.ids, vectors=vectors.vectors)
    else:
        write_arrays(
            path, shape=vectors.shape, **{name: getattr(vectors, name) for name in _SPARSE}
        )


def read_stage(path: Path) -> Any:
    """A bin or a representation of it: segments, a space or a sparse matrix."""
    with np.load(path) as file:
        if "tokens" in file:
            return read_segments(path)
        if "vectors" in file:
            return Space(file["ids"], file["vectors"])
        return sparse.csr_array(tuple(file[name] for name in _SPARSE), tuple(file["shape"]))


def read_rows(path: Path, words: int) -> Any:
    """The vectors of the first `words` words, with a zero row where a word has none."""
    vectors = read_stage(path)
    return vectors.first(words) if isinstance(vectors, Space) else vectors[:words]
