"""Linear models with one random intercept, fitted exactly by profiled REML.

A fit reads the data only through `group_moments`. Indexing that array resamples the groups, so a
bootstrap refits without going back to the rows.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import minimize_scalar
from scipy.special import stdtr

Floats = NDArray[np.float64]

# Ratios of group SD to residual SD to scan: on unbalanced data the criterion can have two minima.
_SD_RATIOS = np.concatenate([[0.0], np.geomspace(1e-4, 1e4, 65)])
_COLLINEAR_EIGENVALUE = 1e-10


class NotEstimableError(ValueError):
    """The data do not determine the model's coefficients and their errors."""


@dataclass(frozen=True)
class Fit:
    """A fitted model. Each array holds the intercept, then the predictors in their order."""

    method: Literal["reml", "ols"]
    n: int
    beta: Floats
    se: Floats
    fixed_variance: float
    group_variance: float
    residual_variance: float
    reml_criterion: float

    @property
    def p(self) -> Floats:
        """Two-sided p of each coefficient's t statistic, on the residual degrees of freedom."""
        return 2 * stdtr(self.n - len(self.beta), -np.abs(self.beta / self.se))

    @property
    def total_variance(self) -> float:
        return self.fixed_variance + self.group_variance + self.residual_variance

    @property
    def r2_marginal(self) -> float:
        """Nakagawa's share of variance explained by the fixed effects."""
        return self.fixed_variance / self.total_variance

    @property
    def r2_conditional(self) -> float:
        """Nakagawa's share of variance explained by the fixed effects and the groups."""
        return 1 - self.residual_variance / self.total_variance


def group_moments(predictors: ArrayLike, response: ArrayLike, groups: NDArray[np.intp]) -> Floats:
    """AᵀA within each group, for A = [1, predictors, response]: shape (groups, k, k).

    `groups` numbers each row's group from zero. Since A starts with ones, a group's first row of
    moments holds its column sums, the first of which is its size.
    """
    columns = np.vstack([np.ones(len(groups)), np.transpose(predictors), np.asarray(response)])
    moments = np.empty((groups.max(initial=-1) + 1, len(columns), len(columns)))
    for i, j in zip(*np.triu_indices(len(columns)), strict=True):
        moments[:, i, j] = moments[:, j, i] = np.bincount(groups, columns[i] * columns[j])
    return moments


def fit(moments: Floats) -> Fit:
    """Fit by REML, or by least squares if there is one group or one row in every group."""
    total = moments.sum(axis=0)
    _require_estimable(total)
    profile = _Profile(total, moments[:, 0])
    has_random_intercept = 1 < profile.groups_of_size.sum() < profile.n
    sd_ratio = _best_sd_ratio(profile) if has_random_intercept else 0.0

    factor = profile.cholesky(sd_ratio)
    inverse = np.linalg.inv(factor[:-1, :-1])
    beta = factor[-1, :-1] @ inverse
    residual_variance = float(factor[-1, -1] ** 2 / profile.degrees_of_freedom)
    scatter = total - np.outer(total[0], total[0]) / profile.n
    return Fit(
        method="reml" if has_random_intercept else "ols",
        n=profile.n,
        beta=beta,
        se=np.sqrt(residual_variance * (inverse**2).sum(axis=0)),
        fixed_variance=float(beta @ scatter[:-1, :-1] @ beta / (profile.n - 1)),
        group_variance=sd_ratio**2 * residual_variance,
        residual_variance=residual_variance,
        reml_criterion=float(profile.criterion(sd_ratio)),
    )


class _Profile:
    """The REML criterion as a function of √λ alone, for one ratio or an array of them."""

    def __init__(self, total: Floats, group_sums: Floats) -> None:
        self.n = round(total[0, 0])
        self.degrees_of_freedom = self.n - (len(total) - 1)
        # Groups of one size share a weight, so an evaluation costs the same for any number of them.
        sizes = group_sums[:, 0]
        self.sizes, self.groups_of_size = np.unique(sizes[sizes > 0], return_counts=True)
        sums_by_size = (group_sums[sizes == size] for size in self.sizes)
        self.between = np.array([sums.T @ sums / sums[0, 0] for sums in sums_by_size])
        self.within = total - self.between.sum(axis=0)

    def cholesky(self, sd_ratio: float | Floats) -> Floats:
        """The factor of M = AᵀA − Σ λ/(1+λnᵢ)·sᵢsᵢᵀ, summed so that a large λ cancels nothing."""
        shrunk = np.tensordot(1 / self._inflation(sd_ratio), self.between, axes=1)
        return np.asarray(np.linalg.cholesky(self.within + shrunk), dtype=np.float64)

    def criterion(self, sd_ratio: float | Floats) -> Floats:
        diagonal = np.diagonal(self.cholesky(sd_ratio), axis1=-2, axis2=-1)
        residual_variance = diagonal[..., -1] ** 2 / self.degrees_of_freedom
        return (
            np.log(self._inflation(sd_ratio)) @ self.groups_of_size
            + 2 * np.log(diagonal[..., :-1]).sum(axis=-1)
            + self.degrees_of_freedom * (1 + np.log(2 * np.pi * residual_variance))
        )

    def _inflation(self, sd_ratio: float | Floats) -> Floats:
        return 1 + np.multiply.outer(np.square(sd_ratio), self.sizes)


def _best_sd_ratio(profile: _Profile) -> float:
    best = int(np.argmin(profile.criterion(_SD_RATIOS)))
    if best == 0:
        return 0.0
    bracket = _SD_RATIOS[best - 1 : best + 2]
    found = minimize_scalar(
        profile.criterion, bounds=(bracket[0], bracket[-1]), options={"xatol": 1e-10}
    )
    return float(found.x)


def _require_estimable(total: Floats) -> None:
    rows, coefficients = total[0, 0], len(total) - 1
    if rows <= coefficients:
        raise NotEstimableError(f"{rows:.0f} rows are too few for {coefficients} coefficients")
    if not np.isfinite(total).all():
        raise NotEstimableError("a value is missing or infinite")
    lengths = np.sqrt(np.diag(total))
    if (
        not lengths.all()
        or np.linalg.eigvalsh(total / np.outer(lengths, lengths))[0] < _COLLINEAR_EIGENVALUE
    ):
        raise NotEstimableError("a variable is constant, or follows exactly from the others")
