"""Parses a shard's lines as they stream by."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

import numpy as np
import pyarrow as pa

from lexshift.errors import InputError
from lexshift.numerics.kernel import kernel

ORDER = 5
MAX_LINE_BYTES = 1_000_000
YEAR_LIMIT = 10_000
_BLOCK_BYTES = 1_000_000
_LINES_TO_TELL_RELEASE = 25
_LAYOUTS = {
    "20090715": "year, matches, pages and volumes",
    "20120701": "year, matches and volumes",
    "20200217": "year,matches,volumes for each year",
}
_TAG_NAMES = "NOUN VERB ADJ ADV PRON DET ADP NUM CONJ PRT X . ROOT"
_TAGS = np.array([int.from_bytes(tag.encode(), "little") for tag in _TAG_NAMES.split()])
_TAB, _NEWLINE, _RETURN, _SPACE, _COMMA, _UNDERSCORE, _ZERO = b"\t\n\r ,_0"
_UNTAGGED, _TAGGED, _MALFORMED = range(3)


@dataclass(frozen=True)
class Block:
    """The untagged lines of a stretch of a shard."""

    release: str
    tokens: pa.Array  # five for each n-gram, as bytes
    rows: np.ndarray  # n-gram number, year and matches
    malformed_lines: int  # that were passed over


def blocks_in(file: IO[bytes], shown: str) -> Iterator[Block]:
    """Google's files have some malformed lines. A file with as many as good ones is refused."""
    release, first_fault = "", ""
    lines_before = all_good = all_malformed = 0
    while data := file.read(_BLOCK_BYTES):
        data += (rest := file.readline(MAX_LINE_BYTES))
        if len(rest) == MAX_LINE_BYTES:
            line = lines_before + data.count(b"\n") + 1
            raise InputError(
                f"{shown}, line {line} is over {MAX_LINE_BYTES:,} bytes long, so this is no 5-gram "
                "shard. Fetch it again, or remove it."
            )
        data = data.removeprefix(b"\xef\xbb\xbf") + b"\n" * (not data.endswith(b"\n"))
        release = release or _commonest_release(data)
        has_pages, is_wide = release == "20090715", release == "20200217"
        # The eight bytes from each position as one number, so that lines compare in a few steps.
        eights = np.ndarray(max(0, len(data) - 7), np.uint64, data, strides=(1,))
        letters, bounds, rows, lines, good, malformed, fault_at = _parse(
            np.frombuffer(data, np.uint8), eights, has_pages, is_wide
        )
        if malformed and not first_fault:
            line = lines_before + data.count(b"\n", 0, fault_at) + 1
            text = data[fault_at : fault_at + 80].partition(b"\n")[0].decode(errors="replace")
            first_fault = f"line {line} is malformed: {text!r}"
        lines_before += lines
        all_good += good
        all_malformed += malformed
        buffers = [None, pa.py_buffer(bounds), pa.py_buffer(letters)]
        tokens = pa.Array.from_buffers(pa.binary(), len(bounds) - 1, buffers)
        yield Block(release, tokens, rows, malformed)
    # Only now, since a sorted shard may begin with all of its odd lines.
    if all_malformed and all_malformed >= all_good:
        raise InputError(
            f"{shown}, {first_fault}, as are {all_malformed:,} of {all_good + all_malformed:,} in "
            f"all. A line should hold five tokens, a tab, and then {_LAYOUTS[release]}. Fetch the "
            "file again, or remove it."
        )


def _commonest_release(data: bytes) -> str:
    """By the first lines, as the very first may be a malformed one."""
    lines = data.lstrip().split(b"\n", _LINES_TO_TELL_RELEASE)[:_LINES_TO_TELL_RELEASE]
    releases = Counter(_release_of(line) for line in lines if b"\t" in line)
    return max(releases, key=releases.__getitem__, default="20120701")


def _release_of(line: bytes) -> str:
    fields = line.split(b"\t")[1:]
    if fields and b"," in fields[0]:
        return "20200217"
    return "20090715" if len(fields) == 4 else "20120701"


