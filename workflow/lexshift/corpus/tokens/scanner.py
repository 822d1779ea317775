"""Finds the forms in UTF-8 text: runs of letters and digits, with whatever may join them."""

import functools
import sys
import unicodedata
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from lexshift.numerics.kernel import kernel

# What stands before a form. A lone period ends a sentence unless it follows an abbreviation.
ADJACENT, PUNCTUATED, AFTER_PERIOD, NEW_SENTENCE = range(4)

OTHER, LETTER, MARK, DIGIT, JOINER, HYPHEN, SPACE, NEWLINE, STOP = range(9)
HYPHENS = "-‐‑⸗¬\u00ad\u200b"  # a zero-width space, too, may or may not part two words
_LONGEST_FORM = 200  # bytes, after which nothing joins
_BY_CATEGORY = {"L": LETTER, "M": MARK, "N": DIGIT, "Z": SPACE}
_CHARACTERS = {
    # Apostrophes, invisible marks, and those that Catalan, Hebrew and Armenian put inside words.
    JOINER: "'’‘´`′\x92_\"\u200c\u200d\u200e\u200f\u2060\ufeff·׳״՚՛՜՞",
    HYPHEN: HYPHENS,
    STOP: ".!?…。！？｡؟۔।॥։።፧\u2029",
    SPACE: "\t\f\x1f",
    NEWLINE: "\r\n",
}


@functools.cache
def running_text() -> np.ndarray:
    """The class of every code point in ordinary text."""
    points = np.r_[:0x40000, 0xE0000:0xE1000]  # the other planes are unassigned or private
    spelt = points.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    initials = "".join(map(unicodedata.category, spelt))[::2].encode()
    by_initial = bytes(_BY_CATEGORY.get(chr(initial), OTHER) for initial in range(256))
    classes = np.full(sys.maxunicode + 1, OTHER, np.uint8)
    classes[points] = np.frombuffer(initials.translate(by_initial), np.uint8)
    for kind, characters in _CHARACTERS.items():
        classes[[ord(character) for character in characters]] = kind
    return classes


@functools.cache
def tokenised_text() -> np.ndarray:
    """The classes where spaces part the tokens and each line is a sentence."""
    classes = np.where(running_text() == SPACE, SPACE, LETTER).astype(np.uint8)
    classes[[ord("\r"), ord("\n")]] = STOP
    return classes


@dataclass(frozen=True)
class Scan:
    forms: pa.Array  # as they are written, in order
    starts: np.ndarray  # the byte of its text where each form starts
    lengths: np.ndarray  # and how many it takes there
    gaps: np.ndarray  # what stands before each
    bounds: np.ndarray  # where each text's forms start, and the last one's end


def scan(texts: list[bytes], classes: np.ndarray) -> Scan:
    """The forms of valid UTF-8 texts. Numbers are none."""
    ends = np.cumsum([len(text) for text in texts], dtype=np.int64)
    data = np.frombuffer(b"".join(texts), np.uint8)
    most = len(data) // 2 + len(ends) + 1  # untouched pages cost no memory
    letters, cuts = np.empty(len(data), np.uint8), np.empty(most + 1, np.int32)
    starts, gaps = np.empty(most, np.int32), np.empty(most, np.uint8)
    bounds = np.zeros(len(ends) + 1, np.int64)
    count = _scan(data, ends, classes, letters, cuts, starts, gaps, bounds)
    forms = pa.StringArray.from_buffers(count, pa.py_buffer(cuts), pa.py_buffer(letters))
    return Scan(forms, starts[:count], np.diff(cuts[: count + 1]), gaps[:count], bounds)


@kernel
def _classify(data: np.ndarray, at: int, end: int, classes: np.ndarray) -> tuple[int, int]:
    """The class and the width in bytes of the character at `at`."""
    if at >= end:
        return OTHER, 1
    point = np.int64(data[np.uint64(at)])
    width = 1
    if point >= 0x80:
        width = 2 if point < 0xE0 else 3 if point < 0xF0 else 4
        point &= 0x7F >> width
        for more in range(1, width):
            point = point << 6 | data[at + more] & 0x3F
    return int(classes[np.uint64(point)]), width


