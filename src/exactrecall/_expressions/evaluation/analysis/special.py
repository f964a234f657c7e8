"""Asymptotic expansions and bounds of the gamma function and other special functions."""

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Any

from flint import acb, acb_series, arb, fmpq, fmpq_poly, fmpz_poly

from exactrecall._expressions.evaluation.analysis.elementary import (
    expand_exp,
    expand_log,
    expand_power,
    expand_sin,
    require_positive,
)
from exactrecall._expressions.evaluation.analysis.expansions import HALF, Expansion
from exactrecall._expressions.evaluation.analysis.scales import (
    ExpansionError,
    Scale,
    create_error_ball,
    get_exact_integer,
)

_MAX_DEGREE = 200


def _get_integer_line(value: Expansion) -> tuple[int, int] | None:
    """Return (a, b) if `value` is `a x + b` with integers a and b, and takes integer values."""
    with suppress(ExpansionError):
        slope, offset = map(get_exact_integer, value.get_linear())
        if slope is not None and offset is not None and (value.frame.is_integer or slope == 0):
            return slope, offset
    return None


def _get_degree(value: Expansion) -> int | None:
    """Return the value of a constant natural number that is at most `_MAX_DEGREE`."""
    line = _get_integer_line(value)
    return line[1] if line and line[0] == 0 and 0 <= line[1] <= _MAX_DEGREE else None


def require_index(value: Expansion) -> Expansion:
    """Return `value`, or raise `ExpansionError` if it is not certainly a positive integer."""
    if _get_integer_line(value) is None:
        raise ExpansionError
    return require_positive(value)


def _raise_constant(base: acb | arb | int, exponent: Expansion) -> Expansion:
    return expand_power(exponent.frame.create_constant(base), exponent)


def bound_by_majorant(majorant: Expansion, *, is_real: bool = True) -> Expansion:
    """Return the expansion of a function whose absolute value is at most `majorant`."""
    return majorant * majorant.frame.create_bounded(create_error_ball(arb(1), is_real=is_real))


def _is_unbounded(value: Expansion) -> bool:
    return bool(value.terms) and value.get_dominant().scale.get_trend() == 1


def _expand_stirling_series(z: Expansion, *, is_derivative: bool) -> Expansion:
    """Return the Bernoulli terms of log gamma(z), or those of -digamma(z), for Re z > 0.

    The remainder is at most the first omitted term, number n, times `sec(arg(z) / 2)^(2n + 1)`.
    """
    scale, unit = z.factor_dominant()
    if not (scale.is_positive and unit.enclose_range().real > 0):
        raise ExpansionError
    count = z.frame.order // 2 + 1
    *coefficients, omitted = (
        acb(fmpq.bernoulli(2 * n) / (2 * n * (1 if is_derivative else 2 * n - 1)))
        for n in range(1, count + 1)
    )

    def sum_series(w: acb_series) -> acb_series:
        square = w * w
        total = reduce(lambda total, item: total * square + item, coefficients[::-1], w * 0)
        return total * (square if is_derivative else w)

    reciprocal = ~z
    remainder = reciprocal ** (2 * count - 1 + is_derivative) * (omitted * 2 ** (count + 1))
    return reciprocal.apply_function(sum_series) + bound_by_majorant(remainder, is_real=z.is_real)


def _expand_gamma(z: Expansion) -> Expansion:
    if not _is_unbounded(z):
        if z.enclose_range().contains(0):
            return (z + 1).apply_function(acb_series.gamma) / z
        return z.apply_function(acb_series.gamma)
    return expand_large_gamma(z, 1)


