"""A second route to the published zeros and eigenvalues: mpmath alone, at its own precision."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

import mpmath
import numpy as np

_DIGITS = 20
_NEGLIGIBLE = 1e-17
_LARGE_ORDER = 20  # besseljzero takes seconds by order 499
_MATRIX_SIZE = 200


@cache
def find_zero(order: Fraction, index: int) -> Any:
    """Positive zero number `index` of J_order."""
    with mpmath.workdps(_DIGITS):
        if order == Fraction(-1, 2):  # the function is cos x over a root of x
            return (index - 0.5) * mpmath.pi
        nu = mpmath.mpf(order.numerator) / order.denominator
        if order < _LARGE_ORDER:
            return mpmath.besseljzero(nu, index)
        x = mpmath.mpf(_estimate_zeros(order)[index - 1])
        return x + mpmath.besselj(nu, x) / mpmath.besselj(nu + 1, x)  # one step of Newton's method


@cache
def _estimate_zeros(order: Fraction) -> list[float]:
    """At a zero x, the recurrence makes the higher orders an eigenvector, with eigenvalue 2/x."""
    orders = float(order) + np.arange(1, _MATRIX_SIZE)
    eigenvalues = np.linalg.eigvalsh(np.diag((orders * (orders + 1)) ** -0.5, -1))
    return [2 / float(value) for value in eigenvalues[::-1][: _MATRIX_SIZE // 10]]


_SHELLS: dict[int, Callable[[Any, Any], Any]] = {
    1: lambda omega, rho: 2 * mpmath.cos(omega * rho),
    2: lambda omega, rho: 2 * mpmath.pi * rho * mpmath.j0(omega * rho),
    3: lambda omega, rho: 4 * mpmath.pi * rho * mpmath.sin(omega * rho) / omega,
}


def compute_eigenvalue(profile: Callable[[Any], Any], scale: Fraction, n: int, omega: Any) -> Any:
    """Integrate EQ 137 for f = `profile`(rho / `scale`) and n <= 3, on panels that double."""
    with mpmath.workdps(15):
        s, edges = mpmath.mpf(scale.numerator) / scale.denominator, [0, 1]
        while profile(1.01 * edges[-1]) > _NEGLIGIBLE * profile(0.5):
            edges.append(2 * edges[-1])
        return s * mpmath.quadgl(lambda t: profile(t) * _SHELLS[n](omega, s * t), edges)


def format_rounded(value: Any, digits: int) -> str:
    """Return a value rounded to `digits` significant digits, spelled as `Decimal` spells it."""
    return str(Decimal(mpmath.nstr(value, digits, strip_zeros=False)))
