"""The word test on text that is dealt anew or changed on purpose."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lexshift.analyses.words import FEWEST_USES
from lexshift.analyses.words.contexts import Counts, add_counts, no_counts, shares_of_contexts
from lexshift.corpus.segments import Segments
from lexshift.corpus.selection import word_uses
from lexshift.design.blocks import Assignment, lay_out, null_assignment
from lexshift.design.planting import plant
from lexshift.effects.inference import judge, permute
from lexshift.uses.compared_text import ComparedText


@dataclass(frozen=True)
class Trial:
    """A comparison held in memory, so that its sides can be dealt anew and its words changed."""

    text: Segments
    assignment: Assignment
    words: int

    @classmethod
    def of(cls, compared: ComparedText, rng: np.random.Generator) -> Trial:
        return cls(compared.pooled(rng), compared.assignment, compared.common)

    @property
    def slices(self) -> np.ndarray:
        """Of each segment."""
        return self.assignment.slices[self.text.origins]

    def uses(self) -> np.ndarray:
        """Of each word in each slice."""
        slices = self.slices
        weights = (self.text.weights * (slices == each) for each in range(slices.max() + 1))
        return np.array([word_uses(replace(self.text, weights=w), self.words) for w in weights])

    def frequent(self) -> np.ndarray:
        return np.flatnonzero(self.uses().min(axis=0) >= FEWEST_USES)

    def unchanged(self, rng: np.random.Generator) -> Trial:
        return replace(self, assignment=null_assignment(self.assignment, rng))

    def planted(
        self, words: np.ndarray, sizes: np.ndarray, decoys: np.ndarray, rng: np.random.Generator
    ) -> Trial:
        is_last = self.slices == self.assignment.slices.max()
        return replace(self, text=plant(self.text, is_last, words, sizes, decoys, rng))

    def counts(self, rng: np.random.Generator) -> Counts:
        uses = self.uses()
        layout, block_of = lay_out(self.assignment, len(uses), rng)
        blocks = no_counts(layout, self.words, self.words)
        add_counts(blocks, self.text, block_of[self.text.origins])
        return Counts(blocks, layout, uses, shares_of_contexts(blocks, self.words))

    def tested(self, rng: np.random.Generator, among: np.ndarray | None = None) -> pd.DataFrame:
        """The test's results by word id, for all words that allow it or those `among` them."""
        counts = self.counts(rng)
        words = counts.measurable(FEWEST_USES)
        words = words if among is None else np.intersect1d(words, among)
        uses = counts.uses[:, words].sum(axis=0)
        found = judge(permute(counts.products(words), counts.layout, rng), uses)
        return found.assign(uses=uses).set_index(words)
