"""The Python functions to which the symbols of section 5 are bound.

A `profile` has the value of a radial rule at each distance.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np

from exactrecall import hamming, kanerva, memory

from ..oracles import cube
from ..oracles.matrices import Model, create_matrix

Vector = tuple[Any, ...]


def build_literal_rule(profile: Vector) -> Any:
    """Return the literal matrix of EQ 28."""
    return create_matrix(cube.build_radial_matrix(profile))


def build_kanerva_inverse(n: int, r: int) -> Any:
    """Return the matrix of the library's inverse. Raise ValueError if there is none."""
    return build_literal_rule(tuple(kanerva.inverse(n, r)))


def get_shell_eigenvalue(n: int, rho: int, weight: int) -> int:
    """Return the library's eigenvalue of a shell for the labels with `weight` ones."""
    return hamming.shell_eigenvalue(n, rho, weight)


def get_eigenvalue(profile: Vector, label: Vector) -> Any:
    """Return the library's eigenvalue of a radial rule for the bits `label`."""
    return kanerva.CubeRule(profile).eigenvalues()[sum(label)]


def transform_coefficients(coefficients: Vector) -> list[Any]:
    """Return the library's Walsh-Hadamard transform."""
    return list(hamming.walsh_hadamard(coefficients))


def _write_memory(profile: Vector, y: Any) -> memory.DenseMemory:
    stored = memory.DenseMemory(kanerva.CubeRule(profile), inverse="none")
    stored.write(Model(len(profile) - 1, 0).addresses, y)
    return stored


def get_contents(profile: Vector, y: Any) -> Any:
    """Return the library's contents after writing `y` by the rule itself."""
    return _write_memory(profile, y).contents.tolist()


def read_every_address(profile: Vector, y: Vector) -> Any:
    """Return the library's sums after writing `y` by the rule itself."""
    return _write_memory(profile, y).read(Model(len(profile) - 1, 0).addresses).tolist()


@lru_cache(maxsize=8)
def build_library_rule(profile: Vector) -> Any:
    """Return the matrix by which the library's memory writes."""
    return create_matrix(get_contents(profile, np.eye(2 ** (len(profile) - 1), dtype=int)))


def build_library_shell(n: int, rho: int) -> Any:
    """Return `build_library_rule` for the rule that is 1 at the distance `rho` only."""
    return build_library_rule(tuple(int(distance == rho) for distance in range(n + 1)))


def find_exchanged_point(x: Vector, x2: Vector, u: Vector) -> list[int]:
    """Return the point whose distances from `x` and `x2` are those of `u`, exchanged.

    Each coordinate is found by search. Where `x` and `x2` agree there are two solutions, and the
    one that differs from `u` is returned.

    >>> find_exchanged_point((0, 2), (5, 2), (1, 3))
    [4, 1]
    """
    point = []
    for x_i, x2_i, u_i in zip(x, x2, u, strict=True):
        candidates = {x_i - abs(u_i - x2_i), x_i + abs(u_i - x2_i)}
        solutions = {v_i for v_i in candidates if abs(v_i - x2_i) == abs(x_i - u_i)}
        point.append(min(solutions - {u_i}, default=u_i))
    return point
