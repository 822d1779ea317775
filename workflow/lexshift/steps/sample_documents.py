"""One period cut down to the common size, or the whole pool of the subsamples."""

from pathlib import Path

from lexshift.conditions.dealing import Source, draw
from lexshift.corpus.segments import concatenate
from lexshift.randomness import stream
from lexshift.steps import layout
from lexshift.steps.arrays import read_segments
from lexshift.steps.samples import spans_of, write_sample


def run(
    seed: int, sample: str, corpus: Path, plan: Path, out: Path, pool: list[int] | None = None
) -> None:
    design = layout.read_plan(plan)
    spans = spans_of(sample, design, pool, corpus)
    years = layout.years_in(corpus, spans)
    segments = concatenate(read_segments(layout.year_file(corpus, year)) for year in years)
    if sample != "pool":
        segments = draw([Source.of(segments)], design.size, stream(seed, "sample", sample))
    write_sample(out, segments, spans, corpus)
