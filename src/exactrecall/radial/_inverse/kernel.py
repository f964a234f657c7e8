"""The inverse of a radial rule: EQ 166, truncated to stated modes."""

import math
from collections.abc import Callable, Sequence, Sized
from fractions import Fraction
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any, TypeAlias

from flint import arb

from exactrecall._numeric.exact import format_truncated
from exactrecall._numeric.precision import convert_to_ball, working_precision
from exactrecall._validation.limits import check_limit
from exactrecall._validation.scalars import validate_integer, validate_real
from exactrecall.errors import PrecisionError
from exactrecall.radial import _doubles
from exactrecall.radial._arguments import (
    BOUNDARY_TOLERANCE_FACTOR,
    FloatArray,
    Real,
    validate_ball_distance,
    validate_cosine,
    validate_degree,
    validate_dimension,
    validate_positive,
)
from exactrecall.radial._bessel.zeros import MAX_STEPS, estimate_step_count
from exactrecall.radial._harmonics import clamp_degree
from exactrecall.radial._inverse.ball_modes import GUARD_BITS, BallModes
from exactrecall.radial._inverse.mode import Mode, compute_bessel_order
from exactrecall.radial._results import convert_result
from exactrecall.radial._rules.base import Rule, validate_numeric_rule

if TYPE_CHECKING:
    from mpmath import mpf
    from numpy.typing import ArrayLike


MAX_MODES = 100_000
MAX_BATCH_TERMS = 10**10
"""Points times modes in one batch."""
MAX_CANCELLED_TERMS = 10**7
"""The terms of one batch that may be recomputed in balls, which takes some minutes."""

_CANCELLATION_THRESHOLD = 1e-7  # a sum this small relative to its terms is recomputed in balls
_MIN_RECOMPUTED_BITS = 10  # the accuracy required of it, if eigenvalues are estimates

_Points: TypeAlias = "ArrayLike | Sequence[Real]"


