"""Comparison of a whole cell with an expected value of any type."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from exactrecall._expressions.literals import DecimalConvention, NotANumberError, PrintedNumber
from exactrecall._expressions.markup_symbols import CLOSE, DECIMAL_COMMA, DECIMAL_POINT, OPEN
from exactrecall._expressions.numbers import parse_factor, parse_numbers
from exactrecall._tables import formatting
from exactrecall._tables.checking.number_comparison import (
    compare_number,
    compare_product,
    compare_with_tolerance,
)
from exactrecall._tables.checking.options import CheckOptions
from exactrecall._tables.checking.polynomials import compare_polynomials
from exactrecall._tables.checking.text_comparison import (
    are_different_pairs,
    compare_text,
    format_expected,
    is_blank,
    is_same_markup,
    is_same_text,
    list_markups,
    unwrap_payload,
)
from exactrecall._tables.checking.uncertainty import (
    ExpectedValue,
    convert_printed_number,
    convert_real,
)
from exactrecall._tables.checking.verdicts import (
    AGREES_WITH_ESTIMATE,
    BLANK_WITH_EXPECTED_VALUE,
    EXACT,
    ROUNDED,
    SKIPPED,
    STATUSES,
    TRUNCATED,
    UNREADABLE,
    WRONG,
    Verdict,
)
from exactrecall._tables.formatting.enclosure import compute_bounds
from exactrecall._tables.formatting.formatters import CellFormatter
from exactrecall._tables.formatting.model import Math
from exactrecall._tables.formatting.rounding import round_to_digits, split_decimal
from exactrecall._tables.formatting.value_types import is_boolean, is_expression, is_finite_real
from exactrecall._tables.parsing.ambiguities import AMBIGUOUS
from exactrecall._tables.parsing.annotations import CENTRAL_VALUE, describe_non_number
from exactrecall._tables.parsing.grid import Entry
from exactrecall._tables.parsing.labels import is_text_label
from exactrecall._tables.parsing.layout import Layout
from exactrecall.errors import PrecisionError

_DOUBLE_TOLERANCE = Fraction(1, 10**13)
_FRACTION_OR_ROOT = re.compile(rf"[0-9{CLOSE}] ?/|√")
_DECIMAL_MARK = re.compile(f"[.{DECIMAL_POINT}{DECIMAL_COMMA}][0-9]")
_DECIMAL_MARK_OR_COMMA = re.compile(f"[.,{DECIMAL_POINT}{DECIMAL_COMMA}][0-9]")
_SCALE = re.compile(rf"-?(?:1|(?:1 ?[·\N{{MULTIPLICATION SIGN}}] ?)?10\^{OPEN}[-+]?[0-9]+{CLOSE})")


def find_exact_columns(layout: Layout) -> set[int]:
    """Return the columns that print fractions or roots and no decimals; there 5 is not 21/4.

    If all column labels are numbers, the columns hold one quantity and are treated as one.
    """
    indices = range(len(layout.column_labels))
    has_text_label = any(map(is_text_label, layout.column_labels))
    groups = [[index] for index in indices] if has_text_label else [list(indices)]
    has_decimal_point = layout.convention is DecimalConvention.POINT
    decimal_mark = _DECIMAL_MARK if has_decimal_point else _DECIMAL_MARK_OR_COMMA
    exact_columns: set[int] = set()
    for group in groups:
        markup = "\n".join([row[index].markup for row in layout.body for index in group])
        if _FRACTION_OR_ROOT.search(markup) and not decimal_mark.search(markup):
            exact_columns.update(group)
    return exact_columns


@dataclass(frozen=True)
class CellComparator:
    """Compare the cells of one table. `digits` is that of the Table of expected values, if any."""

    options: CheckOptions
    printed_convention: DecimalConvention
    expected_convention: DecimalConvention
    digits: int | None

    def compare(self, printed: Entry, expected: Entry, is_exact_column: bool) -> Verdict:
        """Return the verdict of a cell. That of a failed cell starts with the correct decimal."""
        if printed.remark == AMBIGUOUS or (printed.value_markup and not printed.error):
            is_same = is_same_markup(printed, expected) and not printed.factor
            if is_same or is_same_text(printed, expected.payload, self.digits):
                return Verdict(EXACT)
            printed = printed._replace(markup=printed.value_markup or printed.markup)
        verdict = self._compare_entries(printed, expected, is_exact_column)
        if printed.remark == CENTRAL_VALUE and verdict.ok:
            return _replace_message(verdict, verdict.message, CENTRAL_VALUE)
        if verdict.ok or verdict.status == SKIPPED:
            return verdict
        return _replace_message(
            verdict, self._format_approximation(printed, expected), verdict.message
        )

    def _compare_entries(self, printed: Entry, expected: Entry, is_exact_column: bool) -> Verdict:
        if printed.error:
            return Verdict(UNREADABLE, printed.error)
        if is_same_text(printed, expected.payload, self.digits):
            return Verdict(EXACT)
        if is_blank(printed.markup):
            return Verdict(SKIPPED, BLANK_WITH_EXPECTED_VALUE, is_allowed=not self.options.complete)
        try:
            numbers = parse_numbers(printed.markup, self.printed_convention)
        except NotANumberError as error:
            if printed.factor:
                return Verdict(UNREADABLE, "a factor multiplies it, and it is not a number")
            reason = describe_non_number(printed.markup, self.printed_convention) or str(error)
            verdict = compare_text(printed, expected, self.digits, reason)
            return (
                verdict if verdict.ok else self._compare_polynomials(printed, expected) or verdict
            )
        try:
            value = self._convert_expected(expected, self.options.rounded_values)
        except NotANumberError as error:
            reason = f": {error}" if str(error) else ""
            verdict = Verdict(UNREADABLE, f"the expected value is not a real number{reason}")
            return self._compare_polynomials(printed, expected) or verdict
        verdict = self._compare_sides(numbers, printed.factor, value)
        if are_different_pairs(printed, expected) and verdict.ok:
            return Verdict(UNREADABLE, "the values are equal, but as pairs they differ")
        if is_exact_column and verdict.status == ROUNDED and not value.error:
            is_integer = all(number.exponent == 0 and not number.has_ellipsis for number in numbers)
            if is_integer and "≈" not in printed.markup:
                return Verdict(WRONG, "an integer in a column of fractions must be exact")
        if verdict.status in (ROUNDED, TRUNCATED, WRONG) and _is_estimate(value):
            note = AGREES_WITH_ESTIMATE if verdict.ok else "the expected value is sympy's estimate"
            verdict = _replace_message(verdict, verdict.message, note)
        if verdict.ok:
            return verdict
        hints = self._iter_hints(printed, expected, verdict.status)
        return _replace_message(verdict, verdict.message, *hints)

    def _compare_polynomials(self, printed: Entry, expected: Entry) -> Verdict | None:
        value = unwrap_payload(expected)
        if value is None or isinstance(value, (str, Math)):
            value = _get_expected_markup(expected)
        return None if printed.factor else compare_polynomials(printed.markup, value)

    def _compare_sides(
        self, numbers: tuple[PrintedNumber, ...], factor: str, value: ExpectedValue
    ) -> Verdict:
        """Return the most severe verdict among the sides of `a = b`."""
        verdict = self._compare_side(numbers[0], factor, value)
        for side in numbers[1:]:
            verdict = max(verdict, self._compare_side(side, factor, value), key=_get_severity)
        return verdict

    def _compare_side(self, number: PrintedNumber, factor: str, value: ExpectedValue) -> Verdict:
        try:
            if factor:
                is_scale = _SCALE.fullmatch(factor) is not None
                verdict = compare_product(number, parse_factor(factor), is_scale, value)
            else:
                verdict = compare_number(number, value)
            if self.options.tolerance and not verdict.ok:
                scale = parse_factor(factor).value if factor else 1
                verdict = (
                    compare_with_tolerance(number, scale, value, self.options.tolerance) or verdict
                )
        except (PrecisionError, TypeError, ValueError) as error:
            return Verdict(UNREADABLE, f"it could not be evaluated: {error}")
        if verdict.status != TRUNCATED:
            return verdict
        if number.has_ellipsis:
            return verdict._replace(is_allowed=True)
        message = "the digits are truncated, not rounded, and no ellipsis follows them"
        return Verdict(TRUNCATED, message, is_allowed=self.options.allow_truncation)

    def _convert_expected(self, expected: Entry, is_rounded: bool) -> ExpectedValue:
        """Convert an entry to a number, or raise NotANumberError."""
        value = unwrap_payload(expected)
        if value is None or isinstance(value, (str, Math)):
            sides = parse_numbers(_get_expected_markup(expected), self.expected_convention)
            for side in sides:
                if side.exponent is None:  # a closed form takes precedence over the decimals
                    return convert_printed_number(side, is_rounded)
            return convert_printed_number(sides[0], is_rounded)
        if isinstance(value, (int, Fraction)):
            return ExpectedValue(Fraction(value))
        if is_boolean(value):
            return convert_real(int(bool(value)))
        if not is_finite_real(value):
            raise NotANumberError
        try:
            return convert_real(value)
        except (TypeError, ValueError) as error:
            raise NotANumberError(error) from None

    def _compare_as_numbers(self, printed: Entry, expected: Entry) -> Verdict:
        try:
            numbers = parse_numbers(printed.markup, self.printed_convention)
            value = self._convert_expected(expected, self.options.rounded_values)
        except NotANumberError:
            return Verdict(UNREADABLE)
        return self._compare_sides(numbers, printed.factor, value)

    def _iter_hints(self, printed: Entry, expected: Entry, status: str) -> Iterator[str]:
        """Yield the other interpretations under which a failed cell would pass."""

        def is_passed_by(comparator: CellComparator) -> bool:
            return comparator._compare_as_numbers(printed, expected).ok

        for convention in DecimalConvention:
            if convention is not self.printed_convention and is_passed_by(
                replace(self, printed_convention=convention)
            ):
                option = "no-decimal" if convention is DecimalConvention.POINT else "decimal"
                yield f"it would be right if {convention.value} (--{option}-comma)"
                break
            if "," in expected.markup and is_passed_by(
                replace(self, expected_convention=convention)
            ):
                yield f"it would be right if, in the expected values, {convention.value}"
                break
        without_percent = printed._replace(markup=printed.markup.rstrip("% "))
        if "%" in printed.markup and self._compare_as_numbers(without_percent, expected).ok:
            yield "it would be right without the percent sign"
        comparator = replace(self, options=replace(self.options, rounded_values=True))
        if status == WRONG and comparator._compare_as_numbers(printed, expected).status != WRONG:
            yield "if the expected value is itself rounded, give --rounded-values"
        comparator = replace(self, options=replace(self.options, tolerance=_DOUBLE_TOLERANCE))
        has_double_digits = "." in printed.markup and len(printed.markup) > 14
        if has_double_digits and is_passed_by(comparator):
            yield "if it was computed in double precision, give --tolerance"
        if printed.factor and self._compare_as_numbers(printed._replace(factor=""), expected).ok:
            yield "it would be right without the factor of the matrix"

    def _format_approximation(self, printed: Entry, expected: Entry) -> str:
        """Return the expected value to two more digits than a decimal cell prints.

        The result is empty if the cell is not a decimal, or the expected value is shown as one.
        """
        try:
            number = parse_numbers(printed.markup, self.printed_convention)[-1]
            digits = min(max(number.significant_digits, 3), 60) + 2
            value = self._convert_expected(expected, is_rounded=False).value
            approximation, _ = compute_bounds(value, digits + 20)
        except (PrecisionError, TypeError, ValueError):
            return ""
        if not number.exponent:
            return ""
        if re.fullmatch(r"[-+0-9., eE]+", format_expected(expected, printed, self.digits)):
            return ""
        mantissa, exponent = split_decimal(round_to_digits(approximation, digits))
        return f"about {CellFormatter().format_decimal(mantissa, exponent)}"


def _is_estimate(value: ExpectedValue) -> bool:
    return is_expression(value.value) and formatting.balls.is_estimated(value.value)


def _get_expected_markup(expected: Entry) -> str:
    value = unwrap_payload(expected)
    return expected.markup if value is None else list_markups(value, expected.location)[0]


def _replace_message(verdict: Verdict, *parts: str) -> Verdict:
    return verdict._replace(message="; ".join(filter(None, parts)))


def _get_severity(verdict: Verdict) -> tuple[bool, bool, int]:
    return not verdict.ok, verdict.status == WRONG, STATUSES.index(verdict.status)
