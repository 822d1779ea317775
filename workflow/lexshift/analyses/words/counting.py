"""From text to the context counts of its blocks."""

import numpy as np

from lexshift.analyses.words.contexts import Counts, add_counts, no_counts, shares_of_contexts
from lexshift.design.blocks import Assignment, lay_out
from lexshift.design.comparisons import WANTED_UNITS
from lexshift.effects.estimate import FEWEST_CLUSTERS
from lexshift.uses.compared_text import ComparedText


def needs_stretches(compared: ComparedText) -> bool:
    """One unit leaves no pair to measure an effect with. Stretches of its text give one.

    They do not show how units vary, and so give no interval.
    """
    return min(compared.units) < FEWEST_CLUSTERS and compared.text.origins.noun == "document"


def count_blocks(compared: ComparedText, rng: np.random.Generator) -> Counts:
    """One part of the text at a time."""
    slices, words, assignment = compared.comparison.slices, len(compared.words), compared.assignment
    by_stretch = needs_stretches(compared)
    if by_stretch:
        stretches = np.arange(len(slices) * WANTED_UNITS)
        assignment = Assignment(stretches // WANTED_UNITS, stretches, np.zeros_like(stretches))
    layout, block_of = lay_out(assignment, len(slices), rng)
    blocks = no_counts(layout, words, compared.common)
    for number, each in enumerate(slices):
        for part, held in compared.parts(each):
            origins = part.origins
            if by_stretch:
                origins = number * WANTED_UNITS + np.arange(len(part)) * WANTED_UNITS // len(part)
            add_counts(blocks, part, block_of[origins], held.start)
    shares = shares_of_contexts(blocks, compared.common)
    return Counts(blocks, layout, compared.uses, shares)
