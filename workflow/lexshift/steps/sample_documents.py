"""One period cut down to the common size, or the whole pool of the subsamples."""

from pathlib import Path

from lexshift.conditions.dealing import Source, draw
from lexshift.corpus.segments import concatenate
from lexshift.corpus.selection import word_uses
from lexshift.randomness import stream
from lexshift.steps import layout
from lexshift.steps.arrays import read_segments, read_words, write_segments


def run(seed: int, sample: str, corpus: Path, plan: Path, out: Path) -> None:
    design = layout.read_plan(plan)
    spans = design.pool if sample == "pool" else [s for s in design.periods if s[0] == int(sample)]
    years = layout.years_in(corpus, spans)
    segments = concatenate(read_segments(layout.year_file(corpus, year)) for year in years)
    if sample != "pool":
        segments = draw([Source.of(segments)], design.size, stream(seed, "sample", sample))
    uses = word_uses(segments, len(read_words(corpus / layout.WORDS)))
    write_segments(out, segments, uses=uses, first_year=spans[0][0])
    print(f"{segments.size:,} tokens in {len(segments):,} sentences")
