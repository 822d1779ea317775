"""The config's `cloud`."""

from pydantic import Field

from lexshift.config.section import Section


class Settings(Section):
    words: list[str] = Field(default=[], max_length=12, description="Whose clouds are drawn.")