def expand_large_gamma(z: Expansion, exponent: int) -> Expansion:
    """Return `gamma(z)^exponent` for a linear `z` of positive slope, and `exponent` 1 or -1."""
    slope, offset = z.get_linear()
    if not (slope.imag.is_zero() and slope.real > 0):
        raise ExpansionError
    frame = z.frame
    leading = frame.create_monomial(Scale(power=acb(1)), slope)
    correction = (z - HALF) * expand_log(~leading * offset + 1) - offset
    unit = expand_exp((correction + _expand_stirling_series(z, is_derivative=False)) * exponent)
    scale = Scale(factorial=slope, rate=-slope, power=offset - HALF)
    constant = (2 * acb.pi()).sqrt() * slope ** (offset - HALF)
    monomial = frame.create_monomial(scale if exponent > 0 else ~scale, constant**exponent)
    return unit * monomial * _raise_constant(slope, leading * exponent)


def _expand_reciprocal_gamma(z: Expansion) -> Expansion:
    return expand_large_gamma(z, -1) if _is_unbounded(z) else z.apply_function(acb_series.rgamma)


def _expand_digamma(z: Expansion) -> Expansion:
    return expand_log(z) - ~z * HALF - _expand_stirling_series(z, is_derivative=True)


def _expand_rising(z: Expansion, count: Expansion) -> Expansion:
    if (degree := _get_degree(count)) is not None:
        return reduce(Expansion.__mul__, (z + i for i in range(degree)), z**0)
    if (line := _get_integer_line(count)) and line[0] < 0 and not _is_unbounded(z):
        # The reflection formula gives (z)_k = (-1)^k gamma(1 - z) / gamma(1 - z - k).
        quotient = _expand_gamma(-z + 1) * _expand_reciprocal_gamma(-z - count + 1)
        return quotient * _raise_constant(-1, count)
    return _expand_gamma(z + count) * _expand_reciprocal_gamma(z)


def _expand_falling(z: Expansion, count: Expansion) -> Expansion:
    if _get_integer_line(count) is not None:
        with suppress(ExpansionError):
            return _expand_rising(-z, count) * _raise_constant(-1, count)
    return _expand_gamma(z + 1) * _expand_reciprocal_gamma(z - count + 1)


def _expand_binomial(top: Expansion, bottom: Expansion) -> Expansion:
    if _get_integer_line(bottom) is not None:
        if bottom.get_sign() < 0:
            return bottom * 0
        if _get_integer_line(top) and top.get_sign() >= 0 > (top - bottom).get_sign():
            return bottom * 0
    return _expand_falling(top, bottom) * _expand_reciprocal_gamma(bottom + 1)


def _expand_double_factorial(n: Expansion) -> Expansion:
    line = _get_integer_line(n)
    if line is None:
        raise ExpansionError
    even = _raise_constant(2, n * HALF) * _expand_gamma(n * HALF + 1)
    ratio = (2 / acb.pi()).sqrt()
    if line[0] % 2 == 0:
        return even * (ratio if line[1] % 2 else 1)
    return even * (_raise_constant(-1, n) * (1 - ratio) + (1 + ratio)) * HALF


def _expand_binet(n: Expansion, sign: int) -> Expansion:
    """Return `phi^n + sign (-1/phi)^n` for an integer `n`."""
    if _get_integer_line(n) is None:
        raise ExpansionError
    phi = (1 + acb(5).sqrt()) / 2
    return _raise_constant(phi, n) + _raise_constant(phi, -n) * _raise_constant(-1, n) * sign


def _expand_zeta(s: Expansion) -> Expansion:
    if not _is_unbounded(s):
        return s.apply_function(acb_series.zeta)
    require_positive(s - 2)
    return _raise_constant(2, -s) * s.frame.create_bounded(arb(2, 1)) + 1


def _expand_erf(x: Expansion) -> Expansion:
    if not _is_unbounded(x):
        return x.apply_function(acb_series.erf)
    return bound_by_majorant(expand_exp(-x * x) / x) + x.get_sign()


def _expand_polynomial(
    create_polynomial: Callable[[int], fmpq_poly | fmpz_poly], n: Expansion, x: Expansion
) -> Expansion:
    degree = _get_degree(n)
    if degree is None:
        raise ExpansionError
    return evaluate_polynomial(fmpq_poly(create_polynomial(degree)).coeffs(), x)


