"""The config's `laws`: a list of the user's own."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from lexshift.config.section import Section, UserPath
from lexshift.vectors.laws import LAWS


class UserLaw(Section):
    name: str = Field(min_length=1, max_length=40)
    sign: Literal["positive", "negative"]
    path: UserPath | None = None
    column: str | None = None

    @model_validator(mode="after")
    def _has_values(self) -> Self:
        if not self.path and self.name != "length":
            raise ValueError(
                "`path` must name a table of words and values; only `length` has none."
            )
        return self


def _named_once(laws: list[UserLaw]) -> list[UserLaw]:
    names = [*LAWS, *(law.name for law in laws)]
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"there is already a law `{name}`. Give this one another name.")
    return laws


Settings = Annotated[list[UserLaw], Field(max_length=30), AfterValidator(_named_once)]
