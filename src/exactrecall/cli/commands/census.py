"""List the pairs r < n <= MAX_N at which Kanerva's rule has no inverse.

Each row has the weights at which the eigenvalue is zero. The odd-n cases have a closed form,
and are counted but not listed.
"""

from pathlib import Path
from typing import Annotated

import typer

from exactrecall import kanerva, plots
from exactrecall._tables.formatting.table import Caption, Math, Table
from exactrecall._validation.scalars import validate_integer
from exactrecall.cli._options import reject_options
from exactrecall.cli._output import FormatOption, OutOption, output_table, track_progress

_FACT_NAMES = {
    "theorem": "invertible_by_theorem",
    "parity": "invertible_by_parity",
    "computation": "invertible_by_computation",
    "odd n": "singular_by_odd_n",
    "listed": "singular_listed",
}


def run_command(
    context: typer.Context,
    max_n: Annotated[int, typer.Argument(metavar="MAX_N", help="The largest dimension.")] = 200,
    checkpoint: Annotated[
        Path | None, typer.Option(help="Save completed chunks in this file, and resume from it.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(help="The number of processes; by default, one per core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(help="Plot the (n, r) plane in this .png, .pdf or .svg file.")
    ] = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Run `exactrecall census`."""
    validate_integer("max_n", max_n, 1, kanerva.MAX_CENSUS_N)
    if scheduler is not None:
        reject_options(context, "jobs", reason="with --scheduler, which uses its whole cluster")
    if plot is not None:
        plots.canvas.get_file_format(plot)
    with track_progress("census") as progress:
        census = kanerva.take_census(
            max_n, jobs=jobs, scheduler=scheduler, checkpoint=checkpoint, progress=progress
        )
    facts: dict[str, int | str] = {
        _FACT_NAMES[class_name]: count for class_name, count in census.counts().items()
    }
    facts["odd_n_rule"] = "singular if n is odd and at least 3, and r is odd or r = (n-1)/2"
    rows = [(n, r, " ".join(map(str, weights))) for (n, r), weights in census.witnesses.items()]
    caption = Caption(
        rf"Singular pairs $(n, r)$ with $r < n \le {max_n}$, apart from odd $n \ge 3$ with $r$ "
        "odd or $r = (n - 1)/2$",
        f"Singular pairs (n, r) with r below n, up to n = {max_n}",
    )
    headers = [Math("n", "n"), Math("r", "r"), "zero weights"]
    output_table(Table(headers, rows, caption, facts=facts, label_columns=2), format, out)
    if plot is not None:
        plots.canvas.save(plots.kanerva.census_plane(census), plot)
