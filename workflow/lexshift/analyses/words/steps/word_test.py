"""The word test for one comparison: every word's result, or why it has none, and its contexts."""

from pathlib import Path

from lexshift.analyses.words.comparison import compare
from lexshift.randomness import stream
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.files import write_json
from lexshift.store.tables import write_table
from lexshift.uses.compared_text import ComparedText


def run(
    seed: int,
    unit: str | None,
    number: int,
    corpus: StoredCorpus,
    plan: PlanFile,
    samples: list[Path],
    words_out: Path,
    contexts_out: Path,
    about_out: Path,
) -> None:
    compared = ComparedText(corpus, plan, samples, unit, number)
    rng = stream(seed, "words", *(each.years for each in compared.comparison.slices))
    words, contexts, about = compare(compared, rng)
    write_table(words_out, words)
    write_table(contexts_out, contexts)
    write_json(about_out, about)
