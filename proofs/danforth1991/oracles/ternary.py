"""The Selected-Coordinate Design, taken literally. Nothing here uses the library.

A point is a tuple of -1, 0 and 1. Rows and columns are in the order of `list_points`.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import sympy
from numpy.typing import NDArray

Point = Sequence[int]

TRITS = (-1, 0, 1)


def list_points(n: int) -> list[tuple[int, ...]]:
    """Return the 3^n points, with the first coordinate changing slowest.

    >>> list_points(1)
    [(-1,), (0,), (1,)]
    """
    return list(product(TRITS, repeat=n))


def get_activation(x: Point, address: Point) -> int:
    """EQ 89.

    >>> get_activation((1, 0), (1, -1)), get_activation((1, 1), (1, -1))
    (1, 0)
    """
    return int(all(x_i * address_i >= 0 for x_i, address_i in zip(x, address, strict=True)))


def count_sums(x: Point, address: Point) -> Counter[int]:
    """Return the k_t of EQ 107, for every t.

    >>> k = count_sums((1, 0, 1), (-1, 0, 1))
    >>> k[0], k[1], k[2], k[3]
    (2, 0, 1, 0)
    """
    return Counter(abs(x_i + address_i) for x_i, address_i in zip(x, address, strict=True))


def build_matrix(n: int, entry: Callable[[Point, Point], Any] = get_activation) -> NDArray[Any]:
    """Return the matrix of a function of two points: by default, A(n).

    >>> build_matrix(1).tolist()
    [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
    """
    space = list_points(n)
    return np.array([[entry(x, address) for address in space] for x in space])


def get_eigenvalue(a: int) -> Any:
    """EQ 95."""
    return 1 + a * sympy.sqrt(2)


def get_eigenvector(a: int) -> Any:
    """EQ 96."""
    return sympy.Matrix([1, a * sympy.sqrt(2), 2 * a**2 - 1]) / sympy.sqrt(2 + 2 * a**2)


@cache
def get_inverse_factor(address: int, x: int) -> Any:
    """Return an entry of the inverse of A(1), by elimination."""
    return sympy.Matrix(build_matrix(1)).inv()[address + 1, x + 1]
