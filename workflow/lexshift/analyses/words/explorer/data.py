"""The word explorer's data, packed so that a page unpacks only the words that are opened."""

import base64
import gzip
import json
from collections.abc import Mapping

import numpy as np
import pandas as pd

from lexshift.analyses.words.statistic import FALSE_DISCOVERY_RATE
from lexshift.corpus.vocabulary import MIN_USES
from lexshift.report.page import Tables
from lexshift.uses.excerpts import Excerpt

WORDS_IN_BUNDLE = 250

_ROWS = {
    "contexts": ["direction", "context", "contribution", "share_a", "share_b"],
    "quotations": ["side", "context", "year", "document", "count", *Excerpt._fields],
}


def pack(tables: Tables, representation: str) -> tuple[str, list[str]]:
    """The index of all results, and the bundles of evidence. Rows start with the word's number."""
    tested, comparisons = tables("words"), tables("comparisons")
    one_sided = tables("words_new_and_lost").rename(columns={"status": "reason"})
    untested = pd.concat([tables("words_untested"), one_sided])
    words = pd.Index(sorted({*tested["word"], *untested["word"]}))
    pairs = pd.MultiIndex.from_frame(comparisons[["period_a", "period_b"]])

    def numbered(table: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
        keys = {"number": words.get_indexer(table["word"])}
        if "period_a" in table:
            keys["pair"] = pairs.get_indexer(pd.MultiIndex.from_frame(table[pairs.names]))
        rows = pd.DataFrame(keys).join(table[columns].reset_index(drop=True))
        return rows[rows["number"] >= 0]

    change = tables("change")
    change = change[change["representation"] == representation]
    change = change.pivot(index=["word", "period"], columns="condition", values="distance")
    evidence = {name: numbered(tables(name), columns) for name, columns in _ROWS.items()}
    evidence["untested"] = numbered(untested, ["count_a", "count_b", "reason"])
    evidence["change"] = numbered(
        change.reindex(columns=["genuine", "shuffle"]).reset_index(),
        ["period", "genuine", "shuffle"],
    )
    evidence["neighbours"] = numbered(tables("neighbours"), ["period", "neighbours"])
    bundles = {
        name: dict(list(rows.groupby(rows["number"] // WORDS_IN_BUNDLE)))
        for name, rows in evidence.items()
    }

    results = ["count_a", "count_b", "effect", "q", "score", "q_peers", "likely_name", "stop_word"]
    index = {
        "words": json.dumps(words.tolist()),
        "wordsInBundle": str(WORDS_IN_BUNDLE),
        "rate": str(FALSE_DISCOVERY_RATE),
        "fewestListed": str(MIN_USES),
        "comparisons": comparisons.to_json(orient="records"),
        "periods": _columns(tables("corpus")[["period", "last_year", "tokens"]]),
        "results": _columns(numbered(tested, results), places=6),
    }
    return _packed(index), [
        _packed(
            {name: _columns(bundles[name].get(bundle, rows[:0])) for name, rows in evidence.items()}
        )
        for bundle in range(int(np.ceil(len(words) / WORDS_IN_BUNDLE)))
    ]


def _columns(table: pd.DataFrame, places: int = 3) -> str:
    return table.to_json(orient="split", index=False, double_precision=places, force_ascii=False)


def _packed(members: Mapping[str, str]) -> str:
    """An object of these JSON texts. Base64 also keeps any `</script>` in them out of the page."""
    text = "{" + ",".join(f'"{name}":{value}' for name, value in members.items()) + "}"
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()
