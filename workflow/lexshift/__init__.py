"""Measure how words change meaning, and how much of that is noise."""

from os import PathLike

lazy from lexshift.results import Results

__version__ = "0.2.0"

FORMAT_VERSION = 2
"""Of the files in results/<name>/."""


def load(folder: str | PathLike[str]) -> Results:
    """A finished study's tables, neighbours and vectors, from `results/<name>`."""
    return Results(folder)
