"""The paper's three tables of statistics."""

from pathlib import Path

from lexshift.statistics.correlations import correlations
from lexshift.statistics.models import fit_models
from lexshift.statistics.validity import validity
from lexshift.steps.tables import read_table, write_table


def run(
    change: Path,
    noise: Path,
    distortion: Path,
    models_out: Path,
    correlations_out: Path,
    validity_out: Path,
) -> None:
    table = read_table(change)
    write_table(models_out, fit_models(table))
    write_table(correlations_out, correlations(table, read_table(noise), read_table(distortion)))
    write_table(validity_out, validity(table))
