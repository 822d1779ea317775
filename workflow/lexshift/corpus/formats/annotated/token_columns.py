"""Which cells of a token's line are the word, its lemma and its tag. Files seldom say."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lexshift.corpus.formats.annotated.tags import UNIVERSAL, universal_tag

_NO_LEMMA = ("_", "-", "<unknown>", "@card@", "\0")
_LEMMA_WITH_TAG = re.compile(r".+-[a-z]")  # Sketch Engine's "house-n"


@dataclass(frozen=True)
class TokenColumns:
    word: int = 0
    lemma: int | None = None
    tag: int | None = None
    lemma_has_tag: bool = False
    starts_with_text_id: bool = False

    def token_in(self, cells: Sequence[str]) -> tuple[str, str, str]:
        lemma = _cell(cells, self.lemma)
        lemma = lemma[:-2] if self.lemma_has_tag and _LEMMA_WITH_TAG.fullmatch(lemma) else lemma
        if "|" in lemma:  # a set of possible lemmas
            lemma = lemma.strip("|").partition("|")[0]
        tag = universal_tag(_cell(cells, self.tag))
        return _cell(cells, self.word), "" if lemma in _NO_LEMMA else lemma, tag


def as_declared(names: list[str]) -> TokenColumns:
    def first(*wanted: str) -> int | None:
        bare = [name.strip("/") for name in names]
        return next((bare.index(name) for name in wanted if name in bare), None)

    return TokenColumns(first("word") or 0, first("lemma"), first("upos", "pos", "tag"))


def as_found(rows: list[list[str]]) -> TokenColumns:
    width = min(max(map(len, rows), default=0), 20)
    columns = [[_cell(row, index) for row in rows] for index in range(width)]
    lettered = [i for i, cells in enumerate(columns) if _share(_has_letter, cells) > 0.3]
    if not lettered:
        return TokenColumns()
    word, *others = lettered
    rows = [row for row in rows if _has_letter(_cell(row, word))]
    words = [_cell(row, word).casefold() for row in rows]
    cells = {index: [_cell(row, index) for row in rows] for index in others}
    folded = {index: [cell.casefold().strip("|") for cell in cells[index]] for index in others}
    alike = [i for i in others if _share(lambda a, b: a[:2] == b[:2], words, folded[i]) > 0.4]
    # A normalised or lower-case copy of the word may stand before the lemma.
    lemma = min(alike, key=lambda i: _share(str.__eq__, words, folded[i]) > 0.97, default=None)
    rest = [index for index in others if index not in alike]
    tag = min(rest, key=lambda i: _share(UNIVERSAL.__contains__, cells[i]) < 0.9, default=None)
    has_tag = lemma is not None and _share(_LEMMA_WITH_TAG.fullmatch, cells[lemma]) > 0.9
    # Unlike a token's number, a text's stays the same from line to line.
    has_id = word > 0 and _share(str.__eq__, columns[0], columns[0][1:]) > 0.6
    return TokenColumns(word, lemma, tag, has_tag, has_id)


def _cell(cells: Sequence[str], index: int | None) -> str:
    return cells[index].strip() if index is not None and index < len(cells) else ""


def _has_letter(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _share(test: Callable[..., object], *columns: list[str]) -> float:
    return sum(map(bool, map(test, *columns, strict=False))) / max(len(columns[0]), 1)
