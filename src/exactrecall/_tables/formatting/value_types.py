"""Type tests for the values of cells. They import none of the libraries that define the types."""

import math
import numbers
import sys
from decimal import Decimal
from functools import lru_cache
from typing import Any

from exactrecall._numeric.binary_floats import is_multiprecision_float, split_float


def is_instance_of(value: object, module_name: str, *class_names: str) -> bool:
    """Return whether `value` is an instance of a named class; False if the module is not loaded."""
    value_type: type = type(value)
    return _is_subclass_of(value_type, module_name, class_names)


@lru_cache(maxsize=256)  # a type that exists before a module is loaded never derives from it
def _is_subclass_of(value_type: type, module_name: str, class_names: tuple[str, ...]) -> bool:
    module = sys.modules.get(module_name)
    return module is not None and issubclass(
        value_type, tuple(getattr(module, name) for name in class_names)
    )


def is_boolean(value: object) -> bool:
    """Return whether `value` is a Python, numpy or sympy boolean."""
    return (
        isinstance(value, bool)
        or is_instance_of(value, "numpy", "bool_")
        or is_instance_of(value, "sympy.logic.boolalg", "BooleanAtom")
    )


def is_rational(value: object) -> bool:
    """Return whether `value` is a Python, numpy, sympy or flint integer or fraction."""
    return isinstance(value, numbers.Rational) or is_instance_of(value, "flint", "fmpz", "fmpq")


def is_float(value: object) -> bool:
    """Return whether `value` is a binary floating-point number of any precision."""
    value_type: type = type(value)
    return _is_float_type(value_type)


@lru_cache(maxsize=256)  # isinstance is slow for abstract base classes
def _is_float_type(value_type: type) -> bool:
    return issubclass(value_type, numbers.Real) and not issubclass(value_type, numbers.Rational)


def is_ball(value: object) -> bool:
    """Return whether `value` is a `flint.arb`."""
    flint = sys.modules.get("flint")
    return flint is not None and isinstance(value, flint.arb)


def is_expression(value: object) -> bool:
    """Return whether `value` is a sympy object other than a Rational or a Float."""
    return hasattr(value, "free_symbols") and not isinstance(value, numbers.Real)


def is_finite_real(value: Any) -> bool:
    """Return whether `value` is a finite real number of any supported type."""
    if is_rational(value):
        return True
    if is_expression(value):
        return bool(getattr(value, "is_number", False) and value.is_real is not False)
    if is_ball(value) or isinstance(value, Decimal):
        return bool(value.is_finite())
    if is_multiprecision_float(value):  # its range exceeds that of a Python float
        return split_float(value) is not None
    return is_float(value) and math.isfinite(value)


def is_sequence(value: object) -> bool:
    """Return whether `value` is a list, tuple, range or array."""
    return isinstance(value, list | tuple | range) or bool(getattr(value, "ndim", 0))
