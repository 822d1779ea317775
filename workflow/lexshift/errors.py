"""The one error that users are meant to see."""


class InputError(Exception):
    """A fault in the corpus or the settings. The message names the cause and the remedy."""
