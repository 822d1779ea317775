"""One period cut down to the common size, or the whole pool of the subsamples."""

from pathlib import Path

from lexshift.corpus.segments import concatenate
from lexshift.design.dealing import Source, draw
from lexshift.randomness import stream
from lexshift.store.arrays import read_segments
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.samples import spans_of, write_sample


def run(
    seed: int,
    sample: str,
    corpus: StoredCorpus,
    plan: PlanFile,
    out: Path,
    pool: list[int] | None = None,
) -> None:
    spans = spans_of(sample, plan, pool, corpus)
    years = corpus.years_in(spans)
    segments = concatenate(read_segments(corpus.year_file(year)) for year in years)
    if sample != "pool":
        segments = draw([Source.of(segments)], plan.size, stream(seed, "sample", sample))
    write_sample(out, segments, spans, corpus)
