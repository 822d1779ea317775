"""The files in a zip or tar archive. None is ever written out under its own name."""

import io
import re
import tarfile
import tempfile
import weakref
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from xopen import xopen

from lexshift.corpus.listing import is_hidden
from lexshift.errors import InputError

ARCHIVE_SUFFIX = re.compile(r"\.(zip|tar(\.(gz|bz2|xz|zst))?|t(gz|bz2?|xz|zst))$", re.I)
MAX_MEMBERS = 1_000_000
MAX_EXPANSION = 50  # prose packs to a third of its size, and annotated text to a twentieth
ALWAYS_UNPACKED_BYTES = 200_000_000
_MAX_HEADER_BYTES = 100_000
_BLOCK_BYTES = 1 << 20


class Member(NamedTuple):
    name: str
    size: int
    opener: Callable[[], IO[bytes]]


def members_of(file: str) -> list[Member]:
    """The visible files, sorted by name."""
    members: dict[str, Member] = {}
    listed = _zip_members(file) if file.lower().endswith(".zip") else _Tar(file).members()
    for number, member in enumerate(listed, 1):
        if number > MAX_MEMBERS:
            raise _refusal(file, f"holds more than the limit of {MAX_MEMBERS:,} files")
        # The leading "./" or "../" of a packing command does not mark a hidden file.
        name = "/".join(part for part in member.name.split("/") if part not in ("", ".", ".."))
        if not is_hidden(name):
            members[name] = member._replace(name=name)  # an update is appended, and so wins
    return [members[name] for name in sorted(members)]


def most_unpacked(packed_bytes: int) -> int:
    return max(ALWAYS_UNPACKED_BYTES, MAX_EXPANSION * packed_bytes)


def expands_too_far(shown: str) -> InputError:
    return _refusal(shown, f"unpacks to more than the limit of {MAX_EXPANSION} times its size")


def _refusal(shown: str, fault: str) -> InputError:
    return InputError(f"{shown} {fault}. Unpack it, and use what it holds.")


def _zip_members(file: str) -> Iterator[Member]:
    archive = zipfile.ZipFile(file)
    members = [member for member in archive.infolist() if not member.is_dir()]
    # No member is read beyond the size that it declares.
    if sum(member.file_size for member in members) > most_unpacked(Path(file).stat().st_size):
        raise expands_too_far(file)
    for member in members:
        yield Member(member.filename, member.file_size, partial(_open_zipped, archive, member))


def _open_zipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(member)
    except RuntimeError:
        fault = "needs a password, or is packed in a way that cannot be read"
        raise _refusal(str(archive.filename), fault) from None


class _Tar:
    """An uncompressed tar file, which stays open as long as any of its members is in use."""

    def __init__(self, path: str) -> None:
        self._path = path
        self.file: IO[bytes] = Path(path).open("rb")  # noqa: SIM115
        weakref.finalize(self, self.file.close)
        if self.file.read(tarfile.BLOCKSIZE)[257:262] != b"ustar":
            self._decompress()
        self.file.seek(0)

    def _decompress(self) -> None:
        """Once, since every step back in a compressed stream would start it again."""
        with self.file as packed:
            most = most_unpacked(packed.seek(0, io.SEEK_END))
            packed.seek(0)
            # The file has no name, so a killed job leaves none.
            self.file = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self.file.close)
            with xopen(packed, "rb", threads=0) as unpacked:
                while block := unpacked.read(_BLOCK_BYTES):
                    if self.file.tell() + len(block) > most:
                        raise expands_too_far(self._path)
                    self._keep(block)

    def _keep(self, block: bytes) -> None:
        try:
            self.file.write(block)
            self.file.flush()
        except OSError as error:
            raise InputError(
                f"{self._path} could not be unpacked in {tempfile.gettempdir()} ({error}). Set "
                "TMPDIR to a folder with room for it, or unpack it yourself."
            ) from None

    def members(self) -> Iterator[Member]:
        headers: Any = _ShortReads(self.file)
        try:
            with tarfile.open(fileobj=headers, mode="r:") as archive:
                for member in archive:
                    if member.issparse() or member.size < 0:
                        raise _refusal(self._path, "is packed in a way that cannot be read")
                    if member.isfile():  # a link leads to a copy, or out of the archive
                        opener = partial(self._open, member.offset_data, member.size)
                        yield Member(member.name, member.size, opener)
                self.file.seek(archive.offset)
        except (ValueError, RecursionError) as error:
            raise tarfile.ReadError(error) from None
        # tarfile takes a cut or damaged header for the end.
        if self.file.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise tarfile.ReadError("it lacks the mark that ends an archive")

    def _open(self, start: int, size: int) -> IO[bytes]:
        return io.BufferedReader(_Stretch(self, start, size))


class _ShortReads:
    """tarfile holds a header whole, however long it claims to be."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.seek, self.tell = file, file.seek, file.tell

    def read(self, size: int) -> bytes:
        if not 0 <= size <= _MAX_HEADER_BYTES:
            raise ValueError(f"a header is over the limit of {_MAX_HEADER_BYTES:,} bytes")
        return self._file.read(size)


class _Stretch(io.RawIOBase):
    """One member's bytes. It keeps its own position, as several may be open at once."""

    def __init__(self, tar: _Tar, start: int, size: int) -> None:
        self._tar, self._start, self._size, self._position = tar, start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def readinto(self, buffer: Any) -> int:
        self._tar.file.seek(self._start + self._position)
        data = self._tar.file.read(max(0, min(len(buffer), self._size - self._position)))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)
