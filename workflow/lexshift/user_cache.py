"""The user's cache folder, which all studies share."""

import os
from pathlib import Path

import platformdirs

from lexshift.errors import InputError


def cache_folder(*parts: str, program: str = "lexshift") -> Path:
    """A folder below the user's cache, made if need be."""
    remedy = "Set the environment variable XDG_CACHE_HOME to a folder that you may write in."
    return writable(platformdirs.user_cache_path(program).joinpath(*parts), remedy)


def writable(folder: Path, remedy: str) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"The cache folder {folder} cannot be made ({error.strerror}). {remedy}"
        ) from None
    if not os.access(folder, os.W_OK):
        raise InputError(f"The cache folder {folder} cannot be written in. {remedy}")
    return folder
