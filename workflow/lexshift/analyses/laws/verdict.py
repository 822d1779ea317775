"""Whether a law's effect in genuine text exceeds its effect in the controls."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from lexshift.analyses.laws import by_shuffle
from lexshift.design.document_sizes import DocumentSizes
from lexshift.numerics import mixed_model
from lexshift.numerics.inference import (
    RESAMPLES,
    excess_over_controls,
    half_width,
    unfitted,
    verdict,
)
from lexshift.randomness import stream
from lexshift.store.arrays import read_array
from lexshift.store.files import write_json
from lexshift.vectors.change import ROUNDING
from lexshift.vectors.laws import LAWS, Law
from lexshift.vectors.validity import FAILURES, control_checks

DOUBTFUL = "survives, but the control fails a check"
_FEWEST_PIECES_A_PERIOD = 2

Measures = Mapping[str, np.ndarray]
"""One condition's `distance` and predictors, each of shape (pairs of periods, words)."""


@dataclass(frozen=True)
class Judgement:
    """Coefficients are in log change per standard deviation of the predictor."""

    beta_genuine: float
    beta_control: float
    difference: float
    low: float
    high: float
    r2_genuine: float
    r2_control: float
    verdict: str
    r2_difference: float
    p_genuine: float
    difference_plain: float
    difference_standardised: float
    words: int


def verdict_row(
    law: Law, conditions: Sequence[Measures], pieces_a_period: float, rng: np.random.Generator
) -> dict[str, object]:
    """The judgement as a row of the table of laws, or the reason why there is none."""
    try:
        row = asdict(judge_law(law, conditions, rng))
    except mixed_model.NotEstimableError as error:
        row = unfitted(f"In a fit or a resample, {error}.")
    if pieces_a_period < _FEWEST_PIECES_A_PERIOD:
        row |= unfitted(
            "Periods hold too few documents or units: shuffling them gives the same bins again."
        )
    return row


def judge_law(law: Law, conditions: Sequence[Measures], rng: np.random.Generator) -> Judgement:
    """`conditions` are the genuine one and then the controls."""
    words = conditions[0]["distance"].shape[1]
    resamples = rng.integers(words, size=(RESAMPLES, words))
    copies = np.array([np.bincount(drawn, minlength=words) for drawn in resamples], float)
    logs, plain = (_Fits(law, conditions, scale, copies) for scale in (np.log, np.positive))
    scales = [(logs, False), (plain, False), (logs, True)]
    differences = [
        float(excess_over_controls(fits.slopes(standardised))) for fits, standardised in scales
    ]

    def supports(scale: int) -> bool:
        fits, standardised = scales[scale]
        effect = law.sign * differences[scale]
        return bool(effect > 0 and effect > fits.half_width(standardised))

    genuine, controls = logs.fits[0], logs.fits[1:]
    has_the_sign = law.sign * genuine.beta[-1] > 0
    judged = verdict(supports(0), has_the_sign, genuine.p[-1])
    is_supported = has_the_sign and any(map(supports, range(len(scales))))
    if is_supported and len(set(np.sign(differences))) > 1:
        judged = "depends on the scale"
    margin, r2_control = logs.half_width(False), np.mean([fit.r2_marginal for fit in controls])
    return Judgement(
        beta_genuine=genuine.beta[-1],
        beta_control=genuine.beta[-1] - differences[0],
        difference=differences[0],
        low=differences[0] - margin,
        high=differences[0] + margin,
        r2_genuine=genuine.r2_marginal,
        r2_control=float(r2_control),
        verdict=judged,
        r2_difference=float(genuine.r2_marginal - r2_control),
        p_genuine=genuine.p[-1],
        difference_plain=differences[1],
        difference_standardised=differences[2],
        words=int(logs.moments[0][..., 0, 0].reshape(words, -1).any(axis=1).sum()),
    )


