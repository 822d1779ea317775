"""What section.html needs besides the tables."""

from typing import Any

from lexshift.analyses.paper import table1
from lexshift.report.page import Tables


def values(tables: Tables) -> dict[str, Any]:
    return {
        "table1": table1.panels(tables("table1")),
        "table1_notes": table1.notes(tables("table1")),
    }
