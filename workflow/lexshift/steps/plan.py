"""Settles the periods, and with them the list of bins."""

from dataclasses import asdict
from pathlib import Path

from lexshift.corpus.periods import dated_by_ranges, label, make_plan
from lexshift.steps.files import read_json, write_json
from lexshift.steps.layout import ACCOUNT, by_year


def run(
    periods: list[list[int]] | None,
    corpus: Path,
    out: Path,
    per_year: int | None = None,
) -> None:
    spans = periods or dated_by_ranges(read_json(corpus / ACCOUNT)["spans"])
    stated = [(first, last) for first, last in spans]
    plan = make_plan(by_year(corpus, "tokens"), stated, per_year)
    print(f"Periods of {plan.size:,} tokens:", ", ".join(map(label, plan.periods)))
    if plan.dropped:
        print("Dropped, with under half the median decade:", ", ".join(map(label, plan.dropped)))
    write_json(out, asdict(plan))
