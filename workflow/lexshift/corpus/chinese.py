"""Finds the words of Chinese, by scanning a copy of the text in which they stand apart."""

import re
from dataclasses import replace

import numpy as np

from lexshift.corpus.language import HAN
from lexshift.corpus.scanner import Scan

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
    import rjieba  # loads its dictionary, which only Chinese text should wait for

    return _WORD_BREAK.join(["", *rjieba.cut("".join(run[0].split())), ""])


def in_the_originals(found: Scan, copies: list[bytes], originals: list[bytes]) -> Scan:
    """The scan of the copies, with each word's span in the text as it was written."""
    firsts = np.append(found.first_words, len(found.starts))
    bounds = firsts[np.searchsorted(found.texts, np.arange(len(copies) + 1))]
    starts, lengths = found.starts, found.lengths
    for copy, original, first, end in zip(copies, originals, bounds, bounds[1:], strict=False):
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
