"""Compiled kernels, with a cache that cannot go stale.

A kernel may call kernels from its own file and from this folder alone. Its cache folder is named
after those sources and the numbers that its module imports, which numba freezes into the code.

Kernels fill the arrays that they are given: each kind of allocation takes 0.1 s to compile.
"""

import hashlib
from collections.abc import Callable
from functools import cache, cached_property, update_wrapper
from pathlib import Path
from typing import Any, cast

lazy from lexshift.numerics.kernel.compiling import let_kernels_call, with_cache

_SHARED_SOURCE = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_KERNELS: list[Kernel] = []


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile `function` on first use and keep the machine code between jobs."""
    return cast(Function, Kernel(function))


class Kernel:
    """Numba is slow to import, so that waits for the first call."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.function = function
        # The file may be edited before that call.
        self._source = _source_of(function.__code__.co_filename)
        _KERNELS.append(self)

    def __call__(self, *arguments: Any) -> Any:
        return self.compiled(*arguments)

    @cached_property
    def compiled(self) -> Any:
        for each in list(_KERNELS):
            let_kernels_call(each)
        constants = {
            name: value
            for name, value in self.function.__globals__.items()
            if name.isupper() and isinstance(value, int | float)
        }
        made_of = _SHARED_SOURCE + self._source + repr(constants).encode()
        return with_cache(self.function, hashlib.sha256(made_of).hexdigest()[:16])


@cache
def _source_of(file: str) -> bytes:
    return Path(file).read_bytes()
