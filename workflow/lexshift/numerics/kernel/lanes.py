"""Sixteen float32 values as one value inside a kernel.

LLVM turns these into whatever vector instructions the processor has. Spelling them out keeps sums
in registers and in a fixed order, which its loop vectoriser does not manage on short rows.
Arrays are C-contiguous float32, and `at` is a flat index that is not checked.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import config, extending, types
from numba.core import cgutils
from numba.extending import models, register_model

# Kernels call an intrinsic without its first parameter, which a type checker cannot know.
intrinsic: Callable[[Any], Any] = extending.intrinsic

WIDTH = 16
_FEATURES = getattr(config, "CPU_FEATURES", None) or binding.get_host_cpu_features().flatten()
SUMS = 8 if "+avx512f" in _FEATURES else 4
"""How many running sums of lanes fit the processor's registers. No result depends on it."""
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INT = ir.IntType(32)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_LANES = _LanesType()


def aligned_zeros(rows: int, columns: int) -> np.ndarray:
    """A float32 matrix padded to whole lanes, each row starting on a cache line."""
    width = -(-columns // WIDTH) * WIDTH
    memory = np.zeros(rows * width + WIDTH, np.float32)
    skip = -memory.ctypes.data % 64 // 4
    return memory[skip : skip + rows * width].reshape(rows, width)


def _address(context: Any, builder: Any, signature: Any, values: Any, pointee: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    return builder.bitcast(builder.gep(array.data, [values[1]]), pointee.as_pointer())


def _call(builder: Any, name: str, result: Any, values: Any, **options: Any) -> Any:
    shape = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, shape, name)
    return builder.call(function, values, **options)


@intrinsic
def load(_typing: Any, array: Any, at: Any) -> Any:
    """The lanes that start at `at`."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values, _VECTOR), align=4)

    return _LANES(array, types.intp), build


@intrinsic
def store(_typing: Any, array: Any, at: Any, lanes: Any) -> Any:
    """Write `lanes` from `at` on."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values, _VECTOR), align=4)

    return types.void(array, types.intp, _LANES), build


@intrinsic
def spread(_typing: Any, value: Any) -> Any:
    """`value` in every lane."""

    def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), values[0], _INT(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_INT, WIDTH)(None))

    return _LANES(types.float32), build


@intrinsic
def multiply_add(_typing: Any, a: Any, b: Any, c: Any) -> Any:
    """a·b + c, lane by lane."""

    def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return _call(builder, f"llvm.fmuladd.v{WIDTH}f32", _VECTOR, values)

    return _LANES(_LANES, _LANES, _LANES), build


def _arithmetic(instruction: str) -> Any:
    @intrinsic
    def operation(_typing: Any, a: Any, b: Any) -> Any:
        def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            return getattr(builder, instruction)(*values)

        return _LANES(_LANES, _LANES), build

    return operation


multiply = _arithmetic("fmul")
divide = _arithmetic("fdiv")


@intrinsic
def clip(_typing: Any, lanes: Any, low: Any, high: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        lanes, low, high = values
        lanes = builder.select(builder.fcmp_ordered("<", lanes, low), low, lanes)
        return builder.select(builder.fcmp_ordered(">", lanes, high), high, lanes)

    return _LANES(_LANES, _LANES, _LANES), build


@intrinsic
def totals(_typing: Any, several: Any) -> Any:
    """The sum of each of a tuple of lanes, side by side from the first lane on."""

    def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        def of_neighbours(left: Any, right: Any) -> Any:
            picks = (ir.VectorType(_INT, WIDTH)(list(range(i, 2 * WIDTH, 2))) for i in (0, 1))
            return builder.fadd(*(builder.shuffle_vector(left, right, pick) for pick in picks))

        sums = cgutils.unpack_tuple(builder, values[0])
        sums += [_VECTOR(None)] * (WIDTH - len(sums))
        while len(sums) > 1:
            sums = list(map(of_neighbours, sums[::2], sums[1::2], strict=True))
        return sums[0]

    return _LANES(several), build


@intrinsic
def prefetch(_typing: Any, array: Any, at: Any) -> Any:
    """Start fetching the cache line of element `at`, in an array of any type."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature, values, ir.IntType(8))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), [address, _INT(0), _INT(3), _INT(1)])

    return types.void(array, types.intp), build
