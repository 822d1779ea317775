"""Turns documents into forms, with each one's span in its document's text."""

import functools
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexshift.corpus.document import Document
from lexshift.corpus.language import is_unspaced_phrase, unspaced_error
from lexshift.corpus.segments import SPAN, Segments
from lexshift.corpus.selection import recode
from lexshift.corpus.tokens.changes import Changes
from lexshift.corpus.tokens.chinese import in_the_originals, with_word_breaks
from lexshift.corpus.tokens.cleaning import masked, readable
from lexshift.corpus.tokens.scanner import (
    ADJACENT,
    AFTER_PERIOD,
    NEW_SENTENCE,
    Scan,
    running_text,
    scan,
    tokenised_text,
)
from lexshift.numerics.kernel import kernel

Kind = Literal["running", "tokenised", "annotated"]

# Until sentences are cut, a span's `cue` holds the gap before it in two bits, and then these flags.
GAP_BITS, NAME_FLAG, GIVEN_FLAG, TAGGED_FLAG = 3, 4, 8, 16
LEMMA_MARK = "\0"  # starts an annotated form that is its file's own lemma

_UNSPACED_SHARE = 0.2


def kind_of(document: Document) -> Kind:
    if document.sentences is not None:
        return "annotated"
    return "tokenised" if document.tokenised else "running"


class Batch(NamedTuple):
    """Some documents, a segment each, whose tokens are places in the batch's own `forms`."""

    kind: Kind
    documents: Segments
    forms: list[str]
    counts: np.ndarray  # each form's uses, and those before a period
    texts: list[bytes]
    has_words: np.ndarray
    changes: Changes


class Forms:
    """Numbers the forms of a corpus in the order in which it meets them, and counts them."""

    def __init__(self, language: str | None = None, lemmas: bool = False) -> None:
        self.language, self.lemmas, self.changes = language, lemmas, Changes()
        self.written: list[tuple[Kind, str]] = []
        self.counts = np.zeros((0, 2), np.int64)  # as in a batch
        self._numbered = functools.cache(
            lambda kind: functools.cache(functools.partial(self._add, kind))
        )

    def numbered(self, batch: Batch) -> Segments:
        """The batch's documents with the corpus's numbers for their forms. This uses it up."""
        ids = np.fromiter(map(self._numbered(batch.kind), batch.forms), np.int32, len(batch.forms))
        self.counts = np.pad(self.counts, [(0, len(self.written) - len(self.counts)), (0, 0)])
        self.counts[ids] += batch.counts
        self.changes.add(batch.changes)
        recode(batch.documents, ids)
        return batch.documents

    def scan(self, documents: Sequence[Document]) -> Batch:
        """For documents of one kind. It changes nothing, so several threads may be in here."""
        kind, changes = kind_of(documents[0]), Changes()
        found, texts = self._scanned(documents, kind, changes)
        encoded = found.forms.dictionary_encode()
        forms, tokens = encoded.dictionary, encoded.indices.to_numpy().copy()
        has_letter = pc.match_substring_regex(forms, r"\pL").to_numpy(zero_copy_only=False)
        spans, counts = np.empty(len(tokens), SPAN), np.zeros((len(forms), 2), np.int64)
        has_words = np.zeros(len(documents), np.bool_)
        layout = found.starts, found.lengths, found.gaps, found.bounds
        _fill(spans, counts, has_words, tokens, has_letter, *layout)
        segments = Segments(
            tokens=tokens,
            starts=found.bounds.astype(np.uint32),
            weights=np.ones(len(documents), np.uint32),
            margin=0,
            years=np.array([document.year for document in documents], np.int16),
            documents=np.arange(len(documents), dtype=np.int32),
            offsets=np.empty(0, np.uint32),
            spans=spans,
        )
        return Batch(kind, segments, forms.to_pylist(), counts, texts, has_words, changes)

    def require_spaces(self) -> None:
        """Stop if much of the text is in a script without spaces that could not be segmented."""
        rows = [
            at
            for at, (kind, form) in enumerate(self.written)
            if kind == "running" and is_unspaced_phrase(form)
        ]
        if self.counts[rows, 0].sum() > _UNSPACED_SHARE * self.counts[:, 0].sum():
            raise unspaced_error(self.written[rows[0]][1], self.language)

    def _scanned(
        self, documents: Sequence[Document], kind: Kind, changes: Changes
    ) -> tuple[Scan, list[bytes]]:
        if kind == "annotated":
            texts = [document.text.encode(errors="replace") for document in documents]
            return _as_annotated(documents, texts, self.lemmas), texts
        texts = [readable(document.text, changes) for document in documents]
        visible = [masked(text, changes) for text in texts]
        if kind == "tokenised":
            return scan(visible, tokenised_text()), texts
        copies = [with_word_breaks(text, self.language) for text in visible]
        return in_the_originals(scan(copies, running_text()), copies, visible), texts

    def _add(self, kind: Kind, form: str) -> int:
        self.written.append((kind, form))
        return len(self.written) - 1


@kernel
def _fill(
    spans: np.ndarray,
    counts: np.ndarray,
    has_words: np.ndarray,
    forms: np.ndarray,
    has_letter: np.ndarray,
    starts: np.ndarray,
    lengths: np.ndarray,
    gaps: np.ndarray,
    bounds: np.ndarray,
) -> None:
    for document in range(len(has_words)):
        for at in range(bounds[document], bounds[document + 1]):
            form, span = forms[at], spans[at]
            span["start"], span["length"], span["cue"] = (
                starts[at],
                min(lengths[at], 0xFFFF),
                gaps[at],
            )
            counts[form, 0] += 1
            if gaps[at] == AFTER_PERIOD:
                counts[forms[at - 1], 1] += 1
            has_words[document] |= has_letter[form]


def _as_annotated(documents: Sequence[Document], texts: list[bytes], as_lemmas: bool) -> Scan:
    """The tokens that the reader brought. A tag, or else the capital, says which are like names."""
    forms: list[str] = []
    spans, bounds = [], [0]
    for document, text in zip(documents, texts, strict=True):
        byte_of = np.flatnonzero(np.frombuffer(text + b" ", np.uint8) & 0xC0 != 0x80).tolist()
        for sentence in document.sentences or []:
            for number, (start, end, lemma, tag) in enumerate(sentence):
                written = document.text[start:end]
                is_name = tag == "PROPN" if tag else written[:1].isupper()
                flags = GIVEN_FLAG + TAGGED_FLAG * bool(tag) + NAME_FLAG * is_name
                gap = ADJACENT if number else NEW_SENTENCE
                forms.append(LEMMA_MARK + lemma if as_lemmas and lemma else written)
                spans.append((byte_of[start], byte_of[end] - byte_of[start], gap + flags))
        bounds.append(len(forms))
    starts, lengths, gaps = np.array(spans, np.int32).reshape(-1, 3).T.copy()
    return Scan(
        pa.array(forms, pa.string()), starts, lengths, gaps.astype(np.uint8), np.array(bounds)
    )
