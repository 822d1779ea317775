"""One job's share of a round's uses, as vectors. Batches that were encoded before are reused."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lexshift.store.arrays import read_array, write_arrays
from lexshift.store.files import read_json
from lexshift.uses.encoders.choice import EncoderChoice
from lexshift.uses.encoders.windows import Passage
lazy from lexshift.uses.encoders.encoding import Encoder

_HYPHEN = "[-‐‑¬\u00ad]\\s*"


def passages_of(uses: pd.DataFrame) -> tuple[list[Passage], np.ndarray]:
    """Each sentence once, with its spans; and for each use, its span's place among all of them."""
    # Or "co-operate" giving way to "cooperate" would be a change of meaning.
    is_solid = ~uses["word"].str.contains("[-_]")
    uses = uses.assign(
        match=uses["match"].mask(is_solid, uses["match"].str.replace(_HYPHEN, "", regex=True))
    )
    starts = uses["before"].str.len()
    spans = pd.DataFrame(
        {
            "text": uses["before"] + uses["match"] + uses["after"],
            "start": starts,
            "end": starts + uses["match"].str.len(),
        }
    )
    passages: dict[str, list[tuple[int, int]]] = {}
    distinct = spans.groupby(list(spans))
    for text, start, end in distinct.size().index:
        passages.setdefault(text, []).append((int(start), int(end)))
    return [Passage(*each) for each in passages.items()], distinct.ngroup().to_numpy()


def run(
    method: dict[str, str], cache_folder: str, job: int, uses: Path, model: Path, out: Path
) -> None:
    """`method` identifies the code that turns passages into vectors."""
    stored = read_json(model)
    table = pd.read_parquet(uses, columns=["job", "batch", "word", "before", "match", "after"])
    table = table[table["job"] == job]

    @cache
    def encoder() -> Any:
        return Encoder(EncoderChoice(**stored["choice"]), Path(stored["folder"]))

    order, vectors = [np.empty(0, int)], []
    for _, batch in table.groupby("batch"):
        passages, places = passages_of(batch)
        # Rounding depends on what is encoded together, so a batch is reused whole or not at all.
        name = hashlib.sha256(json.dumps([method, stored["known"], passages]).encode()).hexdigest()
        if not (file := Path(cache_folder, f"{name[:32]}.npz")).exists():
            write_arrays(file, vectors=encoder().encode(passages).astype(np.float16))
        order.append(batch.index.to_numpy())
        vectors.append(read_array(file, "vectors")[places])
        print(f"{sum(map(len, order)):,} of {len(table):,} uses", flush=True)
    write_arrays(
        out, rows=np.concatenate(order), vectors=np.concatenate(vectors or [np.empty((0, 0))])
    )
