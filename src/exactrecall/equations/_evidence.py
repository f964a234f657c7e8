"""What the points tried so far show, and the result that follows from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from decimal import ROUND_CEILING, Context
from typing import Any

from flint import acb, arb

from exactrecall._expressions.evaluation.values import MatrixValue, convert_to_ball
from exactrecall._numeric.precision import working_precision
from exactrecall.equations._cases.numbers import ExactValue, Point, format_number, format_point
from exactrecall.equations._cases.region import approximate_value
from exactrecall.equations._comparison import Comparison, Verdict
from exactrecall.equations._results import EquationResult, Status

MIN_CASE_COUNT = 10
_MAX_LISTED_POINTS = 3
_DIGIT_COUNTS = (15, 30, 60, 120, 240, 480, 960)
_MAX_MESSAGE_VALUE_WIDTH = 160


@dataclass
class Evidence:
    """Counts of the verdicts, with the first point of each kind.

    `is_closed` says that there are no variables, and `is_exhaustive` that all points were tried.
    `test_range` describes the bounds that the cases have beyond those of the statement.
    `needs_larger_array` says that a case must yet have an array with several entries.
    """

    is_closed: bool
    decode_point: Callable[[Point], Mapping[str, ExactValue]] = dict
    test_range: str = ""
    case_count: int = 0
    excluded_count: int = 0
    skipped_count: int = 0
    excluded: list[Mapping[str, ExactValue]] = field(default_factory=list)
    exclusion_reason: str = ""
    skip_reason: str = ""
    residual: arb | None = None
    is_certified: bool = True
    is_exhaustive: bool = False
    needs_larger_array: bool = False
    discrepancy: tuple[Point, Comparison] | None = None
    counterexample: tuple[Point, Comparison] | None = None

    @property
    def is_malformed(self) -> bool:
        """Whether the shapes of the operands did not fit at a point, which ends the search."""
        return bool(self.discrepancy and self.discrepancy[1].verdict is Verdict.MALFORMED)

    def add_comparison(self, point: Point, comparison: Comparison) -> None:
        """Record the verdict at `point`."""
        match comparison.verdict:
            case Verdict.FALSE:
                self.counterexample = point, comparison
            case Verdict.DISCREPANCY | Verdict.MALFORMED:
                self.discrepancy = self.discrepancy or (point, comparison)
            case Verdict.SKIPPED:
                self.skipped_count += 1
                self.skip_reason = self.skip_reason or self._format_location(
                    point, comparison.reason
                )
            case Verdict.UNDEFINED:
                self.excluded_count += 1
                if len(self.excluded) < _MAX_LISTED_POINTS:
                    self.excluded.append(self.decode_point(point))
                self.exclusion_reason = self.exclusion_reason or comparison.reason
            case _:
                self.case_count += 1
                if self.needs_larger_array:
                    values = self.decode_point(point).values()
                    self.needs_larger_array = all(_count_entries(x) <= 1 for x in values)
                self.is_certified &= comparison.is_certified
                if comparison.residual is not None:
                    self.residual = max(self.residual or arb(0), comparison.residual)

    def create_result(self, status: Status, message: str, **attributes: Any) -> EquationResult:
        """Return a result with these counts."""
        result = EquationResult(
            status,
            message,
            case_count=self.case_count,
            skipped_count=self.skipped_count,
            excluded_count=self.excluded_count,
            excluded=tuple(map(format_point, self.excluded)),
            residual_bound=None if self.residual is None else _format_upper_bound(self.residual),
            is_certified=self.is_certified,
        )
        return replace(result, **attributes)

    def summarize_search(self) -> EquationResult:
        """Return the result of a search that has ended without a proof."""
        if self.counterexample:
            point, comparison = self.counterexample
            sides = _format_sides(comparison.sides)
            message = self._format_location(
                point, _describe_sides(sides) or "the statement is false"
            )
            return self.create_result(
                "refuted",
                message,
                witness=dict(self.decode_point(point)),
                is_certified=True,
                **sides,
            )
        if self.discrepancy:
            point, comparison = self.discrepancy
            details = [comparison.reason, _describe_sides(_format_sides(comparison.sides))]
            message = self._format_location(point, ": ".join(filter(None, details)))
            return self.create_result("undecided", message, is_certified=comparison.is_certified)
        if self.case_count and self.needs_larger_array and not self.is_exhaustive:
            message = (
                "only vectors and matrices with one entry were found to satisfy the conditions; "
                "use a finite domain, or solve the conditions in a definition"
            )
            return self.create_result("undecided", message)
        if self.case_count:
            return self.create_result("tested", self._describe_support())
        if self.skipped_count:
            message = f"no case could be evaluated: {self.skip_reason}"
        elif self.excluded_count:
            message = f"a side is undefined at every point tried: {self.exclusion_reason}"
        else:
            message = "no point was found that satisfies the domains and conditions"
        return self.create_result("undecided", message)

    def describe_exclusions(self) -> list[str]:
        """Return a clause on the undefined points, if there are any."""
        if not self.excluded_count:
            return []
        count, first = format_count(self.excluded_count, "point"), format_point(self.excluded[0])
        return [f"{count} excluded where a side is undefined (first: {first})"]

    def _format_location(self, point: Point, text: str) -> str:
        location = _truncate_text(format_point(self.decode_point(point)))
        return f"at {location}, {text}" if point else text

    def _describe_support(self) -> str:
        count = format_count(self.case_count, "case")
        if self.is_closed:
            clauses = ["the sides agree" if self.residual is not None else "it holds"]
        elif self.test_range:
            is_complete = self.is_exhaustive and not self.skipped_count
            extent = "only" if self.case_count < MIN_CASE_COUNT else "a sample of"
            extent = "all" if is_complete else extent
            clauses = [f"no counterexample in {extent} {count} with {self.test_range}"]
        elif self.is_exhaustive and not self.skipped_count:
            clauses = [f"no counterexample in the whole domain ({count})"]
        elif self.case_count < MIN_CASE_COUNT:
            clauses = [f"no counterexample, but only {count} could be evaluated"]
        else:
            clauses = [f"no counterexample in {count}"]
        if self.residual is not None:
            clauses.append(f"relative residual at most {_format_upper_bound(self.residual)}")
        if not self.is_certified:
            clauses.append("some values have no certified error bound")
        clauses += self.describe_exclusions()
        if self.skipped_count:
            clauses.append(
                f"{format_count(self.skipped_count, 'point')} skipped ({self.skip_reason})"
            )
        return "; ".join(clauses)


def format_count(count: int, noun: str) -> str:
    """Format `count` with the singular or the plural of `noun`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _count_entries(value: object) -> int:
    return sum(map(_count_entries, value)) if isinstance(value, tuple) else 1


