"""The one spelling under which text and words are compared."""

import unicodedata

_WORD_SPELLING = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "\u00ad": None})


def clean_text(text: str) -> str:
    """Composed characters and one kind of line end."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def word_of(form: str) -> str:
    """The word that a written form stands for."""
    return unicodedata.normalize("NFC", form.translate(_WORD_SPELLING).lower())
