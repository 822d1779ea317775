"""Which of Google's tokens are words. They are spelt as the words of documents are."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from lexshift.corpus.words import WordDefinition

_LETTERS = r"\pL[\pL\pM]*"
# Apostrophes, hyphens, the zero-width (non-)joiner, and marks of Catalan, Hebrew and Armenian.
_JOINERS = "'’‘_\u00ad\u200c\u200d·׳״՛՜՞‐‑-"
_JOINED = f"{_LETTERS}([{_JOINERS}]{_LETTERS})*"
_INITIALS = r"\pL{1,2}(\.\pL{1,2})+"  # U.S. and Ph.D., but no web address
# The release of 2009 leaves double quotation marks on the first and last token of some rows.
_WORD = f"""^"*['’]?({_JOINED}|{_INITIALS})[.'’׳]?"*$"""
# Google parts 's and l' from their hosts. Other apostrophes at the ends quote, or mark a plural.
_OUTER_APOSTROPHE = re.compile(r"^['’](?!(s|d|m|t|ll|re|ve)$)|(?<=\ws)['’]$", re.I)


def words_of(tokens: list[str]) -> list[str]:
    """Each token's word; empty for punctuation, a marker such as _START_, or one with a digit."""
    definition = WordDefinition()
    are_words = pc.match_substring_regex(pa.array(tokens, pa.string()), _WORD).to_pylist()
    return [
        definition.word_of(_bare(token)) if is_word else ""
        for token, is_word in zip(tokens, are_words, strict=True)
    ]


def _bare(token: str) -> str:
    return token if token.isalpha() else _OUTER_APOSTROPHE.sub("", token.strip('"'))
