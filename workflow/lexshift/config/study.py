"""A study's settings and their defaults."""

import re
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, field_validator, model_validator

from lexshift.config.corpus import Corpus
from lexshift.config.locations import public, recalled, with_locations
from lexshift.config.section import Section, UserPath, unknown
from lexshift.errors import InputError
from lexshift.registry import LAWS, NGRAMS, REPRESENTATIONS

MAX_PERIODS = 200

Year = Annotated[int, Field(ge=1, le=9999)]


class Grid(Section):
    start: Year
    end: Year
    width: int = Field(default=10, ge=1)

    def spans(self) -> list[tuple[int, int]]:
        firsts = range(self.start, self.end + 1, self.width)
        return [(first, min(first + self.width - 1, self.end)) for first in firsts]


class Vocabulary(Section):
    size: int = Field(default=100_000, ge=20, le=1_000_000)
    analysed: int = Field(default=10_000, ge=20, le=100_000)


class Subsamples(Section):
    count: int = Field(default=30, ge=2, le=200)
    pool: tuple[Year, Year] | None = None
    size: int | None = Field(default=None, ge=100)


class Embedding(Section):
    dimensions: int | None = Field(default=None, ge=2, le=2000)


class Cloud(Section):
    words: list[str] = Field(default=[], max_length=12)


class Words(Section):
    unit: str | None = None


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


class Study(Section):
    corpus: Corpus
    name: str = ""
    seed: int = 0
    periods: list[tuple[Year, Year]] | None = None
    representations: list[str] = Field(default=list(REPRESENTATIONS), min_length=1)
    vocabulary: Vocabulary = Vocabulary()
    subsamples: Subsamples = Subsamples()
    svd: Embedding = Embedding()
    sgns: Embedding = Embedding()
    cloud: Cloud = Cloud()
    words: Words = Words()
    laws: list[UserLaw] = Field(default=[], max_length=30)

    @field_validator("laws")
    @classmethod
    def _named_once(cls, laws: list[UserLaw]) -> list[UserLaw]:
        names = [*LAWS, *(law.name for law in laws)]
        for name in names:
            if names.count(name) > 1:
                raise ValueError(f"there is already a law `{name}`. Give this one another name.")
        return laws

    @field_validator("name")
    @classmethod
    def _usable_as_folder(cls, name: str) -> str:
        if name != _folder_name(name):
            raise ValueError(f"it names the results folder. Use `{_folder_name(name)}` instead.")
        return name

    @field_validator("periods", mode="before")
    @classmethod
    def _spans(cls, periods: Any) -> Any:
        return Grid.model_validate(periods).spans() if isinstance(periods, Mapping) else periods

    @field_validator("periods")
    @classmethod
    def _apart(cls, periods: list[tuple[int, int]]) -> list[tuple[int, int]]:
        periods = sorted(periods)
        if not 2 <= len(periods) <= MAX_PERIODS:
            raise ValueError(f"this gives {len(periods)}; state from 2 to {MAX_PERIODS} periods.")
        for first, last in periods:
            if first > last:
                raise ValueError(f"[{first}, {last}] runs backwards. Put the first year first.")
        for earlier, later in pairwise(periods):
            if earlier[1] >= later[0]:
                raise ValueError(
                    f"{list(earlier)} and {list(later)} overlap. Both ends are included, so end "
                    f"the first by {later[0] - 1}."
                )
        return periods

    @field_validator("representations")
    @classmethod
    def _registered(cls, names: list[str]) -> list[str]:
        names = [name.lower() for name in names]
        for name in names:
            if name not in REPRESENTATIONS:
                raise unknown("representation", name, REPRESENTATIONS)
        return [name for name in REPRESENTATIONS if name in names]

    def paths(self) -> dict[str, str]:
        """The user's files and folders, by the setting that names them."""
        named = {f"corpus.{k}": getattr(self.corpus, k) for k in ("path", "metadata", "stop_words")}
        named |= {f"laws.{number}.path": law.path for number, law in enumerate(self.laws)}
        return {setting: path for setting, path in named.items() if isinstance(path, str)}

    def input_files(self) -> dict[str, str]:
        """The paths that get a checksum. Shards are too large, and the cache tells them apart."""
        shards = "corpus.path" if self.corpus.source == NGRAMS else None
        return {setting: path for setting, path in self.paths().items() if setting != shards}

    def resolved(self) -> dict[str, Any]:
        """Every setting, as a config that gives this study."""
        corpus = self.corpus.model_dump(include=self.corpus.keys_in_use() - {"cache"})
        return self.model_dump(mode="json") | {"corpus": corpus}

    def published(self) -> dict[str, Any]:
        """Every setting as results show it, without what tells of this machine or its user."""
        return with_locations(self.resolved(), lambda _, location: public(location))

    def dimensions(self) -> dict[str, int | None]:
        """As asked for, in each dense representation that is computed."""
        used = {"svd", *self.representations} & {"svd", "sgns"}
        return {name: getattr(self, name).dimensions for name in sorted(used)}

    def section(self, name: str) -> dict[str, Any]:
        """The settings under a key, or none if there is no such key."""
        return getattr(self, name).model_dump() if name in type(self).model_fields else {}


def _folder_name(name: str) -> str:
    """Without what a path or a Snakemake pattern would read as syntax."""
    name = re.sub(r"[/\\{}\x00-\x1f]", "_", name).strip(". ")
    return f"{name}-study" if name.lower() == "reference" else name


def load_study(config: Mapping[str, Any]) -> Study:
    if "format_version" in config:  # the provenance of an earlier run
        config = recalled(config)
    try:
        study = Study.model_validate(config)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(str(part) for part in fault["loc"])
        cause = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "missing":
            cause = "this setting is required."
        elif fault["type"] != "value_error":
            cause += f", not {fault['input']!r}."
        raise InputError(f"In the config{f', `{place}`' if place else ''}: {cause}") from None
    path = study.corpus.path
    stem = Path(path).resolve().name if path else study.corpus.source
    stem = re.sub(r"(\.[A-Za-z]\w{1,6})?(\.(gz|bz2|xz|zst|zip))?$", "", stem, flags=re.IGNORECASE)
    return study.model_copy(update={"name": study.name or _folder_name(stem) or "study"})
