"""The report as one HTML page."""

import base64
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from lexshift.report import explorer, table1
from lexshift.report.labels import decimal, headline_representation, representation_label

PAGE = Path(__file__).with_name("page")


def render(tables: Mapping[str, pd.DataFrame], figures: Mapping[str, bytes], **facts: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters: dict[str, Any] = {
        "thousands": "{:,.0f}".format,
        "decimal": lambda value, places=2: "–" if pd.isna(value) else decimal(value, places),
        "yes_no": lambda value: "–" if pd.isna(value) else "yes" if value else "no",
        "label": representation_label,
        "png": lambda name: "data:image/png;base64," + base64.b64encode(figures[name]).decode(),
    }
    environment.filters |= filters
    environment.globals["rows"] = lambda name: tables[name].to_dict("records")
    headline = headline_representation(tables["change"])
    index, shards = explorer.pack(tables, headline)
    return environment.get_template("report.html").render(
        table1=table1.panels(tables["table1"]),
        table1_notes=table1.notes(tables["table1"]),
        headline=headline,
        index=index,
        shards=shards,
        **facts,
    )
