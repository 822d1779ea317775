"""One period's 5-grams, drawn year by year across all shards; or the whole pool."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from lexshift.corpus.segments import NO_WORD, Segments, concatenate, ngram_segments
from lexshift.numerics.hypergeometric import hypergeometric
from lexshift.randomness import stream
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.samples import spans_of, write_sample
from lexshift.store.shard_files import read_batches, read_index


def run(
    seed: int,
    sample: str,
    corpus: StoredCorpus,
    plan: PlanFile,
    out: Path,
    pool: list[int] | None = None,
) -> None:
    spans = spans_of(sample, plan, pool, corpus)
    wanted = corpus.tokens_by_year if sample == "pool" else plan.quotas
    quotas = {year: wanted[year] for year in corpus.years_in(spans)}
    write_sample(out, concatenate(_drawn(corpus, quotas, seed)), spans, corpus)


def _drawn(corpus: StoredCorpus, quotas: dict[int, int], seed: int) -> Iterator[Segments]:
    """First how many of a year's draws fall in each stored batch, then which ones within it."""
    entries = [Path(entry) for entry in corpus.account["shards"]]
    tables = [read_index(entry).batches for entry in entries]
    _, years, totals = np.concatenate(tables).T
    streams = {year: stream(seed, "sample", year) for year in quotas}
    shares = np.zeros(len(totals), np.int64)
    for year, quota in quotas.items():
        shares[years == year] = hypergeometric(totals[years == year], quota, streams[year])
    by_shard = np.split(shares, np.cumsum([len(table) for table in tables])[:-1])
    with np.load(corpus.shards_file) as shard_ids:
        for entry, table, share in zip(entries, tables, by_shard, strict=True):
            # NO_WORD is -1, and so finds itself at the end.
            new_ids = np.append(shard_ids[entry.name], np.int32(NO_WORD))
            used = np.flatnonzero(share).tolist()
            stored = read_batches(entry, used)
            for batch, (ngrams, rows, matches) in zip(used, stored, strict=True):
                year = int(table[batch, 1])
                weights = hypergeometric(matches, int(share[batch]), streams[year])
                kept = np.flatnonzero(weights)
                drawn = ngram_segments(new_ids[ngrams[rows[kept]]], weights[kept])
                yield replace(drawn, years=np.full(len(kept), year, np.int16))
