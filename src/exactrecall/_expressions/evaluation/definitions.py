"""Calls of users' definitions, with memoization and recursion that does not grow the stack.

A body has no free variable but its parameters, so the arguments determine the result.
"""

import numbers
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, SupportsComplex, SupportsFloat

from flint import acb, arb, ctx, fmpq, fmpz

from exactrecall._expressions.evaluation.context import Compiled, Compiler, Context
from exactrecall._expressions.evaluation.errors import (
    BudgetError,
    EvaluationError,
    UndefinedError,
    UnsupportedOperationError,
)
from exactrecall._expressions.evaluation.reductions import count_nodes
from exactrecall._expressions.evaluation.values import (
    MatrixValue,
    convert_to_ball,
    is_exact,
    normalize_scalar,
)
from exactrecall._expressions.syntax import DefinedCall, Definition, Node
from exactrecall._numeric.exact import convert_from_fmpq
from exactrecall._numeric.precision import working_precision

_MAX_RECURSION_DEPTH = 20_000
_MAX_STACK_DEPTH = 16  # Deeper calls are deferred to the outermost call.
_MAX_MEMOIZED_CALLS = 50_000
_FLOAT_RELATIVE_ERROR = 2.0**-40
_CALL_WORK = 8
_PYTHON_CALL_WORK = 30

_Mode = tuple[int, bool, bool]  # The settings of a context on which a result depends.


@dataclass(slots=True)
class _Function:
    """A compiled definition. `results` maps a key to a value and its certification."""

    pattern: str
    parameters: tuple[str, ...]
    body: Compiled
    work: int
    results: dict[Any, tuple[Any, bool]] = field(default_factory=dict)


@dataclass(slots=True)
class _PendingCallError(Exception):
    """A call that is not memoized yet. Raising it defers it to the outermost call."""

    function: _Function
    key: tuple[Any, ...]
    assignment: dict[str, Any]
    mode: _Mode


def compile_defined_call(node: DefinedCall, compile_node: Compiler) -> Compiled:
    """Compile a call of the definition `node.pattern`, which the context supplies."""
    operands = [compile_node(argument) for argument in node.arguments]
    pattern = node.pattern

    def evaluate_call(context: Context) -> Any:
        function = context.cache.get(pattern)
        if function is None:
            function = _compile_function(pattern, context.definitions[pattern], compile_node)
            context.cache[pattern] = function
        arguments = [operand(context) for operand in operands]
        mode = _get_mode(context)
        if context.require_analytic and all(map(is_exact, arguments)):
            mode = mode[0], False, mode[2]  # The value is a constant, so it is holomorphic.
        key = (*mode, *map(_create_key, arguments))
        context.charge_work(_CALL_WORK)
        if (result := function.results.get(key)) is None:
            assignment = dict(zip(function.parameters, arguments, strict=True))
            call = _PendingCallError(function, key, assignment, mode)
            if context.call_depth >= _MAX_STACK_DEPTH:
                raise call
            (_run_call if context.call_depth else _run_outermost_call)(context, call)
            result = function.results[key]
        value, is_certified = result
        context.is_certified &= is_certified
        if isinstance(value, str):
            raise UndefinedError(value)
        return value

    return evaluate_call


def _run_outermost_call(context: Context, call: _PendingCallError) -> None:
    """Run `call`. After each deferred call has run, its caller restarts and finds it memoized."""
    if len(call.function.results) > _MAX_MEMOIZED_CALLS:
        call.function.results.clear()
    stack = {(call.function.pattern, call.key): call}
    while stack:
        current = next(reversed(stack.values()))
        try:
            if current.mode[0] == ctx.prec:  # the evaluator's entry point holds the lock
                _run_call(context, current)
            else:
                with working_precision(current.mode[0]):
                    _run_call(context, current)
            stack.popitem()
        except _PendingCallError as deferred:
            pattern = deferred.function.pattern
            if (pattern, deferred.key) in stack:
                raise UnsupportedOperationError(
                    f"the definition of {pattern} is circular"
                ) from None
            if len(stack) * _MAX_STACK_DEPTH > _MAX_RECURSION_DEPTH:
                raise BudgetError(
                    f"the recursion of {pattern} exceeds {_MAX_RECURSION_DEPTH:,} levels"
                ) from None
            stack[pattern, deferred.key] = deferred.with_traceback(None)


