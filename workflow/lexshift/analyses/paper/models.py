"""The three regressions of Table 1."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexshift.analyses.paper.rows import by_condition, by_representation, logged
from lexshift.numerics import mixed_model
from lexshift.vectors.laws import LAWS


@dataclass(frozen=True)
class Model:
    """Log change on `predictors`, with a random intercept for each value of `group`."""

    name: str
    predictors: tuple[str, ...]
    group: str


MODELS = [
    Model(
        law.predictor,
        tuple(dict.fromkeys(["frequency", law.predictor])),
        "period" if law.by_period else "word",
    )
    for law in LAWS.values()
]

_ESTIMATES = ["beta", "se", "p", "r2_marginal", "r2_conditional"]
_COLUMNS = ["representation", "condition", "model", "term", *_ESTIMATES, "n", "fit"]


def fit_models(change: pd.DataFrame) -> pd.DataFrame:
    """One row per representation, condition, model and term.

    `n` counts the rows that a model could use. Where they cannot determine it, its estimates and
    `fit` are missing.
    """
    tables = [
        _fit_model(model, rows).assign(representation=representation, condition=condition)
        for representation, both_conditions in by_representation(change)
        for condition, rows in by_condition(logged(both_conditions))
        for model in MODELS
    ]
    return (pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()).reindex(
        columns=_COLUMNS
    )


def _fit_model(model: Model, rows: pd.DataFrame) -> pd.DataFrame:
    values = rows[[*model.predictors, "distance"]].to_numpy(dtype=float)
    complete = np.isfinite(values).all(axis=1)
    values = _standardised(values[complete])
    groups, _ = pd.factorize(rows[model.group][complete])
    table = pd.DataFrame(
        {"model": model.name, "term": ["intercept", *model.predictors], "n": len(values)}
    )
    try:
        fit = mixed_model.fit(mixed_model.group_moments(values[:, :-1], values[:, -1], groups))
    except mixed_model.NotEstimableError:
        return table
    return table.assign(fit=fit.method, **{name: getattr(fit, name) for name in _ESTIMATES})


def _standardised(values: mixed_model.Floats) -> mixed_model.Floats:
    """Z-scores of each column. A constant one stays constant, for the fit to refuse."""
    if len(values) < 2:
        return values
    sd = values.std(axis=0, ddof=1)
    return (values - values.mean(axis=0)) / np.where(sd > 0, sd, 1)
