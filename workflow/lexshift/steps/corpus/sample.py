"""One period cut down to the common size, or the whole pool of the subsamples."""

from pathlib import Path

from lexshift.corpus.selection import word_uses
from lexshift.errors import InputError
from lexshift.store.arrays import write_segments
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.text import open_text


def run(
    seed: int,
    sample: str,
    corpus: StoredCorpus,
    plan: PlanFile,
    out: Path,
    pool: list[int] | None = None,
) -> None:
    """`sample` is "pool", or a period's first year."""
    if sample == "pool":
        periods = [(pool[0], pool[1])] if pool else plan.pool
        if not corpus.years_in(periods):
            raise InputError(f"`subsamples.pool` {pool} has no text. Choose other years.")
        segments = open_text(corpus).whole(periods)
    else:
        periods = [period for period in plan.periods if period[0] == int(sample)]
        segments = open_text(corpus).sample(periods[0], plan, seed)
    uses = word_uses(segments, corpus.account["words"])
    write_segments(out, segments, uses=uses, years_covered=[periods[0][0], periods[-1][1]])
    print(f"{segments.size:,} tokens in {len(segments):,} segments")
