"""The year in a date or a file name. Day and month, and their order, never matter.

44 BC is the year -44, as in TEI, so no text is from the year 0.
"""

import functools
import re
import unicodedata
from datetime import date, datetime, timedelta

import dateutil.parser

from lexshift.corpus.years import Years, label

EARLIEST, LATEST = -4000, 2099

_YEAR = r"(?:1\d{3}|20\d\d)"
_MONTH = r"(?:0[1-9]|1[0-2])"
_DAY = r"(?:0[1-9]|[12]\d|3[01])"
_HOUR = r"(?:[01]\d|2[0-3])"
_TO = r" ?(?:[-–—/]|to|\.\.) ?"

_ALONE = re.compile(rf"(?<!\d)({_YEAR})(?!\d)")
_RANGE = re.compile(rf"(?<!\d)({_YEAR}){_TO}({_YEAR})(?!\d)")
_WITH_DAY = re.compile(
    rf"(?<!\d)(?:({_YEAR})[-_./ ]{_MONTH}[-_./ ]{_DAY}"
    rf"|({_YEAR}){_MONTH}{_DAY}(?:{_HOUR}(?:[0-5]\d){{1,2}})?)(?!\d)"
)
# Earlier years are more likely YYMMDD, or serial numbers.
_WITH_MONTH = re.compile(rf"(?<!\d)(1[5-9]\d\d|20\d\d){_MONTH}(?!\d)")
_WITH_HOUR = re.compile(rf"(1[7-9]\d\d|20\d\d){_MONTH}{_DAY}{_HOUR}")
_WHOLE_YEAR = re.compile(r"([12][., ]\d{3}|0?[1-9]\d\d)(?:[.,]0)?")
_LONG_NUMBER = re.compile(r"(-?[1-9]\d{8,12})(?:[.,]\d*)?")
_TIME_ZONE = re.compile(r"(?<=:\d\d) ?[A-Z]*[+-]\d{4}")
_TWO_DIGITS = re.compile(r"(?<!\d)\d\d(?!\d)")

# A minus or four digits show that the century is not left out.
_ISO_DATE = (
    rf"(?:(-?\d{{4}}|-00\d{{4}})-{_MONTH}(?:-{_DAY}(?:[T ]\d\d:[\d:.]+(?:Z|[+-]\d\d:?\d\d)?)?)?"
    rf"|(-\d{{1,4}}|\d{{3,4}})(?:\.0|-{_MONTH}-{_DAY})?)"
)
_ISO = re.compile(_ISO_DATE)
_ISO_RANGE = re.compile(rf"{_ISO_DATE}{_TO}(?:{_ISO_DATE}|(\d\d?))")
_ABOUT = re.compile(r"^(?:ca?\.?|circa|~) ?|\?$")
_CODES_FOR_UNKNOWN = re.compile(r"(?:-1|-99|-999|-9999|0+)(?:\.0)?|000[01]-0[01]-0[01].*")

_BC = r"(?:B\.? ?C(?:\.? ?E)?|v\. ?Chr|av\. ?J\.?-?C|a\. ?C|до н\. ?э)\.?"
_AD = r"(?:A\.? ?D|C\.? ?E|n\. ?Chr|apr?\. ?J\.?-?C|d\. ?C|н\. ?э)\.?"
_COUNT = r"(?:[1-9],\d{3}|\d{1,5})"
_IN_ERA = (
    rf"(?<![^\W_])(?:(?:(?P<from_bc>{_COUNT})(?: ?{_BC})?{_TO})?(?P<bc>{_COUNT})s? ?{_BC}"
    rf"(?:{_TO}(?:{_AD} ?)?(?P<to_ad>\d{{1,3}})(?: ?{_AD})?)?"
    rf"|{_AD} ?(?P<ad>\d{{1,4}})(?:{_TO}(?:{_AD} ?)?(?P<ad_end>\d{{1,4}}))?"
    rf"|(?:(?P<from_ad>\d{{1,4}})(?: ?{_AD})?{_TO})?(?P<ad_last>\d{{1,4}}) ?{_AD}(?! ?\d))"
    r"(?![^\W_])"
)
_ERA_IN_CELL = re.compile(_IN_ERA, re.IGNORECASE)
_ERA_IN_NAME = re.compile(_IN_ERA)  # `ad_12` is an advertisement

