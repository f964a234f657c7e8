"""Comparison of one printed number with an expected value, in exact arithmetic."""

from fractions import Fraction
from typing import Any

from exactrecall._expressions.literals import PrintedNumber, compute_power_of_ten, multiply_exactly
from exactrecall._tables.checking.uncertainty import ExpectedValue, convert_real
from exactrecall._tables.checking.verdicts import (
    EXACT,
    ROUNDED,
    TRUNCATED,
    UNREADABLE,
    WITHIN_TOLERANCE,
    WRONG,
    Verdict,
)
from exactrecall._tables.formatting.enclosure import compute_bounds
from exactrecall._tables.formatting.rounding import compute_decimal_exponent

_MIN_CLOSED_FORM_DIGITS = 6  # of agreement with an inexact value
_INSUFFICIENT_PRECISION = Verdict(
    UNREADABLE, "the expected value has too few certain digits to check this cell"
)


def compare_number(printed: PrintedNumber, expected: ExpectedValue) -> Verdict:
    """Compare a decimal at its last printed digit, and a closed form exactly."""
    if (expected.is_nominal or not expected.error) and printed.value == expected.value:
        return Verdict(EXACT)
    if printed == expected.truncated_text:
        return Verdict(TRUNCATED)
    if printed.exponent is None:
        verdict = _compare_closed_form(printed, expected)
        if verdict.status == WRONG and printed.significant_digits:
            return Verdict(UNREADABLE, "it differs, but a decimal inside a formula may be rounded")
        return verdict
    if not isinstance(expected.value, Fraction):
        return _compare_with_expression(printed, expected.value)
    verdict = _compare_with_interval(printed, expected.value, expected.value)
    is_correct = verdict.status == ROUNDED or (verdict.status == TRUNCATED and printed.has_ellipsis)
    if not expected.error or (expected.is_nominal and is_correct):
        return verdict
    if expected.is_nominal and _is_nearest_to_tie(printed, expected):
        return Verdict(ROUNDED)
    low, high = expected.value - expected.error, expected.value + expected.error
    return _compare_with_interval(printed, low, high)


def compare_with_tolerance(
    printed: PrintedNumber, factor: Any, expected: ExpectedValue, tolerance: Fraction
) -> Verdict | None:
    """Return ROUNDED if a decimal rounds some number within `tolerance` of `expected / factor`.

    `tolerance` is relative, except that it is absolute if the expected value may be 0.
    """
    if printed.exponent is None:
        return None
    digits = printed.significant_digits + 40
    low, high = compute_bounds(expected.value, digits)
    low, high = low - expected.error, high + expected.error
    margin = tolerance * (1 if low <= 0 <= high else min(abs(low), abs(high)))
    half_unit = compute_power_of_ten(printed.exponent) / 2
    for scale in compute_bounds(factor, digits):
        distance = max(abs(printed.value * scale - bound) for bound in (low, high))
        if distance > margin + half_unit * abs(scale) * (printed.exponent != 0 or scale == 1):
            return None
    return Verdict(ROUNDED, WITHIN_TOLERANCE)


def compare_product(
    printed: PrintedNumber, factor: PrintedNumber, is_scale: bool, expected: ExpectedValue
) -> Verdict:
    """Compare `factor * printed` with `expected`, where `printed` is an entry of a matrix.

    A decimal entry is compared at its own last digit. So is an integer if `is_scale`, which means
    that the factor is a sign or a power of ten; with any other factor it must be exact.
    """
    is_exact_integer = printed.exponent == 0 and not (is_scale or printed.has_ellipsis)
    if printed.exponent is None or is_exact_integer:
        rounded_digits = factor.significant_digits if factor.exponent != 0 and not is_scale else 0
        rounded_digits += 0 if is_exact_integer else printed.significant_digits
        product = multiply_exactly(printed.value, factor.value)
        return compare_number(PrintedNumber(product, significant_digits=rounded_digits), expected)
    reciprocal = 1 / factor.value
    if not expected.error:
        return compare_number(printed, ExpectedValue(multiply_exactly(expected.value, reciprocal)))
    low, high = compute_bounds(reciprocal, printed.significant_digits + 40)
    error = expected.error * max(abs(low), abs(high)) + abs(expected.value) * (high - low)
    return compare_number(printed, ExpectedValue(expected.value * low, error, expected.is_nominal))


def _is_nearest_to_tie(printed: PrintedNumber, expected: ExpectedValue) -> bool:
    """Return whether a float is the nearest to a tie, as 2.675 is; both roundings then pass."""
    assert printed.exponent is not None
    unit = compute_power_of_ten(printed.exponent)
    distance_to_tie = abs(abs(expected.value - printed.value) - unit / 2)
    return bool(8 * distance_to_tie <= expected.error and 100 * expected.error < unit)


