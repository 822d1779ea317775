"""The account of the corpus."""

from pathlib import Path

import pandas as pd

from lexshift.corpus.periods import label, within
from lexshift.steps.arrays import read_array, read_vocabulary
from lexshift.steps.files import write_text
from lexshift.steps.layout import by_year, read_plan
from lexshift.steps.tables import write_table


def run(
    corpus: Path, plan: Path, samples: list[Path], vocabulary: Path, out: Path, findings: Path
) -> None:
    design, known = read_plan(plan), read_vocabulary(vocabulary)
    documents, tokens = by_year(corpus, "documents"), by_year(corpus, "tokens")
    rows = [
        {
            "period": period[0],
            "documents": within(documents, period),
            "tokens": within(tokens, period),
            "tokens_used": int(read_array(sample, "size")),
            "last_year": period[1],
        }
        for period, sample in zip(design.periods, samples, strict=True)
    ]
    write_table(out, pd.DataFrame(rows))
    years = label((design.periods[0][0], design.periods[-1][1]))
    sizes = f"{len(rows)} periods of {design.size:,} tokens"
    lines = [f"{sizes}, {years}; {known.analysed:,} words analysed."]
    if design.dropped:
        lines.append(f"Left out as too thin: {', '.join(map(label, design.dropped))}.")
    write_text(findings, "\n".join(lines))
