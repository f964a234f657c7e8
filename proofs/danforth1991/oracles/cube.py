"""The report's definitions on the cube, taken literally. They use nothing from the library.

A point, or a label alpha, is an integer below 2^n. Its bit i - 1 is the report's coordinate i, so
coordinate n is the most significant, as in the blocks of EQ 45. Matrices are int64.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np
from flint import fmpz_mat
from numpy.typing import NDArray

Matrix = NDArray[Any]


def list_points(n: int) -> range:
    """Return the n-cube."""
    return range(2**n)


def get_bits(n: int, x: int) -> list[int]:
    """Return the coordinates x_1, ..., x_n.

    >>> get_bits(3, 0b110)
    [0, 1, 1]
    """
    return [x >> i & 1 for i in range(n)]


def encode_bits(bits: Sequence[int]) -> int:
    """Return the point with the coordinates x_1, ..., x_n: the inverse of `get_bits`.

    >>> encode_bits([0, 1, 1])
    6
    """
    return sum(bit << index for index, bit in enumerate(bits))


def count_ones(x: int) -> int:
    """Return the number of ones."""
    return x.bit_count()


def get_distance(x: int, y: int) -> int:
    """Return the number of coordinates that differ.

    >>> get_distance(0b110, 0b011)
    2
    """
    return count_ones(x ^ y)


def build_distances(n: int) -> Matrix:
    """Return the distance between each pair of points.

    >>> build_distances(2).tolist()
    [[0, 1, 1, 2], [1, 0, 2, 1], [1, 2, 0, 1], [2, 1, 1, 0]]
    """
    cube = _coordinates(n)
    return np.asarray((cube[:, None] != cube[None, :]).sum(axis=2), dtype=np.int64)


def build_shell(n: int, rho: int) -> Matrix:
    """S(n, rho): 1 where the distance is rho (EQ 29, 43). Any integer rho will do."""
    return np.asarray(build_distances(n) == rho, dtype=np.int64)


def build_ball(n: int, r: int) -> Matrix:
    """Kanerva's A(n, r): 1 where the distance is at most r (EQ 40)."""
    return np.asarray(build_distances(n) <= r, dtype=np.int64)


def compute_ball_rank(n: int, r: int) -> int:
    """Return the rank of A(n, r), by elimination."""
    return fmpz_mat(build_ball(n, r).tolist()).rank()


def build_radial_matrix(profile: Sequence[Any]) -> Matrix:
    """Return the matrix that is profile[d] at distance d (EQ 28). Its entries stay Python objects.

    >>> build_radial_matrix(["near", "far"]).tolist()
    [['near', 'far'], ['far', 'near']]
    """
    return np.array(profile, dtype=object)[build_distances(len(profile) - 1)]


def build_hadamard(n: int) -> Matrix:
    """Return a row (-1)^(alpha . x) for each label alpha: EQ 57 without its factor 1 / sqrt(2^n).

    >>> build_hadamard(1).tolist()
    [[1, 1], [1, -1]]
    """
    cube = _coordinates(n)
    return np.asarray((-1) ** (cube @ cube.T))


def get_binomial(n: int, k: int) -> int:
    """Return the binomial coefficient, and 0 for k outside 0..n."""
    return math.comb(n, k) if k >= 0 else 0


def list_volumes(n: int, radii: int) -> list[int]:
    """Return the sums of the binomial coefficients of row n up to r, for each r below `radii`."""
    return list(accumulate(get_binomial(n, rho) for rho in range(radii)))


def sum_signs(n: int, w: int, address: int, x: int) -> int:
    """Return the left side of EQ 82: a sum over the labels of weight w."""
    labels = (alpha for alpha in list_points(n) if count_ones(alpha) == w)
    return sum((-1) ** (count_ones(alpha & address) + count_ones(alpha & x)) for alpha in labels)


@cache
def list_shell_eigenvalues(n: int, label: int) -> tuple[int, ...]:
    """For rho = 0..n, the first entry of S(n, rho) times the Walsh-Hadamard vector of `label`.

    That row starts with 1, so this is its eigenvalue. The cost is 2^n, with no matrix.

    >>> list_shell_eigenvalues(3, 0b010)
    (1, 1, -1, -1)
    """
    sums = [0] * (n + 1)
    for x in list_points(n):
        sums[count_ones(x)] += (-1) ** count_ones(label & x)
    return tuple(sums)


def get_shell_eigenvalue(n: int, rho: int, label: int) -> int:
    """One of `list_shell_eigenvalues`. A shell with no points has the eigenvalue 0."""
    return list_shell_eigenvalues(n, label)[rho] if 0 <= rho <= n else 0


def get_ball_eigenvalue(n: int, r: int, label: int) -> int:
    """Return the first entry of A(n, r) times the Walsh-Hadamard vector of `label`."""
    return sum(list_shell_eigenvalues(n, label)[: r + 1])


def list_ball_eigenvalues(n: int, r: int) -> list[int]:
    """`get_ball_eigenvalue` for one label of each weight 0..n.

    >>> list_ball_eigenvalues(3, 1)
    [4, 2, 0, -2]
    """
    return [get_ball_eigenvalue(n, r, get_first_label(ones)) for ones in range(n + 1)]


def get_first_label(ones: int) -> int:
    """Return the least label of this weight."""
    return (1 << ones) - 1


def _coordinates(n: int) -> Matrix:
    return np.array([get_bits(n, x) for x in list_points(n)], dtype=np.int64)
