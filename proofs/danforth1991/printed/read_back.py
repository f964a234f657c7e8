"""Reading LaTeX with the library's reader: the report's own, and the tables that we generate."""

from __future__ import annotations

from typing import Any

import sympy

from exactrecall import latex

_PATTERNS = sympy.symbols("A B C D")


def parse_matrix(source: str) -> Any:
    r"""Return the one matrix, or the body of the one table, in this LaTeX.

    >>> parse_matrix(r"\begin{bmatrix} 1 & \frac{1}{\sqrt{2}} \end{bmatrix}")
    Matrix([[1, sqrt(2)/2]])
    """
    [table] = latex.parse_tables(source)
    values = [cell.value for cell in table.cells]
    return sympy.Matrix(len(table.rows), len(table.columns), values)


def parse_body(table: latex.Table) -> Any:
    """Return a generated table without its headers and labels, as a matrix."""
    return parse_matrix(latex.render(table, "latex"))


def parse_rows(table: latex.Table) -> dict[int, list[latex.Cell]]:
    """Return the cells of a generated table that are not blank, by the label of their row."""
    printed = _parse_table(table, header_rows=1, label_columns=1)
    return {
        row: [cell for cell in printed.cells if cell.row == row and cell.text]
        for row in printed.rows
    }


def parse_column(table: latex.Table, header: str) -> dict[tuple[int, int], Any]:
    """Return one column of a generated table of the worked example, by (x_1, x_2)."""
    headers, *lines = _parse_table(table).text
    return {
        (int(line[0]), int(line[1])): parse_patterns(line[headers.index(header)]) for line in lines
    }


def parse_patterns(source: str) -> Any:
    r"""Return a sum of multiples of A, B, C and D.

    >>> parse_patterns(r"\frac{1}{3}(A-2B)"), parse_patterns("((A + B) + (2A - B))/3")
    (A/3 - 2*B/3, A)
    """
    message = f"a cell must be a sum of multiples of A, B, C and D, not {source!r}"
    try:
        total = sympy.expand(latex.parse_closed_form(source, map(str, _PATTERNS)))
    except ValueError as error:
        raise ValueError(message) from error
    if not all(total.diff(pattern).is_number for pattern in _PATTERNS):
        raise ValueError(message)
    return total


def _parse_table(table: latex.Table, **layout: Any) -> Any:
    [printed] = latex.parse_tables(latex.render(table, "latex"), **layout)
    return printed
