"""What every section of the config shares."""

import difflib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    model_validator,
)

UserPath = Annotated[str, AfterValidator(lambda path: str(Path(path).expanduser()))]


def unknown(what: str, name: str, known: Any) -> ValueError:
    near = difflib.get_close_matches(name.lower(), list(known), n=1)
    remedy = f"Did you mean `{near[0]}`?" if near else f"Choose from {', '.join(known)}."
    return ValueError(f"unknown {what} `{name}`. {remedy}")


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, values: Any) -> Any:
        if not isinstance(values, Mapping):
            raise ValueError(f"expected keys such as `{{{next(iter(cls.model_fields))}: ...}}`.")
        for key in values:
            if key not in cls.model_fields:
                raise unknown("key", str(key), cls.model_fields)
        return {key: value for key, value in values.items() if value is not None}
