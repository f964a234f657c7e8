"""A memory on a ball: write with the inverse kernel, read with the rule by quadrature."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from exactrecall._numeric.exact import format_truncated
from exactrecall._validation.limits import check_limit
from exactrecall._validation.scalars import validate_choice
from exactrecall.errors import PrecisionError
from exactrecall.radial._arguments import FloatArray, validate_tolerance
from exactrecall.radial._doubles.arguments import (
    convert_to_polar,
    normalize_lengths,
    validate_real_array,
)
from exactrecall.radial._doubles.modes import raise_on_overflow
from exactrecall.radial._harmonics import iter_normalized_gegenbauer
from exactrecall.radial._inverse.convolution import Convolution
from exactrecall.radial._inverse.kernel import InverseKernel
from exactrecall.radial._inverse.reading import check_address_count

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

MAX_ENTRIES = 30_000_000
"""The doubles that one write may hold: coordinates of nodes, or directions times modes."""
MAX_TERMS = 10**11
"""Addresses times the entries of the contents, in one call."""

_BLOCK_ENTRIES = 1 << 20
_PROBE_DIRECTION_COUNT = 8


class Contents:
    """The contents w = B y of the ball after a write, where B is the kernel and y the data.

    `write_points` and `write_pattern` create it. All results are uncertified doubles.

    Parameters
    ----------
    kernel : InverseKernel
        The truncated inverse B.
    directions : numpy.ndarray
        The unit vectors of the rays on which data was written, as rows.
    amplitudes : numpy.ndarray
        The sum of data * R_kl along each ray, indexed by [degree, direction, zero, channel].
    shape : tuple of int
        The shape of the data at one address.

    Examples
    --------
    >>> from exactrecall.radial import Gaussian
    >>> contents = write_points(InverseKernel(Gaussian("0.3"), 2, 2, 3, 4), [[0.5, 0]], [1])
    >>> print(contents.at([0.5, 0]).round(6))
    62.231981
    """

    def __init__(
        self,
        kernel: InverseKernel,
        directions: FloatArray,
        amplitudes: FloatArray,
        shape: tuple[int, ...],
    ) -> None:

        self.kernel, self._modes = kernel, kernel._float_modes
        self._directions, self._amplitudes, self._shape = directions, amplitudes, shape

    def __repr__(self) -> str:
        return f"Contents({self.kernel!r}, channels={self._amplitudes.shape[3]})"

    def at(self, locations: "ArrayLike") -> FloatArray:
        """Evaluate the contents w at locations in the ball.

        Parameters
        ----------
        locations : array_like
            A point of the ball with n coordinates, or rows of such points.

        Returns
        -------
        numpy.ndarray
            One value for each point, or one row if the data had columns.

        Raises
        ------
        ValueError
            If a point is outside the ball, or there are too many points.
        OverflowError
            If the modes exceed the range of a double.
        """
        return self._sum_modes("locations", locations, self._modes.compute_inverse_eigenvalues())

    def projection(self, addresses: "ArrayLike") -> FloatArray:
        """Evaluate the projection of the data on the retained modes, which total recall returns.

        Parameters
        ----------
        addresses : array_like
            A point of the ball with n coordinates, or rows of such points.

        Returns
        -------
        numpy.ndarray
            One value for each point, or one row if the data had columns.

        Raises
        ------
        ValueError
            If a point is outside the ball, or there are too many points.
        OverflowError
            If the modes exceed the range of a double.
        """
        return self._sum_modes("addresses", addresses, self._modes.signs**2)

    def read(
        self, addresses: "ArrayLike", over: str = "space", *, tolerance: float = 1e-9
    ) -> FloatArray:
        """Integrate `f(|address - x|) w(x)` by quadrature, without using an eigenvalue (EQ 109).

        Parameters
        ----------
        addresses : array_like
            A point of the ball with n coordinates, or rows of such points.
        over : {"space", "ball"}, default "space"
            The domain of integration. Over "space", w is continued beyond the ball by its Bessel
            formula, and the result is the projection. Over the "ball" it is the projection wherever
            the rule's support lies inside the ball.
        tolerance : float, default 1e-9
            The maximum estimated error, relative to the magnitude of the projection's terms.

        Returns
        -------
        numpy.ndarray
            One value for each point, or one row if the data had columns.

        Raises
        ------
        ValueError
            If an address is outside the ball, n exceeds 300, or an option is invalid.
        OverflowError
            If the modes exceed the range of a double.
        PrecisionError
            If doubles cannot reach `tolerance`.
        """
        kernel, radius = self.kernel, float(self.kernel.radius)
        ball_radius = (
            radius if validate_choice("over", over, ("space", "ball")) == "ball" else math.inf
        )
        tolerance = validate_tolerance(tolerance)
        u, directions = self._validate_points("addresses", addresses)
        check_address_count(len(u))
        typical_magnitude = math.sqrt(kernel.n) * np.float64(radius) ** (-kernel.n / 2)  # of R_kl
        inverses = self._modes.compute_inverse_eigenvalues()[:, :, None]
        sums = np.empty((len(u), self._amplitudes.shape[3]))
        for i in range(len(u)):
            coefficients = self._compute_coefficients(directions[i : i + 1])[:, 0]
            mode_magnitudes = np.maximum(
                np.abs(self._modes.evaluate_all(u[i : i + 1])[:, 0]), typical_magnitude
            )
            magnitude = np.einsum("lk,lkc->c", mode_magnitudes, np.abs(coefficients))
            contents = partial(self._average_about_axis, coefficients * inverses)
            convolution = Convolution(kernel.rule, kernel.n, contents, u[i] * radius, ball_radius)
            sums[i] = convolution.integrate(tolerance, magnitude)
        return sums.reshape(np.shape(addresses)[:-1] + self._shape)

    def _average_about_axis(
        self, coefficients: FloatArray, length: FloatArray, t: FloatArray
    ) -> FloatArray:
        """Return w averaged about an axis, which Gegenbauer's product formula gives exactly."""
        u = length / float(self.kernel.radius)
        total = np.zeros((len(u), coefficients.shape[2]))
        for degree, angular_factor in enumerate(
            iter_normalized_gegenbauer(self.kernel.n, self.kernel.max_degree, t)
        ):
            total += angular_factor[:, None] * (
                self._modes.evaluate_degree(degree, u) @ coefficients[degree]
            )
        return total

    def _compute_coefficients(self, directions: FloatArray) -> FloatArray:
        """Return the coefficient of R_kl in the projection, by [l, direction, k, channel]."""
        t = (directions @ self._directions.T).clip(-1, 1)
        angular_factors = iter_normalized_gegenbauer(self.kernel.n, self.kernel.max_degree, t)
        parts = zip(
            self._modes.compute_zonal_maxima(), angular_factors, self._amplitudes, strict=True
        )
        return np.array(
            [maximum * np.tensordot(factor, amplitudes, 1) for maximum, factor, amplitudes in parts]
        )

    def _sum_modes(self, name: str, points: "ArrayLike", weights: FloatArray) -> FloatArray:

        u, directions = self._validate_points(name, points)
        sums = np.empty((len(u), self._amplitudes.shape[3]))
        block_size = _BLOCK_ENTRIES // max(len(self._directions), weights.size * sums.shape[1]) + 1
        with raise_on_overflow():
            for start in range(0, len(u), block_size):
                rows = slice(start, start + block_size)
                radial_factors = self._modes.evaluate_all(u[rows]) * weights[:, None]
                coefficients = self._compute_coefficients(directions[rows])
                sums[rows] = (radial_factors[..., None] * coefficients).sum((0, 2))
        return sums.reshape(np.shape(points)[:-1] + self._shape)

    def _validate_points(self, name: str, points: "ArrayLike") -> tuple[FloatArray, FloatArray]:
        u, directions = _convert_to_unit_ball(self.kernel, name, points)
        check_limit(f"{name} times stored entries", len(u) * self._amplitudes.size, MAX_TERMS)
        return u, directions


