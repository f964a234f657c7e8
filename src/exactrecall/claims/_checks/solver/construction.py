"""Detection of a z3 formula that differs from the Python code that built it."""

import random
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from itertools import islice, product
from types import FrameType
from typing import Any

import z3

from exactrecall._numeric.exact import format_truncated
from exactrecall.claims._checks.cases import iter_comparisons
from exactrecall.claims._checks.observation import (
    StatementCall,
    find_code_constants,
    get_frame_arguments,
    get_package_name,
    iter_leaves,
    observe_python_calls,
    observe_statement,
)
from exactrecall.claims._checks.solver.terms import find_model, iter_subterms, split_formula
from exactrecall.claims._checks.solver.validity import reject_rounding_division
from exactrecall.claims._model.check import TestFunction
from exactrecall.claims._model.witness import format_value

_POINT_COUNT = 40
_DOUBLE_DIGITS = 15
_BRANCH_ADVICE = (
    "Python's `if`, `in`, `and`, `or` and chained comparisons do not see a z3 term's value: "
    "use z3.If, z3.And and z3.Or"
)
_END = object()


def guard_construction(test: TestFunction, statement: Any) -> tuple[TestFunction, Any]:
    """Return a test and a statement to run in place of `test` and `statement`.

    The new test raises TypeError for a float, a rounding `/` or a Python branch on a z3 term.
    """
    calls: list[StatementCall] = []
    floats: list[float] = []
    conditions: list[Any] = []

    def inspect_call(frame: FrameType) -> None:
        if get_package_name(frame) == "z3" != get_package_name(frame.f_back):
            arguments = get_frame_arguments(frame)
            floats.extend(value for value in arguments if isinstance(value, float))
            if frame.f_code.co_name == "__bool__":
                conditions.extend(arguments[:1])

    def run_test(observed_statement: Any, /, **case: Any) -> Iterator[Any]:
        for records in (calls, floats, conditions):
            records.clear()
        with observe_python_calls(inspect_call):
            formulas = iter(iter_comparisons(test(observed_statement, **case)))
        while True:
            with observe_python_calls(inspect_call):
                formula = next(formulas, _END)
            if formula is _END:
                return
            _reject_branches(conditions)
            if not z3.is_bool(formula):
                raise TypeError(
                    f"an smt check must return a z3 formula, not {format_truncated(formula)}"
                )
            _reject_floats(formula, floats)
            reject_rounding_division(formula)
            while calls:
                _compare_with_numbers(calls.pop(), split_formula(formula)[0])
            yield formula

    return run_test, observe_statement(statement, calls.append)


def _reject_branches(conditions: list[Any]) -> None:
    """Raise TypeError if `bool` of an equation was False although it can hold."""
    for condition in filter(z3.is_eq, conditions):
        left, right = condition.children()
        is_lookup = _is_variable(left) and _is_variable(right)  # as in `x in variables`
        if not (is_lookup or left.eq(right) or z3.is_false(z3.simplify(condition))):
            raise TypeError(f"`{condition}` was converted to False. {_BRANCH_ADVICE}")


def _reject_floats(formula: Any, floats: list[float]) -> None:
    """Raise TypeError for one of `floats`, or for a numeral with all the digits of a double."""
    terms = list(iter_subterms([formula]))
    numerals = (term.as_fraction() for term in terms if z3.is_rational_value(term))
    rounded = [float(value) for value in numerals if _is_rounded_double(value)]
    if (floats or rounded) and not any(map(z3.is_fp, terms)):
        raise TypeError(
            f"an smt check cannot use the float {[*floats, *rounded][0]}: write a quotient of "
            "integers, such as z3.RealVal(1) / 3"
        )


def _is_rounded_double(value: Fraction) -> bool:
    if value.denominator == 1 or abs(value) > 10**_DOUBLE_DIGITS:
        return False
    is_short = Fraction(f"{float(value):.{_DOUBLE_DIGITS - 1}g}") == value
    return not is_short and Fraction(repr(float(value))) == value


def _is_variable(term: Any) -> bool:
    return bool(z3.is_const(term) and term.decl().kind() == z3.Z3_OP_UNINTERPRETED)


def _compare_with_numbers(call: StatementCall, hypotheses: list[Any]) -> None:
    """Raise TypeError if numbers that satisfy `hypotheses` give the statement another value."""
    terms = iter_subterms(list(filter(z3.is_expr, call.operands)))
    variables = sorted((x for x in terms if _is_variable(x) and z3.is_arith(x)), key=str)
    create_numeral = cache(lambda index, value: variables[index].sort().cast(value))
    for values in dict.fromkeys(_sample_values(call, len(variables))):
        point = [(x, create_numeral(index, values[index])) for index, x in enumerate(variables)]
        substitute = _create_substitution(point)
        try:
            numeric_result = call.call_again(substitute)
            pairs = zip(iter_leaves(numeric_result), iter_leaves(call.result), strict=True)
            results = [list(map(substitute, pair)) for pair in pairs]
        except Exception:  # the statement is undefined here, or it requires z3 terms
            continue
        for numeric, symbolic in results:
            are_numbers = all(isinstance(x, int | Fraction) for x in (numeric, symbolic))
            if not are_numbers or numeric == symbolic:
                continue
            if find_model([*hypotheses, *(x == value for x, value in point)]) is not None:
                location = ", ".join(f"{x} = {value}" for x, value in point)
                raise TypeError(
                    f"at {location} the statement gives {format_value(numeric)} for numbers but "
                    f"{format_value(symbolic)} for z3 terms. {_BRANCH_ADVICE}"
                )


def _sample_values(call: StatementCall, variable_count: int) -> Iterator[tuple[int, ...]]:
    """Yield tuples of small integers, and of those near the constants in the statement's code."""
    if not variable_count:
        return
    constants = {0, *map(int, find_code_constants(call.function))}
    values = sorted({x + step for x in constants for step in range(-2, 3)}, key=abs)
    yield from ((value,) * variable_count for value in values)
    if variable_count > 1:
        rng = random.Random(0)
        yield from islice(product((0, 1), repeat=variable_count), _POINT_COUNT)
        yield from (tuple(rng.choices(values, k=variable_count)) for _ in range(_POINT_COUNT))


def _create_substitution(point: list[tuple[Any, Any]]) -> Callable[[Any], Any]:
    """Return the function that evaluates a term at `point`, and returns any other value as is."""
    numerals = {variable.get_id(): numeral for variable, numeral in point}

    def substitute(value: Any) -> Any:
        if not z3.is_expr(value):
            return value
        if (numeral := numerals.get(value.get_id())) is not None:  # z3.substitute is much slower
            return numeral.as_long() if isinstance(numeral, z3.IntNumRef) else numeral.as_fraction()
        return _convert_term(z3.simplify(z3.substitute(value, *point)))

    return substitute


def _convert_term(term: Any) -> Any:
    """Return `term` as a Python number or bool if it is one."""
    if z3.is_true(term) or z3.is_false(term):
        return z3.is_true(term)
    if z3.is_int_value(term):
        return term.as_long()
    return term.as_fraction() if z3.is_rational_value(term) else term
