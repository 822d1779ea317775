"""What counts as one word, and which words are likely names."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

_ONE_SPELLING = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "\u00ad": None})
_DOTLESS_I = str.maketrans({"I": "ı", "İ": "i"})
_OUTER_PUNCTUATION = ".,;:!?\"'“”„«»()[]"
_LETTER = re.compile(r"[^\W\d_]")

# What one token says about its word being a name. A sentence's first has a capital anyway.
NO_CUE, LIKE_A_WORD, LIKE_A_NAME = range(3)


@dataclass(frozen=True)
class WordDefinition:
    """Fixed when a corpus is read. A word that a user names later is looked up through it too."""

    language: str | None = None
    lemmas: bool = False  # whether a token counts as its lemma, where its reader brings one

    def word_of(self, form: str) -> str:
        """The word that a written form stands for; empty for a number or for punctuation."""
        if self.language in ("tr", "az"):
            form = unicodedata.normalize("NFC", form).translate(_DOTLESS_I)
        if form.isascii() and form.isalpha():  # most forms, and they need none of what follows
            return form.lower()
        form = form.translate(_ONE_SPELLING).strip(_OUTER_PUNCTUATION)
        return unicodedata.normalize("NFC", form.lower()) if _LETTER.search(form) else ""


def tally_cues(tokens: np.ndarray, cues: np.ndarray, words: int) -> np.ndarray:
    """Three rows: each word's uses, those that give a cue, and those of them like a name."""
    by_cue = np.bincount(3 * tokens + cues, minlength=3 * words).reshape(words, 3)
    return np.cumsum(by_cue[:, ::-1], axis=1).T[::-1]


def likely_names(tallies: np.ndarray, fewest: int = 1) -> np.ndarray:
    """The words that look like a name in most uses that give a cue, and in `fewest` at least."""
    _, with_cue, like_a_name = tallies
    return (2 * like_a_name > with_cue) & (like_a_name >= fewest)
