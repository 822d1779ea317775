"""The blocks inside a shard's file, which may be a stream that cannot seek."""

import os
import zipfile
from collections.abc import Iterator
from typing import IO

from isal import igzip

from lexshift.corpus.formats.entries import DAMAGE, damaged
from lexshift.corpus.listing import is_hidden
from lexshift.corpus.ngrams.lines import Block, blocks_in

_GZIP_MAGIC = b"\x1f\x8b"


def shard_blocks(file: IO[bytes], location: str) -> Iterator[Block]:
    try:
        is_empty = True
        for text in _unpacked(file, location.lower()):
            for block in blocks_in(text, location):
                is_empty = False
                yield block
        if is_empty:
            raise EOFError("it has no lines")
    except DAMAGE as error:
        raise damaged(location, error) from None


def _unpacked(file: IO[bytes], name: str) -> Iterator[IO[bytes]]:
    if name.endswith(".zip"):
        archive = zipfile.ZipFile(file)
        yield from (archive.open(member) for member in archive.namelist() if not is_hidden(member))
    elif name.endswith(".gz"):
        inside = igzip.open(file)
        # A mirror may gzip it again on the fly. One that does not may send the same headers.
        yield igzip.open(inside) if inside.peek(2).startswith(_GZIP_MAGIC) else inside
    else:
        yield file
        # Plain text has no checksum, and a line that is cut in its last number looks whole.
        file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
        if file.read(1) not in b"\n":
            raise EOFError("its last line does not end in a line break")
