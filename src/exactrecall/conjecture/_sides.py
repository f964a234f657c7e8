"""The rule and the oracle as functions of a case, and the comparison of their values."""

import inspect
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from pathlib import Path
from types import ModuleType
from typing import Any

from flint import arb, nmod

from exactrecall._expressions.evaluation import compare_values, format_value
from exactrecall._expressions.evaluation.values import convert_input
from exactrecall._expressions.formula_function import FormulaFunction, format_point
from exactrecall._expressions.parsing.arithmetic import is_predicate
from exactrecall._expressions.parsing.declarations import DefinitionBodies
from exactrecall._expressions.parsing.grouping import read_tokens
from exactrecall._expressions.parsing.statements import parse_statement
from exactrecall._expressions.syntax import Statement
from exactrecall._io.user_modules import load_function
from exactrecall._numeric.exact import format_truncated
from exactrecall._validation.scalars import validate_rational
from exactrecall.conjecture._results import Case
from exactrecall.equations._cases.numbers import create_number
from exactrecall.equations._cases.region import Region
from exactrecall.equations._comparison import PointEvaluator, Verdict

SideSource = Callable[..., Any] | str
Side = Callable[[Case], Any]

FUNCTION_REFERENCE = re.compile(r".+\.py(:.*)?|[^=\\]+:[A-Za-z_]\w*")
_EXACT_TYPES = (int, bool)
_PREDICATE_WORK = 50_000_000
_MAX_VALUE_CHARACTERS = 1000


class SizeLimitError(ValueError):
    """A side could not compute its value, for a cause that a smaller case may not have."""


class Truth(Enum):
    """The value of a LaTeX predicate that holds within an error bound, which refutes nothing."""

    APPROXIMATE = "approximately True"


@dataclass(frozen=True)
class Conjecture:
    """The arguments of `find_counterexample` that state the conjecture."""

    rule: SideSource
    oracle: SideSource | None
    variables: Mapping[str, str]
    where: str | Sequence[str] | None
    definitions: DefinitionBodies | None


def load_sides(conjecture: Conjecture, names: list[str]) -> dict[str, Side]:
    """Return each side by its role. A file that defines both sides is executed once.

    A side maps a case to a validated value, or to None where there is none.
    """
    modules: dict[Path, ModuleType] = {}
    sides = {}
    for role, source in (("rule", conjecture.rule), ("oracle", conjecture.oracle)):
        if callable(source):
            sides[role] = _wrap_function(role, source, names)
        elif source is not None and FUNCTION_REFERENCE.fullmatch(source):
            sides[role] = _wrap_function(role, load_function(source, modules), names)
        elif source is not None:
            sides[role] = _parse_side(role, source, conjecture)
    return sides


def _parse_side(role: str, source: str, conjecture: Conjecture) -> Side:
    variables, definitions = conjecture.variables, conjecture.definitions
    try:
        if conjecture.oracle is None or is_predicate(read_tokens(source)):
            return _wrap_predicate(role, parse_statement(source, variables, None, definitions))
        return _wrap_expression(role, FormulaFunction(source, variables, definitions))
    except ValueError as error:
        raise ValueError(f"the {role}, read as LaTeX: {error}") from None


def compare_answers(rule_value: Any, oracle_value: Any = True) -> Verdict:
    """Compare two results of a `Side`. Raise TypeError if their types cannot be compared."""
    if type(rule_value) is type(oracle_value) in _EXACT_TYPES:
        return Verdict.TRUE if rule_value == oracle_value else Verdict.FALSE
    values = rule_value, oracle_value
    if any(value is None for value in values):
        return Verdict.UNDEFINED
    if all(isinstance(value, tuple) for value in values):
        verdicts = list(map(compare_answers, *values))
        is_equal = len(rule_value) == len(oracle_value) and Verdict.FALSE not in verdicts
        return Verdict.TRUE if is_equal else Verdict.FALSE
    if any(isinstance(value, tuple) for value in values):
        raise TypeError("a sequence cannot be compared with a single value")
    if any(isinstance(value, bool | Truth) for value in values):
        if not all(isinstance(value, Truth) or value in (0, 1) for value in values):
            raise TypeError("a truth value can be compared only with a truth value, 0 or 1")
        if Truth.APPROXIMATE in values:
            return Verdict.OVERLAP if all(values) else Verdict.UNDEFINED
    if any(isinstance(value, arb) for value in values):
        is_different = compare_values("!=", *map(convert_input, values))
        return Verdict.FALSE if is_different else Verdict.OVERLAP
    return Verdict.TRUE if rule_value == oracle_value else Verdict.FALSE


