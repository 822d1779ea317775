"""A shard of 2012 to word ids, against `gzip` and a Python loop."""

import gzip
import re
import tempfile
from array import array
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from inputs import five_grams
from lexshift.corpus.document import Document
from lexshift.corpus.segments import NO_WORD
from lexshift.randomness import stream
from lexshift.store.shard_files import read_index, write_shard
from metering import Comparison, cheapest, metered
from paper_size import spelt_out, text_of

YEARS = np.arange(1909, 2009)
YEARS_AN_NGRAM = 20  # on average; Google publishes only 5-grams seen 40 times or more
_TAG = re.compile(rb"_(?:NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\.|ROOT)_?(?: |$)")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")


def generate_shard(documents: list[Document], path: Path, most: int) -> None:
    """A stretch of the corpus's sorted 5-grams, each followed by a tagged copy."""
    ngrams, words = five_grams(documents)
    # The baseline's pattern knows no combining marks, and the totals must agree.
    is_plain = np.array([bool(_WORD.fullmatch(word)) for word in words.to_pylist()])
    ngrams = ngrams[is_plain[ngrams].all(axis=1)]
    first_words = np.searchsorted(np.cumsum(np.bincount(ngrams[:, 0])), most)
    plain = spelt_out(np.unique(ngrams[ngrams[:, 0] <= first_words], axis=0)[:most], words)
    spellings = pa.concat_arrays([plain, pc.binary_join_element_wise(plain, "NOUN", "_")])
    rng = stream(0, "benchmark")
    with gzip.open(path, "wb", compresslevel=6) as file:
        for part in np.array_split(np.arange(len(plain)), len(plain) // 20_000 + 1):
            matches = rng.geometric(0.5, (len(part), len(YEARS)))
            matches *= rng.random(matches.shape) < YEARS_AN_NGRAM / len(YEARS)
            row, is_tagged, year = np.nonzero(np.stack([matches, matches], axis=1))
            counts = matches[row, year]
            numbers = YEARS[year], counts, rng.binomial(counts - 1, 0.8) + 1
            columns = [pa.array(column).cast(pa.string()) for column in numbers]
            ngram = spellings.take(part[row] + is_tagged * len(plain))
            file.write(text_of(pc.binary_join_element_wise(ngram, *columns, "\t")))


def python_baseline(shard: Path, out: Path) -> dict[int, int]:
    """Stores ids and yearly counts, and gives yearly totals. Each n-gram is looked at once."""
    ids: dict[str, int] = {}
    by_form: dict[bytes, int] = {}
    ngrams, by_year = array("i"), defaultdict(lambda: array("I"))
    previous, is_kept, number = b"", False, -1
    with gzip.open(shard) as file:
        for line in file:
            ngram, year, matches, _ = line.split(b"\t")
            if ngram != previous:
                previous, is_kept = ngram, not _TAG.search(ngram)
                if is_kept:
                    forms = ngram.split(b" ")
                    for form in forms:
                        if form not in by_form:
                            word = form.decode().lower()
                            is_word = _WORD.fullmatch(word)
                            by_form[form] = ids.setdefault(word, len(ids)) if is_word else NO_WORD
                    if is_kept := by_form[forms[2]] != NO_WORD:
                        ngrams.extend([by_form[form] for form in forms])
                        number += 1
            if is_kept:
                by_year[year].extend((number, int(matches)))
    counts = {year.decode(): np.asarray(rows) for year, rows in by_year.items()}
    np.savez(out, ngrams=ngrams, words=list(ids), **counts)
    return {int(year): int(rows[1::2].sum()) for year, rows in counts.items()}


def compare(documents: list[Document], ngrams: int) -> Comparison:
    """The best of three runs each, the first of which also loads the kernels."""
    with tempfile.TemporaryDirectory() as folder:
        shard, entry = Path(folder, "shard.gz"), Path(folder, "entry")
        generate_shard(documents, shard, ngrams)
        ours, theirs = [], []
        for _ in range(3):
            with shard.open("rb") as file:
                ours.append(metered(write_shard, entry, str(shard), file)[1])
            expected, cost = metered(python_baseline, shard, Path(folder, "baseline.npz"))
            theirs.append(cost)
        totals = Counter[int]()
        for _, year, total in read_index(entry).batches.tolist():
            totals[year] += total
        size, cached = shard.stat().st_size, sum(file.stat().st_size for file in entry.iterdir())
    evidence = f"yearly totals, exactly; {size / 1e6:.0f} MB, cached in {cached / size:.2f} of that"
    return Comparison(cheapest(ours), cheapest(theirs), totals == expected, evidence)
