"""What in the make-up of a corpus could pass for change."""

import pandas as pd

_DOMINANT_DOCUMENT = 0.25
_DOMINANT_GROUP = 0.5
_SHIFT = 0.4  # in a value's share of the text, between two periods
_MOST_VALUES = 12  # a column with more holds names or ids, and its mix always shifts
_SMALL_PERIOD = 1_000_000
_LISTED = 4


def cautions(
    documents: pd.DataFrame | None, metadata: pd.DataFrame, unit: str, size: int
) -> list[str]:
    """`documents` has id, period and tokens; `metadata` has the same rows."""
    found = []
    if size < _SMALL_PERIOD:
        found.append(
            f"Periods of {size:,} tokens are small: much measured change is noise, and only large "
            "changes in common words can be found. The target calibration shows how large."
        )
    if documents is None:  # n-grams
        return found
    found += _dominated(documents, documents["id"], "document", _DOMINANT_DOCUMENT)
    for column in metadata:
        if column == unit:
            found += _dominated(documents, metadata[column], column, _DOMINANT_GROUP)
        elif 1 < metadata[column].nunique() <= min(_MOST_VALUES, len(metadata) / 2):
            by_count = _shifting(documents.assign(tokens=1), metadata[column], "documents")
            found += _shifting(documents, metadata[column], "text") or by_count
    return found


def _shares(documents: pd.DataFrame, values: pd.Series) -> pd.Series:
    """Each value's share of each period's tokens. An empty value is none."""
    tokens = documents["tokens"].groupby([documents["period"], values.where(values != "")]).sum()
    return tokens.div(documents.groupby("period")["tokens"].sum(), level=0)


def _dominated(documents: pd.DataFrame, values: pd.Series, what: str, limit: float) -> list[str]:
    shares = _shares(documents, values)
    large = shares[shares > limit].sort_values(ascending=False, kind="stable")
    large = large[~large.index.get_level_values(0).duplicated()]
    if large.empty:
        return []
    cases = [
        f"{value} has {share:.0%} of {period}"
        for (period, value), share in large.head(_LISTED).items()
    ]
    periods = f"{len(large)} period{'s' * (len(large) > 1)}"
    return [f"In {periods}, one {what}'s habits may pass for change: {'; '.join(cases)}."]


def _shifting(documents: pd.DataFrame, values: pd.Series, whole: str) -> list[str]:
    shares = _shares(documents, values).unstack(fill_value=0)
    if shares.empty:
        return []
    value = (shares.max() - shares.min()).idxmax()
    in_value = shares[value]
    if in_value.max() - in_value.min() < _SHIFT:
        return []
    earlier, later = (
        period for period in in_value.index if period in (in_value.idxmin(), in_value.idxmax())
    )
    return [
        f"The mix of {values.name} shifts: “{value}” is {in_value[earlier]:.0%} of the {whole} in "
        f"{earlier} and {in_value[later]:.0%} in {later}. That may pass for change."
    ]
