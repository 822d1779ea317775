"""All verdicts in one table, and in a sentence for each representation."""

from dataclasses import fields
from itertools import chain
from pathlib import Path

import pandas as pd

from lexshift.analyses.laws.findings import law_findings
from lexshift.analyses.laws.verdict import Judgement
from lexshift.store.corpus import StoredCorpus
from lexshift.store.design import DesignFile
from lexshift.store.files import read_json, write_text
from lexshift.store.tables import write_table
from lexshift.store.text import open_text


def run(
    corpus: StoredCorpus,
    design: DesignFile,
    verdicts: list[list[Path]],
    effect_slope: Path,
    table_out: Path,
    findings_out: Path,
) -> None:
    """`verdicts` has each representation's, in the order of the laws."""
    columns = [
        "law",
        "representation",
        "control",
        *(field.name for field in fields(Judgement)),
        "sign",
    ]
    is_plain = design.unit == (text := open_text(corpus)).origins.noun
    control = text.terms["origins"] if is_plain else f"documents, by {design.unit}"
    by_law = chain.from_iterable(zip(*verdicts, strict=True))
    rows = [{"control": control} | read_json(path) for path in (*by_law, effect_slope)]
    table = (
        pd.DataFrame(rows)
        .reindex(columns=[*columns, "note", "failed_checks"])
        .astype({"words": "Int64"})
    )
    write_table(table_out, table)
    write_text(findings_out, "\n".join(law_findings(table)))