def _compare_with_interval(printed: PrintedNumber, low: Fraction, high: Fraction) -> Verdict:
    """Return the verdict that holds for every value from `low` to `high`, or UNREADABLE."""
    assert printed.exponent is not None
    # Offsets from the printed value, positive away from zero. They and `half_unit`, which is half
    # the weight of the last digit, are numerators over a common denominator.
    value_numerator, value_denominator = printed.value.as_integer_ratio()
    unit_numerator, unit_denominator = compute_power_of_ten(printed.exponent).as_integer_ratio()
    low_numerator, low_denominator = low.as_integer_ratio()
    high_numerator, high_denominator = high.as_integer_ratio()
    if low_denominator != high_denominator:
        low_numerator *= high_denominator
        high_numerator *= low_denominator
        low_denominator *= high_denominator
    scale, origin = 2 * printed.sign * unit_denominator, value_numerator * low_denominator
    min_offset, max_offset = sorted(
        [
            (low_numerator * value_denominator - origin) * scale,
            (high_numerator * value_denominator - origin) * scale,
        ]
    )
    half_unit = unit_numerator * value_denominator * low_denominator
    unit = 2 * half_unit
    is_negative_zero = printed.sign < 0 and not value_numerator  # -0.00 is not positive
    rounding_limit = 0 if is_negative_zero else -half_unit
    is_truncation = min_offset >= 0 and max_offset < unit
    if is_truncation and printed.has_ellipsis:
        return Verdict(TRUNCATED)
    if min_offset >= rounding_limit and max_offset <= half_unit:
        is_rounded_up = printed.has_ellipsis and max_offset < 0
        return Verdict(ROUNDED, "the ellipsis follows digits that are rounded up" * is_rounded_up)
    is_too_small = max_offset < rounding_limit or min_offset < max_offset == rounding_limit
    if min_offset >= unit or is_too_small:
        return Verdict(WRONG)
    if (is_truncation and min_offset > half_unit) or (
        printed.has_ellipsis and min_offset >= rounding_limit and max_offset < unit
    ):
        return Verdict(TRUNCATED)
    return _INSUFFICIENT_PRECISION


def _compare_with_expression(printed: PrintedNumber, expression: Any) -> Verdict:
    """Compare a decimal with a sympy number, at increasing precision."""
    for multiplier in (1, 4, 16):
        low, high = compute_bounds(expression, multiplier * (printed.significant_digits + 10))
        may_be_equal = multiplier == 1 and low <= printed.value <= high
        if may_be_equal and _is_provably_equal(expression, printed.value):
            return Verdict(EXACT)
        verdict = _compare_with_interval(printed, low, high)
        if verdict.status != UNREADABLE:
            return verdict
    simplified = expression.simplify()  # no precision decides an exact tie
    return compare_number(printed, convert_real(simplified)) if simplified.is_Rational else verdict


def _compare_closed_form(printed: PrintedNumber, expected: ExpectedValue) -> Verdict:
    """Compare a fraction or an irrational expression, which must agree in every digit."""
    error = expected.error + expected.closed_form_error
    if isinstance(printed.value, Fraction) and isinstance(expected.value, Fraction) and not error:
        return Verdict(WRONG)
    digits = 30 + (compute_decimal_exponent(abs(expected.value) / error + 1) if error else 0)
    for multiplier in (1, 30):
        printed_low, printed_high = compute_bounds(printed.value, multiplier * digits)
        expected_low, expected_high = compute_bounds(expected.value, multiplier * digits)
        if printed_high < expected_low - error or expected_high + error < printed_low:
            return Verdict(WRONG)
        if error:
            return _assess_agreement(printed.value, abs(printed_low), error)
        if multiplier == 1 and _is_provably_equal(printed.value, expected.value):
            return Verdict(EXACT)
    return Verdict(UNREADABLE, "it agrees to 900 digits, but could not be proved equal")


def _assess_agreement(closed_form: Any, magnitude: Fraction, error: Fraction) -> Verdict:
    """Return ROUNDED if `error` is too small to hide a wrong digit in `closed_form`."""
    if isinstance(closed_form, Fraction):
        rationals = [closed_form]
    else:
        rationals = [atom for atom in closed_form.atoms() if atom.is_Rational]
    height = max((max(abs(int(q.numerator)), int(q.denominator)) for q in rationals), default=1)
    if error * max(10**_MIN_CLOSED_FORM_DIGITS, 100 * height) > magnitude:
        return _INSUFFICIENT_PRECISION
    digits = compute_decimal_exponent(magnitude / error)
    return Verdict(ROUNDED, f"it agrees with the {digits} digits that the expected value has")


def _is_provably_equal(first: Any, second: Any) -> bool:
    """Return whether sympy reduces `first - second` to zero. False does not prove inequality."""
    import sympy

    difference = sympy.S.Zero + first - second
    simplifiers = (sympy.expand, sympy.radsimp, sympy.sqrtdenest, sympy.simplify)
    return bool(
        difference == 0 or any(sympy.expand(simplify(difference)) == 0 for simplify in simplifiers)
    )
