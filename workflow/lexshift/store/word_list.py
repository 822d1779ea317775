"""The corpus's words in sorted order, with what is known of each."""

import re
from pathlib import Path

import numpy as np

from lexshift.corpus.formats.entries import entries_in
from lexshift.corpus.language import library_stop_words, likeliest_language
from lexshift.corpus.segments import NO_WORD
from lexshift.corpus.spelling import word_of
from lexshift.errors import InputError
from lexshift.store.arrays import pack_words, write_arrays
from lexshift.store.corpus import StoredCorpus


def write_word_list(
    corpus: StoredCorpus,
    words: list[str],
    tallies: np.ndarray,
    language: str | None,
    remove: bool | str,
) -> tuple[np.ndarray, str]:
    """Gives each word's final id, NO_WORD for a removed stop word, and the language."""
    order = np.array(sorted(range(len(words)), key=words.__getitem__))
    words, (uses, inside, capitalised) = [words[index] for index in order], tallies[:, order]
    language = language or likeliest_language(words, uses)
    listed = _listed_in(Path(remove)) if isinstance(remove, str) else library_stop_words(language)
    stop_words = {word_of(form, language) for form in listed}
    is_stop = np.array([word in stop_words for word in words])
    if remove and not stop_words:
        raise InputError(
            f"`corpus.stop_words` gives no words for the language `{language}`. Check "
            "`corpus.language`, or set it to a file with one word on each line."
        )
    if remove and is_stop.all():
        raise InputError("Every word of the corpus is a stop word. Change `corpus.stop_words`.")
    is_name = 2 * capitalised > inside
    write_arrays(corpus.words_file, words=pack_words(words), is_stop=is_stop, is_name=is_name)
    new_ids = np.empty(len(words), np.int32)
    new_ids[order] = np.where(is_stop & bool(remove), NO_WORD, np.arange(len(words)))
    return new_ids, language


def _listed_in(path: Path) -> list[str]:
    lines = (line for entry in entries_in(path, None) for line in entry.lines())
    return [form for line in lines for form in re.split(r"[\s,;]+", line.partition("#")[0]) if form]
