"""The least-norm solution of S x = y (footnote 4), exactly or in floats.

The first `fixed_count` rows of S are constraints: their product with x must be 0. The other rows
are solved by least squares within the null space of those, and results index only them.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from exactrecall._numeric.limbs import compute_max_magnitude
from exactrecall._validation.limits import check_limit
from exactrecall.memory._rationals import Array, RationalArray, select_integer_dtype
from exactrecall.memory._sparse.activation import Activation, SparseActivation

MAX_FIT_RANK = 10_000
"""The limit on the lesser of the numbers of points and of locations."""
MAX_FIT_ENTRIES = 3 * 10**8

_EPSILON = float(np.finfo(np.float64).eps)
_MIN_RECIPROCAL_CONDITION = 1e-8
_POWER_ITERATIONS = 16
LEVERAGE_TOLERANCE = 1e-10


@dataclass(frozen=True)
class Decomposition:
    """The compact SVD S = left @ diag(values) @ V^T. `expand` multiplies by V."""

    left: Array
    values: Array
    expand: Callable[[Array], Array]

    def compute_condition(self, ridge: float = 0) -> float:
        """Return the ratio of the extreme values of sqrt(values^2 + ridge), or 1 at rank 0."""
        values = np.hypot(self.values, math.sqrt(ridge))
        return float(values.max() / values.min()) if len(values) else 1.0


@dataclass(frozen=True)
class Solver:
    """A factorization of S. `solve` maps errors at the addresses to the least-norm change."""

    rank: int
    dependent_rows: list[int]
    solve: Callable[[Array], Array]
    condition: float


def check_fit_size(point_count: int, location_count: int) -> None:
    check_limit(
        "the lesser of the numbers of addresses and locations in a fit or error correction",
        min(point_count, location_count),
        MAX_FIT_RANK,
    )


def compute_svd(activation: Activation, fixed_count: int, truncation: float = 1) -> Decomposition:
    """Decompose S. `truncation` multiplies the cutoff below which a singular value counts as 0."""
    if isinstance(activation, SparseActivation) and _should_use_gram_matrix(activation):
        return _decompose_gram(activation, fixed_count, truncation)
    check_limit(
        "addresses * active locations",
        activation.row_count * len(activation.active_locations),
        MAX_FIT_ENTRIES,
        hint=f"the matrix is {activation.row_count:,} * {len(activation.active_locations):,}",
    )
    # Graded rules are ill-conditioned, and S S^T would square the condition number.
    fixed, matrix = np.split(activation.to_matrix(), [fixed_count])
    cutoff = truncation * _EPSILON * max(activation.row_count, len(activation.active_locations))
    basis, norm_bound = np.zeros((matrix.shape[1], 0)), 0.0
    if fixed.size:
        basis, values, _ = np.linalg.svd(fixed.T, full_matrices=False)
        basis = basis[:, values > _EPSILON * max(len(values), 8) * values.max()]
        norm_bound = max(values.max(), float(np.linalg.norm(matrix)))
        matrix = matrix - matrix @ basis @ basis.T
    right, values, left = np.linalg.svd(matrix.T, full_matrices=False)
    rank = np.count_nonzero(values > cutoff * values.max(initial=norm_bound))

    def expand(coefficients: Array) -> Array:
        change = right[:, :rank] @ coefficients
        change -= basis @ (basis.T @ change)  # small singular values amplify the rounding above
        return np.asarray(change)

    return Decomposition(left[:rank].T, values[:rank], expand)


def _decompose_gram(
    activation: SparseActivation, fixed_count: int, truncation: float
) -> Decomposition:
    """Diagonalize S S^T, or the Schur complement of its fixed rows."""
    overlaps = activation.compute_gram_matrix()
    gram, norm_bound = overlaps[fixed_count:, fixed_count:], 0.0
    pivots, coupling = np.zeros(0, np.intp), np.zeros((0, len(gram)))
    if fixed_count:
        from scipy.linalg import solve_triangular

        norm_bound = overlaps.sum(axis=0).max()
        factor, order, rank = _factor_gram(overlaps[:fixed_count, :fixed_count].copy(), norm_bound)
        upper, pivots = factor[:rank, :rank], order[:rank]
        projected = solve_triangular(upper, overlaps[pivots, fixed_count:], trans="T")
        gram, coupling = gram - projected.T @ projected, solve_triangular(upper, projected)
    eigenvalues, left = np.linalg.eigh(gram)
    cutoff = 8 * truncation * _EPSILON * len(overlaps)
    is_significant = eigenvalues > cutoff * eigenvalues.max(initial=norm_bound)
    left, values = left[:, is_significant], np.sqrt(eigenvalues[is_significant])

    def expand(coefficients: Array) -> Array:
        data = np.zeros((activation.row_count, coefficients.shape[1]))
        data[fixed_count:] = left @ (coefficients / values[:, None])
        data[pivots] = -coupling @ data[fixed_count:]
        return _multiply_transpose(activation, data)

    return Decomposition(left, values, expand)


def _factor_gram(gram: Array, norm: float) -> tuple[Array, Array, int]:
    """Return the pivoted Cholesky factor, the pivot order and the rank. Overwrites `gram`."""
    from scipy.linalg import lapack

    factor, order, rank, _ = lapack.dpstrf(
        gram.T, 8 * _EPSILON * len(gram) * norm, overwrite_a=True
    )
    return factor, order - 1, int(rank)


def create_svd_solver(svd: Decomposition, ridge: float = 0) -> Solver:
    """Return the solver that minimizes |S x - y|^2 + `ridge` |x|^2."""
    divisors = svd.values + ridge / svd.values
    # A row is linearly independent of the others exactly when its leverage is 1.
    dependent_rows = np.flatnonzero(1 - (svd.left**2).sum(axis=1) > LEVERAGE_TOLERANCE)
    return Solver(
        len(svd.values),
        dependent_rows.tolist(),
        lambda y: svd.expand(svd.left.T @ y / divisors[:, None]),
        svd.compute_condition(ridge),
    )


def create_cholesky_solver(activation: Activation) -> Solver | None:
    """Return a solver faster than the SVD, for a system without fixed rows.

    Return None if S S^T is unsuitable, or the independent rows are ill-conditioned.
    """
    if not (isinstance(activation, SparseActivation) and _should_use_gram_matrix(activation)):
        return None
    from scipy.linalg import cho_solve, lapack, solve_triangular

    overlaps, row_count = activation.compute_gram_matrix(), activation.row_count
    norm = overlaps.sum(axis=0).max()
    gram_norm = _estimate_norm(overlaps.__matmul__, row_count)
    factor, order, rank = _factor_gram(overlaps, norm)
    independent, dependent = np.split(order, [rank])
    upper = np.asfortranarray(factor[:rank, :rank])
    if lapack.dpocon(upper, norm)[0] < _MIN_RECIPROCAL_CONDITION:
        return None
    # Each dependent point gives a combination of the reads that is 0 whatever the contents.
    null_vectors = np.zeros((row_count, row_count - rank))
    null_vectors[independent] = solve_triangular(upper, factor[:rank, rank:], check_finite=False)
    null_vectors[dependent] = -np.eye(row_count - rank)
    null_basis = np.linalg.qr(null_vectors)[0]

    def project(rows: Array) -> Array:
        return np.asarray(rows - null_basis @ (null_basis.T @ rows))

    def solve_gram(errors: Array) -> Array:
        data = np.zeros_like(errors)
        data[independent] = cho_solve(
            (upper, False), project(errors)[independent], check_finite=False
        )
        return data

    dependent_rows = np.flatnonzero((null_basis**2).sum(axis=1) > LEVERAGE_TOLERANCE)
    inverse_norm = _estimate_norm(lambda vector: project(solve_gram(vector)), row_count)
    return Solver(
        rank,
        dependent_rows.tolist(),
        lambda errors: _multiply_transpose(activation, solve_gram(errors)),
        max(math.sqrt(gram_norm * inverse_norm), 1),
    )


def _estimate_norm(multiply: Callable[[Array], Array], size: int) -> float:
    """Estimate the 2-norm of a nonzero symmetric operator from below, by power iteration."""
    vector = np.random.default_rng(0).random(size)
    for _ in range(_POWER_ITERATIONS):
        vector = multiply(vector / np.linalg.norm(vector))
    return float(np.linalg.norm(vector))


def estimate_exact_cost(
    activation: SparseActivation, column_count: int, data_bits: int, ridge: Fraction
) -> tuple[int, int]:
    """Estimate the bit length of the exact solution, and its cost in small-integer additions."""
    point_count = activation.row_count
    diagonal = activation.max_row_sum * activation.max_weight * ridge.denominator
    diagonal += ridge.numerator * activation.denominator**2
    bits = data_bits + int(point_count * math.log2(diagonal + 1))
    solve_work = (activation.entry_count + point_count**2) * column_count * (1 + bits // 400)
    gram_work = activation.entry_count * point_count // (1 if activation.max_weight > 2**20 else 50)
    return bits, solve_work + gram_work + point_count**3 * bits // 10_000


def solve_exactly(
    activation: SparseActivation,
    errors: RationalArray,
    fixed_count: int,
    ridge: Fraction = Fraction(),
) -> tuple[int, list[int], RationalArray]:
    """Return the rank, the linearly dependent rows, and data whose plain write is the solution.

    `errors` has a row for every row of `activation`, which is 0 for the fixed ones. `ridge` is
    added to the diagonal of S S^T in the other rows; the rank and dependent rows are of that sum.
    """
    from flint import fmpq_mat, fmpz_mat

    dtype = select_integer_dtype(activation.max_row_sum * activation.max_weight)
    transpose = np.zeros((len(activation.active_locations), activation.row_count), dtype)
    activation.scatter_add(np.eye(activation.row_count, dtype=np.int8), transpose)
    overlaps = activation.gather_sum(transpose, None, dtype)
    if ridge:
        given_rows = np.arange(fixed_count, activation.row_count)
        overlaps = overlaps.astype(object) * ridge.denominator
        overlaps[given_rows, given_rows] += ridge.numerator * activation.denominator**2
    gram, target = fmpz_mat(overlaps.tolist()), fmpz_mat(errors.values.tolist())
    pivots, dependent_rows = list(range(activation.row_count)), []
    try:
        solution: Any = gram.solve(target)
    except ZeroDivisionError:
        reduced, _, rank = gram.rref()
        nonzero = np.array([bool(entry) for entry in reduced.entries()]).reshape(overlaps.shape)
        pivots = nonzero[:rank].argmax(axis=1).tolist()
        independent_rows = {
            pivot for pivot, row in zip(pivots, nonzero, strict=False) if row.sum() == 1
        }
        dependent_rows = [
            row - fixed_count
            for row in range(fixed_count, activation.row_count)
            if row not in independent_rows
        ]
        if all(pivot < fixed_count for pivot in pivots):
            return 0, dependent_rows, RationalArray(np.zeros(errors.values.shape, np.int8))
        # The normal equations, with a Lagrange multiplier for each independent fixed row.
        basis = fmpz_mat(overlaps[pivots, fixed_count:].tolist())
        constraints = overlaps[[pivot for pivot in pivots if pivot < fixed_count]][:, pivots]
        system = np.zeros((rank + len(constraints),) * 2, object)
        system[:rank, :rank] = (basis * basis.transpose()).tolist()
        system[rank:, :rank], system[:rank, rank:] = constraints, constraints.T
        right_side: list[Any] = (basis * fmpz_mat(errors.values[fixed_count:].tolist())).tolist()
        right_side += [[0] * target.ncols()] * len(constraints)
        solution = fmpq_mat(fmpz_mat(system.tolist()).solve(fmpz_mat(right_side)).tolist()[:rank])
    numerators, denominator = solution.numer_denom()
    data = np.zeros(errors.values.shape, object)
    data[pivots] = np.array(list(map(int, numerators.entries())), object).reshape(len(pivots), -1)
    data *= activation.denominator**2 * ridge.denominator
    exact = RationalArray(
        data.astype(select_integer_dtype(compute_max_magnitude(data))),
        int(denominator) * errors.denominator,
    )
    return sum(pivot >= fixed_count for pivot in pivots), dependent_rows, exact


def _should_use_gram_matrix(activation: Activation) -> bool:
    """Return whether S S^T is a matrix of counts, and no larger than S."""
    unweighted = isinstance(activation, SparseActivation) and activation.weights is None
    return unweighted and activation.row_count <= len(activation.active_locations)


def _multiply_transpose(activation: SparseActivation, data: Array) -> Array:
    change = np.zeros((len(activation.active_locations), data.shape[1]))
    activation.scatter_add(data, change)
    return change