@kernel
def _is_crlf(data: np.ndarray, at: int, end: int) -> bool:
    return data[at] == ord("\r") and at + 1 < end and data[at + 1] == ord("\n")


@kernel
def _bridge(data: np.ndarray, at: int, end: int, classes: np.ndarray, last: int, run: int) -> int:
    """The bytes from `at` that join a form to its next part, or 0 if it ends there.

    The part so far has `run` characters, the last of them of the class `last`.
    """
    kind, width = _classify(data, at, end, classes)
    after, more = _classify(data, at + width, end, classes)
    if kind in (JOINER, HYPHEN) and after in (LETTER, DIGIT):
        return width
    if kind == HYPHEN and last != DIGIT:  # a word may go on in the next line
        line_ends = 0
        while after in (SPACE, NEWLINE) and width < 100:
            line_ends += after == NEWLINE and not _is_crlf(data, at + width - 1, end)
            width += more
            after, more = _classify(data, at + width, end, classes)
        return width if after == LETTER and line_ends < 2 else 0
    if kind == STOP and data[at] == ord("."):
        is_lone_letter = _classify(data, at + 1 + more, end, classes)[0] not in (
            LETTER,
            MARK,
            JOINER,
        )
        is_acronym = run == 1 and last == after == LETTER and is_lone_letter
        return int(is_acronym or last == after == DIGIT)
    return 0


@kernel
def _scan(
    data: np.ndarray,
    ends: np.ndarray,
    classes: np.ndarray,
    letters: np.ndarray,
    cuts: np.ndarray,
    starts: np.ndarray,
    gaps: np.ndarray,
    bounds: np.ndarray,
) -> int:
    """Fills the forms' `letters`, where each ends, and the rest of a `Scan`. Counts them."""
    cuts[0] = at = filled = forms = 0
    for text, end in enumerate(ends):
        begin, gap, line_is_blank, word_end = at, NEW_SENTENCE, False, -1
        while at < end:
            kind, width = _classify(data, at, end, classes)
            if kind in (LETTER, DIGIT):
                start, has_letter, last, run = at, False, kind, 0
                while True:
                    # Most characters are plain letters, which need none of what follows.
                    plain = at
                    while at < end and np.uint8((data[np.uint64(at)] | 32) - ord("a")) < 26:
                        letters[np.uint64(filled)] = data[np.uint64(at)]
                        filled, at = filled + 1, at + 1
                    if at > plain:
                        has_letter, last, run = True, LETTER, run + at - plain
                        kind, width = _classify(data, at, end, classes)
                    if LETTER <= kind <= DIGIT:
                        has_letter |= kind == LETTER
                        last, run = kind, run + 1
                    elif kind in (SPACE, OTHER) or at - start > _LONGEST_FORM:
                        break
                    else:
                        width, run = _bridge(data, at, end, classes, last, run), 0
                        if not width:
                            break
                    for _ in range(width):
                        letters[np.uint64(filled)] = data[np.uint64(at)]
                        filled += 1
                        at += 1
                    kind, width = _classify(data, at, end, classes)
                if has_letter:
                    starts[forms], gaps[forms], cuts[forms + 1] = start - begin, gap, filled
                    forms, gap, word_end = forms + 1, ADJACENT, at
                else:
                    filled, gap = cuts[forms], max(gap, PUNCTUATED)
                line_is_blank = False
                if kind == SPACE:
                    at += width
                continue
            if kind == STOP:
                gap = AFTER_PERIOD if at == word_end and data[at] == ord(".") else NEW_SENTENCE
            elif kind == NEWLINE:
                gap = NEW_SENTENCE if line_is_blank else gap
                width += _is_crlf(data, at, end)
            elif kind != SPACE:
                gap = max(gap, PUNCTUATED)
            line_is_blank = kind == NEWLINE or (line_is_blank and kind == SPACE)
            at += width
        bounds[text + 1] = forms
    return forms
