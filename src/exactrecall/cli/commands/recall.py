"""Compare ways of writing a memory: as the load grows, or on noisy, held-out and given cues.

The load is the number of rows stored, and a cue is an address to read at. The methods are plain
(add each datum), iterated (gradient descent), one-step (least squares) and, with --ridge, ridge
regression.
"""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from exactrecall import kanerva, memory, plots, radial
from exactrecall._tables.formatting.table import Table
from exactrecall.cli._input import (
    ColumnsOption,
    DecimalCommaOption,
    HeaderInOption,
    HeaderOption,
    InputFiles,
    LayoutOption,
    NoHeaderInOption,
)
from exactrecall.cli._options import reject_options
from exactrecall.cli._output import FormatOption, OutOption, output_table, track_progress
from exactrecall.cli._recall_input import (
    MAX_DEFAULT_DENSE_N,
    create_rule,
    encode_classes,
    generate_example,
    parse_locations,
    read_pairs,
    read_rows,
)
from exactrecall.cli._recall_output import (
    create_load_table,
    create_read_table,
    create_score_table,
    describe_fits,
    describe_memory,
    save_rows,
)

_DEFAULT_LOCATIONS = 10_000
# The options that describe a memory to be written, which a loaded one does not need.
_WRITING_OPTIONS = (
    *("rule", "radius", "locations", "sample_locations", "epochs", "loads", "n", "points"),
    *("holdout", "probes", "probe_data", "ridge", "save"),
)

_create_evaluation_option = partial(typer.Option, rich_help_panel="Evaluation", show_default=False)


class RuleName(StrEnum):
    """The choices of --rule."""

    kanerva = "kanerva"
    scd = "scd"
    gaussian = "gaussian"
    exponential = "exponential"
    spherical = "spherical"