class _Fits:
    """One model in every condition, for change on one scale."""

    def __init__(
        self, law: Law, conditions: Sequence[Measures], scale: Callable, copies: np.ndarray
    ) -> None:
        self._law = law
        tables = np.array([_variables(law, measures, scale) for measures in conditions])
        complete = np.isfinite(tables).all(axis=-1)
        if not complete.any():
            raise mixed_model.NotEstimableError("no word has all the variables")
        # One scale for all conditions, or their coefficients would not be comparable.
        centre, spread = tables[complete].mean(axis=0), tables[complete].std(axis=0)
        spread[-1], spread[spread == 0] = 1, 1
        self.moments = [
            self._moments((table - centre) / spread, rows)
            for table, rows in zip(tables, complete, strict=True)
        ]
        self.fits = [mixed_model.fit(m.sum(axis=0) if law.by_period else m) for m in self.moments]
        self._copies = copies

    def slopes(self, standardised: bool) -> np.ndarray:
        slopes = np.array([fit.beta[-1] for fit in self.fits])
        return slopes / self._spreads(np.ones(self._copies.shape[1])) if standardised else slopes

    def half_width(self, standardised: bool) -> float:
        spreads = self._spreads(self._copies) if standardised else 1
        return half_width(self.slopes(standardised), self._resampled / spreads)

    @functools.cached_property
    def _resampled(self) -> np.ndarray:
        """A row of the conditions' slopes for each resample of the words."""
        return np.transpose(
            [mixed_model.resampled_betas(m, self._copies)[:, -1] for m in self.moments]
        )

    def _moments(self, table: np.ndarray, complete: np.ndarray) -> np.ndarray:
        """By word, or by word and period if periods are the groups."""
        rows = np.concatenate([np.ones_like(table[..., :1]), table], axis=-1)
        rows[~complete] = 0
        return np.einsum("pwi,pwj->wpij" if self._law.by_period else "pwi,pwj->wij", rows, rows)

    def _spreads(self, copies: np.ndarray) -> np.ndarray:
        """Each condition's standard deviation of change, with so many copies of each word."""
        count, total, squares = (
            copies @ np.transpose([m[..., i, j].reshape(len(m), -1).sum(1) for m in self.moments])
            for i, j in ((0, 0), (0, -1), (-1, -1))
        )
        return np.sqrt(squares / count - (total / count) ** 2)


def _variables(law: Law, measures: Measures, scale: Callable) -> np.ndarray:
    """Log frequency, the law's own predictor and change, along a last axis."""
    distance = np.where(measures["distance"] > ROUNDING, measures["distance"], np.nan)
    with np.errstate(divide="ignore"):
        frequency = np.log(measures["frequency"])
    predictor = [] if law.predictor == "frequency" else [measures[law.predictor]]
    return np.stack([frequency, *predictor, scale(distance)], axis=-1)


def run(
    seed: int,
    users_law: tuple[str, int] | None,
    key: int,
    representation: str,
    distances: list[Path],
    predictors: list[Path],
    control_predictors: list[Path],
    values: list[Path],
    sizes: Path,
    shuffled: Path,
    out: Path,
) -> None:
    """`distances` has a file per condition, the genuine one first. Predictors have one per bin.

    `users_law` is a name and a sign. Without it, `key` numbers one of the paper's laws.
    """
    # The last bin is the earlier one of no pair.
    controls = [bins[:-1] for bins in by_shuffle(control_predictors)]
    name, law = (users_law[0], Law("value", users_law[1])) if users_law else [*LAWS.items()][key]
    users_values = {"value": read_array(values[0], "value")} if values else {}
    conditions = [
        {"distance": read_array(path, "distance")}
        | {
            predictor: np.array([read_array(bin, predictor) for bin in bins])
            for predictor in {"frequency", law.predictor} - set(users_values)
        }
        | users_values
        for path, bins in zip(distances, [predictors, *controls], strict=True)
    ]
    with np.load(sizes) as stored:
        pieces = DocumentSizes(**stored).pieces_a_period
    result = verdict_row(law, conditions, pieces, stream(seed, "resamples"))
    checks = control_checks(conditions[0]["distance"], read_array(shuffled, "distance"))
    result["failed_checks"] = failed = " ".join(
        check for check in FAILURES if checks[check] is False
    )
    if failed and result["verdict"] == "survives":
        result["verdict"] = DOUBTFUL
    write_json(out, {"law": name, "representation": representation, "sign": law.sign} | result)
