"""Which years make up each period, and how large the samples are."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lexshift.corpus.years import Years, label
from lexshift.errors import InputError

DRAWS_IN_POOL = 25
WANTED_DRAW = 100_000


@dataclass(frozen=True)
class Plan:
    periods: list[Years]
    size: int  # tokens sampled from each period
    pool: list[Years]  # what subsamples are drawn from, unless the study says otherwise
    dropped: list[Years]  # thin decades at either end
    quotas: dict[int, int]  # for n-grams, the number drawn from each year
    short_years: dict[int, int]  # and what years hold that have fewer than were asked for


def within(by_year: Mapping[int, int], period: Years) -> int:
    """The sum of a yearly count over a period."""
    return sum(count for year, count in by_year.items() if period[0] <= year <= period[1])


def make_plan(
    tokens: Mapping[int, int],
    stated: Sequence[Years] | None,
    per_year: int | None = None,
) -> Plan:
    """The plan for a corpus with these tokens per year. N-grams are drawn `per_year` at most."""
    usable = {year: min(count, per_year or count) for year, count in tokens.items()}
    periods, dropped = (list(stated), []) if stated else _decades(usable)
    for period in periods:
        if not within(tokens, period):
            raise InputError(
                f"The period {label(period)} has no text; the corpus runs from {min(tokens)} to "
                f"{max(tokens)}. {_suggestion(usable)}"
            )
    size = min(within(usable, period) for period in periods)
    if per_year is None:
        return Plan(periods, size, _pool(tokens, periods), dropped, {}, {})
    years = [year for first, last in periods for year in range(first, last + 1)]
    quotas = {
        year: n for period in periods for year, n in _even_quotas(usable, period, size).items()
    }
    short = {year: tokens.get(year, 0) for year in years if tokens.get(year, 0) < per_year}
    pool = _pool(tokens, [(year, year) for year in years if year in tokens])
    return Plan(periods, size, pool, dropped, quotas, short)


def _pool(tokens: Mapping[int, int], ranges: list[Years]) -> list[Years]:
    """The last period, and as many earlier ones as a draw of the wanted size needs."""
    pool = ranges[-1:]
    while (
        pool != ranges
        and sum(within(tokens, period) for period in pool) < DRAWS_IN_POOL * WANTED_DRAW
    ):
        pool = ranges[-len(pool) - 1 :]
    return pool


def _even_quotas(usable: Mapping[int, int], period: Years, size: int) -> dict[int, int]:
    """`size` shared among a period's years as evenly as their supply allows."""
    years = sorted((usable[year], year) for year in usable if period[0] <= year <= period[1])
    quotas = {}
    for done, (supply, year) in enumerate(years):
        quotas[year] = min(supply, size // (len(years) - done))
        size -= quotas[year]
    return dict(sorted(quotas.items()))


def dated_by_ranges(ranges: list[list[int]]) -> list[list[int]]:
    """The documents' sorted dates as periods, if all are ranges that do not overlap; else none."""
    are_ranges = len(ranges) > 1 and all(first < last for first, last in ranges)
    return ranges if are_ranges and all(a[1] < b[0] for a, b in pairwise(ranges)) else []


def _decades(tokens: Mapping[int, int]) -> tuple[list[Years], list[Years]]:
    """The calendar decades to use, and those dropped because they would shrink all the others."""
    covered = [(year, year + 9) for year in range(min(tokens) // 10 * 10, max(tokens) + 1, 10)]
    sizes = {decade: within(tokens, decade) for decade in covered}
    median = statistics.median(size for size in sizes.values() if size)
    ample = [index for index, decade in enumerate(covered) if sizes[decade] >= median / 2]
    kept = covered[ample[0] : ample[-1] + 1]
    if len(kept) < 2:
        raise InputError(
            f"The corpus has one period only: {label(kept[0])} is its one decade with enough "
            f"text, and change needs two. {_suggestion(tokens)}"
        )
    for decade in kept:
        if sizes[decade] < median / 5:
            raise InputError(
                f"The decade {label(decade)} holds {sizes[decade]:,} tokens, under a fifth of the "
                f"median decade's {median:,.0f}, and every period would be cut to that size. "
                f"{_suggestion(tokens)}"
            )
    return kept, [decade for decade in covered if decade not in kept and sizes[decade]]


def _suggestion(tokens: Mapping[int, int]) -> str:
    """Periods of about equal size that the corpus can fill."""
    years = sorted(tokens)
    if len(years) < 2:
        return "Check the dates, or add text from another year."
    total = sum(tokens.values())
    count = max(2, min(len({year // 10 for year in years}) // 2, len(years)))
    groups: dict[int, list[int]] = {}
    before = 0
    for year in years:
        groups.setdefault(int((before + tokens[year] / 2) / total * count), []).append(year)
        before += tokens[year]
    ranges = [[group[0], group[-1]] for group in groups.values()]
    return f"State periods that the corpus fills, such as `periods: {ranges}`."
