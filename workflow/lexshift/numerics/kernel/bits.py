"""Bits of integers and of lanes, which are stored as float32 and keep all their 512 bits."""

from typing import Any

from llvmlite import ir
from numba import types

from lexshift.numerics.kernel.lanes import WIDTH, intrinsic

BITS = 32 * WIDTH


def _bitwise(instruction: str) -> Any:
    @intrinsic
    def operation(_typing: Any, a: Any, b: Any) -> Any:
        def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            integers = ir.VectorType(ir.IntType(32), WIDTH)
            operands = [builder.bitcast(value, integers) for value in values]
            return builder.bitcast(getattr(builder, instruction)(*operands), values[0].type)

        return a(a, b), build

    return operation


bit_and = _bitwise("and_")
bit_xor = _bitwise("xor")


@intrinsic
def trailing_zeros(_typing: Any, bits: Any) -> Any:
    """The position of the lowest set bit of a non-zero uint64."""

    def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(1))

    return types.int64(types.uint64), build
