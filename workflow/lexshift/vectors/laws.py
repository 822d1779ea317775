"""The three published laws of semantic change, which Table 1 fits and every study tests."""

from dataclasses import dataclass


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
