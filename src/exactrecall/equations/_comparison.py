"""Deciding a statement at one point, at rising precision, and counting the work that it takes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from typing import Any

from flint import arb

from exactrecall._expressions.evaluation import Context, Decision, decide, evaluate
from exactrecall._expressions.evaluation.errors import (
    DivergentError,
    EvaluationError,
    PrecisionError,
    ShapeError,
    UndefinedError,
)
from exactrecall._expressions.evaluation.values import (
    MatrixValue,
    convert_to_ball,
    create_complex,
)
from exactrecall._expressions.syntax import Call, Node, Relation, Statement, iter_children
from exactrecall.equations._cases.numbers import Point

PRECISION_BITS = 192
CONDITION_BUDGET = 100_000
_CALL_OVERHEAD = 40  # the work of creating a context
_MAX_EXTRA_BITS = 2048
_PRECISION_FACTORS = (1, 2, 4)
_TARGET_RESIDUAL = arb("1e-45")
_MAX_RESIDUAL = arb("1e-8")


class Verdict(Enum):
    """What one point shows, in increasing order of precedence among the links of a chain."""

    TRUE = auto()
    OVERLAP = auto()  # the sides agree within the residual, which proves nothing
    UNDEFINED = auto()
    SKIPPED = auto()
    DISCREPANCY = auto()  # an uncertified difference, or divergence against a finite side
    MALFORMED = auto()  # shapes do not fit, which no agreement at size 1 makes up for
    FALSE = auto()


@dataclass(frozen=True)
class Comparison:
    """The verdict at one point. `residual` is relative to max(1, |left|)."""

    verdict: Verdict
    reason: str = ""
    sides: tuple[Any, ...] = ()
    residual: arb | None = None
    is_certified: bool = True


def list_conjuncts(*predicates: Node) -> list[Node]:
    """Return the predicates that must all hold, with nested conjunctions flattened."""
    return [
        conjunct
        for predicate in predicates
        for conjunct in (
            list_conjuncts(*predicate.arguments)
            if isinstance(predicate, Call) and predicate.function == "and"
            else [predicate]
        )
    ]


def choose_precision(constants: Iterable[int | Fraction]) -> int:
    """Return a precision at which no constant, such as 10^{-100}, is lost in rounding."""
    bits = max((max(x.numerator, x.denominator).bit_length() for x in constants), default=0)
    return PRECISION_BITS + (min(bits, _MAX_EXTRA_BITS) if bits > PRECISION_BITS // 2 else 0)


class PointEvaluator:
    """Evaluates the parts of one statement. `work` is the total, in the evaluator's units."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.work = 0
        self.precision = PRECISION_BITS
        self._links = list_conjuncts(statement.formula)
        self._cache: dict[Any, Any] = {}

    def compute_value(self, node: Node, point: Point, budget: int = CONDITION_BUDGET) -> Any:
        """Return the certified value of `node`, or None if there is none."""
        try:
            value = self._run(evaluate, node, point, budget, self.precision)
        except EvaluationError:
            return None
        return value.number if value.is_certified else None

    def decide_condition(self, condition: Node, point: Point) -> bool | None:
        """Return whether `condition` is defined and true, or None if that is uncertain."""
        try:
            decision = self._run(decide, condition, point, CONDITION_BUDGET, self.precision)
        except UndefinedError:
            return False
        except EvaluationError:
            return None
        truth: bool | None = decision.truth
        return truth if decision.is_certified else None

    def compare_sides(self, point: Point, budget: int) -> Comparison:
        """Decide the formula at `point`, with at most `budget` work for each attempt at a link."""
        links = [self._compare_link(link, point, budget) for link in self._links]
        if len(links) == 1:
            return links[0]
        decisive = max(links, key=lambda link: (link.verdict.value, link.residual or 0))
        if decisive.verdict is Verdict.FALSE:
            return decisive
        return replace(decisive, is_certified=all(link.is_certified for link in links))

    def _compare_link(self, link: Node, point: Point, budget: int) -> Comparison:
        comparison = None
        for factor in _PRECISION_FACTORS:
            try:
                decision = self._run(decide, link, point, budget, factor * self.precision)
            except PrecisionError as error:
                comparison = comparison or Comparison(Verdict.SKIPPED, str(error))
                continue
            except UndefinedError as error:
                return Comparison(Verdict.UNDEFINED, str(error))
            except ShapeError as error:
                return Comparison(Verdict.MALFORMED, str(error))
            except DivergentError as error:
                return self._classify_divergence(link, point, budget, str(error))
            except EvaluationError as error:
                return comparison or Comparison(Verdict.SKIPPED, str(error))
            comparison = _classify_decision(link, decision)
            # A formula without variables has one case, which can afford an absolute target.
            residual = comparison.residual if point else decision.residual
            is_accurate = residual is not None and residual < _TARGET_RESIDUAL
            if decision.truth is not None or is_accurate or not decision.is_certified:
                break
        assert comparison is not None
        return comparison

    def _classify_divergence(
        self, link: Node, point: Point, budget: int, reason: str
    ) -> Comparison:
        for side in iter_children(link):
            try:
                self._run(evaluate, side, point, budget, self.precision)
            except (DivergentError, UndefinedError):
                continue
            except EvaluationError as error:
                return Comparison(Verdict.SKIPPED, str(error))
            return Comparison(Verdict.DISCREPANCY, f"one side is finite, but {reason}")
        return Comparison(Verdict.UNDEFINED, reason)

    def _run(self, function: Any, node: Node, point: Point, budget: int, precision: int) -> Any:
        assignment = {
            name: value
            if isinstance(value, int | Fraction)
            else create_complex(value.real, value.imag)
            for name, value in point.items()
        }
        context = Context(assignment, self.statement.definitions, precision, budget, self._cache)
        try:
            return function(node, context)
        finally:
            self.work += budget - context.budget + _CALL_OVERHEAD


def _classify_decision(link: Node, decision: Decision) -> Comparison:
    sides, is_certified = tuple(decision.sides or ()), decision.is_certified
    if decision.truth:
        return Comparison(Verdict.TRUE, is_certified=is_certified)
    if decision.truth is False:
        if is_certified:
            return Comparison(Verdict.FALSE, sides=sides)
        reason = "the sides differ, but by a numerical method with no certified error bound"
        return Comparison(Verdict.DISCREPANCY, reason, sides, is_certified=False)
    allows_equality = isinstance(link, Relation) and link.operator in ("=", "<=", ">=")
    if allows_equality and decision.residual is not None:
        residual = (decision.residual / _compute_scale(sides[0])).upper()
        if residual < _MAX_RESIDUAL:
            return Comparison(Verdict.OVERLAP, residual=residual, is_certified=is_certified)
    return Comparison(Verdict.SKIPPED, "the balls of the two sides overlap, and decide nothing")


def _compute_scale(value: Any) -> arb:
    """Return a lower bound of max(1, |value|), over all entries of a matrix."""
    entries = value.entries if isinstance(value, MatrixValue) else [value]
    return max([arb(1), *(convert_to_ball(entry).abs_lower() for entry in entries)])
