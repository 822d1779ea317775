"""The arithmetic of skip-gram: one step of gradient ascent for each example in turn.

An example is a row of word ids: the target, its negatives, its contexts. Their output vectors are
taken nine at a time, which is all of them in the usual window, so that sums stay in registers.
"""

from typing import Any

import numpy as np

from lexshift.numerics.kernel import kernel
from lexshift.numerics.kernel.lanes import (
    WIDTH,
    clip,
    divide,
    load,
    multiply,
    multiply_add,
    prefetch,
    spread,
    store,
    totals,
)
from lexshift.numerics.kernel.unrolling import unrolled

NEGATIVES = 5
FIRST_CONTEXT = 1 + NEGATIVES
_GROUP = (0, 1, 2, 3, 4, 5, 6, 7, 8)
_LOOKAHEAD = 2  # examples, whose vectors arrive from memory meanwhile


@kernel
def learn(
    examples: np.ndarray, lengths: np.ndarray, rate: float, inputs: np.ndarray, outputs: np.ndarray
) -> None:
    """Row i of `examples` uses its first `lengths[i]` columns."""
    width, columns = inputs.shape[1], examples.shape[1]
    steps, before = np.zeros(columns + WIDTH, np.float32), np.zeros(width, np.float32)
    slopes, offsets = _step_sizes(rate, columns)
    for row in range(len(examples)):
        target, length = examples[row, 0] * width, lengths[row]
        first = 1  # a `range` with a step makes the whole kernel a twelfth slower
        while first < length:
            starts = _start(examples, row, first, _GROUP, length, width)
            # In two parts, whose sums fit the sixteen registers of AVX2.
            some, others = _zero(_GROUP[:5]), _zero(_GROUP[5:])
            for lane in range(0, width, WIDTH):
                some = _add_dot(outputs, starts[:5], lane, load(inputs, target + lane), some)
            for lane in range(0, width, WIDTH):
                lanes = load(inputs, target + lane)
                store(before, lane, lanes)
                others = _add_dot(outputs, starts[5:], lane, lanes, others)
            beliefs, at = _beliefs(totals(some + others)), length * slopes.shape[1] + first
            store(steps, first, multiply_add(beliefs, load(slopes, at), load(offsets, at)))
            first += len(_GROUP)
        # Of the contexts, only the last is new to the window.
        ahead = min(row + _LOOKAHEAD, len(examples) - 1)
        negatives = _start(examples, ahead, 1, _GROUP[:NEGATIVES], FIRST_CONTEXT, width)
        wanted = (*negatives, examples[ahead, lengths[ahead] - 1] * width)
        wanted_target = examples[ahead, 0] * width
        first = 1
        while first < length:
            starts = _start(examples, row, first, _GROUP, length, width)
            sizes = _in_every_lane(steps, first, _GROUP)
            for lane in range(0, width, WIDTH):
                prefetch(inputs, wanted_target + lane)
                for start in wanted:
                    prefetch(outputs, start + lane)
                old, new = load(before, lane), load(inputs, target + lane)
                for place, start in enumerate(starts):
                    output = load(outputs, start + lane)
                    store(outputs, start + lane, multiply_add(sizes[place], old, output))
                    new = multiply_add(sizes[place], output, new)
                store(inputs, target + lane, new)
            first += len(_GROUP)


@kernel
def _step_sizes(rate: float, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """By an example's length and column: its step is slope · belief + offset.

    A negative counts once for each context, and a column past the end for nothing.
    """
    slopes = np.zeros((columns + 1, columns + WIDTH), np.float32)
    offsets = np.zeros((columns + 1, columns + WIDTH), np.float32)
    for length in range(FIRST_CONTEXT, columns + 1):
        for column in range(1, length):
            is_context = column >= FIRST_CONTEXT
            slopes[length, column] = -rate * (1 if is_context else length - FIRST_CONTEXT)
            offsets[length, column] = rate * is_context
    return slopes, offsets


@unrolled
@kernel
def _start(examples: np.ndarray, row: int, first: int, place: int, length: int, width: int) -> int:
    """Where a column's vector starts. The negatives, in turn, stand in for those past the end."""
    column = first + place if first + place < length else 1 + place % NEGATIVES
    return examples[np.uint64(row), np.uint64(column)] * width


@unrolled
@kernel
def _zero(place: int) -> Any:
    return spread(np.float32(0))


@unrolled
@kernel
def _in_every_lane(values: np.ndarray, first: int, place: int) -> Any:
    return spread(values[np.uint64(first + place)])


@unrolled
@kernel
def _add_dot(outputs: np.ndarray, start: int, lane: int, lanes: Any, dot: Any) -> Any:
    return multiply_add(lanes, load(outputs, start + lane), dot)


@kernel
def _beliefs(dots: Any) -> Any:
    """The logistic function, with exp(x) as the 32nd power of six terms of exp(x/32)'s series."""
    one = spread(np.float32(1))
    x = clip(
        multiply(dots, spread(np.float32(-1 / 32))),
        spread(np.float32(-0.5)),
        spread(np.float32(0.5)),
    )
    power = spread(np.float32(1 / 120))
    for factorial in (24, 6, 2, 1, 1):
        power = multiply_add(power, x, spread(np.float32(1 / factorial)))
    for _ in range(5):
        power = multiply(power, power)
    return divide(one, multiply_add(power, one, one))
