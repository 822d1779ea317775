import re
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexshift.corpus.document import Document
from lexshift.corpus.scanner import OTHER, running_text
from lexshift.corpus.tokeniser import Tokeniser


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


def test_offsets_point_at_the_first_word():
    segments, texts = Tokeniser().encode([Document("", 1, "x"), Document("", 1, "“É b.” 1 Çc")])
    places = zip(segments.documents, segments.offsets, strict=True)
    assert [texts[text][at:].decode()[0] for text, at in places] == ["x", "É", "Ç"]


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
