"""The periods of a study that states none, from the span and the spread of its text."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lexshift.corpus.years import Years

DECADE = 10
_NARROWER = (1, 2, 5)
_WIDER = (20, 25, 50, 100, 200, 250, 500, 1000)
_MOST_DECADES = 40
_MOST_PERIODS = 12  # of any other width
_MOST_SCATTERED = 5  # so few periods may lie far apart; more must fill their span
_FILLED = 0.75
_AMPLE = 1_000_000  # tokens that are worth a period, however much the others hold


class Choice(NamedTuple):
    periods: list[Years]
    thin: list[Years]  # left out, since every period is cut to the size of the smallest
    strays: list[int]


def choose_periods(tokens: Mapping[int, int]) -> Choice | None:
    """Calendar periods of the first width that the corpus fills, or None if it fills none."""
    strays = stray_years(tokens)
    tokens = {year: count for year, count in tokens.items() if count and year not in strays}
    for width in _widths_to_try(tokens):
        sizes = _calendar(tokens, width)
        if _fills(kept := _without_thin(sizes), width):
            thin = [period for period in sizes if period not in kept]
            if width != DECADE:  # a century should not claim years that the corpus never reaches
                kept, thin = _clipped(kept, tokens), _clipped(thin, tokens)
            return Choice(kept, thin, strays)
    return None


def choose_among(tokens: Mapping[int, int], ranges: Sequence[Years]) -> Choice:
    """The ranges by which all documents are dated, without those that hold next to nothing."""
    sizes = {period: tokens.get(period[0], 0) for period in ranges}
    kept = list(_substantial(sizes))
    kept = kept if len(kept) > 1 else list(ranges)
    return Choice(kept, [period for period in ranges if period not in kept], [])


def stray_years(tokens: Mapping[int, int]) -> list[int]:
    """Years with little text that lie far from the rest, as mistyped dates do."""
    first, last = _middle(tokens, tail=0.15)
    years = np.array(sorted(tokens))
    is_far = np.diff(years) > max(DECADE, (last - first) / 2)
    total, strays = sum(tokens.values()), []
    for group in np.split(years, np.flatnonzero(is_far) + 1):
        # In a small corpus, one misdated document is a sizeable share.
        share = 0.1 if len(group) == 1 else 0.02
        is_outside = group[-1] < first or group[0] > last
        if is_outside and sum(tokens[year] for year in group) < min(share * total, _AMPLE):
            strays += group.tolist()
    return strays


def _middle(tokens: Mapping[int, int], tail: float) -> Years:
    """The years that remain when this share of the text is cut from either end."""
    first, last = np.quantile(
        list(tokens), [tail, 1 - tail], weights=list(tokens.values()), method="inverted_cdf"
    )
    return int(first), int(last)


def _widths_to_try(tokens: Mapping[int, int]) -> tuple[int, ...]:
    first, last = _middle(tokens, tail=0.05)
    # Five years may straddle two decades, and fill neither.
    is_short = last - first + 1 < DECADE
    if is_short or len(_without_thin(_calendar(tokens, DECADE))) < 2:
        return *_NARROWER, DECADE, *_WIDER
    return DECADE, *_WIDER


def _calendar(tokens: Mapping[int, int], width: int) -> dict[Years, int]:
    """The size of each period of this width that has any text, in order."""
    sizes: Counter[Years] = Counter()
    for year in sorted(tokens):
        first = year // width * width
        sizes[first, first + width - 1] += tokens[year]
    return sizes


def _substantial(sizes: Mapping[Years, int]) -> dict[Years, int]:
    """Without the scraps: periods far smaller than the one that holds a typical token."""
    counts = list(sizes.values())
    typical = np.quantile(counts, 0.5, weights=counts, method="inverted_cdf")
    least = min(typical / 10, _AMPLE)
    if sum(count >= least for count in counts) < 2:  # a small second period is better than none
        least = min(typical / 20, _AMPLE)
    return {period: size for period, size in sizes.items() if size >= least}


def _without_thin(sizes: Mapping[Years, int]) -> list[Years]:
    substantial = _substantial(sizes)
    if len(substantial) <= 2:
        return list(substantial)
    median = statistics.median(sizes.values())
    if median < min(substantial.values()):  # the scraps are so many that they set it
        median = statistics.median(substantial.values())
    # An end is cheap to lose. A period in between leaves a gap, so it may be thinner.
    ends = [period for period, size in substantial.items() if size >= median / 2]
    return [
        period
        for period, size in substantial.items()
        if ends[0] <= period <= ends[-1] and size >= median / 5
    ]


def _fills(periods: Sequence[Years], width: int) -> bool:
    if len(periods) <= _MOST_SCATTERED:
        return len(periods) >= 2
    spanned = (periods[-1][1] - periods[0][0] + 1) / width
    most = _MOST_DECADES if width == DECADE else _MOST_PERIODS
    return _FILLED * spanned <= len(periods) <= most


def _clipped(periods: Sequence[Years], tokens: Mapping[int, int]) -> list[Years]:
    return [(max(first, min(tokens)), min(last, max(tokens))) for first, last in periods]