def format_answer(value: Any, width: int = _MAX_VALUE_CHARACTERS) -> str:
    """Format a result of a `Side`."""
    if isinstance(value, Truth):
        return str(value.value)
    return format_value(value) if isinstance(value, arb) else format_truncated(value, width)


def _wrap_expression(role: str, formula: FormulaFunction) -> Side:
    def evaluate_expression(case: Case) -> Any:
        try:
            return formula.evaluate(case)
        except ValueError as error:
            raise SizeLimitError(f"the {role}: {error}") from None

    return evaluate_expression


def _wrap_predicate(role: str, statement: Statement) -> Side:
    evaluator = PointEvaluator(statement)
    region = Region(evaluator)

    def decide_predicate(case: Case) -> bool | Truth | None:
        if statement.conditions and not region.contains(case):
            return None
        comparison = evaluator.compare_sides(case, _PREDICATE_WORK)
        match comparison.verdict:
            case Verdict.UNDEFINED:
                return None
            case Verdict.TRUE | Verdict.FALSE if comparison.is_certified:
                return comparison.verdict is Verdict.TRUE
            case Verdict.TRUE | Verdict.OVERLAP:
                return Truth.APPROXIMATE
        raise SizeLimitError(f"the {role} is undecided{format_point(case)}: {comparison.reason}")

    return decide_predicate


def _wrap_function(role: str, function: Callable[..., Any], names: list[str]) -> Side:
    positional, keywords = _bind_parameters(role, function, names)
    is_same_names = not positional and keywords == {name: name for name in names}

    def call_function(case: Case) -> Any:
        try:
            if is_same_names:
                value = function(**case)
            else:
                value = function(
                    *[case[name] for name in positional],
                    **{parameter: case[name] for parameter, name in keywords.items()},
                )
        except BaseException as error:  # a worker ignores SIGINT, so this came from the function
            is_limit = isinstance(error, RecursionError | MemoryError | OverflowError) or (
                "set_int_max_str_digits" in str(error)
            )
            message = f"the {role} raised {type(error).__name__}{format_point(case)}: {error}"
            raise (SizeLimitError if is_limit else ValueError)(message.rstrip(": ")) from None
        try:
            return value if type(value) in _EXACT_TYPES else _validate_answer(value)
        except TypeError:
            raise TypeError(
                f"the {role} must return a bool, an integer, a Fraction or a list of them, not "
                f"{format_truncated(value)} ({type(value).__name__}){format_point(case)}"
            ) from None

    return call_function


def _bind_parameters(
    role: str, function: Callable[..., Any], names: list[str]
) -> tuple[list[str], dict[str, str]]:
    r"""Return the variables to pass by position, and those to pass by keyword.

    The variables `\rho` and `x_{1}` match the parameters `rho` and `x_1`.
    """
    try:
        signature = inspect.signature(function)
    except ValueError:  # some builtins have no signature
        return names, {}
    by_identifier = {re.sub(r"\W", "", name): name for name in names}
    parameters = [
        parameter
        for parameter in signature.parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]
    matched = [parameter for parameter in parameters if parameter.name in by_identifier]
    positional = [by_identifier[item.name] for item in matched if item.kind is item.POSITIONAL_ONLY]
    keywords = {
        item.name: by_identifier[item.name]
        for item in matched
        if item.kind is not item.POSITIONAL_ONLY
    }
    is_in_order = all(
        by_identifier.get(parameter.name, name) == name
        for parameter, name in zip(parameters, names, strict=False)
    )
    bindings: list[tuple[list[str], dict[str, str]]] = [(names, {})] if is_in_order else []
    bindings.insert(0 if len(matched) == len(names) else 1, (positional, keywords))
    for binding in bindings:
        try:
            signature.bind(*binding[0], **binding[1])
        except TypeError:
            continue
        return binding
    raise TypeError(
        f"the parameters of the {role}, ({', '.join(signature.parameters)}), must match the "
        f"variables ({', '.join(names)}) by name or by position"
    )


def _validate_answer(value: Any) -> Any:
    """Return `value` as a bool, an int, a Fraction or a tuple of them, or raise TypeError."""
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.ndarray | numpy.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return tuple(map(_validate_answer, value))
    sympy = sys.modules.get("sympy")
    if isinstance(value, bool) or (sympy and (value is sympy.true or value is sympy.false)):
        return bool(value)
    if isinstance(value, int | nmod):
        return int(value)
    if not (hasattr(value, "denominator") or hasattr(value, "__index__")):
        raise TypeError
    number: Fraction = validate_rational("value", value)
    return create_number(number)
