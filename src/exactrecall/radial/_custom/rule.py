"""A rule defined by a user's function. Its eigenvalues are uncertified estimates."""

import math
import numbers
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from flint import arb, ctx
from mpmath import mp, mpf

from exactrecall._numeric.binary_floats import is_multiprecision_float
from exactrecall._numeric.exact import format_truncated
from exactrecall._numeric.precision import (
    convert_digits_to_bits,
    convert_to_ball,
    convert_to_mpf,
    mpmath_precision,
    working_precision,
)
from exactrecall._validation.limits import check_limit
from exactrecall._validation.scalars import validate_integer, validate_real
from exactrecall.errors import PrecisionError
from exactrecall.radial._arguments import FloatArray, Real, validate_positive
from exactrecall.radial._custom.ball_scan import scan_expression
from exactrecall.radial._custom.estimate import create_estimate
from exactrecall.radial._custom.narrow_peaks import find_peak_breakpoints
from exactrecall.radial._custom.sampling import (
    Sample,
    find_peaks,
    has_double_rounding,
    sample_magnitudes,
)
from exactrecall.radial._custom.thresholds import (
    MAX_BREAKPOINTS,
    SEARCH_BITS,
    ThresholdError,
    find_thresholds,
)
from exactrecall.radial._custom.traced_double import trace_with_double
from exactrecall.radial._custom.tracing import ComparisonTrace
from exactrecall.radial._custom.transform import MAX_CANCELLED_BITS, RadialTransform
from exactrecall.radial._rules.base import Rule
from exactrecall.radial._shell import shell_eigenvalue
from exactrecall.radial._symbolic import is_expression

if TYPE_CHECKING:
    from sympy import Expr

MAX_QUADRATURE_DIGITS = 100

_MAX_EXACT_FLOAT_VALUES = 16  # a step function may return floats and still be exact
_MAX_BITS_NEAR_ORIGIN = 800
_DOUBLES_HINT = "f works in doubles; ask for fewer digits, or write it with mpmath"


class _NotFiniteError(ValueError, ArithmeticError):
    """f is not finite. Outward sampling treats this as an overflow; elsewhere it is bad input."""


