"""The corpus's words in sorted order, with what is known of each."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from lexshift.corpus.formats.entries import entries_in
from lexshift.corpus.language import library_stop_words, likeliest_language
from lexshift.corpus.segments import NO_WORD
from lexshift.corpus.words import WordDefinition, likely_names
from lexshift.errors import InputError
from lexshift.store.arrays import pack_words, write_arrays
from lexshift.store.corpus import StoredCorpus


def write_word_list(
    corpus: StoredCorpus,
    words: list[str],
    tallies: np.ndarray,
    definition: WordDefinition,
    remove: bool | str,
    language: str | None,
) -> tuple[np.ndarray, dict[str, Any]]:
    """Gives each word's final id, NO_WORD for a removed stop word; and the account's entries."""
    order = np.array(sorted(range(len(words)), key=words.__getitem__))
    words, tallies = [words[index] for index in order], tallies[:, order]
    language = language or likeliest_language(words, tallies[0])
    is_stop = stop_word_mask(words, definition, remove, language)
    is_name = likely_names(tallies)
    write_arrays(corpus.words_file, words=pack_words(words), is_stop=is_stop, is_name=is_name)
    new_ids = np.empty(len(words), np.int32)
    new_ids[order] = np.where(is_stop & bool(remove), NO_WORD, np.arange(len(words)))
    return new_ids, {
        "language": language,
        "word_definition": asdict(definition),
        "words": len(words),
        "stop_words_removed": int(np.sum(new_ids == NO_WORD)),
    }


def stop_word_mask(
    words: list[str], definition: WordDefinition, remove: bool | str, language: str | None
) -> np.ndarray:
    """Which words are on the user's list, if `remove` names one, or else on the language's."""
    listed = (
        " ".join(lines_of(Path(remove))).split()
        if isinstance(remove, str)
        else library_stop_words(str(language))
    )
    stop_words = {definition.word_of(form) for form in listed}
    is_stop = np.array([word.rstrip("'") in stop_words or word in stop_words for word in words])
    if remove and not stop_words:
        raise InputError(
            f"`corpus.stop_words` gives no words for the language `{language}`. Check "
            "`corpus.language`, or set it to a file with one word on each line."
        )
    if remove and is_stop.all():
        raise InputError("Every word of the corpus is a stop word. Change `corpus.stop_words`.")
    return is_stop


def lines_of(path: Path) -> list[str]:
    """The entries of a list, parted by lines, commas or the like, without comments."""
    lines = (line.partition("#")[0] for entry in entries_in(path, None) for line in entry.lines())
    return [item.strip() for line in lines for item in re.split(r"[\t,;]", line) if item.strip()]
