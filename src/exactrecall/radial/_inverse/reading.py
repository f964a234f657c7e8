"""The read of contents that are given as a function."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from exactrecall._validation.limits import check_limit
from exactrecall.radial._arguments import (
    FloatArray,
    Real,
    validate_dimension,
    validate_positive,
    validate_tolerance,
)
from exactrecall.radial._doubles.arguments import validate_nonnegative_array, validate_real_array
from exactrecall.radial._inverse.convolution import Convolution
from exactrecall.radial._rules.base import Rule, validate_numeric_rule

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

MAX_ADDRESSES = 100_000


def read(
    rule: Rule,
    n: int,
    contents: "Callable[[FloatArray, FloatArray], ArrayLike]",
    r: "ArrayLike",
    *,
    radius: "Real | None" = None,
    tolerance: float = 1e-12,
) -> FloatArray:
    """Integrate `f(|x - y|) contents(y)` over y, by quadrature in doubles (EQ 109).

    Parameters
    ----------
    rule : Rule
        The activation rule, with rational parameters.
    n : int
        The dimension, from 1 to 300.
    contents : callable
        A function that is symmetric about an axis, called with arrays as `contents(length,
        cos_angle)`.
    r : array_like
        The distances from the origin of up to 100,000 addresses x on that axis.
    radius : real, optional
        The radius of the ball of integration. The default is all of R^n.
    tolerance : float, default 1e-12
        The maximum estimated error, relative to the integral of the absolute value.

    Returns
    -------
    numpy.ndarray
        The integral at each address, in the shape of `r`.

    Raises
    ------
    ValueError
        If an argument is out of range.
    OverflowError
        If the integrand exceeds the range of a double.
    PrecisionError
        If doubles cannot reach `tolerance`.

    Examples
    --------
    >>> from exactrecall.radial import Spherical
    >>> read(Spherical(1), 1, lambda length, cos_angle: 1, [0, 1.5], radius=2)
    array([2. , 1.5])
    """
    rule, n, tolerance = (
        validate_numeric_rule(rule),
        validate_dimension(n),
        validate_tolerance(tolerance),
    )
    ball_radius = math.inf if radius is None else float(validate_positive("radius", radius))
    distances = validate_nonnegative_array("r", r)
    check_address_count(distances.size)

    def evaluate_contents(length: FloatArray, cos_angle: FloatArray) -> FloatArray:
        values = validate_real_array("contents", contents(length, cos_angle))
        return np.broadcast_to(values, length.shape)[:, None]

    sums = [
        Convolution(rule, n, evaluate_contents, x, ball_radius).integrate(tolerance)[0]
        for x in distances.flat
    ]
    return np.reshape(sums, distances.shape)


def check_address_count(count: int) -> None:
    """Raise ValueError if a read has more than MAX_ADDRESSES addresses."""
    check_limit("the number of addresses in a read", count, MAX_ADDRESSES)
