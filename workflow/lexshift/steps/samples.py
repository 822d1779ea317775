"""What the steps that sample documents and n-grams share."""

from pathlib import Path

from lexshift.corpus.periods import Plan, Span
from lexshift.corpus.segments import Segments
from lexshift.corpus.selection import word_uses
from lexshift.errors import InputError
from lexshift.steps import layout
from lexshift.steps.arrays import read_words, write_segments


def spans_of(sample: str, plan: Plan, pool: list[int] | None, corpus: Path) -> list[Span]:
    """The years of "pool", or of the period with this first year."""
    if sample != "pool":
        return [span for span in plan.periods if span[0] == int(sample)]
    spans = [(pool[0], pool[1])] if pool else plan.pool
    if not layout.years_in(corpus, spans):
        raise InputError(f"`subsamples.pool` {pool} has no text. Choose other years.")
    return spans


def write_sample(path: Path, segments: Segments, spans: list[Span], corpus: Path) -> None:
    uses = word_uses(segments, len(read_words(corpus / layout.WORDS)))
    write_segments(path, segments, uses=uses, years_covered=[spans[0][0], spans[-1][1]])
    print(f"{segments.size:,} tokens in {len(segments):,} segments")
