"""The text of one comparison, with its own ranking of words."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from lexshift.corpus.segments import Segments
from lexshift.corpus.selection import recode
from lexshift.corpus.vocabulary import MIN_USES, rank_words
from lexshift.corpus.words import likely_names
from lexshift.design.comparisons import Slice, comparisons_over_time
from lexshift.design.periods import Plan
from lexshift.design.planting import UnitText
from lexshift.store.arrays import read_array, read_words
from lexshift.store.corpus import StoredCorpus
from lexshift.store.text import open_text


class ComparedText:
    """Comparison 0 is the headline. Word ids are ranks, so a word's id is its place in `words`."""

    def __init__(
        self, corpus: StoredCorpus, plan: Plan, samples: list[Path], unit: str | None, number: int
    ) -> None:
        self.text = open_text(corpus, dict(zip(plan.periods, samples, strict=False)))
        self._units = self.text.groups(unit := self.text.unit(unit))
        self.comparison = comparisons_over_time(plan.periods, unit, self.units_in)[number]
        words = read_words(corpus.words_file)
        is_stop, is_name = (read_array(corpus.words_file, name) for name in ("is_stop", "is_name"))
        uses = np.zeros((len(self.comparison.slices), len(words)), np.int64)
        for row, each in enumerate(self.comparison.slices):
            for period in each.periods:
                tallies = self.text.tallies(Slice([period], each.where))
                uses[row] += tallies[0]
                # A word can become a name, as `ban` did at the UN.
                is_name |= likely_names(tallies, MIN_USES)
        ranked, self._ranks = rank_words(uses.sum(axis=0))
        self.words = [words[index] for index in ranked]
        self.is_stop, self.is_name = is_stop[ranked], is_name[ranked]
        self.uses, self.sizes = uses[:, ranked], uses.sum(axis=1).tolist()  # by slice

    def units_in(self, of: Slice) -> int:
        return len(np.unique(self._units[self.text.origins(of)]))

    def parts(self, of: Slice, with_spans: bool = False) -> Iterator[UnitText]:
        return map(self._ranked_with_units, self.text.parts(of, with_spans))

    def pooled(self, rng: np.random.Generator) -> UnitText:
        """All slices as one text, in which every weight is one."""
        return self._ranked_with_units(self.text.unweighted(self.comparison.slices, rng))

    def _ranked_with_units(self, segments: Segments) -> UnitText:
        recode(segments, self._ranks)
        return UnitText(segments, self._units[segments.origins])
