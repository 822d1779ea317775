"""The words of a corpus, and the ones that each of its forms stands for."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

import numpy as np

from lexshift.corpus.language import library_stop_words, likeliest_language
from lexshift.corpus.segments import Segments
from lexshift.corpus.tokens.forms import GAP_BITS, GIVEN_FLAG, LEMMA_MARK, NAME_FLAG, Forms, Kind
from lexshift.corpus.tokens.scanner import ADJACENT, AFTER_PERIOD, NEW_SENTENCE, PUNCTUATED
from lexshift.corpus.tokens.splitting import Piece, Splitter
from lexshift.corpus.words import WordDefinition
from lexshift.errors import InputError
from lexshift.numerics.kernel import kernel

# Whether a period after a word ends its sentence. "Etc." does if a word like "The" follows.
ALWAYS, BEFORE_AN_OPENER, NEVER = range(3)
_TITLES = {"mr", "mrs", "ms", "messrs", "dr", "prof", "rev", "hon", "gen", "col", "capt", "lt"}
_TITLES |= {"mme", "mlle", "sr", "sra", "hr", "vs", "cf", "e.g", "i.e", "z.b"}
_SHORT_ABBREVIATION, _FEWEST_USES, _SHARE_WITH_PERIOD = 4, 10, 0.9

# A form's words: each one's id, the bytes before and after it in the form, and what it says.
_FIELDS = ("word", "before", "after", "capital", "opener", "period")
_PIECE = np.dtype([(name, "i4") for name in _FIELDS])


class Lexicon:
    def __init__(self, forms: Forms) -> None:
        uses = forms.counts[:, 0].tolist()
        self.definition = WordDefinition(forms.language or _language_of(forms), forms.lemmas)
        self._changes, self._lemma_of = forms.changes, cache(self.definition.lemma_of)
        if forms.lemmas and any(kind != "annotated" for kind, _ in forms.written):
            _require_lemmatiser(self.definition)
        running = (
            (form, n)
            for (kind, form), n in zip(forms.written, uses, strict=True)
            if kind == "running"
        )
        self._splitter = Splitter(running, self.definition, forms.changes)
        self.stop_words = set(library_stop_words(str(self.definition.language)))
        self.ids: dict[str, int] = {}
        self._abbreviations = self._learn_abbreviations(forms)
        bounds = [0]
        rows: list[int] = []
        for (kind, form), times in zip(forms.written, uses, strict=True):
            for word, start, end in self.pieces(kind, form, times):
                counted = self.word_of(word, form, times) if forms.lemmas else word
                before, after = start, len(form) - end
                if not form.isascii():
                    before, after = len(form[:start].encode()), len(form[end:].encode())
                rows += self.ids.setdefault(counted, len(self.ids)), before, after
                rows += self._describe(word, form[start].isupper())
            bounds.append(len(rows) // len(_FIELDS))
        self._pieces, self._bounds = np.array(rows, np.int32).view(_PIECE), np.array(bounds)
        self._piece_uses = np.repeat(uses, np.diff(bounds))

    @property
    def uses(self) -> np.ndarray:
        """Of each word, before repeats are taken out."""
        return np.bincount(self._pieces["word"], self._piece_uses, len(self.ids)).astype(np.int64)

    def pieces(self, kind: Kind, form: str, uses: int = 0) -> list[Piece]:
        if kind == "running":
            return self._splitter.pieces(form, uses)
        if "://" in form or ("@" in form and "." in form):  # an address in annotated text
            return []
        word = self.definition.spelling_of("_".join(form.removeprefix(LEMMA_MARK).split()))
        return [(word, 0, len(form))] if word else []

    def word_of(self, spelt: str, form: str, uses: int = 0) -> str:
        if not self.definition.lemmas or form.startswith(LEMMA_MARK):
            return spelt
        if (lemma := self._lemma_of(spelt)) != spelt:
            self._changes.note("counted as its lemma", spelt, lemma, uses)
        return lemma

    def add_and_sort(self, phrases: Iterable[str]) -> None:
        """Number the words by their spelling, so that no id depends on the order of files."""
        in_order = {word: number for number, word in enumerate(sorted({*self.ids, *phrases}))}
        self._pieces["word"] = np.array([in_order[word] for word in self.ids])[self._pieces["word"]]
        self.ids = in_order

    def words_of(self, documents: Segments) -> Segments:
        """The same documents as words, with every gap settled as ending a sentence or not."""
        total = _count_pieces(documents.tokens, self._bounds)
        tokens, spans = np.empty(total, np.int32), np.empty(total, documents.spans.dtype)
        starts = np.zeros_like(documents.starts)
        forms = documents.tokens, documents.spans, documents.starts
        _expand(*forms, self._pieces, self._bounds, tokens, spans, starts)
        return replace(documents, tokens=tokens, spans=spans, starts=starts)

    def _describe(self, word: str, is_capital: bool) -> tuple[bool, bool, int]:
        """Its capital, whether it is likely to open a sentence, and what its period does."""
        if len(word) == 1 and word != word.upper() and word != "i":  # an initial
            return is_capital, False, BEFORE_AN_OPENER
        period = self._abbreviations.get(word, BEFORE_AN_OPENER if "." in word else ALWAYS)
        return is_capital, is_capital and word.rstrip("'") in self.stop_words, period

    def _learn_abbreviations(self, forms: Forms) -> dict[str, int]:
        """Titles, and the short words that nearly always have a period after them."""
        counts: dict[str, np.ndarray] = {}
        for at, (_, form) in enumerate(forms.written):
            if len(form) <= _SHORT_ABBREVIATION:
                word = self.definition.spelling_of(form)
                counts[word] = counts.get(word, 0) + forms.counts[at]
        found = {
            word
            for word, (uses, periods) in counts.items()
            if uses >= _FEWEST_USES and periods >= _SHARE_WITH_PERIOD * uses
        }
        abbreviations = dict.fromkeys(found - self.stop_words | {"etc", "st"}, BEFORE_AN_OPENER)
        return abbreviations | dict.fromkeys(_TITLES, NEVER)


def _language_of(forms: Forms) -> str:
    uses = Counter[str]()
    for index in np.argsort(-forms.counts[:, 0], kind="stable")[:5000].tolist():
        uses[forms.written[index][1].removeprefix(LEMMA_MARK)] += int(forms.counts[index, 0])
    spelt = Counter[str]()
    for form, times in uses.items():
        spelt[WordDefinition().spelling_of(form)] += times
    words = sorted(spelt)
    language = likeliest_language(words, np.array([spelt[word] for word in words]))
    # These letters decide how to write in lower case, and tell more than a few stop words do.
    dotted = sum(times for form, times in uses.items() if "ı" in form or "İ" in form)
    return "tr" if dotted > uses.total() / 20 else language


def _require_lemmatiser(definition: WordDefinition) -> None:
    if not definition.has_lemmatiser():
        raise InputError(
            f"`corpus.lemmas` is on, but simplemma has no lemmas for `{definition.language}`. "
            "Check `corpus.language`, turn it off, or bring lemmatised files such as CoNLL-U."
        )


@kernel
def _count_pieces(forms: np.ndarray, bounds: np.ndarray) -> int:
    total = 0
    for form in forms:
        total += bounds[form + 1] - bounds[form]
    return total


@kernel
def _expand(
    forms: np.ndarray,
    spans: np.ndarray,
    starts: np.ndarray,
    pieces: np.ndarray,
    bounds: np.ndarray,
    words: np.ndarray,
    new_spans: np.ndarray,
    new_starts: np.ndarray,
) -> None:
    filled = 0
    for document in range(len(starts) - 1):
        pending, period = ADJACENT, ALWAYS
        for at in range(starts[document], starts[document + 1]):
            span, first, last = spans[at], bounds[forms[at]], bounds[forms[at] + 1]
            gap, flags = span["cue"] & GAP_BITS, span["cue"] & ~GAP_BITS
            if gap == AFTER_PERIOD:
                opens = first < last and pieces[first]["opener"]
                ends = period == ALWAYS or (period == BEFORE_AN_OPENER and opens)
                gap = NEW_SENTENCE if ends else ADJACENT
            # A form that is no word passes its gap on to the next.
            gap, pending, period = max(gap, pending), max(gap, pending, PUNCTUATED), ALWAYS
            for piece in pieces[first:last]:
                new = new_spans[filled]
                new["start"] = span["start"] + piece["before"]
                new["length"] = max(0, span["length"] - piece["before"] - piece["after"])
                new["cue"] = gap + (flags if flags & GIVEN_FLAG else NAME_FLAG * piece["capital"])
                words[filled], period = piece["word"], piece["period"]
                filled, gap, pending = filled + 1, ADJACENT, ADJACENT
        new_starts[document + 1] = filled
