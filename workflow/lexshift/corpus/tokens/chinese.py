"""Finds the words of Chinese, by scanning a copy of the text in which they stand apart."""

import functools
import re
import unicodedata
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
lazy import opencc
lazy import rjieba

from lexshift.corpus.language import HAN
from lexshift.corpus.tokens.scanner import Scan

_WORD_BREAK = "\x1f"
_LAYOUT = list(f"{_WORD_BREAK}\r\n".encode())  # a text and its copy differ in these bytes alone
# One line break inside a run is only layout, and may fall in the middle of a word.
_HAN_RUN = re.compile(f"{HAN}+(?:(?:\r\n?|\n){HAN}+)*")
_FIRST_HAN_BYTE = 0xE3
_KANA = re.compile("[\u3041-\u3096]")


def with_word_breaks(text: bytes, language: str | None) -> bytes:
    """UTF-8 text with its Chinese segmented, unless the study says that it is not Chinese."""
    if (
        language not in (None, "zh")
        or np.frombuffer(text, np.uint8).max(initial=0) < _FIRST_HAN_BYTE
    ):
        return text
    decoded = text.decode()
    if (
        len(_KANA.findall(decoded)) > len(decoded) / 10
    ):  # Japanese, which the segmenter would garble
        return text
    return _HAN_RUN.sub(_segmented, decoded).encode()


def _segmented(run: re.Match[str]) -> str:
    # The dictionary is of simplified characters, so traditional text is cut where its twin is.
    written = "".join(run[0].split())
    ends = accumulate(map(len, rjieba.cut("".join(map(_simplified, written)))), initial=0)
    return _WORD_BREAK.join(["", *(written[start:end] for start, end in pairwise(ends)), ""])


@functools.cache
def _simplified(character: str) -> str:
    return _converter().convert(unicodedata.normalize("NFC", character))[0]


@functools.cache
def _converter() -> Any:
    return opencc.OpenCC("t2s")


def in_the_originals(found: Scan, copies: list[bytes], originals: list[bytes]) -> Scan:
    """The scan of the copies, with each word's span in the text as it was written."""
    starts, lengths = found.starts, found.lengths
    for copy, original, first, end in zip(
        copies, originals, found.bounds, found.bounds[1:], strict=False
    ):
        if copy is not original:
            words = slice(first, end)
            ends = np.array([starts[words], starts[words] + lengths[words] - 1])
            # Apart from layout, the nth byte of the one is the nth byte of the other.
            ranks = ends - np.searchsorted(_layout_in(copy), ends)
            layout = _layout_in(original)
            start, last = ranks + np.searchsorted(layout - np.arange(len(layout)), ranks, "right")
            starts[words], lengths[words] = start, last + 1 - start
    return replace(found, starts=starts, lengths=lengths)


def _layout_in(text: bytes) -> np.ndarray:
    return np.flatnonzero(np.isin(np.frombuffer(text, np.uint8), _LAYOUT))
