"""Compares a study's tables with the committed ones: compare_reference.py [STUDY].

One machine repeats its results byte for byte. Another processor rounds differently, which changes
the last digits of counts, PPMI and SVD, and sends SGNS and k-means down other paths.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from lexshift.store.tables import read_table

# A number passes if |new - old| <= tolerance * max(1, |old|).
TIGHT = 1e-5
WIDE = 0.05  # SGNS, the cloud model, and whatever rests on prototypicality, which uses k-means
# Where the wide tolerance holds, a verdict near its threshold may flip, and a word's cloud may
# settle elsewhere. This share of such rows may differ.
WIDE_ROWS_THAT_MAY_DIFFER = 0.1

# Another path of SGNS ranks other words first, so the rows of this table cannot be matched.
NOT_COMPARED = {"cloud_top.csv"}
WIDE_TABLES = {"cloud.csv"}
WIDE_ROWS = "sgns|cloud|prototypicality"  # sought in a row's keys
# The columns that name a row, in any table that has them.
KEYS = [
    *("figure", "law", "lemma", "setting", "representation", "condition", "control", "model"),
    *("term", "word", "period", "period_a", "period_b", "filter", "what"),
]
# A p-value swings with the last digits of its estimate, which is compared in its place.
P_VALUES = r"^[pq](_|$)"
ESTIMATES = ["beta", "r", "beta_genuine", "beta_control", "difference"]  # these never get a pass


def differences(name, old, new):
    """One line for each way in which a table departs from its reference."""
    if missing := [column for column in old if column not in new]:
        return [f"{name}: no column {', '.join(missing)}"]
    keys = [column for column in old if column in KEYS]
    old, new = by_key(old, keys), by_key(new, keys)
    if len(unmatched := old.index.symmetric_difference(new.index)):
        return [f"{name}: {len(unmatched)} rows are new or gone, such as {unmatched[0]}"]
    new = new.loc[old.index]
    is_wide = np.asarray(old.index.str.contains(WIDE_ROWS)) | (name in WIDE_TABLES)

    lines = []
    for column in old:
        differs = ~agrees(old[column], new[column], np.where(is_wide, WIDE, TIGHT))
        few = (differs & is_wide).sum() <= np.ceil(WIDE_ROWS_THAT_MAY_DIFFER * is_wide.sum())
        if column in old.filter(regex=P_VALUES) or (few and column not in ESTIMATES):
            differs &= ~is_wide
        lines += [
            f"{name}: {column} of {row} was {old.at[row, column]}, is {new.at[row, column]}"
            for row in old.index[differs]
        ]
    return lines


def by_key(table, keys):
    """Rows that share their keys, or have none, are told apart by their order."""
    names = pd.Series([" ".join(map(str, row)) for row in table[keys].to_numpy()], dtype="str")
    labels = names + " #" + (names.groupby(names).cumcount() + 1).astype("str")
    return table.drop(columns=keys).set_axis(pd.Index(labels))


def agrees(old, new, tolerance):
    same = (old == new) | (old.isna() & new.isna())
    if old.dtype.kind == "f" and new.dtype.kind in "fi":
        same |= (new - old).abs() <= tolerance * np.maximum(1, old.abs())
    return same.to_numpy()


def compare(reference, results):
    tables = sorted(path for path in reference.glob("*.csv") if path.name not in NOT_COMPARED)
    lines = [] if tables else [f"{reference} holds no tables"]
    for table in tables:
        if (made := results / table.name).exists():
            lines += differences(table.name, read_table(table), read_table(made))
        else:
            lines.append(f"{made} is missing")
    return lines


if __name__ == "__main__":
    study = sys.argv[1] if sys.argv[1:] else "sotu"
    if found := compare(Path("results/reference", study), Path("results", study)):
        sys.exit("\n".join([*found[:50], f"{len(found)} differences from the reference"]))
    print(f"results/{study} agrees with the reference")
