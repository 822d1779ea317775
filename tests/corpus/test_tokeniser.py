import re
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexshift.corpus.document import Document, Token
from lexshift.corpus.scanner import OTHER, running_text
from lexshift.corpus.tokeniser import Tokeniser
from lexshift.corpus.words import WordDefinition, likely_names


def sentences(*texts):
    tokeniser = Tokeniser()
    segments, _ = tokeniser.encode([Document("", 1900, text) for text in texts])
    words = list(tokeniser.ids)
    rows = np.split(segments.tokens, segments.starts[1:-1]) if len(segments) else []
    return [" ".join(words[token] for token in row) for row in rows]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The cat sat. Did it? Yes!", ["the cat sat", "did it", "yes"]),
        ("Don’t say 'ours' or the dogs' o'clock", ["don't say ours or the dogs o'clock"]),
        ("In 1990, 3.5% of well-known B2B firms", ["in of well known b b firms"]),
        ("hard\nwrapped\r\nlines\n \r\nnew paragraph", ["hard wrapped lines", "new paragraph"]),
        ("40. Numbered\n41. paragraphs", ["numbered", "paragraphs"]),
        ("Cafe\u0301 CAFÉ co\u00adoperate", ["café café cooperate"]),
        ("हिन्दी भाषा। ΟΔΟΣ", ["हिन्दी भाषा", "οδος"]),
        ("... 12 ...", []),
    ],
)
def test_words_and_sentences(text, expected):
    assert sentences(text) == expected


def test_a_sentence_never_crosses_documents():
    assert sentences("one two", "", "three'", "four") == ["one two", "three", "four"]


def test_every_word_of_a_very_long_sentence_counts():
    assert sentences("word " * 50_000) == [" ".join(["word"] * 250)] * 200


def written(tokeniser, *documents):
    """Each token's word, and the text that its span covers."""
    segments, texts = tokeniser.encode(documents)
    words, owners = list(tokeniser.ids), np.repeat(segments.documents, segments.targets)
    assert texts == [document.text.encode() for document in documents]
    return [
        (words[token], texts[owner][start : start + length].decode())
        for token, owner, (start, length, _) in zip(
            segments.tokens, owners, segments.spans.tolist(), strict=True
        )
    ]


def test_spans_point_into_the_text_as_it_was_written():
    texts = ["x", "“E\u0301 b.”\r\n1 Çc", "我们要发\r\n展经济，GDP\n\n增长"]
    assert written(Tokeniser(), *(Document("", 1, text) for text in texts)) == [
        *[("x", "x"), ("é", "E\u0301"), ("b", "b"), ("çc", "Çc"), ("我们", "我们"), ("要", "要")],
        *[("发展", "发\r\n展"), ("经济", "经济"), ("gdp", "GDP"), ("增长", "增长")],
    ]


@given(st.lists(st.text("发展经济我们a É。\n\r\x1f1"), min_size=1, max_size=3))
def test_every_span_spells_its_word(texts):
    for word, text in written(Tokeniser(), *(Document("", 1, text) for text in texts)):
        assert word == "".join(text.split()).lower()


@pytest.mark.parametrize(("lemmas", "expected"), [(False, "flew"), (True, "fly")])
def test_a_reader_may_bring_tokens_with_lemmas_and_tags(lemmas, expected):
    tokens = [Token(0, 3, "Zoë", "PROPN"), Token(4, 8, "fly", "VERB"), Token(8, 9, ".", "PUNCT")]
    document = Document("", 1, "Zoë flew. Home", sentences=[tokens, [], [Token(10, 14)]])
    tokeniser = Tokeniser(WordDefinition(lemmas=lemmas))
    assert written(tokeniser, document) == [("zoë", "Zoë"), (expected, "flew"), ("home", "Home")]
    assert likely_names(tokeniser.tallies).tolist() == [True, False, False]


@given(st.text("abÉж𐐀'’ \n\t.!,1\u0301-"))
def test_equals_a_regular_expression(text):
    plain = unicodedata.normalize("NFC", text).replace("’", "'")
    run = r"[^\W\d](?:[^\W\d]|\u0301)*"
    parts = re.split(r"!|(?<!1)\.|\.(?!1)|\n[ \t]*\n", plain)
    expected = [" ".join(re.findall(f"{run}(?:'{run})*", part)).lower() for part in parts]
    assert sentences(text) == [unicodedata.normalize("NFC", line) for line in expected if line]


def test_every_letter_mark_digit_and_space_of_unicode_has_a_class():
    unclassed = map(chr, np.flatnonzero(running_text() == OTHER).tolist())
    assert {name[0] for name in set(map(unicodedata.category, unclassed))} == set("CPS")