def write_points(kernel: InverseKernel, addresses: "ArrayLike", data: "ArrayLike") -> Contents:
    """Write data at points: w(x) is the sum of data_i B(address_i, x).

    Parameters
    ----------
    kernel : InverseKernel
        The truncated inverse B.
    addresses : array_like
        A point of the ball with n coordinates, or rows of such points.
    data : array_like
        One value, or one row of values, for each address.

    Returns
    -------
    Contents
        The contents of the ball.

    Raises
    ------
    TypeError
        If `kernel` is not an `InverseKernel`.
    ValueError
        If an address is outside the ball, `data` has the wrong shape, or the contents exceed 3 x
        10^7 doubles.
    OverflowError
        If the modes exceed the range of a double.

    Examples
    --------
    >>> import numpy as np
    >>> from exactrecall.radial import Gaussian
    >>> kernel = InverseKernel(Gaussian("0.3"), 2, 2, max_degree=3, zeros_per_degree=4)
    >>> contents = write_points(kernel, [[0.6, 0]], [1])
    >>> print(contents.read([0.6, 0]).round(6), contents.projection([0.6, 0]).round(6))
    4.471369 4.471369
    """
    u, directions = _convert_to_unit_ball(_validate_kernel(kernel), "addresses", addresses)
    values, shape = _validate_channels("data", data, len(u))
    _check_entry_count(kernel, len(u), values.shape[1])
    with raise_on_overflow():
        amplitudes = kernel._float_modes.evaluate_all(u)[..., None] * values[:, np.newaxis]
    return Contents(kernel, directions, amplitudes, shape)


