"""Exact conversions of mpmath's and sympy's floats, through mpmath's public API.

None of them depends on `mpmath.mp.prec`.
"""

import numbers
import sys
from functools import lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mpmath import mpf


def is_multiprecision_float(value: object) -> bool:
    """Return whether `value` is an mpmath real or a `sympy.Float`. Imports neither library."""
    value_type: type = type(value)
    return _is_multiprecision_type(value_type)


@lru_cache(maxsize=256)  # issubclass is slow for abstract base classes
def _is_multiprecision_type(value_type: type) -> bool:
    sympy = sys.modules.get("sympy")
    return (issubclass(value_type, numbers.Real) and hasattr(value_type, "man_exp")) or (
        sympy is not None and issubclass(value_type, sympy.Float)
    )


def split_float(value: Any) -> tuple[int, int] | None:
    """Return (mantissa, exponent) with `value` = mantissa * 2**exponent, or None if not finite.

    `value` is an mpmath real or a `sympy.Float`. The mantissa is signed, and is odd or 0.

    >>> import mpmath
    >>> split_float(mpmath.mpf("-0.375")), split_float(mpmath.inf)
    ((-3, -3), None)
    """
    import mpmath

    number = mpmath.mpmathify(value)
    if not mpmath.isfinite(number):
        return None
    mantissa, exponent = map(int, number.man_exp)
    return -abs(mantissa) if number < 0 else mantissa, exponent


def build_mpf(mantissa: int, exponent: int, bits: int = 0) -> "mpf":
    """Return mantissa * 2**exponent, rounded to nearest at `bits`, or exact if `bits` is 0.

    >>> build_mpf(7, -1), build_mpf(7, -1, bits=2)
    (mpf('3.5'), mpf('4.0'))
    """
    import mpmath

    return mpmath.mpf((mantissa, exponent), prec=bits or max(mantissa.bit_length(), 1))
