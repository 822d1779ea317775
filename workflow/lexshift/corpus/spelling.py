"""The one spelling under which text and words are compared."""

import re
import unicodedata

_WORD_SPELLING = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "\u00ad": None})
_DOTLESS_I = str.maketrans({"I": "ı", "İ": "i"})
_OUTER_PUNCTUATION = ".,;:!?\"'“”„«»()[]"
_LETTER = re.compile(r"[^\W\d_]")


def clean_text(text: str) -> str:
    """Composed characters and one kind of line end."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def word_of(form: str, language: str | None = None) -> str:
    """The word that a written form stands for; empty for a number or for punctuation."""
    if language in ("tr", "az"):
        form = form.translate(_DOTLESS_I)
    if form.isascii() and form.isalpha():  # most forms, and they need none of what follows
        return form.lower()
    form = form.translate(_WORD_SPELLING).strip(_OUTER_PUNCTUATION)
    return unicodedata.normalize("NFC", form.lower()) if _LETTER.search(form) else ""
