"""Test cases and estimates that several checks use."""

from collections.abc import Callable, Iterator
from itertools import combinations, product
from typing import Any

import numpy as np

from exactrecall import hopfield
from exactrecall.claims import Estimate, Less, Scaled

Value = Any
"""A number, an array, or a sympy or z3 expression."""


def defer_integers(minimum: int, maximum: int) -> Callable[[], Any]:
    """Return a function that creates the strategy, so that hypothesis is imported on first use."""

    def create_strategy() -> Any:
        from hypothesis.strategies import integers

        return integers(minimum, maximum)

    return create_strategy


SEEDS = defer_integers(0, 2**32)
EXAMPLES = Scaled(6, 300)


def list_states(N: int) -> Value:
    """Return every vector of N signs, as rows."""
    return np.array(list(product([1, -1], repeat=N)))


def iter_pattern_sets(N: int) -> Iterator[Value]:
    """Yield every P of up to three distinct patterns that start with +1."""
    for M in (1, 2, 3):
        for patterns in combinations(list_states(N)[: 2 ** (N - 1)], M):
            yield np.array(patterns).T


def build_winner_state(M: int, k: int) -> Value:
    """Return the state S^k of problem 4.2, with k counted from 0."""
    return np.where(np.arange(M) == k, 1, -1)


def build_inhibition(M: int) -> Value:
    """Return the matrix W of problem 4.2."""
    return np.eye(M, dtype=int) - 1


def compare_order(sides: dict[str, Value]) -> Value:
    """Return the comparison that the first of two balls is less than the second.

    If it is certainly greater, return `sides`: as an equation they refute, with named values.
    """
    small, large = sides.values()
    return sides if small > large else Less(small, large)


def create_estimate(
    name: str, proportion: hopfield.Proportion, claimed_range: tuple[float, float]
) -> Estimate:
    """Return the 99% Clopper-Pearson interval of `proportion`, with the range claimed for it."""
    return Estimate(name, proportion.interval(0.99), proportion.trials, *claimed_range)


def compute_proportion(flags: Value) -> hopfield.Proportion:
    """Return the proportion of `flags` that are true."""
    return hopfield.Proportion(int(np.sum(flags)), len(flags))