_COHA_NAME = re.compile(rf"(?:fic|mag|news|nf|acad|tvm?)_({_YEAR})_\d+", re.IGNORECASE)
_LIFESPAN = re.compile(rf"[(\[]({_YEAR}){_TO}({_YEAR})[)\]]")
_NUMBERED = re.compile(
    r"(?:[a-z]+|(?:doc(?:ument)?|file|te?xt|page|item|article|speech|letter|no|nr|id)[\W_]+)?\d+",
    re.IGNORECASE,
)
_SHORTEST_LIFE = 20
_PRINTING = 1450
_DIGITAL_EDITIONS = 1990


class UndatedError(ValueError):
    """The reason why a value gives no year."""


def years_of(value: object) -> Years:
    """The first and last year of a table's cell; the same, unless it holds a range."""
    if isinstance(value, date):
        return value.year, value.year
    if isinstance(value, float) and 100 <= abs(value) < 2100:
        value = int(value)
    return _years_in_text("" if value is None else str(value))


@functools.lru_cache(maxsize=100_000)
def _years_in_text(text: str) -> Years:
    text = " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").split())
    if not text:
        raise UndatedError("the date is empty")
    shown = repr(text[:40])
    if _CODES_FOR_UNKNOWN.fullmatch(text):
        raise UndatedError(f"{shown} usually stands for an unknown date; a real one needs BC or AD")
    found = _dates_in_cell(text)
    if len(found) > 1 and ":" in text:  # a fraction of a second looks like a year
        try:
            found = [_only(dateutil.parser.parse(text, ignoretz=True).year)]
        except ValueError, OverflowError:
            raise UndatedError(f"{shown} is not a date") from None
    if len(found) > 1:
        raise UndatedError(f"{shown} holds more than one year")
    if found and _is_possible(found[0]):
        return found[0]
    if re.fullmatch(r"\d{5}([.,]\d*)?", text):
        raise UndatedError(
            f"{shown} is not a year; a spreadsheet's day number is ambiguous: format it as a date"
        )
    if found or re.fullmatch(r"-?\d{3,}([.,]\d*)?", text):
        raise UndatedError(f"{shown} is not a year from {-EARLIEST} BC to {LATEST}")
    if _TWO_DIGITS.search(text):
        raise UndatedError(f"{shown} is ambiguous: a two-digit year has no century")
    raise UndatedError(f"{shown} holds no year")


def _dates_in_cell(text: str) -> list[Years]:
    if whole := _WHOLE_YEAR.fullmatch(text):
        return [_only(int(re.sub(r"\D", "", whole[1])))]
    if number := _LONG_NUMBER.fullmatch(text):
        return [_only(_year_of_long_number(number[1]))]
    if month := _WITH_MONTH.fullmatch(text.removesuffix(".0")):
        return [_only(int(month[1]))]
    if iso := _iso_years(_ABOUT.sub("", text)):
        return [iso]
    if text.startswith("-"):  # or the year would lose its sign
        return []
    return _dates_in(_TIME_ZONE.sub("", text), _ERA_IN_CELL)


def _year_of_long_number(digits: str) -> int:
    """A date with its time of day, or else a Unix time in seconds or milliseconds."""
    if _WITH_DAY.fullmatch(digits):
        return int(digits[:4])
    seconds = int(digits) / (1000 if len(digits.lstrip("-")) > 10 else 1)
    unix_year = (datetime(1970, 1, 1) + timedelta(seconds=seconds)).year
    if not _WITH_HOUR.fullmatch(digits):
        return unix_year
    if digits < "19":  # from there on, the Unix time is in the 2030s
        raise UndatedError(
            f"'{digits}' is ambiguous: it is a day of {digits[:4]} or a Unix time in {unix_year}"
        )
    return int(digits[:4])


def _iso_years(text: str) -> Years | None:
    """A whole text that is `-200`, `-0044-03-15` or `0014`, or a range of such dates."""
    found = _ISO.fullmatch(text) or _ISO_RANGE.fullmatch(text)
    if not found:
        return None
    years = [int(year) for year in found.groups() if year]
    # Not `1987-88` or `1987-9999`, nor the month and year in `012/1987`.
    is_range = years[0] <= years[-1] <= LATEST and not re.match(r"0\d\d\D", text)
    return (years[0], years[-1]) if is_range else None


