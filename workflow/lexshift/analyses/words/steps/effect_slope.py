"""The law of conformity, put to the word test's effect in the headline comparison."""

from pathlib import Path

import numpy as np

from lexshift.analyses.words.effect_slope import judge_conformity, planted_effects
from lexshift.randomness import stream
from lexshift.store.corpus import PlanFile, StoredCorpus
from lexshift.store.files import write_json
from lexshift.store.tables import read_table
from lexshift.uses.compared_text import ComparedText

PLANTINGS = 5


def run(
    seed: int,
    unit: str | None,
    corpus: StoredCorpus,
    plan: PlanFile,
    samples: list[Path],
    words: Path,
    out: Path,
) -> None:
    compared, rng = ComparedText(corpus, plan, samples, unit, 0), stream(seed, "effect slope")
    tested = read_table(words).dropna(subset="p")
    genuine = np.array([np.log(tested["count_a"] + tested["count_b"]), tested["effect"]])
    if tested.empty:
        result: dict = {"verdict": "cannot be fitted", "note": "No word could be tested."}
    else:
        text = compared.pooled(rng)
        controls = [planted_effects(text, len(compared.words), rng) for _ in range(PLANTINGS)]
        result = judge_conformity(genuine, controls, rng)
    write_json(
        out,
        {
            "law": "noise-free conformity",
            "representation": "word test",
            "control": "planted",
            "sign": -1,
        }
        | result,
    )
