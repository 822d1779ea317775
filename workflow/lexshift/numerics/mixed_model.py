"""Linear models with one random intercept, fitted exactly by profiled REML.

A fit reads the data only through `group_moments`, so a bootstrap refits without going back to the
rows. All its resamples are fitted at once, along a first axis; a single fit is a batch of one.
"""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtr

Floats = NDArray[np.float64]

# Ratios of group SD to residual SD to scan: on unbalanced data the criterion can have two minima.
_SD_RATIOS = np.concatenate([[0.0], np.geomspace(1e-4, 1e4, 65)])
_HALVINGS = 26  # of the scan's step, down to what rounding lets the criterion tell apart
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
    profile = _Profile.of_copies(moments, np.ones((1, len(moments))))
    sd_ratio = profile.best_sd_ratio()
    (total,), (factor,), n = profile.total, profile.cholesky(sd_ratio), round(profile.n[0])
    beta = _coefficients(factor)
    residual_variance = float(factor[-1, -1] ** 2 / profile.degrees_of_freedom[0])
    scatter = total - np.outer(total[0], total[0]) / n
    return Fit(
        method="reml" if profile.has_random_intercept[0] else "ols",
        n=n,
        beta=beta,
        se=np.sqrt(residual_variance * (np.linalg.inv(factor[:-1, :-1]) ** 2).sum(axis=0)),
        fixed_variance=float(beta @ scatter[:-1, :-1] @ beta / (n - 1)),
        group_variance=float(sd_ratio[0] ** 2 * residual_variance),
        residual_variance=residual_variance,
        reml_criterion=float(profile.criterion(sd_ratio)[0]),
    )


def resampled_betas(moments: Floats, copies: Floats) -> Floats:
    """The coefficients for each row of `copies`, which says how often each group is drawn.

    Moments of shape (units, groups, k, k) are for drawing units that cut across the groups.
    """
    if moments.ndim == 3:
        profile = _Profile.of_copies(moments, copies)
    else:
        profile = _Profile.of_each(np.tensordot(copies, moments, 1))
    return _coefficients(profile.cholesky(profile.best_sd_ratio()))


def _coefficients(factor: Floats) -> Floats:
    return (factor[..., -1:, :-1] @ np.linalg.inv(factor[..., :-1, :-1]))[..., 0, :]


class _Profile:
    """The REML criterion as a function of √λ alone, for each of a batch of data sets.

    Groups of one size share a weight, so an evaluation costs the same for any number of them.
    """

    def __init__(self, total: Floats, sizes: Floats, groups: Floats, between: Floats) -> None:
        """`groups` counts the groups of each of `sizes`, and `between` sums their sᵢsᵢᵀ/nᵢ."""
        _require_estimable(total)
        self.total, self.sizes, self.groups, self.between = total, sizes, groups, between
        self.within = total - between.sum(axis=1)
        self.n = total[:, 0, 0]
        self.degrees_of_freedom = self.n - (total.shape[-1] - 1)
        self.has_random_intercept = (groups.sum(axis=1) > 1) & (groups.sum(axis=1) < self.n)

    @classmethod
    def of_copies(cls, moments: Floats, copies: Floats) -> Self:
        sizes = np.setdiff1d(moments[:, 0, 0], 0)
        members = moments[:, 0, :1] == sizes
        between = np.empty((len(copies), len(sizes), *moments.shape[1:]))
        for index, rows in enumerate(members.T):
            between[:, index] = np.tensordot(copies[:, rows], _between(moments[rows, 0]), 1)
        return cls(np.tensordot(copies, moments, 1), sizes, copies @ members, between)

    @classmethod
    def of_each(cls, moments: Floats) -> Self:
        sizes = moments[:, :, 0, 0]
        return cls(moments.sum(axis=1), sizes, np.sign(sizes), _between(moments[:, :, 0]))

    def cholesky(self, sd_ratio: Floats) -> Floats:
        """The factor of M = AᵀA − Σ λ/(1+λnᵢ)·sᵢsᵢᵀ, summed so that a large λ cancels nothing."""
        shrunk = np.einsum("...bs,bsij->...bij", 1 / self._inflation(sd_ratio), self.between)
        return np.asarray(np.linalg.cholesky(self.within + shrunk), dtype=np.float64)

    def criterion(self, sd_ratio: Floats) -> Floats:
        diagonal = np.diagonal(self.cholesky(sd_ratio), axis1=-2, axis2=-1)
        residual_variance = diagonal[..., -1] ** 2 / self.degrees_of_freedom
        return (
            (np.log(self._inflation(sd_ratio)) * self.groups).sum(axis=-1)
            + 2 * np.log(diagonal[..., :-1]).sum(axis=-1)
            + self.degrees_of_freedom * (1 + np.log(2 * np.pi * residual_variance))
        )

    def best_sd_ratio(self) -> Floats:
        """Scan, then try half as far to either side of the best, again and again."""
        best = _SD_RATIOS[self.criterion(np.outer(_SD_RATIOS, np.ones_like(self.n))).argmin(axis=0)]
        step = _SD_RATIOS[2] / _SD_RATIOS[1]
        for _ in range(_HALVINGS):
            step **= 0.5
            tried = np.outer([1, 1 / step, step], best)
            best = tried[self.criterion(tried).argmin(axis=0), np.arange(len(best))]
        return best * self.has_random_intercept

    def _inflation(self, sd_ratio: Floats) -> Floats:
        return 1 + sd_ratio[..., None] ** 2 * self.sizes


def _between(sums: Floats) -> Floats:
    """sᵢsᵢᵀ/nᵢ from each group's column sums; zero for an empty group."""
    return sums[..., :, None] * sums[..., None, :] / np.maximum(sums[..., :1, None], 1)


def _require_estimable(total: Floats) -> None:
    rows, coefficients = total[:, 0, 0].min(), total.shape[-1] - 1
    if rows <= coefficients:
        raise NotEstimableError(f"{rows:.0f} rows are too few for {coefficients} coefficients")
    if not np.isfinite(total).all():
        raise NotEstimableError("a value is missing or infinite")
    lengths = np.sqrt(np.diagonal(total, axis1=1, axis2=2))
    scales = lengths[:, :, None] * lengths[:, None, :]
    if not lengths.all() or np.linalg.eigvalsh(total / scales).min() < _COLLINEAR_EIGENVALUE:
        raise NotEstimableError("a variable is constant, or follows exactly from the others")
