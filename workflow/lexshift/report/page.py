"""The report as one HTML page: a shell, and a section for each analysis."""

import base64
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import pandas as pd

from lexshift.corpus.years import year_label
from lexshift.report.labels import decimal, representation_label, years_label

Tables = Callable[[str], pd.DataFrame]
"""Gives a result table by its name."""


class ReportSection(NamedTuple):
    name: str
    title: str
    template: str
    findings: list[str]


def render(
    sections: Sequence[ReportSection], tables: Tables, figures: Mapping[str, bytes], **facts: Any
) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[1]),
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
        "year": year_label,
        "years": years_label,
        "png": lambda name: "data:image/png;base64," + base64.b64encode(figures[name]).decode(),
    }
    environment.filters |= filters
    environment.globals.update(
        facts,
        tables=tables,
        rows=lambda name: tables(name).to_dict("records"),
        module=lambda name: import_module(f"lexshift.{name}"),
        next_figure=count(1).__next__,
    )

    def rendered(section: ReportSection) -> dict[str, Any]:
        page = environment.get_template(section.template).make_module(
            {"findings": section.findings}
        )
        return section._asdict() | {"page": page}

    shell = environment.get_template("report/templates/report.html")
    return shell.render(sections=list(map(rendered, sections)))
