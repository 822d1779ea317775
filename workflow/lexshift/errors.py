"""The one error that users are meant to see."""


class InputError(Exception):
    """A fault in the corpus or the settings. The message names the cause and the remedy."""


class UnknownWordError(InputError, KeyError):
    """A word that a period has no vector for."""

    __str__ = Exception.__str__  # a KeyError would show the message in quotes


class UnknownTableError(InputError, AttributeError):
    """A table that a run did not make."""


class CollapsedError(InputError):
    """Vectors that all point one way, since their text is too short or too uniform."""
