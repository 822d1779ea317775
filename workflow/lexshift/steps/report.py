"""The study's report, from its tables and figures."""

from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow.parquet as pq

from lexshift.corpus.periods import Plan, label
from lexshift.report.cautions import cautions
from lexshift.report.document import render
from lexshift.steps import layout
from lexshift.steps.files import read_json, write_text
from lexshift.steps.tables import read_table


def run(
    study: dict[str, Any],
    checksums: dict[str, str],
    version: str,
    tables: list[Path],
    figures: list[Path],
    findings: list[Path],
    facts: Path,
    corpus: Path,
    plan: Path,
    out: Path,
) -> None:
    frames, design = {path.stem: read_table(path) for path in tables}, layout.read_plan(plan)
    unit = frames["comparisons"]["unit"].iloc[0]
    page = render(
        frames,
        {path.stem: path.read_bytes() for path in figures},
        study=_without_places(study),
        checksums=checksums,
        version=version,
        findings={
            path.stem.partition("-")[2]: path.read_text("utf-8").splitlines() for path in findings
        },
        cautions=cautions(*_documents(corpus, design), unit, design.size),
        is_ngrams=not (corpus / layout.DOCUMENTS).exists(),
        **read_json(facts),
    )
    write_text(out, page)


def _documents(corpus: Path, plan: Plan) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The periods' documents, and their metadata. N-grams have neither."""
    if not (corpus / layout.DOCUMENTS).exists():
        return pd.DataFrame(), pd.DataFrame()
    table = pq.read_table(corpus / layout.DOCUMENTS)
    documents = table.select(["id", "year", "tokens"]).to_pandas()
    period_of = {year: label(span) for span in plan.periods for year in range(span[0], span[1] + 1)}
    documents = documents.assign(period=documents["year"].map(period_of)).dropna()
    metadata = pd.DataFrame(map(dict, table["metadata"].to_pylist()), index=range(len(table)))
    return documents, metadata.loc[documents.index]


def _without_places(settings: Any, key: str = "") -> Any:
    """The report gets mailed, and must not tell where files lie on this machine or network."""
    if isinstance(settings, dict):
        return {
            name: _without_places(value, name) for name, value in settings.items() if name != "url"
        }
    if isinstance(settings, list):
        return [_without_places(value) for value in settings]
    is_path = isinstance(settings, str) and key in ("path", "metadata", "stop_words")
    return Path(settings).name if is_path else settings
