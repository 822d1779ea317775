"""Numbers as they are typed in tables, and the rows that only sum up the others."""

import math
import re
import unicodedata
from collections.abc import Sequence

from lexshift.corpus.formats.columns import cell_text, column_key

_MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", ".")
_TRUTH_VALUES = {"true": "1", "false": "0"}
_SUMMARIES = ("", "total", "totals", "grand_total", "sum", "mean", "average")
_MOST_SUMMARIES = 10
_DECIMALS = re.compile(r"[.,](\d+)$")


def numeral_in(cell: object) -> str:
    text = unicodedata.normalize("NFKC", cell_text(cell)).replace("−", "-").replace(" ", "").lower()
    return _TRUTH_VALUES.get(text, text)


def is_missing(cell: object) -> bool:
    return numeral_in(cell) in _MISSING


def number_in(cell: object) -> float | None:
    """None unless it is a finite number. A comma is a decimal mark."""
    try:
        # Python alone would read "1_0" as ten.
        number = float(numeral_in(cell).replace(",", ".").replace("_", "?"))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def rows_before_summary(rows: Sequence[tuple[str, str]]) -> int:
    """How many of these words and their values stand above closing rows such as `Total`."""
    first = len(rows)
    earliest = max(2, len(rows) - _MOST_SUMMARIES)
    while first > earliest and column_key(rows[first - 1][0]) in _SUMMARIES:
        first -= 1
    for end in range(first, len(rows)):
        above = [number for _, cell in rows[:end] if (number := number_in(cell)) is not None]
        has_capitals = any(word[:1].isupper() for word, _ in rows[:end])
        closing = ((cell, has_capitals or label.islower()) for label, cell in rows[end:])
        if above and all(_sums_up(cell, above, is_like_a_word) for cell, is_like_a_word in closing):
            return end
    return len(rows)


def _sums_up(cell: str, above: list[float], is_like_a_word: bool) -> bool:
    # On a short scale, the word "total" may well be rated at the others' sum or mean.
    if (number := number_in(cell)) is None or (is_like_a_word and number in above):
        return False
    decimals = len(found[1]) if (found := _DECIMALS.search(numeral_in(cell))) else 0
    rounding = 0.5 * 10.0**-decimals if decimals else 0
    # Rounding adds up in a sum, but allowing for it must not let an ordinary value pass.
    drift = rounding * (len(above) + 1) if abs(number) > max(map(abs, above)) else 0
    is_mean = math.isclose(number, sum(above) / len(above), abs_tol=rounding)
    is_sum = math.isclose(number, sum(above), abs_tol=drift + 1e-12)
    return is_sum or (is_mean and (decimals > 1 or not is_like_a_word))
