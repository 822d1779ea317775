"""Lanes read as 512 bits. They are loaded and stored as float32, which keeps every bit."""

from typing import Any

from llvmlite import ir
from numba.extending import intrinsic

from lexshift.kernel.lanes import WIDTH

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
