"""Documents and passages that occur again count once."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexshift.corpus.document import Document
from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.corpus.tokens.repeats import DOCUMENT_WORDS, PASSAGE_WORDS, Repeats

WORDS = ["".join(letters) for letters in product("bdgkmprs", "aeiou", "lnt", ["oo", "ee"])]


def text(words, seed):
    return " ".join(np.random.default_rng(seed).choice(WORDS, words))


def size(found):
    return len(found.tokens)


@pytest.mark.parametrize("words", [DOCUMENT_WORDS, 30, PASSAGE_WORDS, 400])
def test_a_copy_is_left_out_and_listed_with_its_original(counted, words):
    found = counted(text(words, 0), text(words, 1), text(words, 0).upper() + "!")
    assert size(found) == 2 * words
    assert found.left_out == [["repeated", "d2", "it repeats d0"]]


def test_short_texts_are_no_copies_and_keep_turns_it_off(counted):
    assert size(counted("Thank you.", "Thank you.")) == 4
    assert size(counted(text(90, 0), text(90, 0), repeats="keep")) == 180


def test_a_reprint_with_a_new_first_line_keeps_that_line_alone(counted):
    found = counted(*(f"Edition {WORDS[at]} {text(300, 0)}" for at in range(10)))
    assert size(found) == 300 + 2 * 10


def test_a_licence_counts_once_parts_its_neighbours_and_is_quoted(counted):
    licence = text(120, 99)
    found = counted(
        *(f"{text(60, at)} before{'x' * at} {licence} after{'x' * at}" for at in range(5))
    )
    assert size(found) == 120 + 5 * 62
    assert found.sentences[-1] == "afterxxxx"
    ((action, quoted, _, words),) = found.changes
    assert (action, words) == ("words of repeated passages not counted", 4 * 120)
    assert licence.startswith(quoted.removesuffix(" …"))


def test_the_order_of_the_files_does_not_choose_the_copy(counted):
    shared = text(80, 0)
    documents = [Document(f"d{at}", 1900, f"{text(20, at + 1)} {shared}") for at in range(4)]
    assert counted(*documents).quoted == counted(*documents[::-1]).quoted


@given(st.integers(0, 10**6))
def test_exactly_the_words_of_long_repeats_go(tmp_path_factory, seed):
    """Against plain sets: what was counted before must go, and only what occurred before may."""
    rng, documents = np.random.default_rng(seed), []
    for _ in range(6):
        parts = [rng.integers(10**6, size=rng.integers(PASSAGE_WORDS, 150))]
        for source in documents[-2:]:
            start = rng.integers(PASSAGE_WORDS)
            parts += [
                source[0][start : start + rng.integers(30, 100)],
                rng.integers(10**6, size=rng.integers(3)),
            ]
        documents.append(parts)
    rows = [np.concatenate(parts) for parts in documents]
    repeats = Repeats(tmp_path_factory.mktemp("repeats") / "words", sum(map(len, rows)), len(rows))
    seen, counted = set(), set()
    for number, row in enumerate(rows):
        document = replace(Segments.of([row]), documents=np.array([number]))
        repeats.blank(document)
        gone, may_go = document.tokens == NO_WORD, np.zeros(len(row), bool)
        places = [slice(at, at + PASSAGE_WORDS) for at in range(len(row) - PASSAGE_WORDS + 1)]
        for place in places:
            may_go[place] |= tuple(row[place]) in seen
            assert gone[place].all() or tuple(row[place]) not in counted
        assert not (gone & ~may_go).any()
        seen.update(tuple(row[place]) for place in places)
        counted.update(tuple(row[place]) for place in places if not gone[place].any())
