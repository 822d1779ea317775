"""Finds the words and sentences in UTF-8 text."""

import functools
import sys
import unicodedata
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from lexshift.numerics.kernel import kernel

# Text without punctuation is cut here. Shuffles and samples deal whole sentences, so one as long as
# a document would leave them nothing to deal.
LONGEST_SENTENCE = 250

OTHER, LETTER, MARK, JOINER, DIGIT, SPACE, NEWLINE, STOP = range(8)
_BY_CATEGORY = {"L": LETTER, "M": MARK, "N": DIGIT, "Z": SPACE}
_JOINERS = "'’‘\u00ad\u200c\u200d"  # apostrophes, the soft hyphen, the zero-width (non-)joiner
_STOPS = ".!?…。！？｡؟۔।॥։።፧\u2029"


@functools.cache
def running_text() -> np.ndarray:
    """The class of every code point in ordinary text."""
    points = np.r_[:0x40000, 0xE0000:0xE1000]  # the other planes are unassigned or private
    spelt = points.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    initials = "".join(map(unicodedata.category, spelt))[::2].encode()
    by_initial = bytes(_BY_CATEGORY.get(chr(initial), OTHER) for initial in range(256))
    classes = np.full(sys.maxunicode + 1, OTHER, np.uint8)
    classes[points] = np.frombuffer(initials.translate(by_initial), np.uint8)
    for characters, kind in (
        (_JOINERS, JOINER),
        (_STOPS, STOP),
        ("\t\f", SPACE),
        ("\r\n", NEWLINE),
    ):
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
    forms: pa.Array  # every word as it is written, in order
    starts: np.ndarray  # the byte of its text where each word starts
    lengths: np.ndarray  # and how many it takes there
    first_words: np.ndarray  # each sentence's first index in `forms`
    texts: np.ndarray  # the text that each sentence is in


def scan(texts: list[bytes], classes: np.ndarray) -> Scan:
    """The words and sentences of valid UTF-8 texts."""
    ends = np.cumsum([len(text) for text in texts], dtype=np.int64)
    letters, bounds, places, sentences = _scan(
        np.frombuffer(b"".join(texts), np.uint8), ends, classes
    )
    forms = pa.StringArray.from_buffers(
        len(bounds) - 1, pa.py_buffer(bounds), pa.py_buffer(letters)
    )
    return Scan(forms, places, np.diff(bounds), *sentences.T)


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
def _scan(
    data: np.ndarray, ends: np.ndarray, classes: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    most = len(data) // 2 + len(ends) + 1  # untouched pages cost no memory
    letters = np.empty(len(data), np.uint8)
    bounds = np.empty(most + 1, np.int32)
    places, sentences = np.empty(most, np.int32), np.empty((most, 2), np.int32)
    bounds[0] = at = filled = words = found = 0
    for text, end in enumerate(ends):
        begin, in_sentence, line_is_blank, before = at, False, False, OTHER
        while at < end:
            kind, width = _classify(data, at, end, classes)
            if kind == LETTER:
                if not in_sentence or words - sentences[found - 1, 0] == LONGEST_SENTENCE:
                    sentences[found, 0], sentences[found, 1] = words, text
                    found += 1
                places[words] = at - begin
                while (
                    kind in (LETTER, MARK)
                    or (kind == JOINER and _classify(data, at + width, end, classes)[0] == LETTER)
                ):  # fmt: skip
                    for _ in range(width):
                        letters[np.uint64(filled)] = data[np.uint64(at)]
                        filled += 1
                        at += 1
                    kind, width = _classify(data, at, end, classes)
                words += 1
                bounds[words] = filled
                in_sentence, line_is_blank, before = True, False, LETTER
            if at >= end:
                break
            if kind == STOP:
                is_decimal_point = (
                    before == DIGIT
                    and data[at] == ord(".")
                    and _classify(data, at + 1, end, classes)[0] == DIGIT
                )
                in_sentence &= is_decimal_point
            elif kind == NEWLINE:
                in_sentence &= not line_is_blank
                width += data[at] == ord("\r") and at + 1 < end and data[at + 1] == ord("\n")
            line_is_blank = kind == NEWLINE or (line_is_blank and kind == SPACE)
            before = kind
            at += width
    return letters[:filled], bounds[: words + 1], places[:words], sentences[:found]