def evaluate_polynomial(coefficients: list[Any], x: Expansion) -> Expansion:
    """Return the polynomial in `x` with `coefficients`, which start at degree 0."""
    return reduce(lambda total, item: total * x + item, coefficients[::-1], x * 0)


def _expand_orthogonal(
    create_polynomial: Callable[[int], fmpq_poly | fmpz_poly], n: Expansion, x: Expansion
) -> Expansion:
    """Expand P_n(x), T_n(x) or U_n(x). For large n, each is at most `|p_n(1)| rho^n`."""
    if not _is_unbounded(n):
        return _expand_polynomial(create_polynomial, n, x)
    peak = n + 1 if create_polynomial(1)(1) == 2 else n**0
    return bound_by_majorant(peak * _expand_ellipse_power(n, x), is_real=x.is_real)


def _expand_ellipse_power(n: Expansion, x: Expansion) -> Expansion:
    """Return `rho^n`, where the Bernstein ellipse with parameter rho encloses `x`."""
    values = x.enclose_range()
    if values.imag.is_zero() and abs(values) <= 1:
        return require_index(n) ** 0
    axis = ((abs(values - 1) + abs(values + 1)) / 2).upper()
    return _raise_constant(axis + (axis * axis - 1).sqrt(), require_index(n))


def _expand_gegenbauer(n: Expansion, a: Expansion, x: Expansion) -> Expansion:
    """Bound C_n^a(x) by `rho^n (2 |a|)_n / n!`, from the generating function."""
    parameter = n.frame.create_constant(2 * a.enclose_range().abs_upper())
    peak = _expand_rising(parameter, n) / _expand_gamma(n + 1)
    return bound_by_majorant(peak * _expand_ellipse_power(n, x), is_real=a.is_real and x.is_real)


def _expand_bessel_at_zero(order: Expansion, z: Expansion, sign: int) -> Expansion:
    """Expand J (`sign` -1) or I (`sign` 1) by its power series, for a constant real order v > -1.

    If `|z| <= 2`, each term after the second is at most half of the one before it, so the
    remainder is at most twice the first omitted term.
    """
    slope, value = order.get_linear()
    is_vanishing = bool(z.terms) and z.get_dominant().scale.get_trend() == -1
    is_real_constant = slope.is_zero() and value.imag.is_zero() and value.real > -1
    if not (is_real_constant and is_vanishing and z.enclose_range().abs_upper() <= 2):
        raise ExpansionError
    count = z.frame.order // 2 + 1
    *coefficients, omitted = ((value + k + 1).rgamma() / arb.fac_ui(k) for k in range(count + 1))
    square = z * z * acb(fmpq(sign, 4))
    remainder = bound_by_majorant(square**count * (2 * omitted), is_real=z.is_real)
    return expand_power(z * HALF, order) * (evaluate_polynomial(coefficients, square) + remainder)


def _expand_bessel(order: Expansion, z: Expansion, sign: int = 1) -> Expansion:
    """Bound J and I of a large order v by `|z/2|^|v| exp(|z|) / gamma(|v| + 1)`."""
    if not _is_unbounded(order):
        return _expand_bessel_at_zero(order, z, sign)
    order = -order if _get_integer_line(order) and order.get_sign() < 0 else order
    radius = z.enclose_range().abs_upper()
    majorant = _raise_constant(radius / 2, require_positive(order)) / _expand_gamma(order + 1)
    return bound_by_majorant(majorant * radius.exp(), is_real=False)


