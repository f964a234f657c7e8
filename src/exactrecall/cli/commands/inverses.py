"""Print the exact inverse of Kanerva's rule at every radius, as in Danforth's Figure 8.

There is a row for each distance, and a column for each radius from 1 to N - 1 that has an inverse.
"""

from pathlib import Path
from typing import Annotated

import typer

from exactrecall import kanerva, plots
from exactrecall._tables.formatting.table import Caption, Math, Table
from exactrecall._validation.scalars import validate_integer
from exactrecall.cli._numbers import DimensionArgument
from exactrecall.cli._output import FormatOption, OutOption, output_table, track_progress

MAX_N = 256


def run_command(
    n: DimensionArgument = 8,
    plot: Annotated[
        Path | None, typer.Option(help="Also draw the figure in this .png, .pdf or .svg file.")
    ] = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Run `exactrecall inverses`."""
    validate_integer("n", n, 2, MAX_N)
    if plot is not None:
        plots.canvas.get_file_format(plot)
        plots.canvas.save(plots.kanerva.inverse_profiles(n), plot)
    inverses = {}
    with track_progress("inverses") as report_progress:
        for r in range(1, n):
            if (rule := kanerva.Rule(n, r)).diagnose().invertible:
                inverses[r] = rule.inverse()
            report_progress(r, n - 1)
    caption = f"The inverse of Kanerva's rule for $n = {n}$, by distance $d$ and radius $r$"
    if len(inverses) < n - 1:
        caption += "; the omitted radii have no inverse"
    headers = [Math(r"d \backslash r", r"d \ r"), *inverses]
    rows = zip(range(n + 1), *inverses.values(), strict=True)
    output_table(Table(headers, rows, Caption(caption)), format, out)
