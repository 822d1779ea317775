"""The config's `words`."""

from pydantic import Field

from lexshift.config.section import Section


class Settings(Section):
    unit: str | None = Field(default=None, description="The column of authors, papers or the like.")