class InverseKernel:
    """The inverse of a radial rule in a ball of R^n: EQ 166 with the true eigenvalues.

    The kernel is the sum of R_kl(r_dot) R_kl(r) / Lambda_kl * C_l(cos_angle) / K_l over the
    retained modes. The full series diverges.

    Parameters
    ----------
    rule : Rule
        The activation rule, with rational parameters.
    n : int
        The dimension, from 1 to 10,000.
    radius : real
        The radius of the ball.
    max_degree : int
        The highest retained angular degree l. For n = 1 it is clamped to 1.
    zeros_per_degree : int
        The number of retained zeros k at each degree.
    digits : int, default 30
        The number of significant digits.
    progress : callable, optional
        Called as `progress(completed, total)` after each degree.

    Raises
    ------
    TypeError
        If `rule` is not a `Rule` with rational parameters.
    SingularModeError
        If a retained eigenvalue may be 0.
    ValueError
        If an argument is out of range, there are over 100,000 modes, or the estimated cost exceeds
        10^9 steps.
    PrecisionError
        If the eigenvalues of a `CustomRule` cannot reach `digits`.

    Examples
    --------
    >>> from exactrecall.radial import Gaussian
    >>> kernel = InverseKernel(Gaussian("3/10"), n=2, radius=2, max_degree=3, zeros_per_degree=4)
    >>> print(kernel.at("1/2", "1/2", 1))
    62.2319808577179
    """

    def __init__(
        self,
        rule: Rule,
        n: int,
        radius: Real,
        max_degree: int,
        zeros_per_degree: int,
        digits: int = 30,
        *,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        self.rule = validate_numeric_rule(rule)
        self.n = validate_dimension(n)
        self.radius = validate_positive("radius", radius)
        self.max_degree = clamp_degree(self.n, validate_degree("max_degree", max_degree))
        self.zeros_per_degree = validate_integer("zeros_per_degree", zeros_per_degree, 1, MAX_MODES)
        self._bits, self.digits = rule._compute_bits(digits), int(digits)
        self._check_cost()
        self._ball_modes = BallModes(
            rule, self.n, self.radius, self.max_degree, self.zeros_per_degree, self._bits
        )
        self._terms = self._ball_modes.get_terms(progress=progress)
        if not self.certified:
            self.eigenvalues()  # raises PrecisionError if quadrature did not reach `digits`

    def __repr__(self) -> str:
        return (
            f"InverseKernel({self.rule!r}, n={self.n}, radius={format_truncated(self.radius)}, "
            f"max_degree={self.max_degree}, zeros_per_degree={self.zeros_per_degree}"
            f"{'' if self.certified else ', uncertified'})"
        )

    def __reduce__(self) -> tuple[type["InverseKernel"], tuple[object, ...]]:
        # Balls cannot be pickled, so the modes are computed again.
        options = self.max_degree, self.zeros_per_degree, self.digits
        return InverseKernel, (self.rule, self.n, self.radius, *options)

    @property
    def certified(self) -> bool:
        """Whether scalar results are proved, which is so if the rule's eigenvalues are."""
        return self.rule.certified

    @property
    def modes(self) -> list[Mode]:
        """The retained modes, by degree and then by zero."""
        return [
            Mode(self.n, self.radius, degree, index)
            for degree in range(self.max_degree + 1)
            for index in range(1, self.zeros_per_degree + 1)
        ]

    def frequencies(self, *, enclosure: bool = False) -> "list[mpf]":
        """Return the frequencies omega_kl of EQ 152.

        Parameters
        ----------
        enclosure : bool, default False
            Return a ball that contains the true value instead of an mpf.

        Returns
        -------
        list of mpf or list of arb
            One frequency for each of `modes`.
        """
        with working_precision(self._bits + GUARD_BITS):
            balls = [
                term.zero / convert_to_ball(self.radius) for row in self._terms for term in row
            ]
        return [convert_result(ball, self._bits, enclosure) for ball in balls]

    def eigenvalues(self, *, enclosure: bool = False) -> "list[mpf]":
        """Return the eigenvalues Lambda_kl of EQ 160.

        Parameters
        ----------
        enclosure : bool, default False
            Return a ball that contains the true value instead of an mpf.

        Returns
        -------
        list of mpf or list of arb
            One eigenvalue for each of `modes`.

        Raises
        ------
        ValueError
            If `enclosure` is true and the rule is not certified.
        """
        return [
            self._convert_result(term.eigenvalue, enclosure) for row in self._terms for term in row
        ]

    @property
    def condition_number(self) -> "mpf":
        """The ratio of the largest to the smallest retained `|Lambda|`, which amplifies noise."""
        with working_precision(self._bits + GUARD_BITS):
            magnitudes = [abs(term.eigenvalue) for row in self._terms for term in row]
            ratio = reduce(arb.max, magnitudes) / reduce(arb.min, magnitudes)
            return self._convert_result(ratio, enclosure=False)

    def at(self, r_dot: Any, r: Any, cos_angle: Any, *, enclosure: bool = False) -> "mpf":
        """Evaluate the kernel at two radii and the cosine of the angle between the points.

        Parameters
        ----------
        r_dot : real or array_like
            The distance of the first point from the origin, at most `radius`.
        r : real or array_like
            The distance of the second point from the origin, at most `radius`.
        cos_angle : real or array_like
            The cosine of the angle between the two points.
        enclosure : bool, default False
            Return a ball that contains the true value instead of an mpf.

        Returns
        -------
        mpf, arb or numpy.ndarray
            A value with `digits` digits for scalars. Arrays are broadcast and give doubles.

        Raises
        ------
        ValueError
            If a point is outside the ball, the shapes are incompatible, a batch is too large, or
            `enclosure` is true for a batch or an uncertified rule.
        OverflowError
            If a value of a batch exceeds the range of a double.
        PrecisionError
            If cancellation exceeds the available precision.
        """
        if any(map(_is_array, (r_dot, r, cos_angle))):
            return self._convert_to_doubles(*self.log_at(r_dot, r, cos_angle), enclosure)
        u_dot = validate_ball_distance("r_dot", r_dot, self.radius) / self.radius
        u = validate_ball_distance("r", r, self.radius) / self.radius
        t = validate_cosine(self.n, cos_angle)
        ball = self._ball_modes.evaluate_kernel(u_dot**2, u**2, t * abs(t))
        return self._convert_result(ball, enclosure)

    def between(self, x_dot: _Points, x: _Points, *, enclosure: bool = False) -> "mpf":
        """Evaluate the kernel at two points, or at pairs of rows of points.

        Parameters
        ----------
        x_dot : array_like
            A point of the ball with n coordinates, or rows of such points.
        x : array_like
            A second point, or rows of points, broadcast against `x_dot`.
        enclosure : bool, default False
            Return a ball that contains the true value instead of an mpf.

        Returns
        -------
        mpf, arb or numpy.ndarray
            A value with `digits` digits for two points, or one double for each pair of rows.

        Raises
        ------
        ValueError
            If a point is outside the ball, the shapes are incompatible, a batch is too large, or
            `enclosure` is true for a batch or an uncertified rule.
        OverflowError
            If a value of a batch exceeds the range of a double.
        PrecisionError
            If cancellation exceeds the available precision.

        Examples
        --------
        >>> from exactrecall.radial import Gaussian
        >>> kernel = InverseKernel(Gaussian("3/10"), 2, 2, 3, 4)
        >>> kernel.between([[0.5, 0], [0.25, 0]], [[0.5, 0], [-1.2, 0.9]]).round(6)
        array([62.231981,  0.622227])
        """
        import numpy as np

        if np.asarray(x_dot).ndim != 1 or np.asarray(x).ndim != 1:
            return self._convert_to_doubles(*self.log_between(x_dot, x), enclosure)
        first, second = self._validate_point("x_dot", x_dot), self._validate_point("x", x)
        squares = [sum((c * c for c in point), Fraction(0)) for point in (first, second)]
        inner_product = sum((a * b for a, b in zip(first, second, strict=True)), Fraction(0))
        signed_square = inner_product * abs(inner_product) / (squares[0] * squares[1] or 1)
        ball = self._ball_modes.evaluate_kernel(squares[0], squares[1], signed_square)
        return self._convert_result(ball, enclosure)

    def log_at(
        self, r_dot: "ArrayLike", r: "ArrayLike", cos_angle: "ArrayLike"
    ) -> tuple[FloatArray, FloatArray]:
        """Evaluate a batch as `at` does, in logarithmic form to avoid overflow.

        Parameters
        ----------
        r_dot : real or array_like
            The distance of the first point from the origin, at most `radius`.
        r : real or array_like
            The distance of the second point from the origin, at most `radius`.
        cos_angle : real or array_like
            The cosine of the angle between the two points.

        Returns
        -------
        tuple of numpy.ndarray
            The signs, and the natural logarithms of the absolute values.

        Raises
        ------
        ValueError
            If a point is outside the ball, the shapes are incompatible, or the batch is too large.
        PrecisionError
            If cancellation exceeds the available precision.
        """
        import numpy as np

        radius = float(self.radius)
        u_dot = _doubles.normalize_lengths(
            "r_dot", _doubles.validate_nonnegative_array("r_dot", r_dot), radius
        )
        u = _doubles.normalize_lengths("r", _doubles.validate_nonnegative_array("r", r), radius)
        t = _doubles.validate_cosine_array(self.n, cos_angle)
        shape = _doubles.validate_broadcast_shape("r_dot, r and cos_angle", u_dot, u, t)
        self._check_batch_size(math.prod(shape))
        signs, logs = self._evaluate_batch(
            *(np.broadcast_to(v, shape).ravel() for v in (u_dot, u, t))
        )
        return signs.reshape(shape), logs.reshape(shape)

    def log_between(self, x_dot: _Points, x: _Points) -> tuple[FloatArray, FloatArray]:
        """Evaluate a batch as `between` does, in logarithmic form to avoid overflow.

        Parameters
        ----------
        x_dot : array_like
            A point of the ball with n coordinates, or rows of such points.
        x : array_like
            A second point, or rows of points, broadcast against `x_dot`.

        Returns
        -------
        tuple of numpy.ndarray
            The signs, and the natural logarithms of the absolute values.

        Raises
        ------
        ValueError
            If a point is outside the ball, the shapes are incompatible, or the batch is too large.
        PrecisionError
            If cancellation exceeds the available precision.
        """
        import numpy as np

        r_dot, directions_dot = _doubles.convert_to_polar("x_dot", x_dot, self.n)
        r, directions = _doubles.convert_to_polar("x", x, self.n)
        _doubles.validate_broadcast_shape("x_dot and x", directions_dot, directions)
        _doubles.normalize_lengths("x_dot", r_dot, float(self.radius))
        _doubles.normalize_lengths("x", r, float(self.radius))
        return self.log_at(r_dot, r, np.einsum("...i,...i", directions_dot, directions).clip(-1, 1))

    @cached_property
    def _float_modes(self) -> "_doubles.FloatModes":

        return _doubles.FloatModes(self.n, self._terms)

    def _evaluate_batch(
        self, u_dot: FloatArray, u: FloatArray, t: FloatArray
    ) -> tuple[FloatArray, FloatArray]:
        """Return (sign, log |kernel|) in doubles, recomputing in balls where terms cancel."""
        import numpy as np

        total, absolute_sum, log_scale = self._float_modes.evaluate_kernel(u_dot, u, t)
        is_inside = np.maximum(u_dot, u) < 1
        total[~is_inside] = 0
        cancelled_indices = np.flatnonzero(
            is_inside & (np.abs(total) <= _CANCELLATION_THRESHOLD * absolute_sum)
        )
        check_limit(
            "cancelling points times modes in one batch",
            len(cancelled_indices) * self._float_modes.zeros.size,
            MAX_CANCELLED_TERMS,
            hint=f"the kernel cancels too much for doubles at {len(cancelled_indices)} points",
        )
        for i in cancelled_indices:
            square_dot, square, signed_square = (
                Fraction(v[i]) * abs(Fraction(v[i])) for v in (u_dot, u, t)
            )
            ball = self._ball_modes.evaluate_kernel(square_dot, square, signed_square, bits=30)
            if ball.rel_accuracy_bits() < _MIN_RECOMPUTED_BITS:
                raise PrecisionError(
                    "the kernel's terms cancel by more digits than the eigenvalues of "
                    f"{self.rule!r} have, at entry {i} of the batch"
                )
            with working_precision(64):
                total[i], log_scale[i] = float(ball.sgn()), float(abs(ball).log())
        with np.errstate(divide="ignore"):
            return np.sign(total), np.log(np.abs(total)) + log_scale

    def _convert_to_doubles(
        self, signs: FloatArray, logs: FloatArray, enclosure: bool
    ) -> FloatArray:
        import numpy as np

        if enclosure:
            raise ValueError("enclosure must be False for a batch: only scalar results have one")
        is_out_of_range = (np.abs(logs) > 708) & (signs != 0)
        if is_out_of_range.any():
            exponent = logs[is_out_of_range].flat[0] / math.log(10)
            raise OverflowError(
                f"the kernel is about 1e{exponent:.0f}, beyond the range of a double; "
                "use log_at or log_between, or scalar arguments"
            )
        return signs * np.exp(logs)

    def _validate_point(self, name: str, point: _Points) -> list[Fraction]:
        """Return the exact coordinates of a point in the ball, in units of the radius."""
        import numpy as np

        coordinates = [
            validate_real(name, c) / self.radius for c in np.asarray(point, dtype=object)
        ]
        if len(coordinates) != self.n:
            raise ValueError(f"{name} must have n = {self.n} coordinates, not {len(coordinates)}")
        is_float = np.asarray(point).dtype.kind == "f"
        if sum(c * c for c in coordinates) > (BOUNDARY_TOLERANCE_FACTOR**2 if is_float else 1):
            raise ValueError(
                f"{name} must lie in the ball of radius {format_truncated(self.radius)}, "
                f"not at {format_truncated(point)}"
            )
        return coordinates

    def _convert_result(self, ball: arb, enclosure: bool) -> "mpf":
        return self.rule._convert_result(ball, self.digits, enclosure)

    def _check_cost(self) -> None:
        mode_count = (self.max_degree + 1) * self.zeros_per_degree
        check_limit("(max_degree + 1) * zeros_per_degree", mode_count, MAX_MODES)
        order = compute_bessel_order(self.n, self.max_degree)
        # Each mode also needs J itself, which works at about `order` more bits.
        digits = self.digits + int(order) // 5
        step_count = 3 * estimate_step_count(order, mode_count, self.zeros_per_degree, digits)
        check_limit(
            "the cost of n, the modes and digits together",
            math.ceil(step_count),
            MAX_STEPS,
            unit="steps",
            hint=f"reduce n ({self.n}), the modes ({mode_count}) or digits ({self.digits})",
        )

    def _check_batch_size(self, point_count: int) -> None:
        term_count = point_count * max((self.max_degree + 1) * self.zeros_per_degree, 100)
        check_limit("points times modes in one batch", term_count, MAX_BATCH_TERMS)


def _is_array(value: object) -> bool:
    return isinstance(value, Sized) and not isinstance(value, str)
