"""The files of a corpus, opened the same way whether they are plain, compressed or in a zip."""

import builtins
import io
import lzma
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

import chardet
from isal import isal_zlib
from xopen import xopen

from lexshift.corpus.document import MAX_CHARACTERS, too_long
from lexshift.corpus.listing import is_hidden, visible_files
from lexshift.errors import InputError

if sys.version_info >= (3, 14):
    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError

DAMAGE: tuple[Any, ...] = (
    EOFError,
    OSError,
    zipfile.BadZipFile,
    zlib.error,
    isal_zlib.error,
    lzma.LZMAError,
    ZstdError,
)

_NAME = re.compile(r"(.*?)(?:\.([a-z][a-z0-9]{1,6}))??(?:\.(gz|bz2|xz|zst))?", re.I | re.S)
_ENCODINGS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
_HEAD_BYTES = 1_000_000
_LEAST_CONFIDENCE = 0.02  # random bytes score under 0.01, one short sentence over 0.05


@dataclass
class Entry:
    name: str  # below the corpus path
    shown: str  # as the user would find it
    opener: Callable[[], IO[bytes]]
    size: int
    encoding: str | None
    guessed: str | None = None

    def __post_init__(self) -> None:
        parts = _NAME.fullmatch(self.name)
        assert parts is not None
        self.stem, self.suffix, self.packing = parts[1], (parts[2] or "").lower(), parts[3]

    @contextmanager
    def bytes(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as file:
                if not self.packing:
                    yield file
                    return
                if not self.size:
                    raise EOFError("it has no bytes")
                with xopen(file, "rb", threads=0, format=self.packing.lower()) as unpacked:
                    yield unpacked
        except DAMAGE as error:
            raise damaged(self.shown, error) from None

    def head(self, size: int = 4096) -> builtins.bytes:
        """The first bytes, unpacked: enough to tell a format by its content."""
        with self.bytes() as file:
            return file.read(size)

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        encoding = self.encoding or self.guessed or self._guess()
        try:
            with self.bytes() as file:
                yield io.TextIOWrapper(file, encoding, newline="")
        except UnicodeError:
            raise self._undecodable(f"is not {encoding} throughout") from None

    def lines(self) -> Iterator[str]:
        with self.text() as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_CHARACTERS + 1), ""), 1):
                if len(line) > MAX_CHARACTERS:
                    raise too_long(f"{self.shown}, line {number},")
                yield line.removeprefix("\ufeff")

    def whole(self) -> str:
        with self.text() as file:
            text = file.read(MAX_CHARACTERS + 1)
        if len(text) > MAX_CHARACTERS:
            raise too_long(self.shown)
        return text.removeprefix("\ufeff")

    def _guess(self) -> str:
        with self.bytes() as file:
            found = chardet.detect(
                file.read(_HEAD_BYTES), encoding_era=_ENCODINGS, max_bytes=_HEAD_BYTES
            )
        if not found["encoding"] or found["confidence"] < _LEAST_CONFIDENCE:
            raise self._undecodable("is not text in any encoding that can be recognised")
        self.guessed = "utf-8" if found["encoding"] == "ascii" else found["encoding"]
        return self.guessed

    def _undecodable(self, fault: str) -> InputError:
        return InputError(
            f"{self.shown} {fault}. Save it as UTF-8, or set `corpus.encoding`, such as cp1252."
        )


def damaged(shown: str, error: BaseException) -> InputError:
    return InputError(f"{shown} may be cut short or damaged ({error}). Fetch or save it again.")


def entries_in(path: Path, encoding: str | None) -> list[Entry]:
    """Every visible file under `path`. A zip archive counts as a folder."""
    entries = []
    for name, file in visible_files(path):
        try:
            if name.lower().endswith(".zip"):
                archive = zipfile.ZipFile(file)
                folder = f"{name[:-4]}/" if path.is_dir() else ""
                entries += _members(archive, folder, file, encoding)
            else:
                size = Path(file).stat().st_size
                entries.append(Entry(name, file, partial(_open, file), size, encoding))
        except DAMAGE as error:
            raise damaged(file, error) from None
    return entries


def _open(file: str) -> IO[bytes]:
    return Path(file).open("rb")


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(member)
    except RuntimeError:
        raise InputError(
            f"{archive.filename} needs a password, or is packed in a way that cannot be read. "
            "Unpack it, and use the folder."
        ) from None


def _members(archive: zipfile.ZipFile, folder: str, file: str, encoding: str | None) -> list[Entry]:
    return [
        Entry(
            folder + member.filename,
            f"{file}/{member.filename}",
            partial(_open_member, archive, member),
            member.file_size,
            encoding,
        )
        for member in sorted(archive.infolist(), key=lambda member: member.filename)
        if not member.is_dir() and not is_hidden(member.filename)
    ]
