"""Functions of a matrix. A scalar counts as a 1 x 1 matrix."""

from functools import reduce
from typing import Any

from flint import fmpq, fmpq_mat

from exactrecall._expressions.evaluation.arithmetic import (
    add,
    divide,
    is_zero,
    multiply,
    negate,
    require_nonzero,
)
from exactrecall._expressions.evaluation.context import Context
from exactrecall._expressions.evaluation.errors import PrecisionError, ShapeError, UndefinedError
from exactrecall._expressions.evaluation.values import (
    MatrixValue,
    get_parts,
    is_exact,
    normalize_scalar,
    require_integer,
)


def create_matrix(entries: list[Any], column_count: int) -> Any:
    """Return the matrix with the row-major `entries`, or the entry if there is only one."""
    if len(entries) == 1:
        return entries[0]
    if any(isinstance(entry, MatrixValue) for entry in entries):
        return _join_blocks(split_rows(entries, column_count))
    return MatrixValue(split_rows(entries, column_count))


def split_rows(entries: list[Any], column_count: int) -> tuple[tuple[Any, ...], ...]:
    """Return the rows of the row-major `entries`."""
    starts = range(0, len(entries), column_count)
    return tuple(tuple(entries[start : start + column_count]) for start in starts)


def convert_to_matrix(value: Any) -> MatrixValue:
    """Return a scalar as a 1 x 1 matrix, and a matrix as it is."""
    return value if isinstance(value, MatrixValue) else MatrixValue(((value,),))


def _join_blocks(blocks: tuple[tuple[Any, ...], ...]) -> MatrixValue:
    """Return the matrix of `blocks`, in which the scalar 0 is a zero block of any size."""

    def find_size(line: tuple[Any, ...], axis: int) -> int:
        sizes = {convert_to_matrix(block).shape[axis] for block in line if not is_zero(block)}
        if len(sizes) > 1:
            raise ShapeError(
                f"adjacent blocks must have one {('height', 'width')[axis]}, not {sorted(sizes)}"
            )
        return sizes.pop() if sizes else 1

    widths = [find_size(column, 1) for column in zip(*blocks, strict=True)]
    return MatrixValue(
        tuple(
            tuple(
                entry
                for block, width in zip(line, widths, strict=True)
                for entry in ((0,) * width if is_zero(block) else convert_to_matrix(block).rows[i])
            )
            for line in blocks
            for i in range(find_size(line, 0))
        )
    )


def compute_identity(context: Context, order: Any) -> Any:
    """Return the identity matrix with `order` rows."""
    if require_integer(order) < 1:
        raise UndefinedError("the order of an identity matrix is not positive")
    context.charge_work(order * order)
    return create_matrix([int(i == j) for i in range(order) for j in range(order)], order)


def compute_kronecker_product(context: Context, left: Any, right: Any) -> Any:
    """Return the Kronecker product of two matrices."""
    left, right = convert_to_matrix(left), convert_to_matrix(right)
    context.charge_work(3 * len(left.entries) * len(right.entries))
    return create_matrix([multiply(entry, right) for entry in left.entries], left.shape[1])


def create_identity(matrix: MatrixValue) -> Any:
    """Return the identity matrix with the shape of the square `matrix`."""
    indices = range(_get_order(matrix))
    return create_matrix([int(i == j) for i in indices for j in indices], len(indices))


def transpose_matrix(_: Context, matrix: Any) -> Any:
    """Return the transpose of `matrix`."""
    if not isinstance(matrix, MatrixValue):
        return matrix
    return MatrixValue(tuple(zip(*matrix.rows, strict=True)) if matrix.rows else ((),))


def compute_trace(_: Context, matrix: Any) -> Any:
    """Return the trace of the square `matrix`."""
    if not isinstance(matrix, MatrixValue):
        return matrix
    return reduce(add, matrix.entries[:: _get_order(matrix) + 1])


def compute_determinant(context: Context, matrix: Any) -> Any:
    """Return the determinant of the square `matrix`."""
    if not isinstance(matrix, MatrixValue):
        return matrix
    if (rational := _convert_to_flint(context, matrix)) is not None:
        return normalize_scalar(rational.det())
    return _expand_adjugate(context, matrix)[1]


def _convert_to_flint(context: Context, matrix: MatrixValue) -> fmpq_mat | None:
    """Return the square `matrix` if it is rational, and charge for an elimination."""
    order = _get_order(matrix)
    entries = [entry for entry in matrix.entries if isinstance(entry, int | fmpq)]
    if len(entries) < order * order:
        return None
    context.charge_result(matrix)
    context.charge_work(order**3)
    return fmpq_mat(order, order, entries)


def invert_matrix(context: Context, matrix: MatrixValue) -> Any:
    """Return the inverse of the square `matrix`. It is undefined if `matrix` is singular."""
    if (rational := _convert_to_flint(context, matrix)) is not None:
        require_nonzero(normalize_scalar(rational.det()), "the inverse of a singular matrix")
        return create_matrix(
            list(map(normalize_scalar, rational.inv().entries())), rational.ncols()
        )
    adjugate, determinant = _expand_adjugate(context, matrix)
    require_nonzero(determinant, "the inverse of a singular matrix")
    return divide(adjugate, determinant)


def compute_adjugate(context: Context, matrix: Any) -> Any:
    """Return the transposed matrix of the cofactors of the square `matrix`."""
    return _expand_adjugate(context, convert_to_matrix(matrix))[0]


def compute_rank(context: Context, matrix: Any) -> int:
    """Return the rank of the exact `matrix` over the complex numbers."""
    matrix = convert_to_matrix(matrix)
    if not is_exact(matrix):
        raise PrecisionError("cannot decide the rank of a matrix of balls")
    context.charge_result(matrix)
    context.charge_work(8 * len(matrix.entries) * min(matrix.shape))
    # As a real linear map, a complex matrix has twice its rank.
    parts = [list(map(get_parts, row)) for row in matrix.rows]
    rows = [[x for real, imag in row for x in (real, -imag)] for row in parts]
    rows += [[x for real, imag in row for x in (imag, real)] for row in parts]
    return int(fmpq_mat(rows).rank()) // 2


def _expand_adjugate(context: Context, matrix: MatrixValue) -> tuple[Any, Any]:
    """Return the adjugate and the determinant by the Faddeev-LeVerrier recurrence.

    It divides only by integers, so it needs no decision about a ball.
    """
    identity = adjugate = create_identity(matrix)
    product, coefficient = matrix, compute_trace(context, matrix)
    for step in range(2, len(matrix.rows) + 1):
        adjugate = add(negate(product), multiply(coefficient, identity))
        context.charge_result(adjugate)
        product = multiply(matrix, adjugate)
        coefficient = divide(compute_trace(context, product), step)
    return adjugate, coefficient


def _get_order(matrix: MatrixValue) -> int:
    row_count, column_count = matrix.shape
    if row_count != column_count:
        raise ShapeError(f"expected a square matrix, got a {row_count} x {column_count} matrix")
    return row_count
