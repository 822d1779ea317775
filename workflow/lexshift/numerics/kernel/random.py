"""A random stream for kernels (SplitMix64) whose state is an explicit one-element array."""

import numpy as np

from lexshift.numerics.kernel import kernel


def random_state(rng: np.random.Generator) -> np.ndarray:
    """A kernel's random state, seeded from `rng`."""
    return rng.integers(0, 2**64, size=1, dtype=np.uint64)


@kernel
def random_bits(state: np.ndarray) -> np.uint64:
    """The next 64 random bits."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = state[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel
def random_below(state: np.ndarray, limit: int) -> int:
    """A uniform integer from 0 to `limit` - 1."""
    return int(np.int64(random_bits(state) >> np.uint64(11)) * 2.0**-53 * limit)
