"""The paper's three tables of statistics, Table 1 in its layout, and what came out."""

from pathlib import Path

from lexshift.analyses.paper.correlations import correlations
from lexshift.analyses.paper.findings import paper_findings
from lexshift.analyses.paper.models import fit_models
from lexshift.analyses.paper.table1 import latex, markdown
from lexshift.analyses.paper.validity import validity
from lexshift.store.files import write_text
from lexshift.store.tables import TableFile, write_table


def run(
    change: TableFile,
    noise: TableFile,
    distortion: TableFile,
    models_out: Path,
    correlations_out: Path,
    validity_out: Path,
    markdown_out: Path,
    latex_out: Path,
    findings_out: Path,
) -> None:
    write_table(models_out, models := fit_models(change))
    write_table(correlations_out, trends := correlations(change, noise, distortion))
    write_table(validity_out, checks := validity(change))
    write_text(markdown_out, markdown(models))
    write_text(latex_out, latex(models))
    write_text(findings_out, "\n".join(paper_findings(models, trends, checks)))
