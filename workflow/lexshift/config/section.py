"""What every section of the config shares."""

import difflib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, PlainSerializer, model_validator


class _PathText(str):
    """A setting that names one of the user's files or folders."""


def _plainest(location: str) -> str:
    """A path inside the working directory is relative, however it was written."""
    if not location:
        raise ValueError("the path is empty. Name a file, or leave the setting out.")
    path = Path(location).expanduser()
    return _PathText(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


UserPath = Annotated[str, AfterValidator(_plainest), PlainSerializer(str.__str__, return_type=str)]


def paths_in(value: Any, setting: str = "") -> Iterator[tuple[str, str]]:
    """Each `UserPath` among these settings, with its dotted name, such as `laws.0.path`."""
    if isinstance(value, _PathText):
        yield setting.removeprefix("."), value
    elif isinstance(value, BaseModel | list):
        for key, inner in enumerate(value) if isinstance(value, list) else value:
            yield from paths_in(inner, f"{setting}.{key}")


def unknown(what: str, name: str, known: Any) -> ValueError:
    near = difflib.get_close_matches(name.lower(), list(known), n=1)
    remedy = f"Did you mean `{near[0]}`?" if near else f"Choose from {', '.join(known)}."
    return ValueError(f"unknown {what} `{name}`. {remedy}")


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, values: Any) -> Any:
        if not isinstance(values, Mapping):
            example = "".join(f"{key}: ..." for key in list(cls.model_fields)[:1])
            raise ValueError(f"expected keys such as `{{{example}}}`.")
        for key in values:
            if key not in cls.model_fields:
                raise unknown("key", str(key), cls.model_fields)
        return {key: value for key, value in values.items() if value is not None}