def write_pattern(
    kernel: InverseKernel, pattern: "Callable[[FloatArray], ArrayLike]", *, tolerance: float = 1e-9
) -> Contents:
    """Write a function on the ball: w(x) is the integral of B(y, x) pattern(y).

    Gauss cubature nodes are added until the coefficients converge. Their number grows as
    max_degree^(n-1), so n must be small.

    Parameters
    ----------
    kernel : InverseKernel
        The truncated inverse B.
    pattern : callable
        A smooth function from rows of points to one value, or one row of values, for each.
    tolerance : float, default 1e-9
        The maximum relative change of the coefficients in the last refinement.

    Returns
    -------
    Contents
        The contents of the ball.

    Raises
    ------
    TypeError
        If `kernel` is not an `InverseKernel`.
    ValueError
        If `pattern` returns the wrong shape or a value that is not finite, or `tolerance` is out of
        range.
    PrecisionError
        If the cubature does not converge within 3 x 10^7 coordinates.

    Examples
    --------
    >>> import numpy as np
    >>> from exactrecall.radial import Spherical
    >>> kernel = InverseKernel(Spherical("0.35"), 1, 1, max_degree=1, zeros_per_degree=2)
    >>> contents = write_pattern(kernel, lambda x: np.sin(np.pi * x[:, 0]))
    >>> contents.read([[0.5], [-0.25]], over="ball").round(6)
    array([ 1.      , -0.707107])
    """
    tolerance = validate_tolerance(tolerance)
    kernel = _validate_kernel(kernel)
    probes = np.random.default_rng(0).normal(size=(_PROBE_DIRECTION_COUNT, kernel.n))
    probes /= np.linalg.norm(probes, axis=1, keepdims=True)
    angular_node_count = kernel.max_degree + 1
    radial_node_count = math.ceil(0.6 * kernel._float_modes.zeros.max()) + kernel.n + 12
    previous = None
    while (
        2 * angular_node_count ** (kernel.n - 1) * radial_node_count * kernel.n <= MAX_ENTRIES
        and radial_node_count <= 20_000
    ):
        contents, magnitude = _write_by_cubature(
            kernel, pattern, angular_node_count, radial_node_count
        )
        coefficients = contents._compute_coefficients(probes)
        if (
            previous is not None
            and (np.abs(coefficients - previous) <= tolerance * magnitude).all()
        ):
            return contents
        previous = coefficients
        angular_node_count += 2 + angular_node_count // 4
        radial_node_count += radial_node_count // 3
    raise PrecisionError(
        f"cubature did not converge to a tolerance of {tolerance:g} within {MAX_ENTRIES:.0e} "
        f"coordinates in n = {kernel.n}; raise the tolerance, or use write_points"
    )


