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
_WITHOUT_NOISE = {
    "survives": "Frequent words change less even in the word test, which removes sampling noise.",
    "artefact": "Frequent words seem to change less in the word test, but so do planted changes.",
    "absent": "Frequent words change no less in the word test, which removes sampling noise.",
    "cannot be fitted": "The word test cannot say whether frequent words change less.",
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
        sentences.append(f"{_WITHOUT_NOISE[law.verdict]} {law.note}")
    return sentences
