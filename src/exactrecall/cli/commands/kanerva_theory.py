"""Predict the signal-to-noise ratio, critical distance and capacity of Kanerva's memory.

Locations and stored addresses are independent and uniform, and counters are unbounded. The sum
that a read thresholds is taken to be normal, so the results are predictions, not certified values.
"""

from dataclasses import astuple
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from exactrecall import kanerva, plots
from exactrecall._tables.formatting.table import Caption, Table
from exactrecall.cli._numbers import DimensionArgument, RadiusArgument
from exactrecall.cli._output import FormatOption, OutOption, output_table

_COLUMNS = ("distance", "shared locations", "signal", "noise", "SNR", "distance after read")
_DEFAULT_STEP_COUNT = 20


class Model(StrEnum):
    """The statistical models of `kanerva.predict_reads`."""

    autoassociative = "autoassociative"
    heteroassociative = "heteroassociative"
    independent = "independent"


def run_command(
    n: DimensionArgument,
    r: RadiusArgument,
    locations: Annotated[int, typer.Option(min=1, help="The number of locations.")] = 10**6,
    patterns: Annotated[int, typer.Option(min=1, help="The number of stored patterns.")] = 10**4,
    model: Annotated[
        Model,
        typer.Option(
            case_sensitive=False,
            help="Each word is its own address, or is independent of it; "
            "or the classical approximation, with independent counter increments.",
        ),
    ] = Model.autoassociative,
    step: Annotated[
        int | None, typer.Option(min=1, help="The distance between rows. Default: N/20.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(help="Plot every distance in this .png, .pdf or .svg file.")
    ] = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Run `exactrecall kanerva-theory`."""
    if plot is not None:
        plots.canvas.get_file_format(plot)
    predictions = kanerva.predict_reads(n, r, locations, patterns, model=model.value)
    critical_distance = kanerva.find_critical_distance(n, r, locations, patterns, model=model.value)
    facts = {
        "approximation": "the sum read for a bit is normal",
        "critical_distance": critical_distance,
        "capacity": kanerva.find_capacity(n, r, locations, model=model.value),
    }
    title = (
        f"Predicted reads, {model} model: $n = {n}$, $r = {r}$, "
        f"{locations:,} locations, {patterns:,} patterns"
    )
    rows = map(astuple, predictions[:: step or max(1, n // _DEFAULT_STEP_COUNT)])
    output_table(Table(_COLUMNS, rows, Caption(title), facts=facts, digits=5), format, out)
    if plot is not None:
        figure = plots.kanerva.plot_reads(predictions, critical_distance, title)
        plots.canvas.save(figure, plot)
