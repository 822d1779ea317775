"""What depends on the language: scripts without spaces, and stop words."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import stopwordsiso

from lexshift.errors import InputError

HAN = "[\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]"
# Longer than words are in the scripts that use no spaces.
_UNSPACED_PHRASE = re.compile(
    f"(?:{HAN}|[\u3041-\u30ff]){{6}}|[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{{16}}"
)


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
