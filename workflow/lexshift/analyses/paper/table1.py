"""Table 1 in Markdown and LaTeX, with the paper's values beside ours."""

from dataclasses import dataclass
from itertools import groupby

import pandas as pd

from lexshift.analyses.paper import published
from lexshift.analyses.paper.models import MODELS, Model
from lexshift.design import COMPARED
from lexshift.numerics.inference import SIGNIFICANCE
from lexshift.report.labels import CONDITION_LABELS, MINUS, decimal, representation_label

_TITLE = "Regressions of semantic change in genuine and shuffled text."
_R2 = "r2_marginal"
_NOT_SIGNIFICANT, _LEAST_SQUARES, _NOT_FITTED = "†", "‡", "n/a"
# As many as the paper sets side by side, and as many as fit the width of a page.
_REPRESENTATIONS_PER_PANEL = 2

_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": "$<$",
        ">": "$>$",
        "|": "$|$",
        "β": r"$\beta$",
        "²": "$^2$",
        "≥": r"$\geq$",
        MINUS: "$-$",
        _NOT_SIGNIFICANT: r"$^\dagger$",
        _LEAST_SQUARES: r"$^\ddagger$",
    }
)


@dataclass(frozen=True)
class _Column:
    representation: str
    condition: str
    is_published: bool


def markdown(table: pd.DataFrame) -> str:
    """The output of `fit_models` as Markdown tables, two representations to each."""
    lines = [f"**Table 1.** {_TITLE}", ""]
    for headings, models in panels(table):
        lines.append(_markdown_row(["Model", "", *headings]))
        lines.append(_markdown_row([":--", ":--", *["--:"] * len(headings)]))
        for model, rows in models:
            for index, cells in enumerate(rows):
                lines.append(_markdown_row(["" if index else model, *cells]))
        lines.append("")
    return "\n".join([*lines, *notes(table), ""])


def panels(table: pd.DataFrame) -> list[tuple[list[str], list[tuple[str, list[list[str]]]]]]:
    """Each panel's headings, and each model's name and rows of cells, as plain text."""
    return [
        (
            list(map(_heading, columns)),
            [(_model_label(model), _rows(table, model, columns)) for model in MODELS],
        )
        for columns in _panel_columns(table)
    ]


def latex(table: pd.DataFrame) -> str:
    """The output of `fit_models` as a LaTeX float, which needs only the booktabs package."""
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table*}",
        r"\centering",
        rf"\caption{{{_TITLE}}}",
        r"\label{tab:change-regressions}",
        r"\footnotesize",
        r"\setlength{\tabcolsep}{5pt}",
    ]
    for columns in _panel_columns(table):
        lines += [r"\medskip", *_latex_panel(table, columns), r"\par"]
    footer = "\n".join(notes(table)).translate(_LATEX)
    lines += [r"\medskip", rf"\parbox{{\linewidth}}{{{footer}}}", r"\end{table*}", ""]
    return "\n".join(lines)


def _panel_columns(table: pd.DataFrame) -> list[list[_Column]]:
    """The columns of each panel. The paper's representations come first, in its order."""
    present = list(table["representation"].unique())
    in_paper = [name for name in published.TABLE_1_REPRESENTATIONS if name in present]
    names = in_paper + [name for name in present if name not in in_paper]
    return [
        [
            _Column(name, condition, is_published)
            for name in names[start : start + _REPRESENTATIONS_PER_PANEL]
            for condition in COMPARED
            for is_published in ([False, True] if name in in_paper else [False])
        ]
        for start in range(0, len(names), _REPRESENTATIONS_PER_PANEL)
    ]


def _rows(table: pd.DataFrame, model: Model, columns: list[_Column]) -> list[list[str]]:
    labels = {term: f"β {term}" for term in model.predictors} | {_R2: "explained variance"}
    return [
        [label, *(_cell(table, column, model, quantity) for column in columns)]
        for quantity, label in labels.items()
    ]