@kernel
def _parse(
    data: np.ndarray, eights: np.ndarray, has_pages: bool, is_wide: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray, int, int, int, int]:
    """Tokens and rows; the numbers of all, good and malformed lines; the first fault's byte."""
    letters = np.empty(len(data), np.uint8)
    bounds = np.empty(len(data) // 2 + ORDER + 1, np.int32)
    rows = np.empty((len(data) // 6 + 1, 3), np.uint32)
    bounds[0] = at = lines = ngrams = filled = previous = length = 0
    good = malformed = fault_at = 0
    kind, fields, separator = _MALFORMED, 3 + has_pages, _COMMA if is_wide else _TAB
    while at < len(data):
        start, ngrams_before, filled_before, is_sound = at, ngrams, filled, True
        has_text = data[at] != _NEWLINE and data[at] != _RETURN
        if has_text:
            # The years of one n-gram come on consecutive lines, so most lines repeat the last.
            if kind != _MALFORMED and _repeats(eights, previous, at, length):
                at += length
            else:
                kind, at = _split(data, at, letters, bounds[ORDER * ngrams :])
                kind = _UNTAGGED if has_pages and kind == _TAGGED else kind
                previous, length = start, at - start
                ngrams += kind == _UNTAGGED
            while True:
                # Written out here, since a call for each line costs a seventh of the whole job.
                year = matches = 0
                for field in range(fields):
                    first_digit, number = at, 0
                    while _ZERO <= data[np.uint64(at)] <= _ZERO + 9:
                        number = 10 * number + (data[np.uint64(at)] & 15)
                        at += 1
                    goes_on = field < fields - 1
                    if not 0 < at - first_digit < 19 or (goes_on and data[at] != separator):
                        is_sound = False
                        break
                    at += goes_on
                    year = number if field == 0 else year
                    matches = number if field == 1 else matches
                is_in_range = 0 < year < YEAR_LIMIT and matches < 2**32
                if kind == _MALFORMED or not (is_sound and is_in_range):
                    is_sound = False
                    break
                rows[filled, 0], rows[filled, 1], rows[filled, 2] = ngrams - 1, year, matches
                filled += kind == _UNTAGGED
                if not is_wide or data[at] != _TAB:
                    break
                at += 1
        at += data[at] == _RETURN
        if is_sound and data[at] == _NEWLINE:
            good += has_text
        else:
            fault_at = fault_at if malformed else start
            malformed += 1
            kind, ngrams, filled = _MALFORMED, ngrams_before, filled_before
            while data[at] != _NEWLINE:
                at += 1
        at += 1
        lines += 1
    used = bounds[: ORDER * ngrams + 1].copy()
    return letters[: used[-1]].copy(), used, rows[:filled].copy(), lines, good, malformed, fault_at


@kernel
def _repeats(eights: np.ndarray, earlier: int, at: int, length: int) -> bool:
    """Whether two stretches are equal. Five tokens are never under eight bytes long."""
    last = length - 8
    if at + last + 1 >= len(eights):
        return False
    step = 0
    while step < last and eights[np.uint64(earlier + step)] == eights[np.uint64(at + step)]:
        step += 8
    return step >= last and eights[np.uint64(earlier + last)] == eights[np.uint64(at + last)]


@kernel
def _split(data: np.ndarray, at: int, letters: np.ndarray, bounds: np.ndarray) -> tuple[int, int]:
    """Append an n-gram's tokens. Gives its kind, and the position after its tab."""
    kind, filled = _UNTAGGED, bounds[0]
    for token in range(ORDER):
        start, may_be_tagged = at, False
        byte = data[at]
        while byte != _SPACE and byte != _TAB and byte != _NEWLINE:
            letters[np.uint64(filled)] = byte
            may_be_tagged |= byte == _UNDERSCORE
            filled += 1
            at += 1
            byte = data[np.uint64(at)]
        if at == start or byte != (_SPACE if token < ORDER - 1 else _TAB):
            return _MALFORMED, at
        if may_be_tagged and _is_tagged(data, start, at):
            kind = _TAGGED
        bounds[token + 1] = filled
        at += 1
    return kind, at


@kernel
def _is_tagged(data: np.ndarray, start: int, end: int) -> bool:
    """Whether a token is like house_NOUN or _NOUN_."""
    is_bare = data[start] == _UNDERSCORE and data[end - 1] == _UNDERSCORE
    packed = 0
    for at in range(end - 1 - is_bare, max(start - 1, end - 6 - is_bare), -1):
        if data[at] == _UNDERSCORE:
            return (at == start) == is_bare and packed in _TAGS
        packed = packed << 8 | data[at]
    return False
