"""Python checks of section 1: the example in symbols, and the library's tables of it."""

from collections.abc import Collection, Sequence
from typing import Any

import sympy

from exactrecall import kanerva
from exactrecall.claims import Check, exhaustive, symbolic

from ...notation import BITS, Comparison, Comparisons, Statement, create_operators
from ...oracles.matrices import SIZES, Model, create_identity, create_matrix, list_invertible_models
from ...printed import read_back, transcribed
from ...tables import example

Address = tuple[int, int]  # (x_1, x_2)

A, B, C, D = sympy.symbols("A B C D")
DATA = {(0, 0): A, (1, 0): B, (0, 1): C, (1, 1): D}
PLAIN_RULE = (1, 1, 0)  # the weight at each distance


def _apply_rule(rule: Sequence[Any], values: dict[Address, Any]) -> dict[Address, Any]:
    """Return, at each address, the sum of `values` weighted by `rule` at their distance."""
    return {
        (x_1, x_2): sum(
            rule[abs(x_1 - u_1) + abs(x_2 - u_2)] * value for (u_1, u_2), value in values.items()
        )
        for x_1, x_2 in DATA
    }


@symbolic(general=True)
def transpose_product(swapped: Statement) -> Comparison:
    """The rule is symmetric, so $AB - I = 0$ has the transpose $B^T A - I = 0$. The stated product
    less $I$ is a sum of multiples of those two, in noncommutative symbols.
    """
    A, B, BT = create_operators("A B BT")
    premise, transposed = A * B - 1, BT * A - 1
    return swapped(A, B) - 1, transposed + (BT * premise - transposed * B) * A


@exhaustive(n=SIZES, model=list_invertible_models)
def read_with_inverse(swapped: Statement, n: int, model: Model) -> Comparisons:
    """The library's memory, written by the rule and read by its inverse."""
    stored = model.write_data(inverse="read")
    yield swapped(model.A, model.A.inv()), create_identity(len(model.addresses))
    yield create_matrix(stored.contents), model.A * model.y
    yield create_matrix(stored.read(model.addresses)), model.y


def create_column_check(header: str) -> Check:
    """Return a check that the statement is the column `header` of the generated figures."""

    @exhaustive()
    def compare_with_table(cells: dict[Address, Any]) -> Comparison:
        """The generated LaTeX, which comes from the library's memory, parsed again."""
        return {
            "stated": cells,
            "generated": read_back.parse_column(example.build_figures(), header),
        }

    return compare_with_table


def create_cell_check(rule: Sequence[Any], header: str, lost: Collection[Address] = ()) -> Check:
    """Return a check of the printed cells of a figure, except the addresses in `lost`."""

    @symbolic(general=True, address=[address for address in DATA if address not in lost])
    def compare_with_writes(cells: transcribed.Cells, address: Address) -> Comparison:
        """Each legible cell, against the four writes in symbols and against the generated LaTeX.
        The symbols represent any numeric patterns.
        """
        return {
            "printed": read_back.parse_patterns(cells[address]),
            "written": _apply_rule(rule, DATA)[address],
            "generated": read_back.parse_column(example.build_figures(), header)[address],
        }

    return compare_with_writes


def create_read_check(header: str) -> Check:
    """Return a check of a read at (0, 0) against the column `header` of the generated reads."""

    @exhaustive()
    def compare_with_table(line: str) -> Comparison:
        """The last line, against the generated LaTeX, which comes from the library's memory."""
        generated = read_back.parse_column(example.build_reads(), header)[0, 0]
        return {"printed": read_back.parse_patterns(line), "generated": generated}

    return compare_with_table


@symbolic(general=True)
def read_every_address(rule: Sequence[Any]) -> Comparison:
    """With the four patterns written by this rule, in symbols, each address reads its own."""
    return _apply_rule(PLAIN_RULE, _apply_rule(rule, DATA)), DATA


@exhaustive()
def compare_with_inverse(rule: Sequence[Any]) -> Comparisons:
    """It is the library's inverse at $n = 2$, $r = 1$, and what the generated LaTeX shows."""
    yield {"stated": rule, "library": kanerva.inverse(2, 1)}
    yield (
        _apply_rule(rule, {(0, 0): A}),
        read_back.parse_column(example.build_figures(), "Figure 4"),
    )
    yield DATA, read_back.parse_column(example.build_reads(), "Read from Figure 5")


@exhaustive(general=True, x_1=BITS, x_2=BITS)
def reproduce_figure_3(pairs: dict[Any, Address], x_1: int, x_2: int) -> Comparison:
    """Each cell of Figure 3 must be what writes at these addresses leave, in symbols. The rule has
    an inverse, so no other addresses give that figure.
    """
    written = _apply_rule(PLAIN_RULE, {pair[::-1]: pattern for pattern, pair in pairs.items()})
    printed = read_back.parse_patterns(transcribed.FIGURE_3[x_1, x_2])
    return {"written": written[x_1, x_2], "printed": printed}
