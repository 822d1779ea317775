"""The year in a date or a file name. Day and month, and their order, never matter."""

import functools
import re
import unicodedata
from datetime import date

import dateutil.parser

from lexshift.corpus.years import Years

_YEAR = r"(?:1\d{3}|20\d\d)"
_ALONE = re.compile(
    rf"(?<!\d)({_YEAR})(?:(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:\d{{6}})?)?(?!\d)"
)
_RANGE = re.compile(rf"(?<!\d)({_YEAR}) ?(?:[-–—/]|to) ?({_YEAR})(?!\d)")
_WHOLE_YEAR = re.compile(r"([12][., ]\d{3}|0?[1-9]\d\d)(?:[.,]0)?")
_TIME_ZONE = re.compile(r"(?<=:\d\d) ?[A-Z]*[+-]\d{4}")
_TWO_DIGITS = re.compile(r"(?<!\d)\d\d(?!\d)")


class UndatedError(ValueError):
    """The reason why a value gives no year."""


def years_of(value: object) -> Years:
    """The first and last year of a table's cell; the same, unless it holds a range."""
    if isinstance(value, date):
        return value.year, value.year
    if isinstance(value, float) and 100 <= value < 2100:
        value = int(value)
    return _years_in_text("" if value is None else str(value))


@functools.lru_cache(maxsize=100_000)
def _years_in_text(text: str) -> Years:
    text = unicodedata.normalize("NFKC", text).strip()
    if not text:
        raise UndatedError("the date is empty")
    shown = repr(text[:40])
    if whole := _WHOLE_YEAR.fullmatch(text):
        years = [int(re.sub(r"\D", "", whole[1]))]
    elif span := _range_in(text):
        return span
    else:
        years = _years_in(_TIME_ZONE.sub("", text))
    if len(years) > 1 and ":" in text:  # a fraction of a second looks like a year
        try:
            years = [dateutil.parser.parse(text, ignoretz=True).year]
        except (ValueError, OverflowError):
            raise UndatedError(f"{shown} is not a date") from None
    if len(years) > 1:
        raise UndatedError(f"{shown} holds more than one year")
    if years and years[0] < 2100 and not text.startswith("-"):
        return years[0], years[0]
    if re.fullmatch(r"-?\d{3,}([.,]\d*)?", text):
        raise UndatedError(
            f"{shown} is not a year; a spreadsheet's day number or a Unix time is ambiguous, so "
            "format it as a date"
        )
    if _TWO_DIGITS.search(text):
        raise UndatedError(f"{shown} is ambiguous: a two-digit year has no century")
    raise UndatedError(f"{shown} holds no year")


def years_in_path(name: str) -> Years:
    """The years in a file's name, or else in that of its nearest folder that has any."""
    found = [(part, _years_in(part)) for part in reversed(name.split("/"))]
    found = [(part, years) for part, years in found if years]
    if not found:
        raise UndatedError("there is no year in its name or its folder's")
    (part, years), *folders = found
    if span := _range_in(part):
        return span
    for folder, (first, *_) in folders[:1]:
        if len(years) > 1 and first in years:
            years = [first]
        # Files numbered into the thousands would pass for years.
        reach = 99 if first % 100 == 0 else 9
        if re.fullmatch(rf"{_YEAR}s?", folder) and not first - 1 <= years[0] <= first + reach:
            raise UndatedError(f"its name says {years[0]} and its folder's says {first}")
    if len(years) > 1:
        raise UndatedError(f"its name holds more than one year ({', '.join(map(str, years))})")
    return years[0], years[0]


def _years_in(text: str) -> list[int]:
    return sorted({int(year) for year in _ALONE.findall(text)})


def _range_in(text: str) -> Years | None:
    found = _RANGE.search(text)
    if found and int(found[1]) < int(found[2]):
        return int(found[1]), int(found[2])
    return None
