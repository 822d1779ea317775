"""All laws in one table."""

from dataclasses import fields
from pathlib import Path

import pandas as pd

from lexshift.analyses.laws.findings import law_findings
from lexshift.analyses.laws.verdict import Judgement
from lexshift.store.corpus import StoredCorpus
from lexshift.store.files import read_json, write_text
from lexshift.store.tables import write_table
from lexshift.store.text import open_text


def run(corpus: StoredCorpus, verdicts: list[Path], table_out: Path, findings_out: Path) -> None:
    columns = [
        "law",
        "representation",
        "control",
        *(field.name for field in fields(Judgement)),
        "sign",
    ]
    rows = [{"control": open_text(corpus).terms["origins"]} | read_json(path) for path in verdicts]
    table = pd.DataFrame(rows).reindex(columns=[*columns, "note"]).astype({"words": "Int64"})
    write_table(table_out, table)
    write_text(findings_out, "\n".join(law_findings(table)))
