"""The laws that every study tests."""

from dataclasses import dataclass

CONTROLS = 5  # shuffles of the documents


@dataclass(frozen=True)
class Law:
    """Change moves with `predictor` in the direction of `sign`, with frequency held equal."""

    predictor: str
    sign: int
    by_period: bool = False  # whether the random intercept is the period's and not the word's


LAWS = {
    "conformity": Law("frequency", -1),
    "innovation": Law("polysemy", 1),
    "prototypicality": Law("prototypicality", 1, by_period=True),  # ours is a distance
}
