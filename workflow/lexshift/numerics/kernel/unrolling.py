"""Loops over tuples, written out by the compiler, so that their values stay in registers."""

from typing import Any

from numba import types

from lexshift.numerics.kernel.lanes import intrinsic


def unrolled(function: Any) -> Any:
    """For kernels: `function` on each item of its tuple arguments in turn, like `map`.

    Its other arguments are the same for all. The results come as a tuple.
    """

    @intrinsic
    def for_each(typing: Any, *arguments: Any) -> Any:
        is_tuple = [isinstance(each, types.UniTuple) for each in arguments]
        count = len(arguments[is_tuple.index(True)])
        items = [a.dtype if many else a for a, many in zip(arguments, is_tuple, strict=True)]
        callee = typing.resolve_value_type(function)
        for_one = typing.resolve_function_type(callee, items, {})
        results = types.UniTuple(for_one.return_type, count)

        def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            def call(at: int) -> Any:
                given = (builder.extract_value(values[0], i) for i in range(len(arguments)))
                own = (
                    builder.extract_value(value, at) if many else value
                    for value, many in zip(given, is_tuple, strict=True)
                )
                cast = zip(own, items, for_one.args, strict=True)
                taken = [context.cast(builder, *each) for each in cast]
                return context.get_function(callee, for_one)(builder, taken)

            return context.make_tuple(builder, results, [call(at) for at in range(count)])

        return results(types.StarArgTuple.from_types(arguments)), build

    return for_each
