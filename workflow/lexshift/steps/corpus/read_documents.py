"""Documents in, a corpus folder out."""

import shutil
from collections.abc import Iterable
from dataclasses import asdict
from inspect import signature
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from lexshift.corpus.formats.lists import items_in
from lexshift.corpus.intake import Intake
from lexshift.corpus.tokens.forms import Forms
from lexshift.corpus.tokens.lexicon import Lexicon
from lexshift.corpus.tokens.phrases import PhraseJoiner, Phrases, found_phrases, listed_phrases
from lexshift.corpus.tokens.repeats import Repeats
from lexshift.errors import InputError
from lexshift.store.corpus import StoredCorpus
from lexshift.store.document_writer import DocumentWriter, storable
from lexshift.store.files import atomic, write_json
from lexshift.store.word_list import stop_word_mask, write_word_list


def run(
    reader: ModuleType,
    reading: dict[str, Any],
    out: Path,
    language: str | None = None,
    where: dict[str, list[str]] | None = None,
    stop_words: bool | str = False,
    lemmas: bool = False,
    phrases: bool | str | list[str] = False,
    repeats: str = "once",
    public_paths: dict[str, str] | None = None,
    listed: str | list[str] | None = None,
    threads: int = 1,
) -> None:
    """No word that is `listed` is removed as a stop word."""
    if "threads" in signature(reader.read).parameters:
        reading = reading | {"threads": threads}
    intake, forms = Intake(where or {}), Forms(language, lemmas)
    with atomic(out) as folder:
        (scratch := folder / "scratch").mkdir(parents=True)
        writer = DocumentWriter(corpus := StoredCorpus(folder), scratch, threads)
        intake.left_out += writer.spool(intake.admit(reader.read(**reading)), forms)
        intake.check(kept=writer.count)
        forms.require_spaces()

        lexicon = Lexicon(forms)
        if not lexicon.ids:
            raise InputError("The corpus has numbers but no words. Check `corpus.columns.text`.")

        def new_finder() -> Repeats | None:
            size = int(lexicon.uses.sum()), writer.count
            return None if repeats == "keep" else Repeats(scratch / "words", *size)

        terms: Phrases = {}
        if phrases is True:
            lexicon.add_and_sort([])
            terms = found_phrases(
                (text for _, text in writer.years(lexicon, new_finder())), lexicon
            )
        elif phrases:
            terms = listed_phrases(items_in(phrases), lexicon)
        lexicon.add_and_sort(terms.values())
        words, definition = list(lexicon.ids), lexicon.definition
        is_stop = stop_word_mask(words, definition, stop_words, definition.language)
        removed = is_stop & bool(stop_words)
        if spared := {definition.word_of(item) for item in items_in(listed or [])}:
            removed &= np.array([word not in spared for word in words])
        finder = new_finder()
        joiner = PhraseJoiner(terms, lexicon.ids)
        tallies, sizes = writer.file_by_year(lexicon, finder, joiner, removed)
        account = write_word_list(corpus, words, tallies, is_stop, removed)

        for name in set(terms.values()):
            uses = joiner.uses[lexicon.ids[name]]
            action = "joined as a phrase" if uses else "phrase not found"
            forms.changes.note(action, name.replace("_", " "), name, uses or phrases is not True)
        for passage, count in finder.passages(words) if finder else ():
            forms.changes.note("words of repeated passages not counted", passage, "", count)
        left_out = [(str(item.kind), item.place, item.reason) for item in intake.left_out]
        left_out += writer.not_filed(finder.copies() if finder else {})
        shutil.rmtree(scratch)
        account |= sizes | {
            "language": definition.language,
            "word_definition": asdict(definition),
            "kind": "documents",
            "dates": sorted(intake.dates),
            "notes": intake.notes,
        }
        write_json(corpus.account_file, account | {"changes": forms.changes.rows()})
        write_json(corpus.left_out_file, [_public(row, public_paths or {}) for row in left_out])
    print(f"{sum(account['documents'].values()):,} documents, {len(left_out):,} left out")


def _public(row: Iterable[str], paths: dict[str, str]) -> list[str]:
    kind, *texts = row
    for path in sorted(paths, key=len, reverse=True):
        texts = [text.replace(path, paths[path]) for text in texts]
    return [kind, *map(storable, texts)]
