"""How many words changed, and which most."""

import pandas as pd

from lexshift.analyses.words.statistic import FALSE_DISCOVERY_RATE
from lexshift.corpus.years import label

_NAMED = 8


def word_findings(comparisons: pd.DataFrame, words: pd.DataFrame) -> list[str]:
    """Sentences on the headline comparison, which is the first."""
    headline = comparisons.iloc[0]
    early, late = (label((headline[f"period_{s}"], headline[f"last_{s}"])) for s in "ab")
    if headline["note"]:
        effects = f"{headline['words']:,} words get an effect"
        return [f"From {early} to {late}, {effects}, but there is {headline['note']}."]
    outstanding = (
        f"{headline['changed_more_than_peers']:,}"
        if headline["changed_more_than_peers"]
        else "none"
    )
    sentences = [
        f"From {early} to {late}, the use of {headline['changed']:,} of {headline['words']:,} "
        f"tested words changed, and {outstanding} of those changed more than words as "
        f"frequent (false discovery rate {FALSE_DISCOVERY_RATE:.0%})."
    ]
    plain = words[(words["comparison"] == "headline") & ~words["likely_name"] & ~words["stop_word"]]
    if top := plain.loc[plain["q"] < FALSE_DISCOVERY_RATE, "word"].head(_NAMED).tolist():
        sentences.append(f"Highest scores, without names and stop words: {', '.join(top)}.")
    return sentences
