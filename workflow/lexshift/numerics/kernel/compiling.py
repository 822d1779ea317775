"""Hands kernels to numba."""

import fcntl
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import overload

from lexshift.user_cache import cache_folder

_OPTIONS: Any = {"error_model": "numpy", "no_cfunc_wrapper": True, "nogil": True}
# Numba has one compiler, so a thread that took a file's lock first could wait for it for ever.
_ONE_THREAD_AT_A_TIME = threading.RLock()


def with_cache(function: Callable[..., Any], key: str) -> Any:
    """The function as Python calls it, with its machine code in the folder `key`."""
    dispatcher: Any = numba.njit(**_OPTIONS)(function)
    if dispatcher is function:  # as it is under NUMBA_DISABLE_JIT
        return function
    # Left to itself, numba would fall back on a folder that lacks the key.
    folder = cache_folder("kernels", key)
    # Numba reads the folder once for each function; other libraries keep the one they had.
    settings: Any = numba.config
    with _ONE_THREAD_AT_A_TIME:
        before, settings.CACHE_DIR = settings.CACHE_DIR, str(folder)
        try:
            dispatcher._cache = on_disk = _QuickCache(function)
        finally:
            settings.CACHE_DIR = before
    lock = Path(on_disk.cache_path, f"{function.__module__}.{function.__name__}.lock")
    dispatcher.compile = _one_job_at_a_time(lock)(dispatcher.compile)
    return dispatcher


@cache
def let_kernels_call(callee: Any) -> None:
    """It is stored as part of each caller, and has no Python arguments to convert."""
    overload(callee, jit_options=_OPTIONS, strict=False)(lambda *_: callee.function)


class _QuickCache(FunctionCache):
    """Loads machine code without first setting up the compiler, which costs a job 0.3 s."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


@contextmanager
def _one_job_at_a_time(lock: Path) -> Iterator[None]:
    """Jobs that start together wait for the first to compile, and then load its work."""
    with _ONE_THREAD_AT_A_TIME, ExitStack() as stack:
        with suppress(OSError):  # on a file system without locks, each job compiles for itself
            fcntl.flock(stack.enter_context(lock.open("a")), fcntl.LOCK_EX)
        yield
