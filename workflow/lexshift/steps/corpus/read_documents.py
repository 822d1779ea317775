"""Documents in, a corpus folder out."""

import shutil
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import pyarrow as pa

from lexshift.corpus.intake import Intake
from lexshift.corpus.tokeniser import Tokeniser
from lexshift.corpus.words import WordDefinition
from lexshift.store.corpus import StoredCorpus
from lexshift.store.document_writer import file_by_year, spool_batches, storable
from lexshift.store.files import atomic, write_json
from lexshift.store.word_list import write_word_list


def run(
    reader: ModuleType,
    reading: dict[str, Any],
    out: Path,
    language: str | None = None,
    where: dict[str, list[str]] | None = None,
    stop_words: bool | str = False,
    public_paths: dict[str, str] | None = None,
) -> None:
    intake, tokeniser = Intake(where or {}), Tokeniser(WordDefinition(language))
    with atomic(out) as folder:
        corpus, spool = StoredCorpus(folder), folder / "spool"
        spool.mkdir(parents=True)
        tables, parts = spool_batches(
            intake.admit(reader.read(**reading)), tokeniser, intake, spool
        )
        intake.check(kept=sum(int(np.count_nonzero(table["tokens"])) for table in tables))
        new_ids, account = write_word_list(
            corpus,
            list(tokeniser.ids),
            tokeniser.tallies,
            tokeniser.definition,
            stop_words,
            language,
        )
        account |= file_by_year(corpus, pa.concat_tables(tables), parts, new_ids)
        (spool / "texts").rename(corpus.texts_file)
        shutil.rmtree(spool)
        account |= {"kind": "documents", "dates": sorted(intake.dates), "notes": intake.notes}
        write_json(corpus.account_file, account)
        left_out = [
            [item.kind, *(_public(text, public_paths or {}) for text in (item.place, item.reason))]
            for item in intake.left_out
        ]
        write_json(corpus.left_out_file, left_out)
    print(f"{sum(account['documents'].values()):,} documents, {len(left_out):,} left out")


def _public(text: str, paths: dict[str, str]) -> str:
    for path in sorted(paths, key=len, reverse=True):
        text = text.replace(path, paths[path])
    return storable(text)
