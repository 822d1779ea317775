from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexshift.corpus.readers.dates import UndatedError, years_in_path, years_of

SPELLINGS = ["%Y", "%Y.0", "%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%B %d, %Y", "%d.%m.%Y %H:%M"]
SPELLINGS += ["%Y%m%d", "%Y-%m-%dT%H:%M:%S.%f+1000", "%a %b %d %H:%M:%S -1100 %Y", "%Y年%m月%d日"]


@given(st.datetimes(datetime(1000, 1, 1), datetime(2099, 1, 1)), st.sampled_from(SPELLINGS))
def test_any_spelling_of_a_date_gives_its_year(moment, spelling):
    assert years_of(moment.strftime(spelling)) == (moment.year, moment.year)


@pytest.mark.parametrize(
    "value", [1987, 1987.0, "1,987", " １９８７ ", "c. 1987", date(1987, 3, 4)]
)
def test_numbers_are_years_and_not_nanoseconds(value):
    assert years_of(value) == (1987, 1987)


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        ("04/03/87", "two-digit year"),
        ("4 Mar 87 12:00:00 +1000", "two-digit year"),
        (87, "two-digit year"),
        (31840, "day number"),
        (541814400000, "Unix time"),
        ("1987 or 1901", "more than one year"),
        (None, "empty"),
        ("n.d.", "no year"),
    ],
)
def test_what_is_no_year_says_why(value, reason):
    with pytest.raises(UndatedError, match=reason):
        years_of(value)


@given(st.text("0129-/:., T") | st.floats() | st.integers())
def test_any_cell_gives_a_year_or_a_reason(value):
    try:
        first, last = years_of(value)
    except UndatedError:
        return
    assert 100 <= first <= last < 2100


@pytest.mark.parametrize(
    ("name", "years"),
    [
        ("Hardy_Tess_1891", (1891, 1891)),
        ("Session 45 - 1990/GIN_45_1990", (1990, 1990)),
        ("1890s/Hardy_1891", (1891, 1891)),
        ("1950/deep/speech_00012", (1950, 1950)),
        ("1949/Orwell_1984_1949", (1949, 1949)),
        ("1810-1860/ccoha1", (1810, 1860)),
    ],
)
def test_years_in_names(name, years):
    assert years_in_path(name) == years


@pytest.mark.parametrize("name", ["Orwell_1984_1949", "1990/doc_1234", "notes"])
def test_unclear_names_are_not_guessed(name):
    with pytest.raises(UndatedError):
        years_in_path(name)
