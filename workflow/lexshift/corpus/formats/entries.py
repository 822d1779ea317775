"""The files of a corpus, opened the same way whether they are plain, compressed or archived."""

import builtins
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from compression.zstd import ZstdError
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any

from isal import isal_zlib
from xopen import xopen

from lexshift.corpus.document import MAX_CHARACTERS, too_long
from lexshift.corpus.listing import visible_files
from lexshift.corpus.opening.archives import (
    ARCHIVE_SUFFIX,
    expands_too_far,
    members_of,
    most_unpacked,
)
from lexshift.corpus.opening.encodings import SAMPLE_BYTES, first_bad_line, likely_encoding
from lexshift.errors import InputError

DAMAGE: tuple[Any, ...] = (
    EOFError,
    OSError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    isal_zlib.error,
    lzma.LZMAError,
    ZstdError,
)

_NAME = re.compile(r"(.*?)(?:\.([a-z][a-z0-9]{1,6}))??(?:\.(gz|bz2|xz|zst))?", re.I | re.S)
_JSON_START = re.compile(rb'(\xef\xbb\xbf)?[\s\[]*\{\s*"[^"\n]*"\s*:')


@dataclass
class Entry:
    name: str  # below the corpus path
    shown: str  # as the user would find it
    opener: Callable[[], IO[bytes]]
    size: int
    encoding: str | None
    guessed: str | None = None
    notes: list[str] = field(default_factory=list)  # doubts that its format met while reading it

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
            with self.bytes() as file:
                line = first_bad_line(file, encoding)
            raise self._undecodable(f"is not {encoding} in line {line}") from None

    def lines(self) -> Iterator[str]:
        room = most_unpacked(self.size)
        with self.text() as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_CHARACTERS + 1), ""), 1):
                if len(line) > MAX_CHARACTERS:
                    raise too_long(f"{self.shown}, line {number},")
                if (room := room - len(line)) < 0:
                    raise expands_too_far(self.shown)
                yield line.removeprefix("\ufeff")

    def whole(self) -> str:
        with self.text() as file:
            text = file.read(MAX_CHARACTERS + 1)
        if len(text) > MAX_CHARACTERS:
            raise too_long(self.shown)
        return text.removeprefix("\ufeff")

    def _guess(self) -> str:
        self.guessed = likely_encoding(self.head(SAMPLE_BYTES))
        if not self.guessed:
            raise self._undecodable("is not text in any encoding that can be told with confidence")
        return self.guessed

    def _undecodable(self, fault: str) -> InputError:
        return InputError(
            f"{self.shown} {fault}. Save it as UTF-8, or set `corpus.encoding`, such as cp1252."
        )


def damaged(shown: str, error: BaseException) -> InputError:
    return InputError(f"{shown} may be cut short or damaged ({error}). Fetch or save it again.")


def entries_in(path: Path, encoding: str | None) -> list[Entry]:
    """Every visible file under `path`. A zip or tar archive counts as a folder."""
    entries = []
    for name, file in visible_files(path):
        try:
            if suffix := ARCHIVE_SUFFIX.search(name):
                folder = f"{name[: suffix.start()]}/" if path.is_dir() else ""
                entries += [
                    Entry(folder + inner, f"{file}/{inner}", opener, size, encoding)
                    for inner, size, opener in members_of(file)
                ]
            else:
                size = Path(file).stat().st_size
                entries.append(Entry(name, file, partial(_open, file), size, encoding))
        except DAMAGE as error:
            raise damaged(file, error) from None
    for entry in entries:
        # Dumps such as RC_2012-06.zst do not name their format.
        may_be_json = not entry.suffix or (entry.suffix == "txt" and len(entries) == 1)
        if may_be_json and _JSON_START.match(entry.head()):
            entry.suffix = "jsonl"
    return entries


def _open(file: str) -> IO[bytes]:
    return Path(file).open("rb")
