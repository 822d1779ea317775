"""What shows why a word has its effect: the contexts that changed, and quotations with them."""

import numpy as np
import pandas as pd

from lexshift.analyses.words import FEWEST_USES
from lexshift.analyses.words.columns import CONTEXT_COLUMNS, QUOTATION_COLUMNS
from lexshift.analyses.words.contexts import Counts
from lexshift.corpus.segments import NO_WORD
from lexshift.corpus.years import UNDATED
from lexshift.design.blocks import signs_of
from lexshift.design.comparisons import LETTERS
from lexshift.uses.compared_text import ComparedText
from lexshift.uses.quotations import quotations

SHOWN_CONTEXTS = 6  # gained, and as many lost
_QUOTATIONS_A_SIDE = {"headline": 3, "difference": 3}  # and one in the other comparisons


def changed_contexts(counts: Counts, effect: pd.Series, words: list[str]) -> pd.DataFrame:
    """The contexts that add most to each effect, and one row for all the others."""
    measured, spelling = np.flatnonzero(effect.notna()), np.array(words, object)
    share_columns = [f"share_{letter}" for letter in LETTERS[: counts.layout.slice_count]]
    use_columns = [name.replace("share", "per_use") for name in share_columns]
    frames, done = [], 0
    for parts, shares in counts.contributions(measured):
        rows, contexts = np.nonzero(parts > 0)
        frame = pd.DataFrame(shares[rows, contexts], columns=share_columns)
        frame["is_gained"] = frame.to_numpy() @ counts.layout.signs > 0
        frame = frame.assign(word=measured[done + rows], context=contexts)
        frame = frame.assign(contribution=parts[rows, contexts])
        frame = frame.sort_values("contribution", ascending=False, kind="stable")
        frames.append(frame.groupby(["word", "is_gained"]).head(SHOWN_CONTEXTS))
        done += len(parts)
    if not frames:
        return pd.DataFrame(columns=[*CONTEXT_COLUMNS, *share_columns, *use_columns])
    shown = pd.concat(frames)
    shown[use_columns] = shown[share_columns].to_numpy() * counts.contexts_a_use()[shown["word"]]
    shown["direction"] = np.where(shown["is_gained"], "gained", "lost")
    shown["context"] = spelling[shown["context"]]
    rest = effect.to_numpy() - np.bincount(shown["word"], shown["contribution"], len(words))
    others = pd.DataFrame({"word": measured, "direction": "other", "contribution": rest[measured]})
    table = pd.concat([shown, others]).sort_values(["word", "direction"], kind="stable")
    return table.assign(word=spelling[table["word"]])[
        [*CONTEXT_COLUMNS, *share_columns, *use_columns]
    ]


def context_quotations(compared: ComparedText, contexts: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Each word with its lost contexts on the first side, and its gained ones on the second.

    Words that are listed, or common on one side and absent from another, are quoted too.
    """
    ids, slices = pd.Index(compared.words).get_indexer, compared.comparison.slices
    each = _QUOTATIONS_A_SIDE.get(compared.comparison.kind, 1)
    is_one_sided = (compared.uses.min(axis=0) == 0) & (compared.uses.max(axis=0) >= FEWEST_USES)
    words = np.union1d(ids(contexts["word"]), np.flatnonzero(compared.is_listed | is_one_sided))
    frames = []
    for side, sign, of in zip(LETTERS, signs_of(len(slices)), slices, strict=False):
        top = contexts[contexts["direction"] == ("gained" if sign > 0 else "lost")]
        top = top.groupby("word").head(each)
        wanted = np.full((len(compared.words), each), NO_WORD)
        wanted[ids(top["word"]), top.groupby("word").cumcount()] = ids(top["context"])
        frames.append(quotations(compared, of, words, wanted, seed).assign(side=side))
    table = pd.concat(frames).sort_values("rank", kind="stable")[QUOTATION_COLUMNS]
    return table.assign(year=None) if (table["year"] == UNDATED).any() else table
