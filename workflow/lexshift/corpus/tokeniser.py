"""Turns documents into segments of word ids."""

from collections.abc import Sequence

import numpy as np

from lexshift.corpus.document import Document
from lexshift.corpus.language import is_unspaced_phrase, unspaced_error, with_word_breaks
from lexshift.corpus.scanner import running_text, scan, tokenised_text
from lexshift.corpus.segments import NO_WORD, Segments, starts_of
from lexshift.corpus.selection import without_gaps
from lexshift.corpus.spelling import clean_text, word_of

_UNSPACED_SHARE = 0.2


class Tokeniser:
    """Numbers words in the order in which it meets them."""

    def __init__(self, language: str | None = None) -> None:
        self.language = language
        self.ids: dict[str, int] = {}
        # For each word: its uses, those inside a sentence, and those of them with a capital.
        self.tallies = np.zeros((3, 0), np.int64)
        self._forms: dict[str, tuple[int, bool, bool]] = {}
        self._unspaced = 0

    def encode(self, documents: Sequence[Document]) -> tuple[Segments, list[bytes]]:
        """The sentences of documents of one kind, and the texts that their offsets point into."""
        texts = [clean_text(document.text).encode(errors="replace") for document in documents]
        if documents[0].tokenised:
            found = scan(texts, tokenised_text())
        else:
            texts = [with_word_breaks(text, self.language) for text in texts]
            found = scan(texts, running_text())
        encoded = found.forms.dictionary_encode()
        forms, indices = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
        known = np.array([self._describe(form) for form in forms], np.int32).reshape(-1, 3)
        ids, is_capitalised, is_unspaced = known.T
        uses = np.bincount(indices, minlength=len(forms))
        inside = uses - np.bincount(indices[found.first_words], minlength=len(forms))
        self._tally(ids, np.array([uses, inside, inside * is_capitalised]))
        self._unspaced += 0 if documents[0].tokenised else int(uses @ is_unspaced)
        if self._unspaced > _UNSPACED_SHARE * self.tallies[0].sum():
            raise unspaced_error(forms[is_unspaced.argmax()], self.language)
        segments = Segments(
            tokens=ids[indices],
            starts=starts_of(np.diff(found.first_words, append=len(indices))),
            weights=np.ones(len(found.texts), np.uint32),
            margin=0,
            years=np.array([document.year for document in documents], np.int16)[found.texts],
            documents=found.texts.astype(np.int32),
            offsets=found.offsets.astype(np.uint32),
        )
        return without_gaps(segments), texts

    def _describe(self, form: str) -> tuple[int, bool, bool]:
        if (known := self._forms.get(form)) is None:
            word = word_of(form, self.language)
            number = self.ids.setdefault(word, len(self.ids)) if word else NO_WORD
            known = self._forms[form] = number, form[0].isupper(), is_unspaced_phrase(form)
        return known

    def _tally(self, ids: np.ndarray, counts: np.ndarray) -> None:
        self.tallies = np.pad(self.tallies, [(0, 0), (0, len(self.ids) - self.tallies.shape[1])])
        is_word = ids != NO_WORD
        np.add.at(self.tallies.T, ids[is_word], counts.T[is_word])
