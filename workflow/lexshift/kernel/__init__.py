"""Compiled kernels, with a cache that cannot go stale.

Numba notices an edit to a kernel's own file only. So a kernel may call kernels from its own file
and from this package alone, and the cache folder is named after this package's source and the
numbers that the kernel's module imports, which numba freezes into the machine code.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

_SHARED_SOURCE = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))


def kernel(function: Function) -> Function:
    """Compile `function` on first use and keep the machine code between jobs."""
    constants = {
        name: value
        for name, value in function.__globals__.items()
        if name.isupper() and isinstance(value, int | float)
    }
    key = hashlib.sha256(_SHARED_SOURCE + repr(constants).encode()).hexdigest()[:16]
    folder = platformdirs.user_cache_path("lexshift") / "kernels" / key
    # Numba reads the folder while it decorates; other libraries keep the one they had.
    settings: Any = numba.config
    before, settings.CACHE_DIR = settings.CACHE_DIR, str(folder)
    try:
        return cast(Function, numba.njit(cache=True, error_model="numpy")(function))
    finally:
        settings.CACHE_DIR = before
