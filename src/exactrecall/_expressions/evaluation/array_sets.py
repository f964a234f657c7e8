"""The elements of a set of vectors or matrices, by their codes."""

import math
from functools import lru_cache
from random import Random
from typing import Any

from flint import fmpq

from exactrecall._expressions.evaluation.comparisons import (
    compare_values,
    decide_membership,
    require_decision,
)
from exactrecall._expressions.evaluation.context import Compiled, Compiler, Context
from exactrecall._expressions.evaluation.errors import BudgetError, UndefinedError
from exactrecall._expressions.evaluation.matrices import convert_to_matrix, split_rows
from exactrecall._expressions.evaluation.structures import STRUCTURES, impose_structure
from exactrecall._expressions.evaluation.values import MatrixValue, create_complex, require_integer
from exactrecall._expressions.syntax import ArrayMembership, Decoding

MAX_ENTRY_COUNT = 2**14
SIMPLE_SEED_COUNT = 64
"""The seed 0 gives zeros, and the other seeds below this count give small integers."""
SEED_BITS = 32
"""The higher bits of a seed are 0, or the 1-based index of an element of `STRUCTURES`."""


def compile_decoding(node: Decoding, compile_node: Compiler) -> Compiled:
    """Compile `node.body`, to be evaluated with the code of the variable decoded."""
    name, entries = node.variable.name, node.array_set.entries
    sizes, body = [compile_node(size) for size in node.array_set.shape], compile_node(node.body)

    def evaluate_decoded(context: Context) -> Any:
        outer = context.assignment
        shape = tuple(require_integer(size(context)) for size in sizes)
        array = _decode_array(entries, shape, outer[name])
        context.charge_work(5 + math.prod(shape))
        context.assignment = {**outer, name: array}
        try:
            return body(context)
        finally:
            context.assignment = outer

    return evaluate_decoded


@lru_cache(maxsize=512)
def _decode_array(entries: tuple[int, ...] | str, shape: tuple[int, ...], code: int) -> Any:
    if min(shape, default=0) < len(shape) - 1:  # Only a vector may be empty.
        raise UndefinedError("a size of a vector or matrix is too small")
    if (count := math.prod(shape)) > MAX_ENTRY_COUNT:
        raise BudgetError(f"a vector or matrix must have at most {MAX_ENTRY_COUNT:,} entries")
    position = None
    if isinstance(entries, str):
        random = Random(code)
        values = [_draw_entry(random, entries, code) for _ in range(count)]
        if shape and count and 0 < (index := code >> SEED_BITS) <= len(STRUCTURES):
            matrix = MatrixValue(split_rows(values, count // shape[0]))
            values = impose_structure(STRUCTURES[index - 1], matrix, entries).entries
    else:
        position, values = (code, len(entries) ** count), []
        if not 0 <= code < position[1]:
            raise UndefinedError(f"the code {code} is outside 0..{position[1] - 1}")
        for _ in range(count):
            code, digit = divmod(code, len(entries))
            values.append(entries[digit])
    if not shape:
        return values[0]
    is_nested = len(shape) == 2
    return MatrixValue(split_rows(values, shape[1] if is_nested else 1), position, is_nested)


def _draw_entry(random: Random, number_set: str, seed: int) -> Any:
    magnitude = 30 if seed >= SIMPLE_SEED_COUNT else min(seed, 1 + seed // 32)
    is_integer = seed < SIMPLE_SEED_COUNT or "integer" in number_set or number_set == "natural"
    minimum = 1 if "positive" in number_set else 0 if number_set == "natural" else -magnitude
    real, imag = (
        fmpq(random.randint(minimum, max(minimum, magnitude)), 1 if is_integer else 8)
        for _ in range(2)
    )
    return create_complex(real, imag if number_set == "complex" else 0)


def compile_array_membership(node: ArrayMembership, compile_node: Compiler) -> Compiled:
    """Compile the predicate that an array has the shape and the entries of a set."""
    element, entries = compile_node(node.element), node.array_set.entries
    sizes = [compile_node(size) for size in node.array_set.shape]

    def is_allowed(entry: Any) -> bool:
        if isinstance(entries, str):
            return require_decision(decide_membership(entry, entries))
        return any(require_decision(compare_values("=", entry, value)) for value in entries)

    def evaluate_membership(context: Context) -> bool:
        matrix = convert_to_matrix(element(context))
        context.charge_result(matrix)
        shape = (*(size(context) for size in sizes), 1)[:2]
        return matrix.shape == shape and all(map(is_allowed, matrix.entries))

    return evaluate_membership
