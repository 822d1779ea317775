"""The lemmas against simulation."""

from pathlib import Path

from lexshift.analyses.theory.simulation import simulate_lemmas
from lexshift.randomness import stream
from lexshift.store.tables import write_table


def run(seed: int, out: Path) -> None:
    write_table(out, simulate_lemmas(stream(seed, "lemmas")))
