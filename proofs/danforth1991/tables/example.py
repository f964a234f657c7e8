"""The worked example of section 1.1: Figures 1 to 5, and what the two memories read."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np

from exactrecall import kanerva, memory
from exactrecall.latex import Math, Table

from ..printed.transcribed import FIGURE_5, FIGURE_5_LOST

# (x_1, x_2) for A, B, C and D. A pattern is stored as its row of the identity matrix.
ADDRESSES = [(0, 0), (1, 0), (0, 1), (1, 1)]
_AXES = [Math("x_1", "x1"), Math("x_2", "x2")]


def build_tables() -> dict[str, Table]:
    """Return the tables by file stem."""
    return {"example": build_figures(), "example-reads": build_reads()}


def build_figures() -> Table:
    """Return what each location holds in each figure, beside what our copy has of Figure 5."""
    columns: list[Any] = [
        np.eye(4, dtype=int),
        *(_get_contents(side, count) for side in ("none", "write") for count in (1, 4)),
    ]
    rows = [
        [
            *address,
            *(_format_sum(column[index]) for column in columns),
            _format_printed_cell(address),
        ]
        for index, address in enumerate(ADDRESSES)
    ]
    headers = [*_AXES, *(f"Figure {number}" for number in range(1, 6)), "Figure 5, our copy"]
    caption = "The worked example: what each location holds in Figures 1 to 5"
    return Table(headers, rows, caption, "tab:example", label_columns=2)


def build_reads() -> Table:
    """Return the sums at each address, from the memories of Figures 3 and 5."""
    plain, exact = (_write_patterns(side, 4).read(ADDRESSES) for side in ("none", "write"))
    rows = [
        [*address, _format_sum(plain[i]), _format_sum(exact[i])]
        for i, address in enumerate(ADDRESSES)
    ]
    headers = [*_AXES, "Read from Figure 3", "Read from Figure 5"]
    caption = "The worked example: the sum over the locations within one bit of each address"
    return Table(headers, rows, caption, "tab:example-reads")


def _write_patterns(inverse: str, count: int) -> memory.DenseMemory:
    """Return a memory that holds the first `count` patterns."""
    stored = memory.DenseMemory(kanerva.Rule(2, 1), inverse)
    stored.write(ADDRESSES[:count], np.eye(4, dtype=int)[:count])
    return stored


def _get_contents(inverse: str, count: int) -> list[Sequence[Fraction]]:
    contents = _write_patterns(inverse, count).contents
    return [contents[2 * x_1 + x_2] for x_1, x_2 in ADDRESSES]


def _format_printed_cell(address: tuple[int, int]) -> Math | str:
    if address in FIGURE_5_LOST:
        return "illegible"
    return Math(FIGURE_5[address], FIGURE_5[address].replace(r"\frac{1}{3}", "1/3 "))


def _format_sum(coefficients: Sequence[Fraction]) -> Math:
    """Return multiples of A to D in the report's form: one denominator, and minus signs last."""
    denominator = lcm(*(coefficient.denominator for coefficient in coefficients))
    multiples = [
        (int(coefficient * denominator), name)
        for coefficient, name in zip(coefficients, "ABCD", strict=True)
    ]
    terms = [
        f"{'-' if factor < 0 else '+'}{'' if abs(factor) == 1 else abs(factor)}{name}"
        for factor, name in sorted(multiples, key=lambda multiple: multiple[0] < 0)
        if factor
    ]
    text = "".join(terms).removeprefix("+") or "0"
    if denominator == 1:
        return Math(text, text)
    return Math(rf"\frac{{1}}{{{denominator}}}({text})", f"({text})/{denominator}")
