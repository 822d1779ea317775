"""Which encoding a file is in, and where it departs from that."""

import codecs
from typing import IO

import chardet

SAMPLE_BYTES = 1_000_000
_LEAST_CONFIDENCE = 0.04  # garbled guesses score up to 0.03, one short sentence about 0.09


def likely_encoding(sample: bytes) -> str | None:
    """None if the best guess is a weak one."""
    if _is_mostly_utf8(sample):
        return "utf-8-sig" if sample.startswith(codecs.BOM_UTF8) else "utf-8"
    found = chardet.detect(sample, max_bytes=SAMPLE_BYTES, no_match_encoding=None)
    if found["confidence"] < _LEAST_CONFIDENCE:
        return None
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


def _is_mostly_utf8(sample: bytes) -> bool:
    """For one bad byte, chardet would take another encoding and garble every accent."""
    if b"\0" in sample or b"\x1b" in sample:  # UTF-16 and ISO-2022 can pass for ASCII
        return False
    valid = sample.decode("utf-8", "ignore")
    beyond_ascii = len(valid) - len(valid.encode("ascii", "ignore"))
    return beyond_ascii >= len(sample) - len(valid.encode())


def first_bad_line(file: IO[bytes], encoding: str) -> int:
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    try:
        while block := file.readline(SAMPLE_BYTES):
            line += decoder.decode(block).count("\n")
    except UnicodeError:
        pass
    return line
