"""Print which binomial coefficients are odd.

The output is rows 0..N of Pascal's triangle, with - for odd and + for even, as in Figure 6 of
Danforth's report. With RHO, it is the parity of binomial(N, RHO) alone.
"""

from collections.abc import Sequence
from typing import Annotated

import typer

from exactrecall import parity
from exactrecall._tables.formatting.table import Caption, Math, Table
from exactrecall._validation.limits import check_limit
from exactrecall._validation.scalars import validate_integer, validate_rational
from exactrecall.cli._output import FormatOption, OutOption, output_table

MAX_GRID_N = 1024
_N = Math("n", "n")


def run_command(
    n: Annotated[
        str, typer.Argument(metavar="N", help="The last row, or with RHO the upper index.")
    ] = "16",
    rho: Annotated[
        str | None, typer.Argument(metavar="RHO", help="The lower index of a single entry.")
    ] = None,
    cumulative: Annotated[
        bool, typer.Option("--cumulative", help="Sum the binomials up to RHO, as in Figure 7.")
    ] = False,
    grid: Annotated[
        bool, typer.Option("--grid", help="Give each RHO a column, as the figures do.")
    ] = False,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Run `exactrecall parity`."""
    max_n = parity.MAX_ROWS if rho is None else None
    upper_index = validate_integer("n", validate_rational("n", n.strip()), 0, max_n)
    caption = f"Parity of {'cumulative ' if cumulative else ''}binomial coefficients"
    if rho is None:
        build_rows = parity.cumulative_rows if cumulative else parity.binomial_rows
        legend = Caption(f"{caption}: $-$ is odd, $+$ is even")
        if grid:
            check_limit("n with --grid", upper_index, MAX_GRID_N)
            table = _build_grid(build_rows(upper_index), legend)
        else:
            table = Table([_N, "parity"], enumerate(build_rows(upper_index)), legend)
    elif grid:
        raise ValueError("--grid has no effect with RHO")
    else:
        lower_index = validate_integer("rho", validate_rational("rho", rho.strip()))
        is_odd = parity.cumulative_is_odd if cumulative else parity.binomial_is_odd
        result = "odd" if is_odd(upper_index, lower_index) else "even"
        if format is None and out is None:
            print(result)
            return
        table = Table(
            [_N, Math(r"\rho", "rho"), "parity"],
            [[upper_index, lower_index, result]],
            caption,
            label_columns=2,
        )
    output_table(table, format, out)


def _build_grid(rows: Sequence[str], caption: Caption) -> Table:
    signs = {sign: Math(sign, sign) for sign in "+-"}
    cells = ([n, *map(signs.get, row.ljust(len(rows)))] for n, row in enumerate(rows))
    return Table([Math(r"n \backslash \rho", r"n \ rho"), *range(len(rows))], cells, caption)
