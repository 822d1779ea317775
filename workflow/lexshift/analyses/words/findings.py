"""How many words changed or differ, which most, and on what design that rests."""

import pandas as pd

from lexshift.analyses.words import FEWEST_USES
from lexshift.corpus.years import label
from lexshift.effects.inference import FALSE_DISCOVERY_RATE

_NAMED, _SHOWN, _CONTEXTS = 8, 5, 3


def word_findings(
    comparisons: pd.DataFrame, words: pd.DataFrame, contexts: pd.DataFrame
) -> list[str]:
    """Sentences on the headline comparison, which is the first."""
    if comparisons.empty:
        return []
    headline = comparisons.iloc[0]
    span = f"From {_years(headline, 'a')} to {_years(headline, 'b')}"
    outstanding = f"{count:,}" if (count := headline["changed_more_than_peers"]) else "None"
    outcome = (
        f"{headline['changed']:,} of {headline['words']:,} tested words changed in use, that is, "
        f"in the words that stand near them{_chance(headline)}. {outstanding} changed clearly more "
        "than other words as frequent"
    )
    is_headline = (contexts[["period_a", "period_b"]] == headline[["period_a", "period_b"]]).all(
        axis=1
    )
    rows = words[words["comparison"] == "headline"]
    sides = "earlier", "later"
    return _sentences(span, outcome, headline, rows, contexts[is_headline], sides) + _design(
        headline
    )


def group_findings(
    comparisons: pd.DataFrame, words: pd.DataFrame, contexts: pd.DataFrame
) -> list[str]:
    sentences = []
    for _, row in comparisons.iterrows():
        opening = f"Between {row['group_a']} and {row['group_b']} ({row['column']})"
        changed = f"{row['changed']:,}" if row["changed"] else "none"
        share = f"{changed} of {row['words']:,} tested words"
        outcome = f"the use of {share} differs{_chance(row)}"
        if not row["changed"]:
            outcome = f"{share} differs in use"
        if row["question"] == "change":
            opening += f", from {_years(row, 'a')} to {_years(row, 'c')}"
            outcome = f"the difference changed for {share}"
        rows, own = (each[each["question"] == row["question"]] for each in (words, contexts))
        how = "for" if row["question"] == "difference" else "more and more for"
        sides = f"{how} {row['group_a']}", f"{how} {row['group_b']}"
        sentences += _sentences(opening, outcome, row, rows, own, sides)
        sentences += _design(row, names_settings=row["question"] == "difference")
    if len(comparisons) == 1:
        sentences.append("The groups share no two periods, so no change between them is tested.")
    return sentences


def _chance(comparison: pd.Series) -> str:
    return f"; up to {FALSE_DISCOVERY_RATE:.0%} of them may be chance" * bool(comparison["changed"])


def _years(comparison: pd.Series, side: str) -> str:
    return label((comparison[f"period_{side}"], comparison[f"last_{side}"]))


def _sentences(
    opening: str,
    outcome: str,
    comparison: pd.Series,
    words: pd.DataFrame,
    contexts: pd.DataFrame,
    sides: tuple[str, str],
) -> list[str]:
    def cases(chosen: pd.Series) -> list[str]:
        return [_before_and_after(w, contexts[contexts["word"] == w], sides) for w in chosen]

    if not comparison["words"]:
        outcome = f"no word has the {FEWEST_USES} uses on each side that a test needs"
    elif comparison["note"]:
        outcome = f"words get their effects, but there is {comparison['note']}"
    sentences = [f"{opening}, {outcome}."]
    plain = words[~words["likely_name"] & ~words["stop_word"]]
    top = plain.loc[plain["q"] < FALSE_DISCOVERY_RATE, "word"].head(_SHOWN)
    sentences[0] += " The clearest cases:" * bool(len(top))
    sentences += cases(top)
    if len(listed := words[words["listed"]]):
        found = listed.loc[listed["q_list"] < FALSE_DISCOVERY_RATE, "word"]
        untested = listed.loc[listed["p"].isna(), "word"]
        sentences.append(
            f"Of the {len(listed):,} words that you listed or rated, {listed['p'].count():,} "
            f"could be tested{f' (not {_some(untested)})' * (0 < len(untested) < len(listed))}, "
            f"and {len(found) or 'none'} of those differ{'s' * (len(found) < 2)} by more than "
            f"chance{f': {_some(found)}' * bool(len(found))}."
        )
        sentences += cases(found[~found.isin(top)].head(_SHOWN))
    return sentences


def _some(words: pd.Series) -> str:
    return ", ".join(words[:_NAMED]).replace("_", " ") + ", …" * (len(words) > _NAMED)


def _before_and_after(word: str, contexts: pd.DataFrame, sides: tuple[str, str]) -> str:
    """Function words say least, and stand in only where there are no others."""
    clauses = []
    for direction, side in zip(("lost", "gained"), sides, strict=True):
        rows = contexts[contexts["direction"] == direction]
        rows = rows if rows["stop_word"].all() else rows[~rows["stop_word"]]
        clauses += [f"{side} near {', '.join(rows['context'][:_CONTEXTS])}"] * bool(len(rows))
    return f"“{word}”: {'; '.join(clauses)}."


def _design(comparison: pd.Series, names_settings: bool = True) -> list[str]:
    strata, confounders = comparison["strata"], comparison["confounded_with"]
    adjusted = f", and a changing mix of {strata} is allowed for" * bool(strata)
    settings = " (The settings `words.unit` and `words.adjust` can change that.)" * names_settings
    sentences = [
        f"A difference counts only if it exceeds that between one {comparison['unit']} and another"
        f"{adjusted}.{settings}"
    ]
    if confounders:
        sentences.append(
            f"The test cannot separate what it finds from {confounders}, in which "
            "the sides differ too."
        )
    return sentences
