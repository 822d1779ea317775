"""Settles the periods, and with them the list of bins."""

from dataclasses import asdict
from pathlib import Path

from lexshift.corpus.periods import label, make_plan
from lexshift.steps.files import write_json
from lexshift.steps.layout import by_year


def run(periods: list[list[int]] | None, corpus: Path, out: Path) -> None:
    stated = [(first, last) for first, last in periods or []]
    plan = make_plan(by_year(corpus, "tokens"), stated)
    print(f"Periods of {plan.size:,} tokens:", ", ".join(map(label, plan.periods)))
    if plan.dropped:
        print("Dropped, with under half the median decade:", ", ".join(map(label, plan.dropped)))
    write_json(out, asdict(plan))
