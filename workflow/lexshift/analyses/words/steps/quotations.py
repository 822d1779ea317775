"""Dated quotations for each tested word of one comparison, chosen for the contexts that changed."""

from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.corpus.scanner import running_text, tokenised_text
from lexshift.corpus.segments import NO_WORD, Segments
from lexshift.randomness import stream
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.tables import read_table, write_table
from lexshift.uses.choosing import choose_uses
from lexshift.uses.compared_text import ComparedText
from lexshift.uses.excerpts import excerpts

COLUMNS = ["word", "side", "context", "year", "document", "count", "before", "match", "after"]


def run(
    seed: int,
    unit: str | None,
    language: str | None,
    number: int,
    corpus: StoredCorpus,
    plan: PlanFile,
    samples: list[Path],
    contexts: Path,
    out: Path,
) -> None:
    text, table = ComparedText(corpus, plan, samples, unit, number), read_table(contexts)
    each = 1 if number else 3  # the headline comparison gets more
    ids, spelling = pd.Index(text.words), np.array([*text.words, None], object)
    is_tested = np.isin(np.arange(len(ids)), ids.get_indexer(table["word"].unique()))
    frames = []
    for side, direction, spans in zip("ab", ("lost", "gained"), text.sides, strict=True):
        top = table[table["direction"] == direction].groupby("word").head(each)
        wanted = np.full((len(ids), each), NO_WORD)
        wanted[ids.get_indexer(top["word"]), top.groupby("word").cumcount()] = ids.get_indexer(
            top["context"]
        )
        for segments in text.parts(spans):
            places, merit = choose_uses(segments, wanted, stream(seed, "quotations", *spans))
            places[(wanted[:, -1] != NO_WORD), -1] = places[~is_tested] = -1
            word, slot = np.nonzero(places >= 0)
            context = np.pad(wanted, [(0, 0), (0, 1)], constant_values=NO_WORD)[word, slot]
            uses = pd.DataFrame(
                {
                    "rank": word,
                    "slot": slot,
                    "merit": merit[word, slot],
                    "place": places[word, slot],
                }
            )
            uses = uses.assign(word=spelling[word], side=side, context=spelling[context])
            uses["row"] = np.searchsorted(segments.starts, uses["place"], "right") - 1
            uses = uses.drop_duplicates(["rank", "row"]).reset_index(drop=True)
            uses["year"], uses["count"] = segments.years[uses["row"]], segments.weights[uses["row"]]
            quoted = (
                _ngrams(segments, uses, spelling)
                if samples
                else _sentences(segments, uses, corpus, language)
            )
            frames.append(uses.join(quoted))
    ordered = pd.concat(frames).sort_values(
        ["rank", "side", "slot", "merit"], ascending=[True, True, True, False]
    )
    write_table(out, ordered.drop_duplicates(["rank", "side", "slot"]).reindex(columns=COLUMNS))


def _ngrams(segments: Segments, uses: pd.DataFrame, spelling: np.ndarray) -> pd.DataFrame:
    rows = spelling[segments.tokens[uses["place"].to_numpy()[:, None] + np.arange(-2, 3)]]
    words = ([word or "·" for word in row] for row in rows)
    parts = [("", f"{a} {b} ", centre, f" {c} {d}") for a, b, centre, c, d in words]
    return pd.DataFrame(parts, columns=["document", "before", "match", "after"])


def _sentences(
    segments: Segments, uses: pd.DataFrame, corpus: StoredCorpus, language: str | None
) -> pd.DataFrame:
    rows, texts = uses["row"].to_numpy(), np.memmap(corpus.texts_file, mode="r").data
    columns = ["id", "tokenised", "text_start", "text_bytes"]
    documents = pd.read_parquet(corpus.documents_file, columns=columns).iloc[
        segments.documents[rows]
    ]
    following = np.minimum(rows + 1, len(segments) - 1)
    goes_on = (following > rows) & (segments.documents[following] == segments.documents[rows])
    begins = documents["text_start"].to_numpy() + segments.offsets[rows]
    ends = documents["text_start"].to_numpy() + np.where(
        goes_on, segments.offsets[following], documents["text_bytes"]
    )
    repeats = np.array(
        [
            segments.tokens[start:place].tolist().count(word)
            for start, place, word in zip(
                segments.starts[rows], uses["place"], uses["rank"], strict=True
            )
        ]
    )
    parts = np.empty((len(rows), 3), object)
    for tokenised, classes in ((False, running_text), (True, tokenised_text)):
        if len(own := np.flatnonzero(documents["tokenised"] == tokenised)):
            sentences = [texts[begins[at] : ends[at]].tobytes() for at in own]
            parts[own] = excerpts(
                sentences,
                uses["word"].iloc[own].tolist(),
                repeats[own].tolist(),
                classes(),
                language,
            )
    return pd.DataFrame(parts, columns=["before", "match", "after"]).assign(
        document=documents["id"].to_numpy()
    )