def run_command(
    context: typer.Context,
    addresses: Annotated[
        Path | None,
        typer.Argument(
            metavar="ADDRESSES", help="A file with a row for each address. Default: random."
        ),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Argument(metavar="DATA", help="A row for each datum. Default: the addresses."),
    ] = None,
    rule: Annotated[
        RuleName, typer.Option(case_sensitive=False, help="The activation rule.")
    ] = RuleName.kanerva,
    radius: Annotated[
        str | None, typer.Option(help="Kanerva's r, or the scale of a radial rule.")
    ] = None,
    locations: Annotated[
        str | None,
        typer.Option(
            help="A number of random locations, a file of them, or 'all'. "
            "Default: all for n up to 16 (SCD: 10), else 10000."
        ),
    ] = None,
    epochs: Annotated[int, typer.Option(help="Epochs of error correction.")] = 1000,
    loads: Annotated[int, typer.Option(help="The maximum number of loads, one per table row.")] = 8,
    n: Annotated[
        int | None, typer.Option(help="The address length of random data. Default: 8.")
    ] = None,
    points: Annotated[
        int | None, typer.Option(help="The row count of random data. Default: 256.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="The seed of every random choice. Default: 0.")
    ] = None,
    sample_locations: Annotated[
        bool,
        typer.Option("--sample-locations", help="Draw the locations near the stored addresses."),
    ] = False,
    classes: Annotated[
        bool, typer.Option("--classes", help="The data are class labels: integers from 0.")
    ] = False,
    noise: Annotated[
        list[float] | None,
        _create_evaluation_option(
            metavar="LEVEL",
            help="Also score noisy cues: the probability that a bit flips, or the standard "
            "deviation under a radial rule. May be repeated.",
        ),
    ] = None,
    holdout: Annotated[
        float | None,
        _create_evaluation_option(help="Score this fraction of the rows without storing it."),
    ] = None,
    probes: Annotated[
        Path | None, _create_evaluation_option(help="A file of further cues to score.")
    ] = None,
    probe_data: Annotated[
        Path | None, _create_evaluation_option(help="The data that the probes should read.")
    ] = None,
    ridge: Annotated[
        str | None,
        _create_evaluation_option(
            metavar="NUMBER|auto",
            help="Also fit with this penalty; auto selects it by leave-one-out error.",
        ),
    ] = None,
    load: Annotated[
        Path | None,
        _create_evaluation_option(
            help="Read a saved memory at ADDRESSES, and score it against DATA."
        ),
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(help="Save the one-step memory, or with --ridge that fit, as .npz."),
    ] = None,
    recalled: Annotated[
        Path | None, typer.Option(help="Save what that memory reads at ADDRESSES, as CSV.")
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="Plot the table: .png, .pdf or .svg.")] = None,
    header: HeaderOption = None,
    header_in: HeaderInOption = None,
    no_header_in: NoHeaderInOption = None,
    columns: ColumnsOption = None,
    decimal_comma: DecimalCommaOption = None,
    layout: LayoutOption = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Run `exactrecall recall`."""
    if plot:
        plots.canvas.get_file_format(plot)
    if load:
        reject_options(context, *_WRITING_OPTIONS, reason="with --load")
    if not data:
        reject_options(
            context, *(() if load else ("classes",)), "probe_data", reason="without DATA"
        )
    if not probes:
        reject_options(context, "probe_data", reason="without --probes")
    elif data and not probe_data:
        raise ValueError("--probes needs --probe-data, the data that the probes should read")
    location_source = parse_locations(locations, rule)
    location_file = location_source if isinstance(location_source, Path) else None
    files = InputFiles(
        {
            "addresses": addresses,
            "data": data,
            "locations": location_file,
            "probes": probes,
            "probe-data": probe_data,
        },
        header=header,
        header_in=header_in,
        no_header_in=no_header_in,
        columns=columns,
        decimal_comma=decimal_comma,
        layout=layout,
    )
    if load:
        if not addresses:
            raise ValueError("--load needs ADDRESSES, a file of cues to read")
        table = _read_saved_memory(
            context,
            load,
            files,
            (addresses, data),
            classes=classes,
            noise=noise,
            seed=seed,
            recalled=recalled,
            plot=plot,
        )
        output_table(table, format, out)
        return

    is_discrete = rule in MAX_DEFAULT_DENSE_N
    if addresses is None:
        x, y = generate_example(rule, 8 if n is None else n, points, seed or 0)
    elif n is not None or points is not None:
        raise ValueError("--n and --points apply only to the random example, not to a file")
    else:
        x, y = read_pairs(files, ("addresses", "data"), (addresses, data), is_discrete)
    if rule == "scd" and x.min() == 0 and x.max() == 1:
        raise ValueError(f"{addresses} has only 0 and 1, but SCD bits are -1 and 1: 0 matches both")
    y = encode_classes(y, data) if classes else y
    probe_rows = None
    if probes:
        if not addresses:
            raise ValueError("--probes needs ADDRESSES: the random example has no other data")
        cues, expected = read_pairs(
            files, ("probes", "probe-data"), (probes, probe_data), is_discrete
        )
        probe_rows = cues, encode_classes(expected, probe_data, y.shape[1]) if classes else expected

    needs_sparse = sample_locations or ridge is not None
    if locations is None and (needs_sparse or x.shape[1] > MAX_DEFAULT_DENSE_N.get(rule, 0)):
        location_source = _DEFAULT_LOCATIONS
    is_random = noise or holdout or not addresses or isinstance(location_source, int)
    if seed is not None and not is_random:
        raise ValueError("--seed has no effect: neither the addresses nor the locations are random")
    memory_locations: Any = location_source
    if location_file:
        memory_locations = read_rows(files, "locations", "location", binary=is_discrete)
    location_count = len(memory_locations) if location_file else memory_locations
    activation_rule = create_rule(rule, radius, x.shape[1], location_count)
    if sample_locations:
        if not isinstance(location_source, int):
            raise ValueError(f"--sample-locations needs a number of --locations, not {locations}")
        stored = x[memory.split_rows(x, holdout or 0, seed or 0)[0]]
        memory_locations = memory.sample_locations(
            activation_rule, stored, location_source, seed or 0
        )
        if rule == "kanerva" and radius is None:
            activation_rule = kanerva.Rule(
                x.shape[1], memory.select_radius(memory_locations, stored)
            )

    arguments = activation_rule, x, y, memory_locations
    if noise or probes or holdout is not None or ridge is not None:
        reject_options(context, "loads", reason="with --noise, --holdout, --probes or --ridge")
        with track_progress("recall") as report:
            result = memory.evaluate_writes(
                *arguments,
                noise=noise or (),
                holdout=holdout or 0,
                probes=probe_rows,
                ridge=0 if ridge is None else ridge,
                epochs=epochs,
                seed=seed or 0,
                progress=report,
            )
        instance = result.memories.get("ridge", result.memories["one-step"])
        facts = describe_memory(instance, x) | {"epochs": epochs} | describe_fits(result.fits)
        table = create_score_table(result.scores, facts)
        figure = plot and plots.memory.plot_scores(result.scores)
    else:
        with track_progress("recall") as report:
            comparison = memory.compare_writes(
                *arguments, epochs=epochs, loads=loads, seed=seed or 0, progress=report
            )
        instance = comparison.memory
        facts = describe_memory(instance, x) | {"points": comparison.loads[-1], "epochs": epochs}
        table = create_load_table(comparison, facts)
        figure = plot and plots.memory.error_by_load(comparison)
    if recalled:
        save_rows(instance.read(x), recalled)
    if save:
        instance.save(save)
    if plot and figure:
        plots.canvas.save(figure, plot)
    output_table(table, format, out)


def _read_saved_memory(
    context: typer.Context,
    load: Path,
    files: InputFiles,
    paths: tuple[Path, Path | None],
    *,
    classes: bool,
    noise: list[float] | None,
    seed: int | None,
    recalled: Path | None,
    plot: Path | None,
) -> Table:
    """Run --load on the address and data files `paths`, and return the table to print."""
    if not noise:
        reject_options(context, "seed", reason="with --load and without --noise")
    instance = memory.load_memory(load)
    if not instance.column_count:
        raise ValueError(f"{load} is an empty memory: no data was stored in it")
    is_discrete = not isinstance(instance.rule, radial.Rule)
    x, y = read_pairs(files, ("addresses", "data"), paths, is_discrete)
    facts, scores = describe_memory(instance, x), {}
    if paths[1] or (instance.column_count == x.shape[1] and not classes):
        y = encode_classes(y, paths[1], instance.column_count) if classes else y
        for level in sorted({0.0, *(noise or ())}):
            score = memory.score_recall(instance, x, y, noise=level, seed=seed or 0)
            scores["probes", level, "loaded"] = score
        table = create_score_table(scores, facts)
    else:
        reject_options(context, "noise", "plot", reason="without DATA to compare with")
        table = create_read_table(instance.read(x), classes, facts)
    if recalled:
        save_rows(instance.read(x), recalled)
    if plot:
        plots.canvas.save(plots.memory.plot_scores(scores), plot)
    return table
