"""Any law of semantic change, against a control of shuffled documents."""

from pathlib import Path

CONTROLS = 5  # shuffles of the documents


def by_shuffle(bins: list[Path]) -> list[list[Path]]:
    """The bins of each shuffle, from those of all in turn."""
    periods = len(bins) // CONTROLS
    return [bins[first : first + periods] for first in range(0, len(bins), periods)]
