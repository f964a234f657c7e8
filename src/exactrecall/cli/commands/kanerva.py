"""Decide whether Kanerva's rule is invertible, and print its inverse.

The rule activates the locations within Hamming distance R of an address.

The inverse is exact. If the exact values are too large, they are rounded to 30 certified
significant digits and labelled as rounded, unless --show inverse is given.
"""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer

from exactrecall import kanerva, plots
from exactrecall._tables.formatting.table import Caption, Rounded
from exactrecall.cli._kanerva import Quantity, QuantityOption, build_rule_table
from exactrecall.cli._numbers import DimensionArgument, RadiusArgument
from exactrecall.cli._options import reject_options
from exactrecall.cli._output import FormatOption, OutOption, output_table, print_diagnostic

_DEFAULT_DIGITS = 30


def run_command(
    context: typer.Context,
    n: DimensionArgument,
    r: RadiusArgument,
    quantity: QuantityOption = None,
    digits: Annotated[
        int | None,
        typer.Option(min=1, max=1000, help="Round the inverse to this many certified digits."),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(help="Plot the inverse in this .png, .pdf or .svg file.")
    ] = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Run `exactrecall kanerva`."""
    rule = kanerva.Rule(n, r)
    if quantity not in (None, Quantity.inverse) and plot is None:
        reject_options(context, "digits", reason=f"with --show {quantity}")

    @cache
    def compute_inverse() -> tuple[list[Any], int | None]:
        """Return the inverse, and its number of significant digits if it is rounded."""
        if digits is not None:
            return kanerva.approximate_inverse(n, r, digits), digits
        try:
            return rule.inverse(), None
        except ValueError:  # the approximation raises too, unless the size limit was the cause
            if quantity is Quantity.inverse:
                raise
            values = kanerva.approximate_inverse(n, r, _DEFAULT_DIGITS)
            print_diagnostic("the exact inverse is too large, so its values are rounded")
            return values, _DEFAULT_DIGITS

    def build_inverse_column() -> tuple[str, list[Any]]:
        values, digit_count = compute_inverse()
        if digit_count is None:
            return "inverse", values
        header = f"inverse (rounded to {digit_count} digits)"
        return header, [Rounded(value, digits=digit_count) for value in values]

    caption = Caption(f"Kanerva's rule, $n = {n}$, $r = {r}$")
    figure = None
    if plot is not None:
        plots.canvas.get_file_format(plot)
        values, digit_count = compute_inverse()
        title = f"The inverse of {caption.text}" + (" (rounded)" if digit_count else "")
        figure = plots.kanerva.plot_inverse(values, title)
    table = build_rule_table(rule, quantity, caption, {"n": n, "r": r}, build_inverse_column)
    if r == n > 2 and format is None and out is None:  # abbreviates the list of all weights
        table.facts["zero_weights"] = f"1 to {n}"
    output_table(table, format, out)
    if plot is not None and figure is not None:
        plots.canvas.save(figure, plot)
