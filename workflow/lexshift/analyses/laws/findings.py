"""The verdicts on the laws, in a sentence for each representation."""

import pandas as pd

from lexshift.report.labels import representation_label

_WORDING = {
    "survives": ("survives", "survive"),
    "depends on the scale": ("depends on the scale", "depend on the scale"),
    "artefact": ("is an artefact", "are artefacts"),
    "absent": ("is absent", "are absent"),
    "cannot be fitted": ("cannot be fitted", "cannot be fitted"),
}


def law_findings(laws: pd.DataFrame) -> list[str]:
    sentences, shuffled = [], laws[laws["control"] != "planted"]
    for representation, rows in shuffled.groupby("representation", sort=False):
        clauses = []
        for verdict, (singular, plural) in _WORDING.items():
            if names := rows.loc[rows["verdict"] == verdict, "law"].tolist():
                listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
                clauses.append(f"{listed} {plural if len(names) > 1 else singular}")
        against = f"against shuffled {rows['control'].iloc[0]}"
        sentences.append(
            f"In {representation_label(representation)}, {against}: {'; '.join(clauses)}."
        )
    sentences += shuffled["note"].dropna().unique().tolist()
    for law in laws[laws["control"] == "planted"].itertuples():
        sentences.append(f"{law.law.capitalize()} {_WORDING[law.verdict][0]}. {law.note}")
    return sentences
