"""The operators of sections 3 to 5 as exact matrices.

They multiply with `*`, as symbols do, so one statement serves both. In statements, `AT` is the
transpose of `A`, and `ydot` is the report's dotted y.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from flint import arb_mat, fmpq, fmpq_mat

from exactrecall import kanerva, memory, scd
from exactrecall.claims import trusted, upto

from ..notation import Comparisons
from . import cube, ternary

SIZES = upto(3, thorough=4, start=1)

Mask = tuple[int, ...]  # 1 at each address that is observed, or present


def create_matrix(rows: Any) -> Any:
    """Return a matrix of rationals, from an array or from nested lists."""
    rows = np.asarray(rows, dtype=object).tolist()
    return fmpq_mat([[fmpq(int(v.numerator), int(v.denominator)) for v in row] for row in rows])


def create_identity(size: int) -> Any:
    """Return the identity matrix."""
    return create_matrix(np.eye(size, dtype=int))


def list_rows(matrix: Any) -> list[list[Fraction]]:
    """Return the rows of a matrix of rationals, as the library takes them."""
    return [[Fraction(int(v.p), int(v.q)) for v in row] for row in matrix.tolist()]


def list_masks(size: int) -> list[Mask]:
    """Return every way to mark `size` addresses present (1) or absent (0). The last is all 0."""
    return list(product((1, 0), repeat=size))


def enclose_floats(floats: Any) -> Any:
    """Return the library's floats as a matrix of balls. They are trusted to 12 decimal places."""
    error = trusted(0, 12)
    return arb_mat([[float(value) + error for value in row] for row in floats])


def pair_entries(stated: Any, library: Any) -> Comparisons:
    """Yield the entries of two matrices, as the comparisons of an enclosure check."""
    for left, right in zip(stated.entries(), library.entries(), strict=True):
        yield {"stated": left, "library": right}


@dataclass(frozen=True, repr=False)
class Model:
    """Kanerva's rule on n bits with radius r or, with no radius, the Selected-Coordinate Design.

    >>> Model(1, 0).A.tolist(), Model(1).addresses
    ([[1, 0], [0, 1]], [(-1,), (0,), (1,)])
    """

    n: int
    r: int | None = None

    def __repr__(self) -> str:
        """Return the design's name and parameters, as a witness prints them."""
        return f"SCD(n={self.n})" if self.r is None else f"Kanerva(n={self.n}, r={self.r})"

    @property
    def rule(self) -> Any:
        """The library's rule."""
        if self.r is None:
            return scd.Rule(self.n, zero_is_wildcard=True)
        return kanerva.Rule(self.n, self.r)

    @property
    def addresses(self) -> list[tuple[int, ...]]:
        """Every address, in the order of the rows of `A`."""
        return list(product(ternary.TRITS if self.r is None else (0, 1), repeat=self.n))

    @cached_property
    def A(self) -> Any:  # noqa: N802 (the report's symbol)
        """The literal matrix of the rule."""
        return create_matrix(
            ternary.build_matrix(self.n) if self.r is None else cube.build_ball(self.n, self.r)
        )

    @property
    def y(self) -> Any:
        """A data set in each column. The columns are a basis, so they represent all data."""
        return create_matrix(np.tri(len(self.addresses), dtype=int))

    def write_data(self, inverse: str = "write") -> memory.DenseMemory:
        """Return the library's dense memory, holding `y`."""
        stored = memory.DenseMemory(self.rule, inverse)
        stored.write(self.addresses, list_rows(self.y))
        return stored


def list_models(n: int) -> list[Model]:
    """Return Kanerva's rule on `n` bits with each radius, and the SCD on n - 1 coordinates."""
    return [Model(n, r) for r in range(n + 1)] + [Model(n - 1)] * (n > 1)


def list_invertible_models(n: int) -> list[Model]:
    """Return those of `list_models` whose matrix is nonsingular."""
    return [model for model in list_models(n) if model.A.det()]