def _write_by_cubature(
    kernel: InverseKernel,
    pattern: "Callable[[FloatArray], ArrayLike]",
    angular_node_count: int,
    radial_node_count: int,
) -> tuple[Contents, FloatArray]:
    """Return the contents, and a bound on the magnitude of each channel's coefficients."""
    from scipy.special import roots_legendre

    n, radius = kernel.n, float(kernel.radius)
    directions, areas = _build_sphere_cubature(n, angular_node_count)
    nodes, weights = roots_legendre(radial_node_count)
    u = (nodes + 1) / 2
    points = (directions[:, None] * (u * radius)[:, None]).reshape(-1, n)
    values, shape = _validate_channels("pattern(points)", pattern(points), len(points))
    _check_entry_count(kernel, len(directions), values.shape[1])
    with raise_on_overflow():
        volumes = np.outer(areas, weights * radius / 2 * (u * radius) ** (n - 1))[:, :, None]
        values = values.reshape(len(directions), radial_node_count, -1)
        amplitudes = np.einsum(
            "lrk,drc->ldkc", kernel._float_modes.evaluate_all(u), volumes * values, optimize=True
        )
        magnitude = np.sqrt(
            (volumes * values**2).sum((0, 1)) * kernel._float_modes.compute_zonal_maxima().max()
        )
    return Contents(kernel, directions, amplitudes, shape), magnitude


def _validate_kernel(kernel: object) -> InverseKernel:
    if not isinstance(kernel, InverseKernel):
        raise TypeError(f"kernel must be an InverseKernel, not {format_truncated(kernel)}")
    return kernel


def _convert_to_unit_ball(
    kernel: InverseKernel, name: str, points: "ArrayLike"
) -> tuple[FloatArray, FloatArray]:

    lengths, directions = convert_to_polar(name, points, kernel.n)
    return normalize_lengths(name, lengths, float(kernel.radius)), directions


def _validate_channels(
    name: str, data: "ArrayLike", point_count: int
) -> tuple[FloatArray, tuple[int, ...]]:
    """Return `data` with one row per point, and the shape of one point's data."""
    values = validate_real_array(name, data)
    if values.ndim not in (1, 2) or len(values) != point_count or not values.size:
        raise ValueError(
            f"{name} must have one value or row for each of {point_count} points, "
            f"not shape {values.shape}"
        )
    return values.reshape(point_count, -1), values.shape[1:]


def _check_entry_count(kernel: InverseKernel, direction_count: int, channel_count: int) -> None:
    entry_count = (
        direction_count * channel_count * (kernel.max_degree + 1) * kernel.zeros_per_degree
    )
    check_limit("points times channels times modes", entry_count, MAX_ENTRIES)


def _build_sphere_cubature(n: int, node_count: int) -> tuple[FloatArray, FloatArray]:
    """Return directions and weights on the unit sphere, exact below degree 2 * node_count."""
    from scipy.special import roots_jacobi

    directions, weights = np.array([[1.0], [-1.0]]), np.ones(2)
    for dimension in range(2, n + 1):
        t, jacobi_weights = roots_jacobi(node_count, (dimension - 3) / 2, (dimension - 3) / 2)
        rings = np.kron(np.sqrt(1 - t * t)[:, None], directions)
        directions = np.column_stack([np.repeat(t, len(weights)), rings])
        weights = np.kron(jacobi_weights, weights)
    return directions, weights
