"""Turns documents into sentences of word ids, with each token's span in its document's text."""

import functools
import struct
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from lexshift.corpus.chinese import in_the_originals, with_word_breaks
from lexshift.corpus.document import Document
from lexshift.corpus.language import is_unspaced_phrase, unspaced_error
from lexshift.corpus.scanner import Scan, running_text, scan, tokenised_text
from lexshift.corpus.segments import NO_WORD, SPAN, Segments, starts_of
from lexshift.corpus.selection import without_gaps
from lexshift.corpus.words import LIKE_A_NAME, LIKE_A_WORD, NO_CUE, WordDefinition, tally_cues
from lexshift.numerics.kernel import kernel

_UNSPACED_SHARE = 0.2


class Tokeniser:
    """Numbers words in the order in which it meets them."""

    def __init__(self, definition: WordDefinition | None = None) -> None:
        self.definition = definition or WordDefinition()
        self.ids: dict[str, int] = {}
        self.tallies = np.zeros((3, 0), np.int64)  # as `tally_cues` gives them
        self._described = functools.cache(self._describe)
        self._unspaced = 0

    def encode(self, documents: Sequence[Document]) -> tuple[Segments, list[bytes]]:
        """The sentences of documents of one kind, and the texts that their spans point into."""
        texts = [document.text.encode(errors="replace") for document in documents]
        language, given = self.definition.language, None
        is_running = documents[0].sentences is None and not documents[0].tokenised
        if is_running:
            copies = [with_word_breaks(text, language) for text in texts]
            found = in_the_originals(scan(copies, running_text()), copies, texts)
        elif documents[0].sentences is None:
            found = scan(texts, tokenised_text())
        else:
            found, given = _as_annotated(documents, texts, self.definition.lemmas)
        encoded = found.forms.dictionary_encode()
        forms, indices = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
        described = np.frombuffer(b"".join(map(self._described, forms)), np.int32)
        ids, cues, is_unspaced = described.reshape(-1, 3).T
        tokens, spans = np.empty(len(indices), np.int32), np.empty(len(indices), SPAN)
        _fill(tokens, spans, indices, ids, cues, found.starts, found.lengths)
        spans["cue"][found.first_words] = NO_CUE
        if given is not None:
            spans["cue"] = given
        segments = without_gaps(
            Segments(
                tokens=tokens,
                starts=starts_of(np.diff(found.first_words, append=len(indices))),
                weights=np.ones(len(found.texts), np.uint32),
                margin=0,
                years=np.array([document.year for document in documents], np.int16)[found.texts],
                documents=found.texts.astype(np.int32),
                offsets=found.starts[found.first_words].astype(np.uint32),
                spans=spans,
            )
        )
        earlier = np.pad(self.tallies, [(0, 0), (0, len(self.ids) - self.tallies.shape[1])])
        self.tallies = earlier + tally_cues(segments.tokens, segments.spans["cue"], len(self.ids))
        if is_running and is_unspaced.any():
            self._unspaced += int(is_unspaced[indices].sum())
            if self._unspaced > _UNSPACED_SHARE * self.tallies[0].sum():
                raise unspaced_error(forms[is_unspaced.argmax()], language)
        return segments, texts

    def _describe(self, form: str) -> bytes:
        """Its word's id, its cue and whether it is unspaced, packed so that many join quickly."""
        word = self.definition.word_of(form)
        number = self.ids.setdefault(word, len(self.ids)) if word else NO_WORD
        cue = LIKE_A_NAME if form[:1].isupper() else LIKE_A_WORD
        return struct.pack("3i", number, cue, is_unspaced_phrase(form))


@kernel
def _fill(
    tokens: np.ndarray,
    spans: np.ndarray,
    forms: np.ndarray,
    ids: np.ndarray,
    cues: np.ndarray,
    starts: np.ndarray,
    lengths: np.ndarray,
) -> None:
    for at, form in enumerate(forms):
        tokens[at], span = ids[form], spans[at]
        span["start"], span["length"], span["cue"] = (
            starts[at],
            min(lengths[at], 0xFFFF),
            cues[form],
        )


def _as_annotated(
    documents: Sequence[Document], texts: list[bytes], as_lemmas: bool
) -> tuple[Scan, np.ndarray]:
    """The tokens that the reader brought, and whether each is like a name by its tag or capital."""
    forms: list[str] = []
    cues, spans, sentences = [], [], []
    for number, (document, text) in enumerate(zip(documents, texts, strict=True)):
        byte_of = np.flatnonzero(np.frombuffer(text + b" ", np.uint8) & 0xC0 != 0x80).tolist()
        for sentence in filter(None, document.sentences or []):
            sentences.append((len(forms), number))
            for start, end, lemma, tag in sentence:
                forms.append(lemma if as_lemmas and lemma else document.text[start:end])
                spans.append((byte_of[start], byte_of[end] - byte_of[start]))
                is_name = tag == "PROPN" if tag else document.text[start].isupper()
                has_cue = tag or start != sentence[0].start
                cues.append((LIKE_A_NAME if is_name else LIKE_A_WORD) if has_cue else NO_CUE)
    starts, lengths = np.array(spans, np.int32).reshape(-1, 2).T
    first_words, owners = np.array(sentences, np.int32).reshape(-1, 2).T
    return Scan(pa.array(forms, pa.string()), starts, lengths, first_words, owners), np.array(
        cues, np.uint8
    )
