"""Ridge regression in a sparse memory: the penalty, and its selection by leave-one-out error."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from exactrecall._numeric.exact import format_truncated
from exactrecall._validation.scalars import validate_real
from exactrecall.memory._correction import compute_scale
from exactrecall.memory._rationals import Array
from exactrecall.memory._sparse.least_norm import LEVERAGE_TOLERANCE, Decomposition

MIN_RIDGE, MAX_RIDGE = 1e-100, 1e100

# The candidates are the largest squared singular value times these: four in each decade.
_RELATIVE_CANDIDATES = np.logspace(0, -14, 57)
_MAX_RELATIVE_EXCESS = 0.03  # of the selected mean squared error over the least
_MIN_SHRINKAGE = 1e-3  # a candidate that shrinks no singular direction by this much is skipped


@dataclass(frozen=True)
class Ridge:
    """A penalty, and its leave-one-out error (rms)."""

    penalty: Fraction
    leave_one_out_error: float


def validate_ridge(ridge: Any) -> Fraction | str:
    """Return "auto", or the penalty as a Fraction."""
    if isinstance(ridge, str) and ridge == "auto":
        return ridge
    try:
        penalty = validate_real("ridge", ridge)
    except (TypeError, ValueError) as error:
        message = f"ridge must be 'auto' or a finite number, not {format_truncated(ridge)}"
        raise type(error)(message) from None
    if penalty and not MIN_RIDGE <= penalty <= MAX_RIDGE:
        raise ValueError(
            f"ridge must be 0, or from {MIN_RIDGE:g} to {MAX_RIDGE:g}, "
            f"not {format_truncated(ridge)}"
        )
    return penalty


def select_ridge(
    svd: Decomposition, errors: Array, keys: list[bytes], ridge: Fraction | str
) -> Ridge:
    """Evaluate the penalty `ridge` for the data `errors`, or select one if it is "auto".

    The selection is the largest candidate whose mean squared leave-one-out error is within one
    standard error, and 3%, of the least. The least itself overfits for noisy cues. `keys` has the
    address of each row; the rows of one address are left out together.
    """
    scale = compute_scale(errors)
    groups = np.unique(np.array(keys, object), return_inverse=True)[1]
    if isinstance(ridge, str):
        if not groups.any():
            raise ValueError("ridge='auto' needs at least 2 distinct addresses, to leave one out")
        squares = svd.values**2 if len(svd.values) else np.ones(1)
        candidates = squares.max() * _RELATIVE_CANDIDATES
        candidates = candidates[candidates >= _MIN_SHRINKAGE * squares.min()]
        penalties = [Fraction(f"{value:.1e}") for value in candidates]  # short, for an exact fit
    else:
        penalties = [ridge]
    losses = _compute_leave_one_out_losses(svd, errors / scale, groups, penalties)
    means = losses.mean(axis=1)
    standard_error = losses[means.argmin()].std() / math.sqrt(max(len(errors) - 1, 1))
    tolerance = min(standard_error, _MAX_RELATIVE_EXCESS * means.min())
    index = int(np.argmax(means <= means.min() + tolerance))
    return Ridge(penalties[index], scale * math.sqrt(means[index]))


def _compute_leave_one_out_losses(
    svd: Decomposition, data: Array, groups: Array, penalties: list[Fraction]
) -> Array:
    """Return the mean squared error of each row in a fit without its group, for each penalty.

    The rows of a group have equal activations. The residual of the group's mean is its residual in
    the full fit, divided by 1 minus the sum of the group's leverages.
    """
    sizes = np.bincount(groups)[groups, None]
    sums = np.zeros_like(data)
    np.add.at(sums, groups, data)
    means = sums[groups] / sizes
    coefficients, squared_left = svd.left.T @ data, sizes * svd.left**2
    null_weights = 1 - squared_left.sum(axis=1)
    is_dependent = null_weights > LEVERAGE_TOLERANCE  # otherwise both terms are rounding errors
    null_residuals = (means - svd.left @ coefficients) * is_dependent[:, None]
    losses = []
    for penalty in map(float, penalties):
        shrinkage = penalty / (svd.values**2 + penalty)
        residuals = null_residuals + svd.left @ (shrinkage[:, None] * coefficients)
        residuals /= (null_weights * is_dependent + squared_left @ shrinkage)[:, None]
        losses.append(((data - means + residuals) ** 2).mean(axis=1))
    return np.array(losses)
