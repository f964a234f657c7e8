"""Complete enumeration of a finite domain. Like `_certificates`, this is trusted code."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import ceil, floor

from flint import fmpq

from exactrecall._expressions.syntax import (
    Call,
    Node,
    Number,
    Relation,
    Statement,
    Variable,
    find_free_variables,
)
from exactrecall._numeric.exact import convert_from_fmpq
from exactrecall.equations._cases.generation import find_constants
from exactrecall.equations._cases.numbers import INTEGER_SETS, Point
from exactrecall.equations._cases.region import list_constraints
from exactrecall.equations._comparison import Comparison, PointEvaluator, Verdict, choose_precision

MAX_ENUMERATION_WORK = 20_000_000
MAX_POINT_COUNT = 2**17
_MINIMUM_BY_SET = {"natural": 0, "positive integer": 1}


@dataclass(frozen=True)
class _Range:
    """Bounds that every value of a variable satisfies, in the variables before it."""

    name: str
    lower_bounds: list[Node]
    upper_bounds: list[Node]


class IncompleteEnumerationError(Exception):
    """The domain cannot be listed with certainty within the budget."""


def list_points(evaluator: PointEvaluator, max_count: int = MAX_POINT_COUNT) -> list[Point]:
    """Return a superset of the statement's domain, or raise `IncompleteEnumerationError`."""
    ranges = _find_ranges(evaluator.statement, list_constraints(evaluator.statement))
    evaluator.precision = choose_precision(find_constants(evaluator))
    points = list(islice(_iter_points(evaluator, ranges, {}), max_count + 1))
    if len(points) > max_count:
        raise IncompleteEnumerationError
    return points


def iter_comparisons(statement: Statement) -> Iterator[tuple[Point, Comparison]]:
    """Yield the comparison at each point of the domain, or raise `IncompleteEnumerationError`."""
    evaluator = PointEvaluator(statement)
    constraints = list_constraints(statement)
    for point in list_points(evaluator):
        if evaluator.work > MAX_ENUMERATION_WORK:
            raise IncompleteEnumerationError
        truths = [evaluator.decide_condition(item, point) for item in constraints]
        if False in truths:
            continue
        if None in truths:
            raise IncompleteEnumerationError
        ordered = {name: point[name] for name in statement.variables}
        yield ordered, evaluator.compare_sides(ordered, MAX_ENUMERATION_WORK - evaluator.work)


def is_conclusive(comparison: Comparison) -> bool:
    """Return whether the statement is certainly true, or certainly undefined, at this point."""
    return comparison.is_certified and comparison.verdict in (Verdict.TRUE, Verdict.UNDEFINED)


def check_enumeration(statement: Statement) -> bool:
    """Return whether `statement` is defined somewhere on a finite domain, and false nowhere."""
    is_defined = False
    try:
        for _, comparison in iter_comparisons(statement):
            if not is_conclusive(comparison):
                return False
            is_defined |= comparison.verdict is Verdict.TRUE
    except IncompleteEnumerationError:
        return False
    return is_defined


def _find_ranges(statement: Statement, constraints: list[Node]) -> list[_Range]:
    """Order the variables so that each is bounded on both sides by those before it."""
    ranges: dict[str, _Range] = {}
    while len(ranges) < len(statement.variables):
        for name, domain in statement.variables.items():
            if name in ranges or domain.number_set not in INTEGER_SETS:
                continue
            lower, upper = (
                [
                    bound
                    for constraint in constraints
                    if (bound := _find_bound(constraint, Variable(name), is_upper))
                    and find_free_variables(bound) <= ranges.keys()
                ]
                for is_upper in (False, True)
            )
            if domain.number_set in _MINIMUM_BY_SET:
                lower.append(Number(Fraction(_MINIMUM_BY_SET[domain.number_set])))
            if lower and upper:
                ranges[name] = _Range(name, lower, upper)
                break
        else:
            raise IncompleteEnumerationError
    return list(ranges.values())


def _find_bound(constraint: Node, variable: Variable, is_upper: bool) -> Node | None:
    """Return an inclusive bound of `variable` that `constraint` implies."""
    match constraint:
        case Call("or", alternatives):
            bounds = [_find_bound(item, variable, is_upper) for item in alternatives]
            if all(bounds):
                return Call("max" if is_upper else "min", tuple(filter(None, bounds)))
        case Relation(operator, left, right) if operator != "!=":
            if operator in (">", ">=") or (operator == "=" and right == variable):
                left, right = right, left
            if left == variable and (is_upper or operator == "="):
                return right
            if right == variable and not is_upper:
                return left
            if left == Call("abs", (variable,)):
                return right if is_upper else Call("negate", (right,))
    return None


def _iter_points(
    evaluator: PointEvaluator, ranges: list[_Range], point: dict[str, int]
) -> Iterator[Point]:
    if evaluator.work > MAX_ENUMERATION_WORK:
        raise IncompleteEnumerationError
    if not ranges:
        yield point
        return

    def compute_bound(bound: Node) -> Fraction:
        value = evaluator.compute_value(bound, point)
        if not isinstance(value, int | fmpq):
            raise IncompleteEnumerationError
        return convert_from_fmpq(fmpq(value))

    first, *rest = ranges
    lower = ceil(max(map(compute_bound, first.lower_bounds)))
    upper = floor(min(map(compute_bound, first.upper_bounds)))
    for value in range(lower, upper + 1):
        yield from _iter_points(evaluator, rest, {**point, first.name: value})
