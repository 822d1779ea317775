"""Settles the periods, and with them the list of bins."""

from dataclasses import asdict
from pathlib import Path

from lexshift.corpus.years import label
from lexshift.design.periods import dated_by_ranges, make_plan
from lexshift.store.corpus import StoredCorpus
from lexshift.store.files import write_json


def run(
    periods: list[list[int]] | None, corpus: StoredCorpus, out: Path, per_year: int | None = None
) -> None:
    ranges = periods or dated_by_ranges(corpus.account["dates"])
    stated = [(first, last) for first, last in ranges]
    plan = make_plan(corpus.tokens_by_year, stated, per_year)
    print(f"Periods of {plan.size:,} tokens:", ", ".join(map(label, plan.periods)))
    if plan.dropped:
        print("Dropped, with under half the median decade:", ", ".join(map(label, plan.dropped)))
    write_json(out, asdict(plan))
