"""Print the shell eigenvalues of the N-cube: a row for each weight, a column for each radius.

The entries are the Krawtchouk polynomials K_rho(weight; N), as in EQ 69 of Danforth's report.
"""

from collections.abc import Iterable
from typing import Annotated

import typer

from exactrecall import hamming
from exactrecall._tables.formatting.table import Caption, Math, Table
from exactrecall._validation.scalars import validate_integer
from exactrecall.cli._numbers import DimensionArgument
from exactrecall.cli._output import FormatOption, OutOption, output_table
from exactrecall.cli._vector_output import check_table_bits
from exactrecall.hamming._shells import MAX_ROW_N, MAX_TABLE_N


def run_command(
    n: DimensionArgument,
    weight: Annotated[int | None, typer.Option(help="Print only this weight's row.")] = None,
    rho: Annotated[int | None, typer.Option(help="Print only this shell's column.")] = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Run `exactrecall shells`."""
    is_full_table = weight is None and rho is None
    validate_integer("n", n, 0, MAX_TABLE_N if is_full_table else MAX_ROW_N)
    columns: list[str | int | Math]
    rows: Iterable[Iterable[int]]
    rho_header = Math(rf"\rho\ {rho}", f"rho {rho}")
    if weight is not None and rho is not None:
        columns = ["weight", rho_header]
        rows = [[weight, hamming.shell_eigenvalue(n, rho, weight)]]
    elif weight is not None:
        check_table_bits(n + 1, n)
        columns, rows = (
            [Math(r"\rho", "rho"), f"weight {weight}"],
            enumerate(hamming.shell_row(n, weight)),
        )
    elif rho is not None:
        check_table_bits(n + 1, n)
        columns, rows = ["weight", rho_header], enumerate(hamming.shell_column(n, rho))
    else:
        check_table_bits((n + 1) ** 2, n, hint="select one --weight or --rho")
        columns = ["weight", *range(n + 1)]
        rows = ([w, *row] for w, row in enumerate(hamming.shell_table(n)))
    caption = Caption(f"Shell eigenvalues by weight and radius, $n = {n}$")
    output_table(Table(columns, rows, caption), format, out)
