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
_PIECE = np.dtype(
    [
        ("word", "i4"),
        ("before", "i4"),
        ("after", "i4"),
        ("capital", "?"),
        ("opener", "?"),
        ("period", "u1"),
    ],
    align=True,
)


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
        abbreviations, rows, bounds = self._abbreviations(forms), [], [0]
        for (kind, form), times in zip(forms.written, uses, strict=True):
            for word, start, end in self.pieces(kind, form, times):
                is_capital = form[start].isupper()
                is_initial = len(word) == 1 and word != word.upper() and form[start] != "I"
                is_abbreviation = is_initial or word in abbreviations or "." in word
                period = (
                    NEVER if word in _TITLES else BEFORE_AN_OPENER if is_abbreviation else ALWAYS
                )
                is_opener = is_capital and not is_initial and word.rstrip("'") in self.stop_words
                number = self.ids.setdefault(self.word_of(word, form, times), len(self.ids))
                before, after = len(form[:start].encode()), len(form[end:].encode())
                rows.append(
                    (
                        number,
                        before,
                        after,
                        is_capital,
                        is_opener,
                        period,
                    )
                )
            bounds.append(len(rows))
        self._pieces, self._bounds = np.array(rows, _PIECE), np.array(bounds)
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
        return [Piece(word, 0, len(form))] if word else []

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
        tokens, spans, starts = _expand(
            documents.tokens, documents.spans, documents.starts, self._pieces, self._bounds
        )
        return replace(documents, tokens=tokens, spans=spans, starts=starts)

    def _abbreviations(self, forms: Forms) -> set[str]:
        """Short words that nearly always have a period after them."""
        uses, with_period = Counter[str](), Counter[str]()
        for (_, form), (times, periods) in zip(forms.written, forms.counts.tolist(), strict=True):
            if len(form) <= _SHORT_ABBREVIATION:
                uses[word := self.definition.spelling_of(form)] += times
                with_period[word] += periods
        found = {
            w
            for w, n in uses.items()
            if n >= _FEWEST_USES and with_period[w] >= _SHARE_WITH_PERIOD * n
        }
        return found - self.stop_words | {"etc", "st"}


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
def _expand(
    forms: np.ndarray, spans: np.ndarray, starts: np.ndarray, pieces: np.ndarray, bounds: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    total = 0
    for form in forms:
        total += bounds[form + 1] - bounds[form]
    words, new_spans = np.empty(total, np.int32), np.empty(total, spans.dtype)
    new_starts, filled = np.zeros_like(starts), 0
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
    return words, new_spans, new_starts
