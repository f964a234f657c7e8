"""One-step total recall in a sparse memory, and the error correction that tends to it."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from exactrecall._numeric.limbs import compute_max_magnitude
from exactrecall._validation.limits import check_limit
from exactrecall.memory import _correction
from exactrecall.memory._correction import Correction
from exactrecall.memory._rationals import Array, RationalArray
from exactrecall.memory._sparse import least_norm
from exactrecall.memory._sparse.activation import SparseActivation
from exactrecall.memory._sparse.counters import Counters
from exactrecall.memory._sparse.ridge import Ridge, select_ridge
from exactrecall.memory._sparse.system import System

FIT_TOLERANCE = 1e-9
"""In floats, a datum is recalled if it is this close, relative to its own magnitude."""
MAX_DEFAULT_EXACT_WORK = 5 * 10**6
"""A fit is exact by default if it takes at most about this many additions."""
MAX_EXACT_FIT_WORK = 3 * 10**9

_REFINEMENT_THRESHOLD = 2e-14
_MAX_ROWS_LISTED = 8
_NOISE_PER_READ_ERROR = 256  # a stored sum is preserved if it moves by no more than this
_TRUNCATIONS = (1, 1e3, 1e6)  # SVD cutoff factors, tried in order until stored sums are preserved
_MARGIN_PER_ERROR = 1024  # allows for sums taken in another order, and for later writes


@dataclass(frozen=True, repr=False)
class Fit:
    """The result of `SparseMemory.fit`, determined by reading every point back.

    Attributes
    ----------
    recall : {"exact", "rounded", "partial"}
        Whether every read equals its datum, is within a relative 1e-9 of it, or neither.
    error : float
        The largest absolute difference between a read and its datum.
    rank : int
        The rank that the activations add to those of the other stored addresses.
    inseparable : list of int
        The rows whose activations are zero, or a linear combination of those of other rows and
        stored addresses. Without a ridge, only these rows can be missed in exact arithmetic.
    missed : list of int
        The rows whose data was not recalled.
    in_floats : bool
        Whether the counters are rounded. `rank` and `inseparable` are then numerical estimates.
    condition : float
        An estimate of the condition number: the largest of sqrt(sigma^2 + ridge) over the least,
        for the `rank` nonzero singular values sigma. It is inf if float64 cannot resolve them.
    ridge : Fraction
        The penalty that was given or selected, or 0.
    leave_one_out_error : float or None
        With a ridge, the root mean square error of each row in a fit of the other addresses.

    Examples
    --------
    >>> from exactrecall import memory, scd
    >>> result = memory.SparseMemory(scd.Rule(1), [[1]]).fit([[1], [-1]], [5, 6])
    >>> result.recall, result.missed
    ('partial', [1])
    """

    recall: str
    error: float
    rank: int
    inseparable: list[int]
    missed: list[int]
    in_floats: bool
    condition: float
    ridge: Fraction = Fraction()
    leave_one_out_error: float | None = None

    def __repr__(self) -> str:
        counters = ", counters in floats" if self.in_floats else ""
        if self.ridge:
            return (
                f"<Fit: ridge {float(self.ridge):.3g}, leave-one-out error "
                f"{self.leave_one_out_error:.3g}, condition {self.condition:.3g}{counters}>"
            )
        outcome = {
            "exact": "exact recall",
            "rounded": f"recall to rounding, error {self.error:.1e}",
            "partial": f"{_format_rows(self.missed)} missed, error {self.error:.3g}",
        }[self.recall]
        dependence = (
            f", linearly dependent {_format_rows(self.inseparable)}" if self.inseparable else ""
        )
        return f"<Fit: {outcome}, rank {self.rank:,}{dependence}{counters}>"


class PrecisionError(ValueError):
    """Rounding errors of a change in floats would alter the data stored earlier."""


def _format_rows(rows: list[int]) -> str:
    return f"rows {rows}" if len(rows) <= _MAX_ROWS_LISTED else f"{len(rows):,} rows"


def round_near_integers(sums: Array, rounding_margin: Array) -> Array:
    """Round each of `sums` that is within `rounding_margin` of an integer to that integer."""
    nearest = np.rint(sums) + 0.0  # adding zero turns -0.0 into 0.0
    return np.where(np.abs(sums - nearest) <= rounding_margin, nearest, sums)


def fit_counters(
    counters: Counters,
    system: System,
    data: RationalArray,
    exact: bool | None,
    rounding_margin: Array,
    penalty: Fraction | str,
) -> tuple[Fit, Array]:
    """Return the result and the new rounding margin. The count column of `data` is not checked."""
    if not penalty:
        return _fit(counters, system, data, exact, rounding_margin, None)
    errors = _compute_targets(counters, system, data.to_floats(), rounding_margin)[1][:, :-1]
    ridge = select_ridge(system.svd, errors, system.given_keys, penalty)
    result, rounding_margin = _fit(counters, system, data, exact, rounding_margin, ridge)
    result = replace(result, ridge=ridge.penalty, leave_one_out_error=ridge.leave_one_out_error)
    return result, rounding_margin


def _fit(
    counters: Counters,
    system: System,
    data: RationalArray,
    exact: bool | None,
    rounding_margin: Array,
    ridge: Ridge | None,
) -> tuple[Fit, Array]:
    """Solve exactly or in floats, as `exact` and the estimated cost decide."""
    adjustable, can_be_exact = system.adjustable, False
    if (exact is None or exact) and isinstance(adjustable, SparseActivation) and counters.is_exact:
        target = data.to_exact()
        data_bits = (
            max(compute_max_magnitude(target.values), target.denominator).bit_length()
            + counters.max_bit_length
        )
        bits, work = least_norm.estimate_exact_cost(
            adjustable, counters.column_count, data_bits, ridge.penalty if ridge else Fraction()
        )
        work += counters.entry_count * (1 + bits // 400)  # every counter gets the new denominator
        can_be_exact = work <= MAX_EXACT_FIT_WORK
        if exact:
            check_limit(
                "the estimated cost of an exact fit",
                work,
                MAX_EXACT_FIT_WORK,
                unit="steps",
                hint="pass fewer points or columns, or leave exact unset",
            )
        if exact or work <= MAX_DEFAULT_EXACT_WORK:
            counters.check_capacity(len(adjustable.active_locations), bits)
            return _fit_exactly(counters, system, target, ridge), rounding_margin
    if exact:
        raise ValueError("exact must not be True when the rule or the counters are in floats")
    if system.fixed_count:
        rollback = counters.create_rollback(adjustable.active_locations)
        for truncation in _TRUNCATIONS[:-1]:
            with suppress(PrecisionError):
                return _fit_floats(counters, system, data, rounding_margin, truncation, ridge)
            rollback()
            if can_be_exact:
                return _fit(counters, system, data, True, rounding_margin, ridge)
    return _fit_floats(
        counters,
        system,
        data,
        rounding_margin,
        _TRUNCATIONS[-1] if system.fixed_count else 1,
        ridge,
    )


def find_integer_columns(data: Array) -> Array:
    """Return a mask of the columns of `data` that hold only integers."""
    return np.asarray((np.rint(data) == data).all(axis=0))


def _compute_rounding_margin(
    absolute_errors: Array, max_magnitudes: Array, previous_margin: Array
) -> Array:
    """Return an upper bound on the rounding error of a sum, for each column."""
    tolerance = FIT_TOLERANCE * max_magnitudes
    error = absolute_errors.max(axis=0, where=absolute_errors <= tolerance, initial=0)
    error += np.spacing(max_magnitudes)
    rounding_margin = np.minimum(_MARGIN_PER_ERROR * error, np.minimum(tolerance, 0.25))
    return np.asarray(np.maximum(rounding_margin, previous_margin))


def _fit_exactly(
    counters: Counters, system: System, data: RationalArray, ridge: Ridge | None
) -> Fit:
    assert isinstance(system.adjustable, SparseActivation)

    def compute_errors() -> RationalArray:
        sums = counters.read(system.activation)
        denominator = math.lcm(sums.denominator, data.denominator)
        errors = np.zeros(sums.values.shape, object)
        given_rows = slice(system.fixed_count, None)
        errors[given_rows] = (
            data.scale_numerators(denominator).astype(object)
            - sums.scale_numerators(denominator)[given_rows]
        )
        return RationalArray(errors, denominator)

    rank, dependent_rows, solution = least_norm.solve_exactly(
        system.adjustable, compute_errors(), system.fixed_count
    )
    if ridge:
        solution = least_norm.solve_exactly(
            system.adjustable, compute_errors(), system.fixed_count, ridge.penalty
        )[2]
    counters.write(system.adjustable, solution)
    errors = compute_errors()
    residuals = RationalArray(errors.values[system.fixed_count :], errors.denominator)
    missed = np.flatnonzero((residuals.values[:, :-1] != 0).any(axis=1)).tolist()
    error = _correction.convert_to_float(
        Fraction(compute_max_magnitude(residuals.values[:, :-1]), residuals.denominator)
    )
    condition = _estimate_condition(system, rank, ridge)
    return Fit(
        "partial" if missed else "exact", error, rank, dependent_rows, missed, False, condition
    )


def _estimate_condition(system: System, rank: int, ridge: Ridge | None) -> float:
    """Return the condition number of an exact fit of rank `rank`, computed in floats."""
    if ridge:
        return system.svd.compute_condition(float(ridge.penalty))
    with suppress(OverflowError, ValueError):  # the weights or their number exceed the limits
        if len(system.svd.values) >= rank:
            return system.svd.compute_condition()
    return math.inf


def _fit_floats(
    counters: Counters,
    system: System,
    data: RationalArray,
    rounding_margin: Array,
    truncation: float,
    ridge: Ridge | None,
) -> tuple[Fit, Array]:
    adjustable, fixed_count = system.adjustable, system.fixed_count
    counters.check_capacity(len(adjustable.active_locations), 63)
    solver = None if ridge or fixed_count else least_norm.create_cholesky_solver(adjustable)
    if not solver:
        svd = (
            system.svd
            if truncation == 1
            else least_norm.compute_svd(adjustable, fixed_count, truncation)
        )
        solver = least_norm.create_svd_solver(svd, float(ridge.penalty) if ridge else 0)
    targets, errors, noise = _compute_targets(counters, system, data.to_floats(), rounding_margin)
    with np.errstate(over="ignore", invalid="ignore"):  # `add_floats` rejects non-finite sums
        change = solver.solve(errors)
        residuals = errors - adjustable.gather_sum(change, None, change.dtype)[fixed_count:]
        tolerance = _REFINEMENT_THRESHOLD * np.abs(errors).max(axis=0)
        if not ridge and (np.abs(residuals) > tolerance).any():  # refinement would undo a ridge
            change += solver.solve(residuals)
    counters.add_floats(adjustable.active_locations, change)
    sums = counters.read(system.activation).values[:, :-1]
    max_magnitudes = np.abs(targets).max(axis=0)
    max_magnitudes[max_magnitudes == 0] = np.abs(errors[:, :-1]).max()
    margin = _compute_rounding_margin(np.abs(sums - targets), max_magnitudes, rounding_margin)
    rounding_margin = margin * find_integer_columns(targets)
    stored_sums, sums = np.split(round_near_integers(sums, rounding_margin), [fixed_count])
    stored_targets, given_targets = np.split(targets, [fixed_count])
    _check_preserved(stored_sums, stored_targets, noise)
    absolute_errors = np.abs(sums - given_targets)
    if not data.is_exact_in_float64:
        rounding = np.maximum(np.spacing(np.abs(given_targets)) / 2, np.spacing(0.0))
        absolute_errors += rounding * (data.values[:, :-1] != 0)  # the data were rounded too
    is_missed = (absolute_errors > _compute_tolerances(given_targets)).any(axis=1)
    missed, error = np.flatnonzero(is_missed).tolist(), float(absolute_errors.max())
    recall = "partial" if missed else "rounded" if error else "exact"
    result = Fit(recall, error, solver.rank, solver.dependent_rows, missed, True, solver.condition)
    return result, rounding_margin


def _compute_targets(
    counters: Counters, system: System, data: Array, rounding_margin: Array
) -> tuple[Array, Array, Array]:
    """Return what all rows should read, the errors of the given rows, and the noise of the fixed.

    Only the errors have the count column.
    """
    stored, sums = np.split(counters.read(system.activation).to_floats(), [system.fixed_count])
    noise = np.zeros(stored.shape)
    if system.fixed_count and not counters.is_exact:
        noise = counters.estimate_read_error(system.activation)[: system.fixed_count]
    targets = np.vstack([round_near_integers(stored[:, :-1], rounding_margin), data[:, :-1]])
    return targets, data - sums, _NOISE_PER_READ_ERROR * noise[:, :-1]


def _compute_tolerances(data: Array) -> Array:
    """Return the error allowed in each datum. A zero counts as the least other one, at most 1."""
    magnitudes = np.abs(data)
    smallest = magnitudes.min(axis=0, where=magnitudes > 0, initial=1)
    return np.asarray(FIT_TOLERANCE * np.maximum(magnitudes, smallest))


def _check_preserved(sums: Array, expected: Array, noise: Array) -> None:
    """Raise PrecisionError unless the stored addresses read `expected`, to rounding."""
    errors = np.abs(sums - expected)
    changed = errors > _compute_tolerances(expected) + noise
    if changed.any():
        raise PrecisionError(
            f"rounding would change the data at {changed.any(axis=1).sum():,} stored addresses by "
            f"up to {errors[changed].max():.3g}, so nothing was stored: the data differ too much "
            "in magnitude, or the activations are nearly dependent. Pass all rows in one call, "
            "or preserve=False to accept the change"
        )


def correct_counters(
    counters: Counters, system: System, data: Array, epochs: Any, step: Any, rounding_margin: Array
) -> tuple[Correction, Array]:
    """Run EQ 12-15 with S in place of A. Return the result and the new rounding margin."""
    activation, fixed_count = system.adjustable, system.fixed_count
    epochs = _correction.validate_epochs(epochs, min(len(data), len(activation.active_locations)))
    step_size = None if step is None else _correction.validate_step(step)
    counters.check_capacity(len(activation.active_locations), 63)
    svd = system.svd
    if not len(svd.values):
        raise ValueError(
            "the activations of addresses are linearly dependent on those of the stored addresses, "
            "so their sums cannot change alone: use more locations, or preserve=False"
        )
    sigma = float(svd.values.max())
    sigma_squared = Fraction(sigma) ** 2
    step_size = step_size or 1 / sigma_squared
    bound = _correction.convert_to_float(2 / sigma_squared)
    if step_size * sigma_squared >= 2 - 1e-12:  # sigma is known to rounding only
        raise _correction.create_divergence_error(step, f"{bound:.12g}")
    targets, errors, noise = _compute_targets(counters, system, data, rounding_margin)
    scale = _correction.compute_scale(errors[:, :-1])
    coefficients = svd.left.T @ errors
    residuals = (errors - svd.left @ coefficients)[:, :-1] / scale
    singular_values, rate = svd.values / sigma, float(step_size * sigma_squared)
    powers = np.append(((coefficients[:, :-1] / scale) ** 2).sum(axis=1), (residuals**2).sum())
    curve = _correction.compute_error_curve(
        np.append(singular_values, 0), powers / residuals.size, rate, epochs
    )
    gains = _correction.compute_gains(singular_values, rate, epochs) / sigma
    counters.add_floats(activation.active_locations, svd.expand(gains[:, None] * coefficients))
    rounding_margin = np.zeros(1)
    if fixed_count:
        stored = targets[:fixed_count]
        sums = counters.read(system.activation).values[:fixed_count, :-1]
        max_magnitudes = np.abs(targets).max(axis=0)
        margin = _compute_rounding_margin(np.abs(sums - stored), max_magnitudes, rounding_margin)
        rounding_margin = margin * find_integer_columns(targets)
        _check_preserved(round_near_integers(sums, rounding_margin), stored, noise)
    return Correction(scale * curve, step_size, bound, exact=False), rounding_margin
