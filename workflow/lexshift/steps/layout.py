"""The files in a corpus folder, and the plan that divides it."""

from pathlib import Path

from lexshift.corpus.periods import Plan, Span
from lexshift.steps.files import read_json

ACCOUNT = "account.json"  # documents and tokens by year, and facts about the reading
LEFT_OUT = "left_out.json"
WORDS = "words.npz"  # every word, sorted; a word's id is its place here
DOCUMENTS = "documents.parquet"  # a row for each document id of the segments
SHARDS = "shards.npz"  # for n-grams: each shard's word ids as the corpus's
TEXTS = "texts.bin"  # the documents' UTF-8 text, end to end


def year_file(corpus: Path, year: int) -> Path:
    return corpus / "years" / f"{year}.npz"


def by_year(corpus: Path, count: str) -> dict[int, int]:
    """The corpus's `tokens` or `documents` in each year that has any."""
    return _by_number(read_json(corpus / ACCOUNT)[count])


def years_in(corpus: Path, spans: list[Span]) -> list[int]:
    years = sorted(by_year(corpus, "tokens"))
    return [year for year in years if any(first <= year <= last for first, last in spans)]


def read_plan(path: Path) -> Plan:
    stored = read_json(path)
    spans = {key: [tuple(span) for span in stored[key]] for key in ("periods", "pool", "dropped")}
    yearly = {key: _by_number(stored[key]) for key in ("quotas", "short_years")}
    return Plan(**stored | spans | yearly)


def _by_number(stored: dict[str, int]) -> dict[int, int]:
    return {int(year): value for year, value in stored.items()}
