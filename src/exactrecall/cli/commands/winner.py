"""Store patterns in a nearest-neighbour memory, built on a winner-take-all network."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any

import typer

from exactrecall import plots, winner
from exactrecall._dynamics.sampling import MAX_TRIALS
from exactrecall._tables.formatting.table import Caption, Table
from exactrecall._validation.scalars import validate_integer, validate_rational
from exactrecall.cli import _input, _sheet
from exactrecall.cli._options import reject_options
from exactrecall.cli._output import FormatOption, OutOption, output_table, track_progress

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FIGURE_NAMES = ("energy", "winner-basins", "switch", "damage")
_DAMAGE_FIELDS = ("hopfield", "nearest", "input_only", "inhibition_only", "readout_only")


class TableName(StrEnum):
    """The values of --table."""

    energy = "energy"
    damage = "damage"


def run_command(
    context: typer.Context,
    patterns: _sheet.PatternsArgument = None,
    table: Annotated[
        TableName | None,
        typer.Option(case_sensitive=False, help="The table to print. [default: energy]"),
    ] = None,
    alpha: Annotated[
        str | None, typer.Option(help="The constant input in the energy table. [default: 2 - M]")
    ] = None,
    probes: _sheet.ProbesOption = None,
    simulate: Annotated[
        bool, typer.Option("--simulate", help="Recall by integrating the dynamics.")
    ] = False,
    plot: _sheet.PlotOption = None,
    trials: Annotated[
        int, typer.Option(help="The number of trials for each level of damage.")
    ] = 1000,
    seed: _sheet.SeedOption = 0,
    figures: _sheet.FiguresOption = None,
    picture: _sheet.FigureFormatOption = _sheet.FigureFormat.png,
    layout: _input.LayoutOption = None,
    header: _input.HeaderOption = None,
    header_in: _input.HeaderInOption = None,
    no_header_in: _input.NoHeaderInOption = None,
    columns: _input.ColumnsOption = None,
    decimal_comma: _input.DecimalCommaOption = None,
    width: _sheet.WidthOption = None,
    column_major: _sheet.ColumnMajorOption = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Run `exactrecall winner`."""
    if probes:
        reject_options(
            context, "table", "alpha", reason="with --probes, which prints its own table"
        )
    else:
        reject_options(context, "simulate", reason="without --probes")
    if table is TableName.damage:
        reject_options(context, "alpha", reason="with --table damage")
    elif figures is None:
        reject_options(context, "trials", "seed", reason="without --figures or --table damage")
    if not (has_probe_figure := bool(probes and (plot or figures))):
        reason = "without --probes and one of --plot and --figures"
        reject_options(context, "width", "column_major", reason=reason)
    validate_integer("--trials", trials, 1, MAX_TRIALS)
    _sheet.reserve_figures(context, figures, picture, _FIGURE_NAMES)
    pattern_file, probe_file, facts = _sheet.load_patterns(context, patterns, probes)
    _sheet.reject_image_options(context, pattern_file)
    memory = winner.Memory(pattern_file.patterns)

    @cache
    def run_damage_trials() -> list[winner.DamageResult]:
        with track_progress("Damage trials") as report:
            return winner.damage(
                memory.count, memory.units, trials=trials, seed=seed, progress=report
            )

    if probe_file:
        recalled = (memory.simulate if simulate else memory.recall)(
            probe_file.mark_unknown_pixels()
        )
        result = _build_recall_table(recalled, facts)
        if has_probe_figure:
            grid = _sheet.build_pixel_grid(pattern_file, patterns, width, column_major)
            labels = [end if index is None else f"pattern {index}" for _, end, index in result.rows]
            _sheet.write_probe_figure(
                plot,
                figures,
                picture,
                lambda: plots.probes.plot_probes(
                    probe_file.patterns, recalled.outputs, labels, grid, "Nearest-neighbour recall"
                ),
            )
    elif table is not TableName.damage:
        result = _build_energy_table(memory, alpha, facts)
    if figures:
        _sheet.write_figures(figures, picture, _prepare_figures(memory, run_damage_trials))
    if table is TableName.damage:
        sampling = _sheet.describe_sampling(trials, seed)
        result = _build_damage_table(
            run_damage_trials(), {**facts, "source": "random patterns", **sampling}
        )
    output_table(result, format, out)


def _build_energy_table(memory: winner.Memory, alpha: str | None, facts: dict[str, Any]) -> Table:
    units = memory.count
    tonic_input = validate_rational("--alpha", 2 - units if alpha is None else alpha)
    stable = winner.stable_counts(units, tonic_input)
    weights_per_bit = winner.weights_per_bit(memory.count, memory.units)
    rows = [
        [on, winner.energy(units, on, tonic_input), "yes" if on in stable else "no"]
        for on in range(units + 1)
    ]
    if units > 1:
        facts = {**facts, "one_winner": "{} < alpha < {}".format(*winner.alpha_range(units))}
    facts = {
        **facts,
        "alpha": tonic_input,
        "weights_per_bit": weights_per_bit["nearest"],
        "hopfield_weights_per_bit": weights_per_bit["hopfield"],
    }
    caption = Caption(f"Lyapunov function $L$ of $M = {units}$ winner-take-all units at high gain")
    return Table(["units on", "L", "stable"], rows, caption, facts=facts)


def _build_recall_table(recalled: winner.RecallResult, facts: dict[str, Any]) -> Table:
    rows = []
    for probe, pattern in enumerate(recalled.winners):
        outcome = "no winner" if pattern is None else "winner"
        outcome = outcome if recalled.converged[probe] else "not converged"
        rows.append([probe, "tie" if recalled.tied[probe] else outcome, pattern])
    return Table(["probe", "end", "pattern"], rows, "Nearest-neighbour recall", facts=facts)


def _build_damage_table(levels: Sequence[winner.DamageResult], facts: dict[str, Any]) -> Table:
    rows = [
        [level.fraction, name.replace("_", " "), *_sheet.format_proportion(getattr(level, name))]
        for name in _DAMAGE_FIELDS
        for level in levels
    ]
    caption = Caption(
        f"Recall of $M = {facts['patterns']}$ random patterns of $N = {facts['units']}$ units "
        "with a fraction of the weights set to zero"
    )
    return Table(
        ["zeroed", "memory", *_sheet.get_proportion_columns("kept")],
        rows,
        caption,
        facts=facts,
        digits=2,
    )


def _prepare_figures(
    memory: winner.Memory, run_damage_trials: Callable[[], list[winner.DamageResult]]
) -> dict[str, Callable[[], "Figure"]]:
    probe = memory.patterns[0].copy()
    probe[9::10] *= -1
    return {
        "energy": lambda: plots.winner.plot_energy(max(memory.count, 2)),
        "winner-basins": plots.winner.plot_basins,
        "switch": lambda: plots.winner.plot_gain_switch(
            memory.switch(probe), "Recall of pattern 0 with every tenth pixel flipped"
        ),
        "damage": lambda: plots.winner.plot_damage(run_damage_trials(), memory.count, memory.units),
    }
