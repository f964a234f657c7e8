"""Types, symbols and ranges that the Python checks of several sections share."""

from collections.abc import Callable, Iterator
from typing import Any

import sympy

# A statement takes integers, arrays, sympy symbols or z3 terms, as its check requires.
Statement = Callable[..., Any]

# A check returns one comparison, or yields several.
Comparison = Any
Comparisons = Iterator[Any]

BITS = (0, 1)
SIGNS = (+1, -1)


def list_distances(n: int) -> range:
    """Return 0..n, the distances, radii and weights on `n` bits."""
    return range(n + 1)


def create_naturals(names: str) -> Any:
    """Return symbols for nonnegative integers."""
    return sympy.symbols(names, integer=True, nonnegative=True)


def create_integers(names: str) -> Any:
    """Return symbols for integers."""
    return sympy.symbols(names, integer=True)


def create_operators(names: str) -> Any:
    """Return noncommutative symbols. An identity in them holds for matrices of every size."""
    return sympy.symbols(names, commutative=False)


def get_indicator(condition: Any) -> Any:
    """Return the report's I[...] of a Python, numpy or z3 condition."""
    return condition * 1


def label_sides(values: list[Any]) -> dict[str, Any]:
    """Return the comparison of a chain of equalities."""
    return {f"side {number}": value for number, value in enumerate(values, 1)}
