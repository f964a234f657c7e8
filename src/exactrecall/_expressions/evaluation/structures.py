"""Matrices that satisfy the usual hypotheses, such as symmetry, which random entries do not."""

from functools import reduce
from typing import Any

from exactrecall._expressions.evaluation.arithmetic import add, divide, multiply, subtract
from exactrecall._expressions.evaluation.values import MatrixValue, create_complex, get_parts

STRUCTURES = (
    *("symmetric", "hermitian", "skew-hermitian", "rank one"),
    *("upper triangular", "diagonal", "unitary", "idempotent"),
)
_MAX_UNITARY_ORDER = 128
_FIELDS = ("rational", "real", "complex")


def impose_structure(structure: str, matrix: MatrixValue, number_set: str) -> MatrixValue:
    """Return a matrix over `number_set` with `structure`, computed from the exact `matrix`.

    Return `matrix` itself if its shape or `number_set` does not allow that structure.
    """
    rows, (row_count, column_count) = matrix.rows, matrix.shape
    is_allowed = number_set in _FIELDS or structure in ("symmetric", "hermitian", "rank one")
    if is_allowed and structure == "unitary" and column_count < row_count <= _MAX_UNITARY_ORDER:
        # The leading columns of a unitary matrix are orthonormal.
        square = MatrixValue((tuple(row[0] for row in rows),) * row_count)
        unitary = impose_structure(structure, square, number_set)
        return MatrixValue(tuple(row[:column_count] for row in unitary.rows))
    if not is_allowed or (row_count != column_count and structure != "rank one"):
        return matrix
    first_row = rows[0]
    dual = [_conjugate(x) for x in first_row] if structure == "unitary" else rows[-1]
    pairing = reduce(add, map(multiply, dual, first_row))
    if pairing == 0 and structure in ("unitary", "idempotent"):
        return matrix

    def compute_entry(i: int, j: int) -> Any:
        match structure:
            case "symmetric":
                return rows[min(i, j)][max(i, j)]
            case "hermitian":
                return add(rows[i][j], _conjugate(rows[j][i]))
            case "skew-hermitian":
                return subtract(rows[i][j], _conjugate(rows[j][i]))
            case "rank one":
                return multiply(rows[i][0], first_row[j])
            case "upper triangular":
                return rows[i][j] if i <= j else 0
            case "diagonal":
                return rows[i][j] if i == j else 0
            case "idempotent":
                return divide(multiply(dual[i], first_row[j]), pairing)
        i = (i + 1) % row_count  # A Householder reflection is Hermitian, so its rows are rotated.
        return subtract(int(i == j), divide(multiply(multiply(2, dual[i]), first_row[j]), pairing))

    return MatrixValue(
        tuple(tuple(compute_entry(i, j) for j in range(column_count)) for i in range(row_count))
    )


def _conjugate(number: Any) -> Any:
    real, imag = get_parts(number)
    return create_complex(real, -imag)
