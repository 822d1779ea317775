"""A word in its sentence, as it was written."""

import re
from collections.abc import Sequence

import numpy as np

from lexshift.corpus.language import WORD_BREAK
from lexshift.corpus.scanner import scan
from lexshift.corpus.spelling import word_of

_REACH = 90  # bytes on either side of the word
# A sentence runs up to the next one's first letter, and so takes in its number or opening bracket.
_NEXT_SENTENCE = re.compile(r"((?:[.!?](?!\d)|[。！？])[\"”’)]*)[\s\d.(（“‘\"\[]*$")


def excerpts(
    sentences: list[bytes],
    words: Sequence[str],
    repeats: Sequence[int],
    classes: np.ndarray,
    language: str | None,
) -> list[tuple[str, str, str]]:
    """The text before, of and after a word, which occurs `repeats` times earlier in its sentence.

    The word is found by reading the sentence again, since lower-casing changes lengths.
    """
    found = scan(sentences, classes)
    encoded = found.forms.dictionary_encode()
    numbers = {word: number for number, word in enumerate(words)}
    forms = encoded.dictionary.to_pylist()
    of_form = np.array([numbers.get(word_of(form, language), -1) for form in forms], np.int32)
    indices = encoded.indices.to_numpy()
    owners = np.repeat(found.texts, np.diff(found.first_words, append=len(indices)))
    hits = np.flatnonzero(
        of_form[indices] == np.array([numbers[w] for w in words], np.int32)[owners]
    )
    chosen = hits[np.searchsorted(owners[hits], np.arange(len(sentences))) + np.array(repeats, int)]
    return [
        _cut(sentence, start, forms[form])
        for sentence, start, form in zip(
            sentences, found.places[chosen].tolist(), indices[chosen].tolist(), strict=True
        )
    ]


def _cut(sentence: bytes, start: int, form: str) -> tuple[str, str, str]:
    end = start + len(form.encode())
    before = sentence[max(0, start - _REACH) : start].decode(errors="ignore")
    after = sentence[end : end + _REACH].decode(errors="ignore")
    if start > _REACH:
        before = "… " + before[before.find(" ", 0, 20) + 1 :]
    if len(sentence) > end + _REACH:
        after = after[: cut if (cut := after.rfind(" ", -20)) > 0 else None] + " …"
    return _tidy(before).lstrip(), form, _NEXT_SENTENCE.sub(r"\1", _tidy(after)).rstrip()


def _tidy(text: str) -> str:
    """One space for each run of white space, kept at the ends too."""
    return " ".join(f"|{text.replace(WORD_BREAK, '')}|".split())[1:-1]
