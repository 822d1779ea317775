"""What shows why a word has its effect: the contexts that changed, and quotations with them."""

import numpy as np
import pandas as pd

from lexshift.analyses.words.contexts import contributions, stacks
from lexshift.analyses.words.statistic import Counts
from lexshift.corpus.segments import NO_WORD
from lexshift.uses.compared_text import ComparedText
from lexshift.uses.excerpts import Excerpt
from lexshift.uses.quotations import quotations

SHOWN_CONTEXTS = 6  # gained, and as many lost
_QUOTATIONS_A_SIDE = {"headline": 3, "consecutive": 1}
_QUOTED = ["word", "side", "context", "year", "document", "count", *Excerpt._fields]


def changed_contexts(
    counts: Counts, tested: np.ndarray, effect: np.ndarray, words: list[str]
) -> pd.DataFrame:
    """The contexts that add most to each effect, and one row for all the others."""
    shares, frames, done = counts.corpus_shares(), [], 0
    for stack in stacks(counts.blocks, tested):
        frame = pd.DataFrame(contributions(stack, counts.is_later, shares)).query(
            "contribution > 0"
        )
        frame = frame.sort_values("contribution", ascending=False, kind="stable")
        frame = frame.groupby([frame["word"], frame["share_b"] > frame["share_a"]]).head(
            SHOWN_CONTEXTS
        )
        frames.append(frame.assign(word=tested[done + frame["word"]]))
        done += stack.shape[0] // len(counts.blocks)
    columns = ["word", "direction", "context", "contribution", "share_a", "share_b"]
    if not frames:
        return pd.DataFrame(columns=columns)
    shown, spelling = pd.concat(frames), np.array(words, object)
    shown["direction"] = np.where(shown["share_b"] > shown["share_a"], "gained", "lost")
    shown["context"] = spelling[shown["context"]]
    rest = effect - np.bincount(shown["word"], shown["contribution"], len(words))
    others = pd.DataFrame({"word": tested, "direction": "other", "contribution": rest[tested]})
    table = pd.concat([shown, others]).sort_values(["word", "direction"], kind="stable")
    return table.assign(word=spelling[table["word"]])[columns]


def context_quotations(compared: ComparedText, contexts: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Each tested word with its lost contexts on the earlier side, and its gained on the later."""
    ids, each = pd.Index(compared.words).get_indexer, _QUOTATIONS_A_SIDE[compared.comparison.kind]
    frames = []
    for side, direction, of in zip(
        "ab", ("lost", "gained"), compared.comparison.slices, strict=True
    ):
        top = contexts[contexts["direction"] == direction].groupby("word").head(each)
        wanted = np.full((len(compared.words), each), NO_WORD)
        wanted[ids(top["word"]), top.groupby("word").cumcount()] = ids(top["context"])
        quoted = quotations(compared, of, ids(contexts["word"].unique()), wanted, seed)
        frames.append(quoted.assign(side=side))
    return pd.concat(frames).sort_values("rank", kind="stable")[_QUOTED]
