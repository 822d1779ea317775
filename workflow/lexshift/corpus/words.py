"""What counts as one word, and which words are likely names."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np
lazy import simplemma

_ONE_SPELLING = str.maketrans(
    dict.fromkeys("’‘ʼ´`′\x92׳", "'")
    | {"״": '"', "‐": "-", "‑": "-"}
    # Invisible marks, Arabic's tatweel, and Armenian's marks of intonation.
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeffـ՛՜՞")
)
_DOTLESS_I = str.maketrans({"I": "ı", "İ": "i"})
_OUTER_PUNCTUATION = '.,;:!?"“”„«»()[]'
_SIMPLEMMA_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}
_LETTER = re.compile(r"[^\W\d_]")
_COMMON_WORDS, _MOST_NAMES = 2000, 0.27  # no more of so many words are names

# What one token says about its word being a name. A sentence's first has a capital anyway.
NO_CUE, LIKE_A_WORD, LIKE_A_NAME = range(3)


@dataclass(frozen=True)
class WordDefinition:
    """Fixed when a corpus is read. A word that a user names later is looked up through it too."""

    language: str | None = None
    lemmas: bool = False

    def word_of(self, written: str) -> str:
        """The word or phrase that this stands for; empty for a number or for punctuation."""
        words = filter(None, map(self.spelling_of, written.split()))
        return "_".join(map(self.lemma_of, words) if self.lemmas else words)

    def spelling_of(self, form: str) -> str:
        """In lower case, without what is only typography."""
        if self.language in ("tr", "az"):
            form = unicodedata.normalize("NFC", form).translate(_DOTLESS_I)
        if form.isascii() and form.isalpha():  # most forms, and they need none of what follows
            return form.lower()
        form = unicodedata.normalize("NFKC", form.translate(_ONE_SPELLING)).strip(
            _OUTER_PUNCTUATION
        )
        if form.startswith("'") and form.endswith("'"):  # quotes, where `'s` and `l'` are words
            form = form.strip("'")
        form = form.lower().replace("i\u0307", "i").replace(" ", "")
        return unicodedata.normalize("NFC", form) if _LETTER.search(form) else ""

    def lemma_of(self, word: str) -> str:
        """The word itself if its language has no lemmatiser."""
        return self.spelling_of(self._lemmatised(word) or word) or word

    def has_lemmatiser(self) -> bool:
        return self._lemmatised("a") is not None

    def _lemmatised(self, word: str) -> str | None:
        try:
            return simplemma.lemmatize(word, _SIMPLEMMA_CODES.get(code := str(self.language), code))
        except ValueError:
            return None


def likely_names(tallies: np.ndarray, fewest: int = 1, share: float = 0.8) -> np.ndarray:
    """The words that look like a name in this share of the uses with a cue, and in `fewest`."""
    _, with_cue, like_a_name = tallies
    return (like_a_name >= share * with_cue) & (like_a_name >= fewest)


def marks_all_nouns(uses: np.ndarray, is_name: np.ndarray) -> bool:
    """Whether so many common words look like names that capitals cannot mean that, as in German."""
    is_common = uses >= np.sort(uses)[-_COMMON_WORDS:][0]
    return len(uses) >= _COMMON_WORDS and bool(is_name[is_common].mean() > _MOST_NAMES)
