"""All laws in one table."""

from dataclasses import fields
from pathlib import Path

import pandas as pd

from lexshift.report.law_findings import law_findings
from lexshift.statistics.laws import Trial
from lexshift.steps.files import read_json, write_text
from lexshift.steps.tables import write_table


def run(control: str, trials: list[Path], out: Path, findings: Path) -> None:
    columns = ["law", "representation", "control", *(field.name for field in fields(Trial)), "sign"]
    rows = [{"control": control} | read_json(path) for path in trials]
    table = pd.DataFrame(rows).reindex(columns=[*columns, "note"]).astype({"words": "Int64"})
    write_table(out, table)
    write_text(findings, "\n".join(law_findings(table)))
