"""Which words a form stands for, given how the rest of the corpus is spelt."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from lexshift.corpus.tokens.changes import Changes
from lexshift.corpus.tokens.scanner import HYPHENS
from lexshift.corpus.words import WordDefinition

_HYPHEN = re.compile(rf"([{re.escape(HYPHENS)}]\s*)")
# A quotation mark is part of a word only in Hebrew, and a raised dot only in Catalan's l·l.
_NO_JOINER = re.compile(r'(?<![א-ת])"|(?<![lL])·|·(?![lL])')
_ELIDED = re.compile(
    r"(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu|un|[dn]?[ae]ll|sull|coll|quest|quell|anch|senz|tutt)"
    r"['’ʼ´`\x92](?=[aeiouhàâäéèêëìîïíòôöóùûüúœæ]|y\b|yeux)",
    re.IGNORECASE,
)
_NUMBER_AT_THE_END = re.compile(
    r"(?<=[^\W\d]{4})[\d.]{1,9}$|[²³¹⁰-⁹]{1,9}$"
)  # a footnote's, but not CO2
# A solid spelling that is rarer than this, against the hyphenated one, is taken for a slip.
_SOLID_SHARE = 0.05
_CONJUNCTIONS = {
    "and",
    "or",
    "und",
    "oder",
    "et",
    "ou",
    "en",
    "of",
    "och",
    "og",
    "ja",
}  # "pre- and"


Piece = tuple[str, int, int]  # a word, and the characters of its form that spell it


class Splitter:
    def __init__(
        self, forms: Iterable[tuple[str, int]], definition: WordDefinition, changes: Changes
    ) -> None:
        """`forms` are those of running text, with their uses."""
        self._spelt, self._changes = cache(definition.spelling_of), changes
        self._solid: Counter[str] = Counter()
        self._hyphenated: Counter[tuple[str, str]] = Counter()
        for form, uses in forms:
            if form.isalpha() or len(parts := _HYPHEN.split(form)) == 1:
                self._solid[self._spelt(form)] += uses
                continue
            for left, between, right in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
                if len(between) == 1:
                    self._hyphenated[self._spelt(left), self._spelt(right)] += uses
        self._first_parts = {left for left, _ in self._hyphenated}

    def pieces(self, form: str, uses: int) -> list[Piece]:
        if form.isascii() and form.isalpha():
            return [(self._spelt(form), 0, len(form))]
        pieces = []
        for start, end in self._joined(form, uses):
            if (text := form[start:end]).isascii() and text.isalpha():
                pieces.append((self._spelt(text), start, end))
            else:
                pieces += [
                    self._word(form, *part, uses) for part in self._parted(form, start, end, uses)
                ]
        return [piece for piece in pieces if piece[0]]

    def _joined(self, form: str, uses: int) -> Iterator[tuple[int, int]]:
        """The stretches of a form between the hyphens that part two words."""
        left, *others = _HYPHEN.split(form)
        start, end = 0, len(left)
        for between, right in zip(others[::2], others[1::2], strict=True):
            following = end + len(between) + len(right)
            if self._are_one_word(left, between, right):
                left += right
                action = "joined at a hyphen" if len(between) == 1 else "joined across a line"
                self._changes.note(action, form[start:following].lower(), self._spelt(left), uses)
            else:
                yield start, end
                start, left = end + len(between), right
            end = following
        yield start, end

    def _are_one_word(self, left: str, between: str, right: str) -> bool:
        if between[0] in "¬\u00ad":
            return True
        if left[-1].isdigit() or right[0].isdigit():
            return left[0].isdigit() and len(right) <= 2  # an ending, as in Russian's 1990-х
        halves = self._spelt(left), self._spelt(right)
        solid, hyphenated = self._solid.get("".join(halves), 0), self._hyphenated.get(halves, 0)
        if hyphenated:
            return solid >= _SOLID_SHARE * hyphenated
        are_words = all(self._solid.get(half) for half in halves)
        if "\n" not in between and "\r" not in between:  # a dash, or lines that were run together
            return solid > 0 and not are_words
        is_compound = are_words or halves[0] in self._first_parts or halves[1] in _CONJUNCTIONS
        return solid > 0 or not is_compound

    def _parted(self, form: str, start: int, end: int, uses: int) -> Iterator[tuple[int, int]]:
        for cut in [*(mark.start() for mark in _NO_JOINER.finditer(form, start, end)), end]:
            while elided := _ELIDED.match(form, start, cut):
                self._changes.note(
                    "split at an apostrophe",
                    form[start:cut].lower(),
                    f"{elided[0]} {form[elided.end() : cut]}".lower(),
                    uses,
                )
                yield elided.span()
                start = elided.end()
            yield start, cut
            start = cut + 1

    def _word(self, form: str, start: int, end: int, uses: int) -> Piece:
        if form[start : start + 1].isnumeric() and not form[start].isalpha():
            if any(map(str.isalpha, form[start:end])):
                self._changes.note("numerals not counted", form[start:end].lower(), "", uses)
            return ("", start, end)
        if number := _NUMBER_AT_THE_END.search(form, start, end):
            end = number.start()
        written = _HYPHEN.sub("", form[start:end])
        if (word := self._spelt(written)) != written.lower().replace("’", "'"):
            self._changes.note("typography made plain", written.lower(), word, uses)
        return (word, start, end)
