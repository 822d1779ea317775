"""A user's table of words and their values, such as concreteness ratings."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from lexshift.corpus.formats.by_suffix import tables_in
from lexshift.corpus.formats.columns import cell_text, column_key
from lexshift.corpus.formats.entries import entries_in
from lexshift.corpus.readers.dates import UndatedError, years_of
from lexshift.corpus.vocabulary import FEWEST_ANALYSED
from lexshift.corpus.words import WordDefinition
from lexshift.corpus.years import Years
from lexshift.errors import InputError
from lexshift.store.arrays import VocabularyFile, write_arrays
from lexshift.store.corpus import PlanFile, StoredCorpus

_WORD = ("word", "words", "lemma", "term", "token")
_PERIOD = ("period", "year", "decade")
_MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", ".")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


def read_values(
    path: Path, name: str, column: str | None
) -> Iterator[tuple[str, Years | None, float]]:
    """Each row's word as it is written, its years if there is a period column, and its value."""
    for entry in entries_in(path, None):
        for table in tables_in(entry, lambda names: len(names) > 1 and bool({*names} & {*_WORD})):
            free = set(table.columns) - {column_key(column or "")}
            word, period = (next((c for c in names if c in free), "") for names in (_WORD, _PERIOD))
            others = [c for c in table.columns if c and c not in (word, period)]
            wanted = (
                [column_key(column)]
                if column
                else ["value", column_key(name), *others[:1] * (len(others) == 1)]
            )
            value = next((c for c in wanted if c in others), "")
            if not word or not value:
                raise InputError(
                    f"{entry.shown} needs a `word` column and one of values; its columns are: "
                    f"{', '.join(table.columns[:12])}. Name the values in the law's `column`."
                )
            rows = [(place, cells, _numeral(cells.get(value))) for place, cells in table.rows]
            _require_clear_commas(
                [(place, numeral) for place, _, numeral in rows if "," in numeral]
            )
            for place, cells, numeral in rows:
                if numeral not in _MISSING:
                    years = _years(cells.get(period), place) if period else None
                    yield cell_text(cells.get(word)), years, _number(numeral, place)


def means_by_period(
    rows: Iterable[tuple[str, Years | None, float]],
    words: list[str],
    periods: list[Years],
    definition: WordDefinition,
) -> np.ndarray:
    """Each period's (row) mean value for each word (column); NaN where there is none."""
    ids = {word: index for index, word in enumerate(words)}
    sums, counts = np.zeros((2, len(periods), len(ids)))
    for form, years, value in rows:
        if (index := ids.get(form, ids.get(definition.word_of(form)))) is not None:
            within = np.array([not years or (a <= years[1] and years[0] <= b) for a, b in periods])
            sums[:, index] += value * within
            counts[:, index] += within
    with np.errstate(invalid="ignore"):
        return sums / counts


def _numeral(cell: object) -> str:
    return unicodedata.normalize("NFKC", cell_text(cell)).replace("−", "-").replace(" ", "").lower()


def _require_clear_commas(numerals: list[tuple[str, str]]) -> None:
    if numerals and all(_THOUSANDS_OR_DECIMALS.fullmatch(numeral) for _, numeral in numerals):
        raise InputError(
            f"{numerals[0][0]}: {numerals[0][1]!r} is ambiguous. Write numbers with a decimal "
            "point and no thousands separator."
        )


def _number(numeral: str, place: str) -> float:
    try:
        if math.isfinite(number := float(numeral.replace(",", "."))):
            return number
    except ValueError:
        pass
    raise InputError(f"{place}: {numeral[:30]!r} is not a number. Correct it, or leave it empty.")


def _years(cell: object, place: str) -> Years:
    try:
        return years_of(cell)
    except UndatedError as error:
        raise InputError(f"{place}: {error}. Name each period by one of its years.") from None


def run(
    name: str,
    path: str | None,
    column: str | None,
    corpus: StoredCorpus,
    plan: PlanFile,
    vocabulary: VocabularyFile,
    out: Path,
) -> None:
    words = vocabulary.analysed_words
    rows = read_values(Path(path), name, column) if path else ((w, None, len(w)) for w in words)
    values = means_by_period(rows, words, plan.periods[:-1], corpus.definition)
    if (covered := int(np.isfinite(values).any(axis=0).sum())) < FEWEST_ANALYSED:
        raise InputError(
            f"{path} gives values for {covered} of the {len(words):,} analysed words, and the law "
            f"`{name}` needs {FEWEST_ANALYSED}. Check its language, spellings and periods."
        )
    write_arrays(out, value=values)
