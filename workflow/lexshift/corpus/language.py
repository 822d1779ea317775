"""What depends on the language: Chinese word breaks, and stop words."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import stopwordsiso

from lexshift.errors import InputError

WORD_BREAK = "\x1f"
"""Marks where a segmenter parted two words. It is taken out again for quotations."""

_HAN = "[\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]"
# One line break inside a run is only layout, and may fall in the middle of a word.
_HAN_RUN = re.compile(f"{_HAN}+(?:\n{_HAN}+)*")
_FIRST_HAN_BYTE = 0xE3
# Longer than words are in the scripts that use no spaces.
_UNSPACED_PHRASE = re.compile(
    f"(?:{_HAN}|[\u3041-\u30ff]){{6}}|[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{{16}}"
)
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

    return WORD_BREAK.join(["", *rjieba.cut(run[0].replace("\n", "")), ""])


def is_unspaced_phrase(form: str) -> bool:
    return not form.isascii() and bool(_UNSPACED_PHRASE.search(form))


def unspaced_error(example: str, language: str | None) -> InputError:
    setting = f"`corpus.language` is `{language}`, but much" if language else "Much"
    return InputError(
        f"{setting} of the text has no spaces between words ({example[:20]}). For Chinese, set "
        "`corpus.language: zh`. For another language, segment it first and set `corpus.tokenised`."
    )


def likeliest_language(words: Sequence[str], uses: np.ndarray) -> str:
    """The language whose stop words make up the most of the text."""
    common = {words[index]: uses[index] for index in np.argsort(-uses, kind="stable")[:100]}
    shares = {
        language: sum(common[word] for word in stopwordsiso.stopwords(language) & common.keys())
        for language in sorted(stopwordsiso.langs())
    }
    return max(shares, key=shares.__getitem__) if any(shares.values()) else "und"


def library_stop_words(language: str) -> Iterable[str]:
    """The language's list from Stopwords ISO; empty where it has none."""
    return stopwordsiso.stopwords(language)