def _truncate_text(text: str) -> str:
    """Return `text`, without its middle if it is too long for a message."""
    half = _MAX_MESSAGE_VALUE_WIDTH // 2
    return text if len(text) <= _MAX_MESSAGE_VALUE_WIDTH else f"{text[:half]}...{text[-half:]}"


def _describe_sides(sides: dict[str, str]) -> str:
    return " and ".join(
        f"the {name} side is {_truncate_text(text)}" for name, text in sides.items()
    )


def _format_sides(sides: tuple[Any, ...]) -> dict[str, str]:
    """Format the left and the right value, with enough digits to show how they differ."""
    for digits in _DIGIT_COUNTS:
        with working_precision(4 * digits + 64):
            rounded = {_format_value(side, digits - 3, is_rounded=True) for side in sides}
            texts = [_format_value(side, digits) for side in sides]
        if len(rounded) == len(sides):
            break
    return dict(zip(("left", "right"), texts, strict=False))


def _format_value(value: Any, digits: int, is_rounded: bool = False) -> str:
    if isinstance(value, MatrixValue):
        rows = (", ".join(_format_value(x, digits, is_rounded) for x in row) for row in value.rows)
        return f"[{', '.join(f'[{row}]' for row in rows)}]"
    if is_rounded:
        return str(convert_to_ball(value).str(digits, radius=False))
    if isinstance(value, acb):
        return str(value.str(digits)).replace("j", "i")
    number = approximate_value(value)
    return str(value) if number is None else format_number(number)


def _format_upper_bound(bound: arb) -> str:
    mantissa, exponent = map(int, bound.man_exp())
    context = Context(prec=8, rounding=ROUND_CEILING)
    value = context.multiply(mantissa, context.next_plus(context.power(2, max(exponent, -(10**5)))))
    return f"{Context(prec=2, rounding=ROUND_CEILING).plus(value):e}"
