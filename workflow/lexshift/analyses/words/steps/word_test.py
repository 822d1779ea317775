"""The word test for one comparison: every word's result, or why it has none, and its contexts."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.analyses.words.contexts import block_counts, contributions, stacks
from lexshift.analyses.words.word_test import FEWEST_BLOCKS, FEWEST_USES, Counts, run_word_test
from lexshift.corpus.segments import Segments
from lexshift.corpus.years import Years, label
from lexshift.design.comparisons import FEWEST_UNITS, WANTED_UNITS, blocks_of
from lexshift.randomness import stream
from lexshift.store.arrays import read_array
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.files import write_json
from lexshift.store.tables import write_table
from lexshift.uses.compared_text import ComparedText

SHOWN_CONTEXTS = 6  # gained, and as many lost
_INFERENCE = ["p", "q", "score", "p_peers", "q_peers"]


def run(
    seed: int,
    unit: str | None,
    number: int,
    corpus: StoredCorpus,
    plan: PlanFile,
    samples: list[Path],
    words_out: Path,
    contexts_out: Path,
    about_out: Path,
) -> None:
    text = ComparedText(corpus, plan, samples, unit, number)
    spans = [(side[0][0], side[-1][1]) for side in text.sides]
    rng, units = stream(seed, "words", *spans), [text.units_in(side) for side in text.sides]
    # One unit leaves no pair to measure an effect with; stretches of its text still give one.
    counts = _counts(text, min(units) < FEWEST_BLOCKS and not samples, rng)
    tested = counts.testable()
    table = pd.DataFrame({"word": text.words, "count_a": counts.uses[0], "count_b": counts.uses[1]})
    results = pd.DataFrame(run_word_test(counts, tested, rng) if len(tested) else {}, index=tested)
    table = table.join(results.reindex(columns=["effect", *_INFERENCE]))
    table["stop_word"], table["likely_name"] = (
        read_array(corpus.words_file, name)[text.ranked] for name in ("is_stop", "is_name")
    )
    note = ""
    if min(units) < FEWEST_UNITS:
        table[_INFERENCE] = np.nan
        note = (
            f"no test: {label(spans[np.argmin(units)])} has {min(units)} of the {FEWEST_UNITS} "
            f"units ({text.unit_name}) that it needs"
        )
    table["reason"] = _reasons(counts, spans)
    write_table(words_out, table)
    write_table(contexts_out, _contexts(counts, tested, table["effect"].to_numpy(), text.words))
    (first_a, last_a), (first_b, last_b) = spans
    about = {"period_a": first_a, "period_b": first_b, "last_a": last_a, "last_b": last_b}
    about |= {"tokens_a": int(text.all_uses[0].sum()), "tokens_b": int(text.all_uses[1].sum())}
    write_json(
        about_out,
        about | {"unit": text.unit_name, "units_a": units[0], "units_b": units[1], "note": note},
    )


def _counts(text: ComparedText, by_stretch: bool, rng: np.random.Generator) -> Counts:
    def blocks(segments: Segments) -> np.ndarray:
        if by_stretch:
            return np.arange(len(segments)) * WANTED_UNITS // len(segments)
        return blocks_of(text.units_of(segments), rng)

    earlier, later = (
        [
            block
            for part in text.parts(side)
            for block in block_counts(part, blocks(part), len(text.words))
        ]
        for side in text.sides
    )
    is_later = np.arange(len(earlier) + len(later)) >= len(earlier)
    return Counts(earlier + later, is_later, text.all_uses[:, text.ranked])


def _reasons(counts: Counts, spans: list[Years]) -> np.ndarray:
    """Why each word is not tested; empty for those that are."""
    faults = {"new": counts.uses[0] == 0, "lost": counts.uses[1] == 0}
    for span, uses in zip(spans, counts.uses, strict=True):
        faults[f"under {FEWEST_USES} uses in {label(span)}"] = uses < FEWEST_USES
    for span, blocks in zip(spans, counts.blocks_with(), strict=True):
        faults[f"in under {FEWEST_BLOCKS} blocks of units in {label(span)}"] = (
            blocks < FEWEST_BLOCKS
        )
    return np.select(list(faults.values()), list(faults), "")


def _contexts(
    counts: Counts, tested: np.ndarray, effect: np.ndarray, words: list[str]
) -> pd.DataFrame:
    """The contexts that add most to each effect, and one row for all the others."""
    corpus, frames, done = counts.corpus_shares(), [], 0
    for stack in stacks(counts.blocks, tested):
        frame = pd.DataFrame(contributions(stack, counts.is_later, corpus)).query(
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
