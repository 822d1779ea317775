"""Periods, vocabulary, dimensions and the order of documents."""

import re
from dataclasses import replace

import numpy as np
import pytest
import yaml

from lexshift.corpus.ordering import content_order
from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.corpus.selection import take
from lexshift.corpus.vocabulary import choose_vocabulary
from lexshift.design.periods import make_plan
from lexshift.errors import InputError
from lexshift.vectors.space import dimensions_for


def test_thin_decades_are_dropped_from_the_ends():
    plan = make_plan({1946: 40, 1955: 100, 1960: 90, 1979: 120, 1981: 110, 1990: 10}, None)
    assert plan.periods == [(1950, 1959), (1960, 1969), (1970, 1979), (1980, 1989)]
    assert plan.dropped == [(1940, 1949), (1990, 1999)]
    assert plan.size == 90


@pytest.mark.parametrize(
    ("tokens", "stated", "cause"),
    [
        ({1900: 100, 1910: 19, 1920: 100, 1930: 100}, None, "1910-1919 holds 19 tokens"),
        ({1900: 100, 1930: 100}, None, "1910-1919 holds 0 tokens"),
        ({1901: 100, 1905: 100, 1906: 5}, None, "one period only"),
        ({1900: 100, 1930: 100}, [(1900, 1909), (1910, 1919)], "1910-1919 has no text"),
    ],
)
def test_unusable_periods_come_with_a_suggestion_that_works(tokens, stated, cause):
    with pytest.raises(InputError, match=cause) as error:
        make_plan(tokens, stated)
    suggested = yaml.safe_load(re.search("`(periods.*)`", str(error.value))[1])["periods"]
    assert len(suggested) >= 2
    assert make_plan(tokens, suggested).size >= 100


@pytest.mark.parametrize(("each", "first"), [(3_000_000, 1920), (1_300_000, 1910), (1000, 1900)])
def test_the_pool_reaches_back_until_a_draw_has_100000_tokens(each, first):
    assert make_plan(dict.fromkeys([1900, 1910, 1920], each), None).pool[0][0] == first


def test_vocabulary_ranks_by_use_then_spelling():
    words = [f"w{index:02}" for index in range(25)]
    uses = np.array([20] * 21 + [50, 19, 5, 4])
    vocabulary = choose_vocabulary(words, uses, 2, size=100, analysed=100)
    new_ids = vocabulary.new_ids
    assert vocabulary.words == ["w21", *words[:21], "w22", "w23"]
    assert (vocabulary.analysed, new_ids[21], new_ids[24]) == (22, 0, NO_WORD)
    assert choose_vocabulary(words, uses, 2, size=21, analysed=100).words[-1] == "w19"


def test_a_tiny_corpus_is_an_error():
    with pytest.raises(InputError, match=r"too small.* 1 words average"):
        choose_vocabulary(["a", "b"], np.array([30, 6]), 2, size=100, analysed=100)


def test_dimensions_follow_the_corpus():
    assert [dimensions_for(None, words, "") for words in (20, 900, 10_000)] == [5, 110, 300]
    with pytest.raises(InputError, match=r"too small for `svd.dimensions: 300`.*Set it to 60"):
        dimensions_for(300, 500, "svd.dimensions")


def test_documents_are_ordered_by_content():
    def ordered(rows, documents, names):
        segments = replace(Segments.of(rows), documents=np.array(documents, np.int32))
        return take(segments, content_order(segments, names)).tokens.tolist()

    assert ordered([[5], [2, 2], [1], [3]], [0, 0, 1, 2], "abc") == [1, 3, 5, 2, 2]
    assert ordered([[3], [5], [2, 2], [1]], [0, 1, 1, 2], "xyz") == [1, 3, 5, 2, 2]