def _expand_bessel_j(order: Expansion, z: Expansion) -> Expansion:
    """Expand J of a large argument by Hankel's series, for a constant real order v.

    After at least `|v| - 1/2` terms, the remainder of each of P and Q is at most its first
    omitted term.
    """
    if not _is_unbounded(z):
        return _expand_bessel(order, z, -1)
    slope, value = order.get_linear()
    count = z.frame.order
    if not (slope.is_zero() and value.imag.is_zero() and abs(value) < count // 2):
        raise ExpansionError
    reciprocal = ~require_positive(z)
    parts, term = [z * 0, z * 0], z**0
    for k in range(count + 2):
        parts[k % 2] += term * (-1) ** (k // 2) if k < count else bound_by_majorant(term)
        term *= reciprocal * ((4 * value * value - (2 * k + 1) ** 2) / (8 * (k + 1)))
    phase = z - acb.pi() * (2 * value + 1) / 4
    amplitude = expand_power(reciprocal * (2 / acb.pi()), z.frame.create_constant(HALF))
    return amplitude * (expand_sin(phase, 1) * parts[0] - expand_sin(phase) * parts[1])


def _is_stirling_zero(n: Expansion, k: Expansion) -> bool:
    """Return True if `n` is a natural number and `k` is an integer outside `0..n`."""
    with suppress(ExpansionError):
        if _get_integer_line(n) and _get_integer_line(k) and n.get_sign() >= 0:
            return k.get_sign() < 0 or (n - k).get_sign() < 0
    return False


def _bound_stirling_first(n: Expansion, k: Expansion) -> Expansion:
    if _is_stirling_zero(n, k):
        return k * 0
    return bound_by_majorant(_expand_gamma(require_index(n) + 1))


def _bound_stirling_second(n: Expansion, k: Expansion) -> Expansion:
    if _is_stirling_zero(n, k):
        return k * 0
    return bound_by_majorant(expand_power(k, require_index(n)))


def _bound_bernoulli(n: Expansion, x: Expansion | None = None) -> Expansion:
    """Bound B_n(x) by `4 n! exp(2 pi |x|) / (2 pi)^n`, from `|B_k| <= 4 k! / (2 pi)^k`."""
    if x is not None and not _is_unbounded(n):
        return _expand_polynomial(fmpq_poly.bernoulli_poly, n, x)
    x = n * 0 if x is None else x
    period = 2 * arb.pi()
    majorant = _expand_gamma(require_index(n) + 1) * _raise_constant(period, -n)
    factor = 4 * (period * x.enclose_range().abs_upper()).exp()
    return bound_by_majorant(majorant * factor, is_real=x.is_real)


SPECIAL_RULES: dict[str, Callable[..., Expansion]] = {
    "gamma": _expand_gamma,
    "factorial": lambda n: _expand_gamma(n + 1),
    "double_factorial": _expand_double_factorial,
    "rising_factorial": _expand_rising,
    "falling_factorial": _expand_falling,
    "binomial": _expand_binomial,
    "catalan": lambda n: _expand_binomial(n * 2, n) / (n + 1),
    "digamma": _expand_digamma,
    "harmonic": lambda n: _expand_digamma(n + 1) + arb.const_euler(),
    "zeta": _expand_zeta,
    "erf": _expand_erf,
    "fibonacci": lambda n: _expand_binet(n, -1) / acb(5).sqrt(),
    "lucas": lambda n: _expand_binet(n, 1),
    "totient": lambda n: bound_by_majorant(require_index(n)),
    "bernoulli": _bound_bernoulli,
    "bernoulli_polynomial": _bound_bernoulli,
    "stirling_first_signed": _bound_stirling_first,
    "stirling_first_unsigned": _bound_stirling_first,
    "stirling_second": _bound_stirling_second,
    "legendre": lambda n, x: _expand_orthogonal(fmpq_poly.legendre_p, n, x),
    "chebyshev_t": lambda n, x: _expand_orthogonal(fmpz_poly.chebyshev_t, n, x),
    "chebyshev_u": lambda n, x: _expand_orthogonal(fmpz_poly.chebyshev_u, n, x),
    "gegenbauer": _expand_gegenbauer,
    "bessel_j": _expand_bessel_j,
    "bessel_i": _expand_bessel,
}
