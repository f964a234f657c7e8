"""Components, inner products and norms. A scalar counts as a vector of length 1."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from exactrecall._expressions.evaluation.arithmetic import add, divide, is_zero, multiply, subtract
from exactrecall._expressions.evaluation.comparisons import compare_values, require_decision
from exactrecall._expressions.evaluation.context import Context
from exactrecall._expressions.evaluation.errors import (
    AmbiguousValueError,
    ShapeError,
    UndefinedError,
)
from exactrecall._expressions.evaluation.matrices import (
    convert_to_matrix,
    create_matrix,
    transpose_matrix,
)
from exactrecall._expressions.evaluation.piecewise import (
    compute_absolute_value,
    compute_conjugate,
    compute_maximum,
)
from exactrecall._expressions.evaluation.powers import compute_power
from exactrecall._expressions.evaluation.values import (
    MatrixValue,
    get_parts,
    require_integer,
    require_real,
    unwrap_scalar,
)


def get_component(_: Context, array: Any, *indices: Any) -> Any:
    """Return the entry of a vector at one index, or of a matrix at two."""
    if is_zero(array):
        return 0
    if not isinstance(array, MatrixValue) and any(_get_offset(x, None) for x in indices):
        raise ShapeError("a scalar has no components")
    matrix = convert_to_matrix(array)
    if len(indices) == 1:
        entries = _list_components(matrix)
        return entries[_get_offset(indices[0], len(entries))]
    row, column = map(_get_offset, indices, matrix.shape)
    return matrix.rows[row][column]


def _get_offset(index: Any, size: int | None) -> int:
    """Return the offset of an index from 1, or of an element of a set of `size` vectors."""
    if isinstance(index, MatrixValue):
        if index.position is None or size not in (None, index.position[1]):
            raise ShapeError(
                f"a vector as an index must be a variable with {size or 'finitely many'} values"
            )
        return index.position[0]
    if size is not None and not 1 <= require_integer(index) <= size:
        raise UndefinedError(f"an index is outside 1..{size}")
    return require_integer(index) - 1


def _list_components(vector: Any) -> list[Any]:
    matrix = convert_to_matrix(vector)
    if 1 not in matrix.shape:
        raise ShapeError("expected a vector, got a {} x {} matrix".format(*matrix.shape))
    return matrix.entries


def compute_dot_product(context: Context, left: Any, right: Any) -> Any:
    """Return the inner product of two columns or two rows, and otherwise the ordinary product."""
    are_vectors = type(left) is type(right) is MatrixValue and 1 in left.shape
    if are_vectors and left.shape == right.shape:
        if not all(get_parts(entry)[1] == 0 for entry in left.entries + right.entries):
            raise AmbiguousValueError("conventions differ for a dot product of complex vectors")
        if left.shape[1] == 1:
            left = transpose_matrix(context, left)
        else:
            right = transpose_matrix(context, right)
    product = multiply(left, right)
    context.charge_result(product)
    return product


def compute_inner_product(context: Context, left: Any, right: Any) -> Any:
    """Return the inner product of two real vectors of one length."""
    columns = (MatrixValue(tuple(zip(_list_components(item)))) for item in (left, right))
    return 0 if is_zero(left) or is_zero(right) else compute_dot_product(context, *columns)


def compute_cross_product(context: Context, left: Any, right: Any) -> Any:
    """Return the cross product of two columns or two rows, and otherwise the ordinary product."""
    are_vectors = type(left) is type(right) is MatrixValue and left.shape.count(1) == 1
    if not (are_vectors and left.shape == right.shape):
        product = multiply(left, right)
    elif (length := len(left.entries)) != 3:
        raise ShapeError(rf"a cross product needs vectors of length 3, not {length}; write \cdot")
    else:
        x, y = left.entries, right.entries
        entries = [
            subtract(multiply(x[i - 2], y[i - 1]), multiply(x[i - 1], y[i - 2])) for i in range(3)
        ]
        product = create_matrix(entries, left.shape[1])
    context.charge_result(product)
    return product


def compute_scalar_conjugate(context: Context, number: Any) -> Any:
    """Return the conjugate of `number`. On an array, the superscript `*` has two readings."""
    context.reject_nonanalytic(number)
    if isinstance(unwrap_scalar(number), MatrixValue):
        raise ShapeError(
            "the superscript * of a vector or matrix may or may not transpose it; write ^H or "
            r"\overline, or define the pattern 'A^{*}' as conjugate_transpose or conjugate"
        )
    return compute_conjugate(context, number)


def compute_conjugate_transpose(context: Context, matrix: Any) -> Any:
    """Return the conjugate transpose of `matrix`."""
    context.reject_nonanalytic(matrix)
    return transpose_matrix(context, compute_conjugate(context, matrix))


def compute_frobenius_norm(context: Context, matrix: Any) -> Any:
    """Return the Euclidean norm of the entries of `matrix`."""
    return compute_p_norm(context, 2, MatrixValue(tuple(zip(convert_to_matrix(matrix).entries))))


def _list_magnitudes(context: Context, vector: Any) -> list[Any]:
    if 1 not in convert_to_matrix(vector).shape:
        raise ShapeError("expected a vector in a norm, got a matrix; only the norm _F takes one")
    entries = _list_components(vector)
    context.charge_work(5 * len(entries))
    context.reject_nonanalytic(vector)
    return [compute_absolute_value(context, entry) for entry in entries]


def compute_p_norm(context: Context, order: Any, vector: Any) -> Any:
    """Return the norm of `vector` with the real `order` of at least 1."""
    if not require_real(order) >= 1:
        raise AmbiguousValueError("conventions differ for a norm whose order is below 1")
    magnitudes = _list_magnitudes(context, vector)
    if len(magnitudes) == 1:
        return magnitudes[0]
    total = reduce(add, (compute_power(context, entry, order) for entry in magnitudes), 0)
    return compute_power(context, total, divide(1, order))


def compute_hamming_weight(context: Context, vector: Any) -> int:
    """Return the number of nonzero components of `vector`."""
    entries = _list_components(vector)
    context.charge_work(len(entries))
    return sum(
        entry != 0 if type(entry) is int else require_decision(compare_values("!=", entry, 0))
        for entry in entries
    )


VECTOR_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "component": get_component,
    "dot_product": compute_dot_product,
    "inner_product": compute_inner_product,
    "cross_product": compute_cross_product,
    "scalar_conjugate": compute_scalar_conjugate,
    "conjugate_transpose": compute_conjugate_transpose,
    "frobenius_norm": compute_frobenius_norm,
    "norm": lambda context, vector: compute_p_norm(context, 2, vector),
    "p_norm": compute_p_norm,
    "max_norm": lambda context, x: compute_maximum(context, 0, *_list_magnitudes(context, x)),
    "hamming_weight": compute_hamming_weight,
    "hamming_distance": lambda context, x, y: compute_hamming_weight(context, subtract(x, y)),
}
