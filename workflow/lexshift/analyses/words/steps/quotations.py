"""Dated quotations for each tested word of one comparison, chosen for the contexts that changed."""

from pathlib import Path

from lexshift.analyses.words.evidence import context_quotations
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.tables import TableFile, write_table
from lexshift.uses.compared_text import ComparedText


def run(
    seed: int,
    unit: str | None,
    number: int,
    corpus: StoredCorpus,
    plan: PlanFile,
    samples: list[Path],
    contexts: TableFile,
    out: Path,
) -> None:
    compared = ComparedText(corpus, plan, samples, unit, number)
    write_table(out, context_quotations(compared, contexts, seed))
