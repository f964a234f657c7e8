"""Rejection of a bare bool that may come from rounding, or from sympy's structural `==`."""

import inspect
import numbers
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from types import FrameType
from typing import Any

from flint import acb, arb

from exactrecall.claims._checks.cases import OutsideDomainError, iter_comparisons
from exactrecall.claims._checks.observation import (
    StatementCall,
    get_frame_arguments,
    iter_leaves,
    observe_python_calls,
    observe_statement,
)
from exactrecall.claims._checks.trust import record_trust
from exactrecall.claims._model.check import TestFunction
from exactrecall.claims._model.library_types import get_loaded_classes, is_numpy_value
from exactrecall.claims._model.witness import format_value

_EXACT_TYPES = frozenset({int, bool, Fraction, str})
_FLOAT_ADVICE = (
    "the floating-point value {}, so the check's bool may depend on rounding: compute with "
    "Fraction and return the pair `(stated, expected)`, or use `enclosure`; for a deliberate "
    "tolerance, return the pair `(is_close, True)`"
)
_SYMPY_ADVICE = (
    "the sympy expression {}, which `==` compares by structure: return the pair "
    "`(stated, expected)` instead of a bool"
)


def guard_booleans(
    test: TestFunction, statement: Any, on_call: Callable[[StatementCall], None] | None = None
) -> tuple[TestFunction, Any]:
    """Return a test and a statement to run in place of `test` and `statement`.

    The new test raises TypeError for a bool in a case where the statement gave a float or a sympy
    expression. It omits a True that precedes every call of a function `statement` in its case, such
    as that of `all([])`. `on_call` receives each call of the statement.
    """
    unsafe_value = unsafe_constant = _find_unsafe_value(statement)
    is_call_pending = False

    def inspect_result(call: StatementCall) -> None:
        nonlocal unsafe_value, is_call_pending
        is_call_pending = False
        if on_call:
            on_call(call)
        if unsafe_value is None and type(call.result) not in _EXACT_TYPES:
            unsafe_value = _find_unsafe_value(call.result)

    def run_test(observed_statement: Any, /, **case: Any) -> Iterator[Any]:
        nonlocal unsafe_value, is_call_pending
        unsafe_value, is_call_pending = unsafe_constant, inspect.isfunction(statement)
        for comparison in iter_comparisons(test(observed_statement, **case)):
            if type(comparison) is not tuple and _is_bare_boolean(comparison):
                if unsafe_value is not None:
                    raise TypeError(f"the statement gives {_format_advice(unsafe_value)}")
                if not comparison:
                    _reject_unsafe_equality(test, statement, case)
                elif is_call_pending:
                    continue
                record_trust("the check's own comparison, with any rounding or sympy algebra in it")
            elif unsafe_value is not None and _is_float(unsafe_value):
                record_trust("the floating-point arithmetic of the statement")
            yield comparison

    return run_test, observe_statement(statement, inspect_result)


def _reject_unsafe_equality(test: TestFunction, statement: Any, case: dict[str, Any]) -> None:
    """Repeat a failed case, and raise TypeError if its own code applies `==` to an unsafe value.

    Only operators that are written in Python are visible, such as those of sympy and Fraction.
    """
    namespaces = [getattr(function, "__globals__", None) for function in (test, statement)]
    operands: list[Any] = []

    def record_operands(frame: FrameType) -> None:
        is_equality = frame.f_code.co_name in ("__eq__", "__ne__")
        if is_equality and frame.f_back and any(frame.f_back.f_globals is x for x in namespaces):
            operands.append(_find_unsafe_value(get_frame_arguments(frame)))

    with suppress(OutsideDomainError), observe_python_calls(record_operands):
        for comparison in iter_comparisons(test(statement, **case)):
            if _is_bare_boolean(comparison) and not comparison:
                break
    for operand in operands:
        if operand is not None:
            raise TypeError(f"the check compares {_format_advice(operand)}")


def _is_bare_boolean(value: Any) -> bool:
    return isinstance(value, (bool, *get_loaded_classes("numpy", "bool_")))


def _is_float(value: Any) -> bool:
    is_number = isinstance(value, numbers.Complex | Decimal | arb | acb)
    return is_number and not isinstance(value, numbers.Rational)


def _format_advice(value: Any) -> str:
    return (_FLOAT_ADVICE if _is_float(value) else _SYMPY_ADVICE).format(format_value(value))


def _find_unsafe_value(value: Any) -> Any:
    """Return the first float or sympy expression in `value` that is not a rational, or None."""
    for leaf in iter_leaves(value):
        if type(leaf) in _EXACT_TYPES or (is_numpy_value(leaf) and leaf.dtype.kind not in "fcO"):
            continue
        if hasattr(leaf, "tolist"):
            leaf = _find_unsafe_value(leaf.tolist())
        is_expression = isinstance(leaf, get_loaded_classes("sympy", "Expr"))
        if _is_float(leaf) or (is_expression and not leaf.is_Rational and not callable(leaf)):
            return leaf
    return None
