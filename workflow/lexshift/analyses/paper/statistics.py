"""The paper's three tables of statistics."""

from pathlib import Path

from lexshift.analyses.paper.correlations import correlations
from lexshift.analyses.paper.models import fit_models
from lexshift.analyses.paper.validity import validity
from lexshift.store.tables import TableFile, write_table


def run(
    change: TableFile,
    noise: TableFile,
    distortion: TableFile,
    models_out: Path,
    correlations_out: Path,
    validity_out: Path,
) -> None:
    write_table(models_out, fit_models(change))
    write_table(correlations_out, correlations(change, noise, distortion))
    write_table(validity_out, validity(change))
