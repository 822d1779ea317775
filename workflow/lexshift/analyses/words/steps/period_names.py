"""The words that one period mostly writes with a capital inside a sentence."""

from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from lexshift.corpus.document import Document
from lexshift.corpus.tokeniser import Tokeniser
from lexshift.corpus.vocabulary import MIN_USES
from lexshift.store.arrays import pack_words, write_arrays
from lexshift.store.corpus import PlanFile, StoredCorpus

_ENOUGH_BYTES = 20_000_000


def run(language: str | None, key: int, corpus: StoredCorpus, plan: PlanFile, out: Path) -> None:
    """The corpus as a whole would miss a word that becomes a name, as `ban` does at the UN."""
    period, last = key, dict(plan.periods)[key]
    columns = ["text_start", "text_bytes", "tokenised"]
    within = [("year", ">=", period), ("year", "<=", last)]
    table = pq.read_table(corpus.documents_file, columns=columns, filters=within)
    starts, sizes, tokenised = (table[name].to_numpy() for name in columns)
    texts, tokeniser = np.memmap(corpus.texts_file, mode="r").data, Tokeniser(language)
    every = 1 + sizes.sum() // _ENOUGH_BYTES
    for kind in np.unique(tokenised).tolist():
        rows = np.flatnonzero(tokenised == kind)[::every]
        stored = (texts[starts[row] : starts[row] + sizes[row]].tobytes().decode() for row in rows)
        tokeniser.encode([Document("", period, text, tokenised=kind) for text in stored])
    _, inside, capitalised = tokeniser.tallies
    is_name = (2 * capitalised > inside) & (capitalised >= MIN_USES)
    write_arrays(out, words=pack_words(sorted(np.array(list(tokeniser.ids), object)[is_name])))
