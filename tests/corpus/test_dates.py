from datetime import UTC, date, datetime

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
        ("44", "two-digit year"),
        (1850030401, "a day of 1850 or a Unix time in 2028"),
        (9999999999, "not a year from 4000 BC to 2099"),
        ("10000 BC", "not a year from"),
        (198713, "not a year"),
        (-1, "unknown date"),
        (-999.0, "unknown date"),
        ("0000-00-00", "unknown date"),
        ("0001-01-01T00:00:00", "unknown date"),
        ("5th century BC", "no year"),
        ("1987 or 1901", "more than one year"),
        (None, "empty"),
        ("n.d.", "no year"),
    ],
)
def test_what_is_no_year_says_why(value, reason):
    with pytest.raises(UndatedError, match=reason):
        years_of(value)


@pytest.mark.parametrize(
    ("value", "years"),
    [
        ("1750 BC", (-1750, -1750)),
        ("1,750 B.C.E.", (-1750, -1750)),
        ("15 March 44 bc", (-44, -44)),
        ("15-03-44 BC", (-44, -44)),
        ("44 v. Chr.", (-44, -44)),
        ("c. −200", (-200, -200)),
        (-200.0, (-200, -200)),
        ("1 BC", (-1, -1)),
        ("AD 14", (14, 14)),
        ("19 August AD 14", (14, 14)),
        ("14 CE", (14, 14)),
        ("0014-08-19", (14, 14)),
        ("AD 14-37", (14, 37)),
        ("27 BC – AD 14", (-27, 14)),
        ("-27-14", (-27, 14)),
        ("-0044-03", (-44, -44)),
        ("-0044-03-15/-0043-12-07", (-44, -43)),
        ("1987-03-04/1988-01-02", (1987, 1988)),
        ("1852-1853", (1852, 1853)),
        ("1987-88", (1987, 1987)),
        ("1987-9999", (1987, 1987)),
        ("1987-03-04 1430", (1987, 1987)),
        (198703, (1987, 1987)),
        (1987030414, (1987, 1987)),
        (198703041430, (1987, 1987)),
        (1338508800, (2012, 2012)),
        ("1338508800", (2012, 2012)),
        (1338010100, (2012, 2012)),  # and not the first hour of 1338
        (541814400000, (1987, 1987)),
        (-631152000000, (1950, 1950)),
    ],
)
def test_years_in_cells(value, years):
    assert years_of(value) == years


BC_SPELLINGS = ["{} BC", "{}BCE", "c. {} B.C.", "-{:04}", "-{:04}-03-15", "March 15, {} BC"]
BC_RANGES = ["{}-{} BC", "{} BC to {} BC", "-{}--{}", "-{} to -{}", "-{:04}/-{:04}"]


@given(st.integers(1, 4000), st.sampled_from(BC_SPELLINGS))
def test_any_spelling_of_a_year_bc_is_negative(year, spelling):
    assert years_of(spelling.format(year)) == (-year, -year)


@given(st.integers(1, 2000), st.integers(1, 2000), st.sampled_from(BC_RANGES))
def test_ranges_bc_count_down(last, length, spelling):
    assert years_of(spelling.format(last + length, last)) == (-last - length, -last)


@given(
    st.datetimes(datetime(2001, 10, 1), datetime(2023, 11, 1), timezones=st.just(UTC)),
    st.sampled_from([1, 1000]),
    st.sampled_from([int, float]),
)
def test_unix_times_give_their_year(moment, per_second, kind):
    number = kind(int(moment.timestamp()) * per_second)
    assert years_of(number) == years_of(str(number)) == (moment.year, moment.year)


PIECES = [*"0129-/:., T_()", "BC", "AD", "to", "1987", "44", "03"]
SCRAPS = st.lists(st.sampled_from(PIECES)).map("".join)


@given(SCRAPS | st.text() | st.floats() | st.integers())
def test_any_cell_gives_a_year_or_a_reason(value):
    try:
        first, last = years_of(value)
    except UndatedError:
        return
    assert -4000 <= first <= last < 2100


@given(SCRAPS | st.text())
def test_any_name_gives_a_year_or_a_reason(name):
    try:
        first, last = years_in_path(name)
    except UndatedError:
        return
    assert -4000 <= first <= last < 2100


@pytest.mark.parametrize(
    ("name", "years"),
    [
        ("Hardy_Tess_1891", (1891, 1891)),
        ("Session 45 - 1990/GIN_45_1990", (1990, 1990)),
        ("1890s/Hardy_1891", (1891, 1891)),
        ("1950/deep/speech_00012", (1950, 1950)),
        ("1949/Orwell_1984_1949", (1949, 1949)),
        ("1810-1860/ccoha1", (1810, 1860)),
        ("1980-1989/speech_1985", (1985, 1985)),
        ("speeches_1980-1989_1985", (1985, 1985)),
        ("gutenberg_2020/Hardy_1891", (1891, 1891)),
        ("1985/Hardy (1840-1928) x", (1985, 1985)),
        ("Hardy (1840-1928) Tess 1891", (1891, 1891)),
        ("Hardy (1840-1928)/Poems 1930", (1930, 1930)),
        ("early (1810-1860)/a", (1810, 1860)),
        ("fic_1855_1043", (1855, 1855)),
        ("fic_1855_1943", (1855, 1855)),
        ("letter_1855_1043", (1855, 1855)),
        ("1987-03-04_1430", (1987, 1987)),
        ("1987_03_04_2015", (1987, 1987)),
        ("19870304-2015", (1987, 1987)),
        ("198703", (1987, 1987)),
        ("1950/178803", (1950, 1950)),
        ("RC_2012-06", (2012, 2012)),
        ("Cicero_44_BC", (-44, -44)),
        ("100-1 BC/Cicero 44BC", (-44, -44)),
        ("-0044_Cicero", (-44, -44)),
        ("Cicero-1891", (1891, 1891)),
        ("1950/ad_12", (1950, 1950)),
    ],
)
def test_years_in_names(name, years):
    assert years_in_path(name) == years


@pytest.mark.parametrize("name", ["Orwell_1984_1949", "1990/doc_1234", "notes"])
def test_unclear_names_are_not_guessed(name):
    with pytest.raises(UndatedError):
        years_in_path(name)


@pytest.mark.parametrize(
    ("name", "conflict"),
    [
        ("1980-1989/doc1800", "1800 and its folder's says 1980-1989"),
        ("1980-1989/doc1999", "1999 and its folder's says 1980-1989"),
        ("speeches_1985/1805", "1805 and its folder's says 1985"),
        ("speeches_2005/speech_1805", "1805 and its folder's says 2005"),
        ("1985/Hardy 1840-1928 x", "1840-1928 and its folder's says 1985"),
    ],
)
def test_a_name_that_contradicts_its_folder_is_reported(name, conflict):
    with pytest.raises(UndatedError, match=conflict):
        years_in_path(name)
