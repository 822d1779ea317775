"""The main results of the paper's experiment in a few plain sentences."""

import pandas as pd

from lexshift.design import COMPARED
from lexshift.numerics.inference import SIGNIFICANCE
from lexshift.report.labels import headline_representation, representation_label
from lexshift.vectors.validity import FAILURES

_CLEAR_CORRELATION = 0.1
_KINDS = {
    "counts": "vectors of plain counts",
    "ppmi": "vectors of weighted counts (PPMI)",
    "svd": "compressed vectors (SVD)",
    "sgns": "word2vec's vectors (SGNS)",
}


def paper_findings(
    table: pd.DataFrame, correlations: pd.DataFrame, validity: pd.DataFrame
) -> list[str]:
    """Sentences on SVD, or on the first representation if the study has no SVD."""
    if validity.empty:
        return ["No word could be measured in two consecutive periods."]
    name = headline_representation(validity)
    table, correlations, own = (
        frame[frame["representation"] == name] for frame in (table, correlations, validity)
    )
    return [
        _share_in_control(own.iloc[0]),
        _frequency_effect(table),
        *_sampling_noise(correlations),
        _controls(validity),
    ]


def _controls(validity: pd.DataFrame) -> str:
    checks = validity.set_index("representation")[list(FAILURES)]
    if checks.isna().all(axis=None):
        return "Whether the shuffled text is a fair control could not be checked."
    failing: dict[str, list[str]] = {}
    for name, row in checks.iterrows():
        if failed := [FAILURES[key] for key, holds in row.dropna().items() if not holds]:
            kind = _KINDS.get(str(name), representation_label(str(name)))
            failing.setdefault(" and ".join(failed), []).append(kind)
    if not failing:
        return "The shuffled text passes the checks of a fair control."
    faults = (f"{' and '.join(kinds)}, where its change is {how}" for how, kinds in failing.items())
    others = " It passes for the other kinds." * (sum(map(len, failing.values())) < len(checks))
    return (
        f"The shuffled text fails a check of a fair control for {'; and for '.join(faults)}, so "
        f"trust it less there.{others}"
    )


def _share_in_control(validity: pd.Series) -> str:
    genuine, shuffled = validity["mean_genuine"], validity["mean_shuffle"]
    if not genuine > 0 or pd.isna(shuffled):
        return "There is no measured change to compare with shuffled text."
    most = "Most of that is noise. " * bool(shuffled > genuine / 2)
    return (
        "Change is usually measured as the distance between a word's vectors in two periods. "
        f"{most}Shuffled text, where no meaning can change, shows {shuffled / genuine:.0%} as much "
        f"change as genuine text (mean distance {shuffled:.3f} against {genuine:.3f})."
    )


def _frequency_effect(table: pd.DataFrame) -> str:
    slopes = table[(table["model"] == "frequency") & (table["term"] == "frequency")]
    slopes = slopes.dropna(subset="beta").set_index("condition")
    if len(slopes) < len(COMPARED):
        return "The effect of frequency on change could not be estimated."
    genuine, shuffled = (_direction(slopes.loc[condition]) for condition in COMPARED)
    betas = " and ".join(f"{slopes.loc[condition, 'beta']:z.2f}" for condition in COMPARED)
    if genuine == shuffled:
        return (
            f"Frequent words seem to change {genuine}, in genuine and shuffled text "
            f"alike (slopes {betas} in Table 1)."
        )
    return (
        f"Frequent words change {genuine} in genuine text, but {shuffled} in "
        f"shuffled text (slopes {betas} in Table 1)."
    )


def _direction(term: pd.Series) -> str:
    if not term["p"] < SIGNIFICANCE:
        return "as much as rare ones"
    return "less" if term["beta"] < 0 else "more"


def _sampling_noise(correlations: pd.DataFrame) -> list[str]:
    return [
        f"Even between two random samples of the same years, {'rare' if r < 0 else 'frequent'} "
        f"words seem to change more (correlation with frequency r = {r:z.2f})."
        for r in correlations.loc[correlations["figure"] == 1, "r"].dropna()
        if abs(r) >= _CLEAR_CORRELATION
    ]
