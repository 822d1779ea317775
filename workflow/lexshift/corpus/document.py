"""A dated text, as a reader finds it."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    year: int
    text: str
    metadata: dict[str, str] = field(default_factory=dict)
