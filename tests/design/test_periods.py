"""Periods, vocabulary, dimensions and the order of documents."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from lexshift.corpus.segments import NO_WORD
from lexshift.corpus.vocabulary import choose_vocabulary
from lexshift.corpus.years import label
from lexshift.design.periods import make_plan, within
from lexshift.errors import InputError
from lexshift.vectors.space import dimensions_for


def test_thin_decades_are_dropped_from_the_ends():
    plan = make_plan({1946: 40, 1955: 100, 1960: 90, 1979: 120, 1981: 110, 1990: 10}, None)
    assert plan.periods == [(1950, 1959), (1960, 1969), (1970, 1979), (1980, 1989)]
    assert plan.dropped == [(1940, 1949), (1990, 1999)]
    assert plan.size == 90


def spread(first, last, tokens, step=1):
    years = range(first, last + 1, step)
    return dict.fromkeys(years, tokens // len(years))


def grid(first, last, width):
    return [(year, year + width - 1) for year in range(first, last, width)]


# Thousands of words in each decade, from the first.
UN_SPEECHES = [413, 2129, 4373, 5132, 5835, 5176, 3864, 4160, 1219]
NOVELS = [1762, 1310, 2314, 1309, 1531, 1341, 1159, 1193, 230]
ADDRESSES = [22, 24, 33, 69, 116, 123, 116, 87, 94, 119, 155, 190, 108, 77, 35, 69, 66, 58, 114]
ADDRESSES += [103, 57, 45, 59, 42]


@pytest.mark.parametrize(
    ("start", "sizes", "first", "last"),
    [(1940, UN_SPEECHES, 1950, 2019), (1840, NOVELS, 1840, 1919), (1790, ADDRESSES, 1820, 2029)],
)
def test_corpora_that_fill_their_decades_get_them(start, sizes, first, last):
    tokens = {start + year: 100 * sizes[year // 10] for year in range(10 * len(sizes))}
    assert make_plan(tokens, None).periods == grid(first, last, 10)


@pytest.mark.parametrize(
    ("tokens", "periods"),
    [
        (spread(1980, 1989, 1_900_000) | spread(1990, 1999, 9_100_000), grid(1980, 1999, 10)),
        ({1985: 19_000, 1995: 91_000}, grid(1980, 1999, 10)),
        (spread(2015, 2019, 500_000), grid(2015, 2020, 1)),
        (spread(2018, 2022, 500_000), grid(2018, 2023, 1)),
        (spread(2010, 2019, 500_000), grid(2010, 2020, 1)),
        (spread(1100, 1999, 9_000_000), grid(1100, 1999, 100)),
        (spread(1100, 1975, 900_000, 25), [*grid(1100, 1899, 100), (1900, 1975)]),
        (spread(-500, 399, 9_000_000), grid(-500, 399, 100)),
        (spread(1850, 1859, 90_000) | spread(2000, 2009, 90_000), [(1850, 1859), (2000, 2009)]),
    ],
)
def test_the_width_follows_the_span(tokens, periods):
    plan = make_plan(tokens, None)
    assert (plan.periods, plan.dropped, plan.strays) == (periods, [], [])


@pytest.mark.parametrize("thin", [(1950, 1960, 1970), (1950, 1970, 1980), (1960, 1970, 1980)])
def test_thin_decades_do_not_shrink_the_others_even_as_a_majority(thin):
    tokens = {}
    for first, last in grid(1950, 1999, 10):
        tokens |= spread(first, last, *((2730, 5) if first in thin else (120_000, 1)))
    plan = make_plan(tokens, None)
    assert (len(plan.periods), plan.size) == (2, 120_000)
    assert [first for first, _ in plan.dropped] == list(thin)


def test_ranges_that_date_the_documents_are_the_periods_unless_nearly_empty():
    ranges = [(1700, 1750), (1810, 1860), (1960, 2010)]
    plan = make_plan({1700: 900, 1810: 60_000, 1960: 200_000}, None, ranges=ranges)
    assert (plan.periods, plan.dropped) == (ranges[1:], ranges[:1])


@pytest.mark.parametrize("each", [50, 12_000])
@pytest.mark.parametrize("years", [(1980, 1999), (1950, 2019), (2015, 2019)])
def test_stray_years_are_listed_and_change_nothing_else(years, each):
    tokens = spread(*years, 200_000)
    plan = make_plan(tokens | dict.fromkeys([1066, 1492, 2091], each), None)
    assert plan == replace(make_plan(tokens, None), strays=[1066, 1492, 2091])


def test_stated_periods_are_used_as_stated():
    stated = [(-200, 0), (1, 2000)]
    plan = make_plan({-44: 5, 1990: 100_000, 2091: 5}, stated)
    assert (plan.periods, plan.size, plan.dropped, plan.strays) == (stated, 5, [], [])


@pytest.mark.parametrize(
    ("tokens", "stated", "cause", "suggested"),
    [
        ({1900: 20_000, 2000: 900_000}, None, "one period only", [[1900, 1900], [2000, 2000]]),
        ({1066: 50, 2000: 900_000, 2091: 50}, None, "one period only: 2000 holds", None),
        ({2000: 900_000}, [(1999, 1999), (2000, 2000)], "1999 has no text", None),
        (
            {1066: 1, 1900: 100, 1930: 100},
            [(1900, 1909), (1910, 1919)],
            "1910-1919 has no text; the corpus covers 1900-1930",
            [[1900, 1909], [1930, 1939]],
        ),
    ],
)
def test_an_error_suggests_only_periods_worth_studying(tokens, stated, cause, suggested):
    with pytest.raises(InputError, match=cause) as error:
        make_plan(tokens, stated)
    found = re.search("`periods: (.*)`", str(error.value))
    assert (found and yaml.safe_load(found[1])) == suggested


@st.composite
def corpora(draw):
    """Up to four stretches of years, each of its own length, density and size."""
    tokens = {}
    for _ in range(draw(st.integers(1, 4))):
        first = draw(st.integers(-800, 2000) | st.integers(1900, 2000))
        years = range(first, first + draw(st.integers(1, 900) | st.integers(1, 30)))
        size = 10 ** draw(st.integers(1, 6))
        rng = np.random.default_rng(draw(st.integers(0, 99)))
        for year in years[:: draw(st.integers(1, 30))]:
            tokens[year] = 1 + int(size * rng.lognormal())
    return tokens


@settings(max_examples=300)
@given(corpora())
def test_any_corpus_gets_usable_periods_and_every_year_is_accounted_for(tokens):
    if max(tokens.values()) > 0.6 * sum(tokens.values()):
        with suppress(InputError):  # it may be a corpus of one year
            make_plan(tokens, None)
        return
    plan = make_plan(tokens, None)
    assert 2 <= len(plan.periods) <= 40
    assert all(earlier[1] < later[0] for earlier, later in pairwise(plan.periods))
    sizes = [within(tokens, period) for period in plan.periods]
    assert plan.size == min(sizes) >= np.median(sizes) / 11
    assert sum(sizes) >= sum(tokens.values()) / 2
    for year in tokens:
        homes = sum(first <= year <= last for first, last in plan.periods + plan.dropped)
        assert homes + (year in plan.strays) == 1
    assert make_plan(dict(reversed(tokens.items())), None) == plan


@pytest.mark.parametrize(
    ("years", "text"),
    [
        ((1950, 1959), "1950-1959"),
        ((1950, 1950), "1950"),
        ((-44, -44), "44 BC"),
        ((-200, -101), "200-101 BC"),
        ((-200, 0), "200-1 BC"),
        ((-27, 14), "27 BC-AD 14"),
        ((0, 99), "AD 1-99"),
    ],
)
def test_labels_name_the_era_where_it_is_needed(years, text):
    assert label(years) == text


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