def _run_call(context: Context, call: _PendingCallError) -> None:
    """Memoize the value of `call`, or the message of its `UndefinedError`."""
    context.charge_work(call.function.work)
    outer = context.assignment, context.is_certified, _get_mode(context)
    _set_state(context, call.assignment, True, call.mode)
    context.call_depth += 1
    try:
        call.function.results[call.key] = call.function.body(context), context.is_certified
    except UndefinedError as error:
        call.function.results[call.key] = str(error), context.is_certified
    finally:
        context.call_depth -= 1
        _set_state(context, *outer)


def _get_mode(context: Context) -> _Mode:
    return context.precision, context.require_analytic, context.require_certified


def _set_state(
    context: Context, assignment: dict[str, Any], is_certified: bool, mode: _Mode
) -> None:
    context.assignment, context.is_certified = assignment, is_certified
    context.precision, context.require_analytic, context.require_certified = mode


def _create_key(value: Any) -> Any:
    """Return a hashable object that determines `value`."""
    if type(value) is int:
        return value
    if type(value) is fmpq:
        return int(value.p), int(value.q)
    if type(value) is acb:
        real, imag = value.real, value.imag
        key = real.mid().man_exp(), real.rad().man_exp()
        return key if imag.is_zero() else (*key, imag.mid().man_exp(), imag.rad().man_exp())
    if type(value) is MatrixValue:
        return (
            "matrix",
            value.shape,
            value.position,
            value.is_nested,
            *map(_create_key, value.entries),
        )
    return value


def _compile_function(pattern: str, definition: Definition, compile_node: Compiler) -> _Function:
    parameters, body = definition.parameters, definition.body
    if isinstance(body, Node):
        return _Function(pattern, parameters, compile_node(body), _CALL_WORK + count_nodes(body))
    return _Function(pattern, parameters, partial(_call_python, pattern, body), _PYTHON_CALL_WORK)


def _call_python(pattern: str, function: Callable[..., Any], context: Context) -> Any:
    """Call `function`. Its ZeroDivisionError or ValueError means that it is undefined there."""
    values = context.assignment.values()
    context.reject_nonanalytic(*values)
    arguments = [_convert_argument(value) for value in values]
    try:
        return _convert_array(context, function(*arguments))
    except EvaluationError:
        raise
    except Exception as error:
        is_domain_error = isinstance(error, ZeroDivisionError | ValueError)
        raise (UndefinedError if is_domain_error else UnsupportedOperationError)(
            f"the Python definition of {pattern} raised {type(error).__name__}: {error}"
        ) from error


def _convert_argument(value: Any) -> Any:
    """Return a scalar in a standard type, a column as a tuple, and a matrix as a tuple of rows."""
    if isinstance(value, MatrixValue):
        if value.shape[1] == 1 and not value.is_nested:
            return tuple(map(_convert_argument, value.entries))
        return tuple(tuple(map(_convert_argument, row)) for row in value.rows)
    if isinstance(value, int):
        return value
    if isinstance(value, fmpq):
        return convert_from_fmpq(value)
    ball = convert_to_ball(value)
    return ball.real if ball.imag.is_zero() else ball


def _convert_array(context: Context, result: Any) -> Any:
    """Return a number as a scalar, a sequence as a column, and a sequence of rows as a matrix."""
    if hasattr(result, "tolist"):  # a numpy array or a FLINT matrix
        result = result.tolist()
    if not isinstance(result, list | tuple):
        return _convert_result(context, result)
    rows = [item.tolist() if hasattr(item, "tolist") else item for item in result]
    is_nested = bool(rows) and all(isinstance(row, list | tuple) for row in rows)
    rows = rows if is_nested else [[entry] for entry in rows]
    if len(set(map(len, rows))) > 1 or not all(rows):
        raise TypeError("the rows of a matrix must have one positive length")
    context.charge_work(2 * sum(map(len, rows)))
    entries = tuple(tuple(_convert_result(context, entry) for entry in row) for row in rows)
    return MatrixValue(entries, is_nested=is_nested)


def _convert_result(context: Context, result: Any) -> Any:
    if type(result) is int:
        return result
    if isinstance(result, fmpz | fmpq | arb | acb):
        return normalize_scalar(result)
    if isinstance(result, numbers.Rational):
        return normalize_scalar(fmpq(int(result.numerator), int(result.denominator)))
    if not isinstance(result, SupportsFloat | SupportsComplex):
        raise TypeError(f"the result must be a number, not {type(result).__name__}")
    context.is_certified = False
    estimate = complex(result)
    radius = abs(estimate) * _FLOAT_RELATIVE_ERROR
    imag = arb(estimate.imag, radius if estimate.imag else 0)
    return normalize_scalar(acb(arb(estimate.real, radius), imag))
