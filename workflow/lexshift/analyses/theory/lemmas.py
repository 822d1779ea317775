"""Section 5 of "Outta Control": what sampling alone does to cosine distance."""

from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod

import numpy as np
from scipy.sparse import csr_array


def lemma_1(covariance: np.ndarray) -> float:
    """Equation 4: the expected distance between two independent unit vectors."""
    return float(np.trace(covariance))


def lemma_2(p: np.ndarray, n: int) -> float:
    """Equation 5 for two count vectors of n contexts, summed over every outcome."""
    mean = np.zeros(len(p))
    for outcome in combinations_with_replacement(range(len(p)), n):
        counts = np.bincount(outcome, minlength=len(p))
        ways = factorial(n) // prod(map(factorial, Counter(outcome).values()))
        mean += ways * np.prod(p**counts) * counts / np.linalg.norm(counts)
    return float(1 - mean @ mean)


def first_order_term(p: np.ndarray, n: int, as_printed: bool = False) -> np.ndarray:
    """f₁ in the proof of Lemma 2. As printed, it lacks the factor 2/n on (1 − pᵢ)."""
    factor = 1 if as_printed else 2 / n
    return (n - 1) / n * p * ((n - 2) / n * (1 - p @ p) + factor * (1 - p))


def sampling_distance(squares: np.ndarray, cubes: np.ndarray, n: np.ndarray) -> np.ndarray:
    """Lemma 2 from Σp², Σp³ and n, approximately.

    For large n the distance is v = (1 − Σp³/Σp²)/(n·Σp²). v/(1 + v) has that limit, and stays
    below one for rare words.
    """
    v = (1 - cubes / squares) / (n * squares)
    return v / (1 + v)


def subsample_distance(counts: csr_array, share: float) -> np.ndarray:
    """Lemma 2 for each row of a pool's context counts, between two draws of this share of it."""
    counts = counts.astype(np.float64)
    totals = counts.sum(axis=1)
    squares, cubes = (counts.power(power).sum(axis=1) / totals**power for power in (2, 3))
    # A draw without replacement varies less, as a larger one with replacement would.
    return sampling_distance(squares, cubes, totals * share / (1 - share))


def concentration(alpha: np.ndarray) -> float:
    """Equation 7: M, the expected Σp² under a Dirichlet prior."""
    total = alpha.sum()
    return float((total + alpha @ alpha) / (total * (1 + total)))


def lemma_3(alpha: np.ndarray) -> float:
    """The expected distance that the proof uses, which is exact for a single context only."""
    return 1 - concentration(alpha)


def inequality_8(one_meaning: np.ndarray, second_meaning: np.ndarray) -> float:
    """Its left side less its right, over the positive factor that makes it M⁽¹⁾ − M⁽²⁾."""
    phi, psi = one_meaning.sum(), one_meaning @ one_meaning
    phi_2, psi_2 = second_meaning.sum(), second_meaning @ second_meaning
    left = phi**2 * phi_2 + psi * phi_2**2 + 2 * psi * phi * phi_2 + psi * phi_2
    left += phi * (phi_2**2 - psi_2)
    return float((left - psi_2 * phi**2) / (phi * (1 + phi) * (phi + phi_2) * (1 + phi + phi_2)))
