"""Joins the shards' dictionaries and totals into a corpus folder. The n-grams stay in the cache."""

from collections import Counter
from pathlib import Path

import numpy as np

from lexshift.errors import InputError
from lexshift.steps import layout
from lexshift.steps.arrays import read_array, read_words, write_arrays
from lexshift.steps.files import atomic, read_json, write_json
from lexshift.steps.shard_cache import INDEX
from lexshift.steps.word_list import write_word_list


def run(language: str | None, receipts: list[Path], out: Path) -> None:
    shards = {receipt["location"]: Path(receipt["entry"]) for receipt in map(read_json, receipts)}
    present = {location: entry for location, entry in shards.items() if (entry / INDEX).exists()}
    if not present:
        for entry in shards.values():
            entry.rmdir()  # the address was wrong, so these absences must not be remembered
        raise InputError(
            f"None of the {len(shards)} shards was found (404), the first being {min(shards)}. "
            "Check `corpus.url`, `corpus.collection` and `corpus.release`."
        )
    _require_one_release(present)
    ids: dict[str, int] = {}
    shard_ids, tokens = [], Counter[int]()
    for entry in present.values():
        own = [ids.setdefault(word, len(ids)) for word in read_words(entry / INDEX)]
        shard_ids.append(np.array(own, np.int32))
        for _, year, total in read_array(entry / INDEX, "batches").tolist():
            tokens[year] += total
    if not tokens:
        raise InputError("The shards hold no untagged 5-gram with a word at its centre. Add more.")
    tallies = np.zeros((3, len(ids)), np.int64)
    for entry, own_ids in zip(present.values(), shard_ids, strict=True):
        tallies[:, own_ids] += read_array(entry / INDEX, "tallies")
    with atomic(out) as corpus:
        new_ids, language = write_word_list(corpus, list(ids), tallies, language, False)
        by_entry = zip(present.values(), shard_ids, strict=True)
        write_arrays(
            corpus / layout.SHARDS, **{entry.name: new_ids[own] for entry, own in by_entry}
        )
        account = {
            "documents": {},
            "tokens": dict(sorted(tokens.items())),
            "language": language,
            "spans": [],
            "words": len(ids),
            "stop_words_removed": 0,
            "notes": {"were 5-gram shards that could be read": len(present)},
            "shards": list(map(str, present.values())),
        }
        write_json(corpus / layout.ACCOUNT, account)
        absent = [
            ["absent shard", location, "404"] for location in shards if location not in present
        ]
        write_json(corpus / layout.LEFT_OUT, absent)


def _require_one_release(shards: dict[str, Path]) -> None:
    examples = {str(read_array(entry / INDEX, "release")): name for name, entry in shards.items()}
    if len(examples) > 1:
        listed = "; ".join(f"{name} is {release}" for release, name in examples.items())
        raise InputError(f"The shards are of several releases ({listed}). Keep those of one.")
