"""The sampled uses with their vectors, and the general test on them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from lexshift.analyses.senses import BACKGROUND
from lexshift.design.blocks import Assignment, lay_out
from lexshift.design.comparisons import LETTERS
from lexshift.effects.estimate import Products, contrast, products_of_sums, words_at_once
from lexshift.effects.inference import PERMUTATIONS_ALONE, Permuted, judge, permute, q_values
from lexshift.errors import InputError
from lexshift.store.arrays import read_array
from lexshift.store.files import read_json
from lexshift.store.tables import read_table
from lexshift.uses.encoders.projection import standardised
from lexshift.uses.senses import smoothed

_FEWEST_POOLED = 10  # uses a side; a word with fewer is held against its own permutations


@dataclass(frozen=True)
class Encoded:
    """A row of `uses` for each row of `vectors`. A use that two slices drew stands twice."""

    uses: pd.DataFrame
    vectors: np.ndarray
    is_projected: bool = True

    @classmethod
    def read(cls, rounds: list[Path], jobs: list[Path], model: Path) -> Encoded:
        """A job's file lies in a folder named like its round's table."""
        tables, parts = list(map(read_table, rounds)), []
        for path, table in zip(rounds, tables, strict=True):
            own = [job for job in jobs if job.parent.name == path.stem] * bool(len(table))
            rows = np.concatenate([[], *(read_array(job, "rows") for job in own)])
            found = [each for job in own if len(each := read_array(job, "vectors"))]
            parts += [np.concatenate(found)[np.argsort(rows)]] if found else []
        uses = pd.concat([each for each in tables if len(each)] or tables, ignore_index=True)
        if (is_background := (uses["word"] == BACKGROUND).to_numpy()).all():
            raise InputError(
                "No word has enough uses for senses. Raise `senses.words`, or name words that the "
                "corpus has in `words.list`."
            )
        vectors = np.concatenate(parts, dtype=np.float32)
        if not (is_projected := bool(read_json(model)["known"]["projection"])):
            vectors = standardised(vectors, vectors[is_background])
        return cls(uses, vectors, is_projected).take(~is_background)

    def take(self, rows: np.ndarray) -> Encoded:
        return replace(
            self, uses=self.uses[rows].reset_index(drop=True), vectors=self.vectors[rows]
        )

    def smoothed(self) -> Encoded:
        """Word by word and blind to the sides, so that they can still be permuted."""
        vectors = np.empty_like(self.vectors)
        for rows in self.uses.groupby("word").indices.values():
            vectors[rows] = smoothed(self.vectors[rows])
        return replace(self, vectors=vectors)

    def tested(self, origins: Assignment, rng: np.random.Generator) -> pd.DataFrame:
        """By word: its sampled uses in each slice, and the test if its uses allow one."""
        slice_count = int(origins.slices.max()) + 1
        # Blocks are of all units, so that no word's result depends on which others were sampled.
        layout, block_of = lay_out(origins, slice_count, rng)
        numbers, words = pd.factorize(self.uses["word"], sort=True)
        cells = numbers * len(layout.cells) + block_of[self.uses["origin"]]
        shape = len(words) * len(layout.cells), len(cells)
        in_block = sparse.csr_array(
            (np.ones(len(cells), np.float32), (cells, range(len(cells)))), shape
        )
        counts = in_block.sum(axis=1, dtype=float).reshape(len(words), -1)
        by_slice = (counts @ np.eye(slice_count)[layout.slices]).astype(int)

        def products(these: np.ndarray) -> Iterator[Products]:
            for first in range(0, len(these), size := words_at_once(layout)):
                batch = these[first : first + size]
                rows = batch[:, None] * len(layout.cells) + np.arange(len(layout.cells))
                sums = (in_block[rows.ravel()] @ self.vectors).reshape(*rows.shape, -1)
                yield products_of_sums(sums.astype(float), counts[batch], layout)

        is_measurable = contrast(counts, layout).any(axis=1)
        is_pooled = by_slice.min(axis=1) >= _FEWEST_POOLED
        pooled, rare = (np.flatnonzero(is_measurable & each) for each in (is_pooled, ~is_pooled))
        order = np.append(pooled, rare)
        found = judge(
            _on_one_scale(permute(products(pooled), layout, rng)),
            by_slice[order].sum(axis=1),
            permute(products(rare), layout, rng, PERMUTATIONS_ALONE),
            # Samples are of one size, so frequency does not make some words noisier than others.
            peer_groups=1,
        )
        table = pd.DataFrame(by_slice, columns=[f"uses_{side}" for side in LETTERS[:slice_count]])
        table = table.join(found.set_index(order)).set_index(words.rename("word"))
        return _allowing_for_selection(table, self.uses.groupby("word")["least_p"].first())


def _on_one_scale(words: Permuted) -> Permuted:
    """Give all words one SD by chance, so that their scores rank as their effects do.

    A word's own is large if it has several senses, and would hide the very words that are sought.
    """
    squares = np.ma.masked_invalid(words.by_chance**2)
    shared = np.sqrt(squares.mean()) if squares.count() else np.nan
    return words._replace(by_chance=np.full_like(words.by_chance, shared))


def _allowing_for_selection(table: pd.DataFrame, least_p: pd.Series) -> pd.DataFrame:
    """A word that was picked as one in n, from this same text, may owe its small p to chance.

    Its `least_p`, n times its p in the word test, is as seldom small as any p should be.
    """
    p, p_peers = (np.maximum(table[name], least_p).clip(upper=1) for name in ("p", "p_peers"))
    return table.assign(p=p, q=q_values(p), p_peers=p_peers, q_peers=q_values(p_peers))
