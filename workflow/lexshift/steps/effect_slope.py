"""The law of conformity, put to the word test's effect in the headline comparison."""

from pathlib import Path

import numpy as np

from lexshift.randomness import stream
from lexshift.statistics.effect_slope import planted_effects, try_conformity
from lexshift.steps.compared_text import ComparedText
from lexshift.steps.files import write_json
from lexshift.steps.tables import read_table

PLANTINGS = 5


def run(
    seed: int,
    unit: str | None,
    corpus: Path,
    plan: Path,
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
        result = try_conformity(genuine, controls, rng)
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