def _dates_in(text: str, in_era: re.Pattern[str]) -> list[Years]:
    """The years and ranges in a text, in its order. Those that cannot be anything else win."""
    in_eras = [_years_in_era(found) for found in in_era.finditer(text)]
    text = in_era.sub(" ", text)
    with_day = [_only(int(found[1] or found[2])) for found in _WITH_DAY.finditer(text)]
    alone = [_only(int(year)) for year in _ALONE.findall(text)]
    if in_eras or with_day:
        return list(dict.fromkeys(in_eras + (with_day or alone)))
    span = _RANGE.search(text)
    if span and (first := int(span[1])) < (last := int(span[2])):
        inside = {years for years in alone if first < years[0] < last}
        return list(inside) if len(inside) == 1 else [(first, last)]
    return list(dict.fromkeys(alone))


def _years_in_era(found: re.Match[str]) -> Years:
    parts = {name: int(part.replace(",", "")) for name, part in found.groupdict().items() if part}
    signed = {name: -year if name.endswith("bc") else year for name, year in parts.items()}
    year = next(signed[name] for name in ("bc", "ad", "ad_last") if name in signed)
    # An end on the wrong side of the year is a day or a month, as in 15-03-44 BC.
    first = min(year, signed.get("from_bc", signed.get("from_ad", year)))
    return first, max(year, signed.get("to_ad", signed.get("ad_end", year)))


def _only(year: int) -> Years:
    return year, year


def _is_possible(years: Years) -> bool:
    return EARLIEST <= years[0] <= years[1] <= LATEST and years != (0, 0)


def years_in_path(name: str) -> Years:
    """The years in a file's name, or else in that of its nearest folder that has any."""
    parts = name.split("/")[::-1]
    # An author's life dates a text only if nothing else does, and so does a number like 198703.
    found = _dated([_LIFESPAN.sub(_unless_a_life, part) for part in parts]) or _dated(parts)
    if not found:
        if month := _WITH_MONTH.search("/".join(parts)):
            return _only(int(month[1]))
        raise UndatedError("there is no year in its name or its folder's")
    (part, dates), *folders = found
    if folders:
        dates = _agreeing_with_folder(part, dates, *folders[0])
    if len(dates) > 1:
        listed = ", ".join(map(label, sorted(dates)))
        raise UndatedError(f"its name holds more than one year ({listed})")
    return dates[0]


def _unless_a_life(span: re.Match[str]) -> str:
    return " " if int(span[2]) - int(span[1]) >= _SHORTEST_LIFE else span[0]


def _dated(parts: list[str]) -> list[tuple[str, list[Years]]]:
    return [(part, dates) for part in parts if (dates := _dates_in_name(part))]


def _dates_in_name(part: str) -> list[Years]:
    if coha := _COHA_NAME.fullmatch(part):
        return [_only(int(coha[1]))]
    # Anywhere but at the start, a hyphen only parts words.
    signed = _iso_years(re.split("[_ ]", part)[0]) if part.startswith("-") else None
    dates = [signed] if signed else _dates_in(part.replace("_", " "), _ERA_IN_NAME)
    if dates and dates[0][0] >= _PRINTING:  # what follows it is a serial number or a time of day
        dates = [years for years in dates if not 1000 <= years[0] < _PRINTING]
    return list(filter(_is_possible, dates))


def _agreeing_with_folder(
    name: str, dates: list[Years], folder: str, folder_dates: list[Years]
) -> list[Years]:
    """Those of a name's dates that its folder allows. Files numbered 1800 on pass for years."""
    if same := [years for years in dates if years in folder_dates]:
        return same
    first, last = min(folder_dates)[0], max(end for _, end in folder_dates)
    if first == last:  # a folder may be named for the decade or century that it starts
        last += 99 if first % 100 == 0 else 9
    if inside := [years for years in dates if first - 1 <= years[0] <= last]:
        return inside
    is_edition = (
        first >= _DIGITAL_EDITIONS
        and folder_dates == [_only(first)]
        and any(map(str.isalpha, folder.removesuffix("s")))
    )
    if is_edition and max(dates)[0] < first and not _NUMBERED.fullmatch(name):
        return dates  # as in gutenberg_2020/Hardy_1891
    raise UndatedError(
        f"its name says {' or '.join(map(label, dates))} and its folder's says "
        f"{' or '.join(map(label, folder_dates))}"
    )
