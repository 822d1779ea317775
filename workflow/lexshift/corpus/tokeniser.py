"""Turns documents into segments of word ids."""

from collections.abc import Sequence

import numpy as np

from lexshift.corpus.document import Document
from lexshift.corpus.scanner import running_text, scan
from lexshift.corpus.segments import Segments, starts_of
from lexshift.corpus.spelling import clean_text, word_of


class Tokeniser:
    """Numbers words in the order in which it meets them."""

    def __init__(self) -> None:
        self.ids: dict[str, int] = {}
        self._form_ids: dict[str, int] = {}

    def encode(self, documents: Sequence[Document]) -> tuple[Segments, list[bytes]]:
        """The documents' sentences, and the texts that their offsets point into."""
        texts = [clean_text(document.text).encode(errors="replace") for document in documents]
        found = scan(texts, running_text())
        encoded = found.forms.dictionary_encode()
        ids = np.array([self._id(form) for form in encoded.dictionary.to_pylist()], np.int32)
        tokens = ids[encoded.indices.to_numpy()]
        segments = Segments(
            tokens=tokens,
            starts=starts_of(np.diff(found.first_words, append=len(tokens))),
            weights=np.ones(len(found.texts), np.uint32),
            margin=0,
            years=np.array([document.year for document in documents], np.int16)[found.texts],
            documents=found.texts.astype(np.int32),
            offsets=found.offsets.astype(np.uint32),
        )
        return segments, texts

    def _id(self, form: str) -> int:
        if (known := self._form_ids.get(form)) is None:
            known = self._form_ids[form] = self.ids.setdefault(word_of(form), len(self.ids))
        return known