class CustomRule(Rule):
    """A rule defined by any function f(rho).

    Its eigenvalues are `Estimate` values from quadrature of EQ 137. `eigenvalue` raises ValueError
    if the integral diverges, and PrecisionError if it cannot reach `digits`.

    Parameters
    ----------
    f : callable or sympy.Expr
        A function, or an expression in one symbol. A function is called with an mpf, at a raised
        mpmath precision. One that computes in doubles gives about 12 digits.
    support : real, optional
        The distance beyond which f is taken as 0.
    breakpoints : iterable of real, optional
        Up to 1,000 distances: jumps, kinks and both sides of each narrow peak. The thresholds with
        which f compares rho are added to them, and so are the narrow peaks that are found: all
        those of an expression, and those of a function where two operands have equal magnitudes.
        If the search fails and `breakpoints` is empty, `eigenvalue` raises ValueError.

    Raises
    ------
    TypeError
        If `f` is neither callable nor an expression in one symbol.
    ValueError
        If `support` or a breakpoint is not positive, or there are too many breakpoints.

    Examples
    --------
    >>> import mpmath
    >>> value = CustomRule(lambda rho: mpmath.exp(-rho)).eigenvalue(1, 2)
    >>> print(value, value.certified, value.error < 1e-30)
    0.4 False True
    """

    certified = False
    _extra_frequency_bits = MAX_CANCELLED_BITS + 64

    def __init__(
        self,
        f: "Callable[[Any], Any] | Expr",
        support: "Real | None" = None,
        breakpoints: Iterable[Real] = (),
    ) -> None:
        self.f: Any = f
        if not (len(getattr(f, "free_symbols", ())) == 1 if is_expression(f) else callable(f)):
            raise TypeError(
                "f must be a function of rho or a sympy expression in one symbol, "
                f"not {format_truncated(f)}"
            )
        self._support = None if support is None else validate_positive("support", support)
        points = {validate_positive("breakpoints", point) for point in breakpoints}
        check_limit("the number of breakpoints", len(points), MAX_BREAKPOINTS)
        self.breakpoints = tuple(sorted(p for p in points if p < (self._support or math.inf)))
        self._float_values: set[float] = set()
        self._needs_floats = self._has_double_rounding = False

    def __repr__(self) -> str:
        name = (
            format_truncated(self.f) if is_expression(self.f) else getattr(self.f, "__name__", "f")
        )
        support = f", support={format_truncated(self._support)}" if self._support else ""
        return f"CustomRule({name}{support})"

    def __reduce__(self) -> tuple[type["CustomRule"], tuple[object, ...]]:
        return CustomRule, (self.f, self._support, self.breakpoints)  # omits cached functions

    @property
    def support(self) -> Fraction | None:
        """The distance beyond which f is taken as 0, or None."""
        return self._support

    def _compute_result(
        self, compute: Callable[[], arb], digits: int, enclosure: bool, description: str
    ) -> mpf:
        with working_precision(self._compute_bits(digits)):
            return self._convert_result(compute(), digits, enclosure)

    def _compute_bits(self, digits: int) -> int:
        return convert_digits_to_bits(validate_integer("digits", digits, 1, MAX_QUADRATURE_DIGITS))

    def _convert_result(self, ball: arb, digits: int, enclosure: bool) -> mpf:
        if enclosure:
            raise ValueError(
                "enclosure must be False for a CustomRule: its results are not certified"
            )
        reached_digits = math.floor(max(ball.rel_accuracy_bits() - 1, 0) * math.log10(2))
        if reached_digits < digits:
            cause = _DOUBLES_HINT if self._uses_doubles else "the value is 0 or cancels"
            raise PrecisionError(
                f"only {reached_digits} of {digits} digits could be reached: {cause}"
            )
        return create_estimate(convert_to_mpf(ball), convert_to_mpf(ball.rad()))

    @property
    def _uses_doubles(self) -> bool:
        return (
            self._needs_floats
            or self._has_double_rounding
            or len(self._float_values) > _MAX_EXACT_FLOAT_VALUES
        )

    @cached_property
    def _function(self) -> Callable[[Any], Any]:
        return self._compile_expression("mpmath") if is_expression(self.f) else self.f

    def _call_function(self, rho: arb, trace: ComparisonTrace | None = None) -> Any:
        if not self._needs_floats:
            point = convert_to_mpf(rho)
            # Forms such as (1 - cos(rho)) / rho^2 cancel near the origin.
            mp.prec = ctx.prec + min(max(-3 * mp.mag(point), 0), _MAX_BITS_NEAR_ORIGIN)
            try:
                return trace.run(self._function, point) if trace else self._function(point)
            except (TypeError, AttributeError):  # numpy's and scipy's functions reject an mpf
                self._needs_floats = True

        if rho > 0 and not float(rho):
            raise PrecisionError("f is too singular at rho = 0 for doubles; write it with mpmath")
        with np.errstate(all="ignore"):
            if trace:
                return trace_with_double(trace, self._function, float(rho))
            return self._function(float(rho))

    def _trace_call(self, trace: ComparisonTrace, rho: mpf) -> None:
        # f may be undefined exactly at a threshold; the comparisons made until then still count.
        with mpmath_precision(SEARCH_BITS), suppress(ArithmeticError, ValueError):
            self._call_function(convert_to_ball(rho), trace)

    def _compile_expression(self, module: str) -> Callable[[Any], Any]:
        import sympy

        function: Callable[[Any], Any] = sympy.lambdify([*self.f.free_symbols], self.f, module)
        return function

    def _evaluate_point(self, rho: arb) -> arb:
        """Return f at the exact point `rho`. The caller must hold `mpmath_precision`."""
        try:
            value = self._call_function(rho)
        except ZeroDivisionError:
            raise _NotFiniteError(
                f"f must be finite, but divides by 0 at rho = {float(rho):g}"
            ) from None
        value = value.item() if hasattr(value, "item") else value
        if isinstance(value, float) and not self._uses_doubles:
            self._float_values.add(value)
        if not isinstance(value, int | float | mpf):
            if not isinstance(value, numbers.Real) and not is_multiprecision_float(value):
                raise TypeError(
                    f"f must be real, not {format_truncated(value)} at rho = {float(rho):g}"
                )
            value = validate_real("f(rho)", value)
        ball = convert_to_ball(value)
        if not ball.is_finite():
            raise _NotFiniteError(f"f must be finite, not {value} at rho = {float(rho):g}")
        return ball

    def _sample_magnitudes(self, breakpoints: Iterable[Fraction]) -> list[Sample]:
        with mpmath_precision(96):
            return sample_magnitudes(self._evaluate_point, self._support, breakpoints)

    @cached_property
    def _initial_samples(self) -> list[Sample]:
        return self._sample_magnitudes(self.breakpoints)

    @cached_property
    def _threshold_search_result(self) -> list[Fraction] | ThresholdError:
        try:
            thresholds = (
                scan_expression(self.f, self._support, self._initial_samples)
                if is_expression(self.f)
                else self._scan_function()
            )
        except ThresholdError as error:
            return error.with_traceback(None)
        points = (
            self._avoid_singularity(validate_real("threshold", point)) for point in thresholds
        )
        return [point for point in points if point < (self._support or math.inf)]

    def _scan_function(self) -> list[mpf | float]:
        """Return the thresholds of a Python function, and breakpoints around its narrow peaks."""
        grid = [sample.rho for sample in self._initial_samples]
        grid.append(float(self._support or grid[-1]))
        return [
            *find_thresholds(self._trace_call, grid),
            *find_peak_breakpoints(self._evaluate_point, self._trace_call, grid),
        ]

    def _avoid_singularity(self, threshold: Fraction) -> Fraction:
        """Move `threshold` slightly if f is not finite there: quadrature samples a panel's ends."""
        try:
            with mpmath_precision(96):
                self._evaluate_point(convert_to_ball(threshold).mid())
        except (ArithmeticError, ValueError):
            return threshold * (1 + Fraction(1, 3 << 30))
        return threshold

    @cached_property
    def _all_breakpoints(self) -> tuple[Fraction, ...]:
        """`breakpoints` and the thresholds of f, or only the former if the search failed."""
        result = self._threshold_search_result
        thresholds = [] if isinstance(result, ThresholdError) else result
        return tuple(sorted({*self.breakpoints, *thresholds}))

    def _validate_integrand(self) -> None:
        """Raise ValueError if quadrature could miss a part of f."""
        if isinstance(self._threshold_search_result, ThresholdError) and not self.breakpoints:
            raise ValueError(str(self._threshold_search_result))
        if all(sample.log_magnitude == -math.inf for sample in self._samples):
            raise ValueError("f must not be 0 everywhere; give breakpoints around a narrow peak")

    @cached_property
    def _samples(self) -> list[Sample]:
        samples = self._initial_samples
        if self._all_breakpoints != self.breakpoints:
            samples = self._sample_magnitudes(self._all_breakpoints)
        with mpmath_precision(192):
            self._has_double_rounding = has_double_rounding(
                self._evaluate_point, samples, float(self._support or 1)
            )
        return samples

    def _get_panel_edges(self) -> list[float]:
        self._validate_integrand()
        dominant_rho = max(self._samples, key=lambda s: s.log_magnitude + math.log2(s.rho) / 8).rho
        return sorted(
            {dominant_rho, *find_peaks(self._samples), *map(float, self._all_breakpoints)}
        )

    def _evaluate_array(self, rho: FloatArray) -> FloatArray:

        values = np.zeros_like(rho)
        is_inside = rho <= float(self._support or math.inf)
        is_pointwise = is_inside
        if is_inside.sum() > 1:
            ignore_scalar_only = suppress(TypeError, ValueError, AttributeError, NameError)
            with mpmath_precision(64), ignore_scalar_only:
                array_function = (
                    self._compile_expression("scipy") if is_expression(self.f) else self.f
                )
                values[is_inside] = np.reshape(array_function(rho[is_inside]), is_inside.sum())
                # Rounding in doubles can put a point on the wrong side of a threshold.
                edges = np.outer(np.array(self._all_breakpoints, float), [1 - 1e-14, 1 + 1e-14])
                is_pointwise = is_inside & (np.searchsorted(np.sort(edges, None), rho) % 2 == 1)
        with mpmath_precision(128):
            for index in np.flatnonzero(is_pointwise):
                values[index] = float(self._evaluate_point(arb(rho[index])))
        return values

    def _enclose_activation(self, rho: Fraction) -> arb:
        if self._support and rho > self._support:
            return arb(0)
        bits = ctx.prec
        with mpmath_precision(bits + 32):
            coarse_value = self._evaluate_point(convert_to_ball(rho).mid())
        with mpmath_precision(2 * bits + 32):
            value = self._evaluate_point(convert_to_ball(rho).mid())
            rounding_error = abs(value) * 2.0**-50 if self._samples and self._uses_doubles else 0
            return value + arb(0, (abs(value - coarse_value) + rounding_error).upper())

    def _enclose_eigenvalue(self, n: int, omega: arb) -> arb:
        self._validate_integrand()
        with mpmath_precision(ctx.prec):
            transform = RadialTransform(
                self._evaluate_point, self._samples, self._support, self._all_breakpoints, n, omega
            )
            return transform.estimate_integral(ctx.prec, uses_doubles=self._uses_doubles)

    def _build_activation_formula(self, rho: "Expr") -> "Expr":
        import sympy

        if not is_expression(self.f):
            raise TypeError(
                f"symbolic arguments need f as a sympy expression, not {format_truncated(self.f)}"
            )
        value = self.f.subs(*self.f.free_symbols, rho)
        return sympy.Piecewise((value, rho <= (self._support or sympy.oo)), (0, True))

    def _build_eigenvalue_formula(self, n: "Expr", omega: "Expr") -> "Expr":
        import sympy

        rho = sympy.Dummy("rho", positive=True)
        integrand = self._build_activation_formula(rho) * shell_eigenvalue(n, omega, rho)
        return sympy.Integral(integrand, (rho, 0, self._support or sympy.oo))