def _cell(table: pd.DataFrame, column: _Column, model: Model, quantity: str) -> str:
    if column.is_published:
        value = published.table_1(column.representation, column.condition, model.name, quantity)
        return _number(value, quantity)
    terms = table[
        (table["representation"] == column.representation)
        & (table["condition"] == column.condition)
        & (table["model"] == model.name)
        & table["beta"].notna()
    ].set_index("term")
    if terms.empty:
        return _NOT_FITTED
    if quantity == _R2:
        value, mark = terms[_R2].iloc[0], _LEAST_SQUARES if terms["fit"].iloc[0] == "ols" else ""
    else:
        value, p = terms.loc[quantity, ["beta", "p"]]
        mark = "" if p < SIGNIFICANCE else _NOT_SIGNIFICANT
    return _number(value, quantity) + mark


def _number(value: float, quantity: str) -> str:
    return f"{value:.0%}" if quantity == _R2 else decimal(value, 2)


def _model_label(model: Model) -> str:
    return " + ".join(model.predictors).capitalize()


def notes(table: pd.DataFrame) -> list[str]:
    found = [
        "Change and frequency are logged, and all variables are standardised.",
        "Explained variance is Nakagawa's marginal R².",
        "Prototypicality is a distance from the cluster's centre, and so is low for typical words.",
    ]
    if (table["fit"] == "reml").any():
        found.append("The random intercept is by word, or by period in the prototypicality model.")
    if table["representation"].isin(published.TABLE_1_REPRESENTATIONS).any():
        found.append(
            "Paper: Dubossarsky, Grossman and Weinshall (2017), on Google Books fiction, 1900-1999."
        )
    found.append(f"{_NOT_SIGNIFICANT} Not significant (p ≥ {SIGNIFICANCE}).")
    if (table["fit"] == "ols").any():
        found.append(
            f"{_LEAST_SQUARES} Fitted by ordinary least squares: a random intercept needs words"
            " measured in more than one pair of periods."
        )
    if table["beta"].isna().any():
        found.append(f"{_NOT_FITTED}: too few words, or a variable that is missing or constant.")
    return found


def _heading(column: _Column) -> str:
    if column.is_published:
        return "(paper)"
    condition = CONDITION_LABELS[column.condition].lower()
    return f"{representation_label(column.representation)}, {condition}"


def _markdown_row(cells: list[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _latex_panel(table: pd.DataFrame, columns: list[_Column]) -> list[str]:
    representations = [representation_label(column.representation) for column in columns]
    conditions = [CONDITION_LABELS[column.condition] for column in columns]
    lines = [rf"\begin{{tabular}}{{l{'r' * len(columns)}}}", r"\toprule"]
    lines += _latex_spanning_heading(representations)
    if any(column.is_published for column in columns):
        lines += _latex_spanning_heading(conditions)
        lines.append(_latex_row(["", *("Paper" if c.is_published else "Ours" for c in columns)]))
    else:
        lines.append(_latex_row(["", *conditions]))
    for model in MODELS:
        heading = rf"\multicolumn{{{len(columns) + 1}}}{{l}}{{\emph{{{_model_label(model)}}}}} \\"
        lines += [r"\midrule", heading, *map(_latex_row, _rows(table, model, columns))]
    return [*lines, r"\bottomrule", r"\end{tabular}"]


def _latex_spanning_heading(labels: list[str]) -> list[str]:
    """A row in which equal neighbours share one cell, and the rules under those cells."""
    cells, rules, first = [""], [], 2
    for label, run in groupby(labels):
        width = len(list(run))
        cells.append(rf"\multicolumn{{{width}}}{{c}}{{{label.translate(_LATEX)}}}")
        rules.append(rf"\cmidrule(lr){{{first}-{first + width - 1}}}")
        first += width
    return [" & ".join(cells) + r" \\", " ".join(rules)]


def _latex_row(cells: list[str]) -> str:
    return " & ".join(map(_latex_cell, cells)) + r" \\"


def _latex_cell(cell: str) -> str:
    """A mark hangs past the column's edge, so that the digits stay aligned."""
    text = cell.rstrip(_NOT_SIGNIFICANT + _LEAST_SQUARES)
    mark = cell.removeprefix(text).translate(_LATEX)
    return text.translate(_LATEX) + (rf"\rlap{{{mark}}}" if mark else "")
