"""Options, pattern files and figure output that `hopfield`, `winner` and `shift` share."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from fractions import Fraction
from math import ceil, floor, isqrt
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
import typer

from exactrecall import plots
from exactrecall._dynamics.types import IntArray
from exactrecall._io.guard import reserve_generated_files
from exactrecall._tables.formatting.table import Rounded
from exactrecall.cli._input import InputFiles, report_file
from exactrecall.cli._options import reject_options
from exactrecall.cli._output import print_diagnostic
from exactrecall.hopfield import Proportion, as_images, digits
from exactrecall.hopfield._pattern_files import PatternFile, extract_patterns

if TYPE_CHECKING:
    from matplotlib.figure import Figure

STATE_LEGEND = ". is +1, # is -1, ? is 0"

_DEFAULT_SOURCE = "the model-made digits that stand in for pat.mat"
_READING_OPTIONS = ("layout", "header", "header_in", "no_header_in", "columns", "decimal_comma")


class FigureFormat(StrEnum):
    png = "png"
    pdf = "pdf"
    svg = "svg"


PatternsArgument = Annotated[
    Path | None,
    typer.Argument(
        metavar="PATTERNS",
        help="A data file (CSV, .xlsx, .npy, .mat[:NAME]) of +-1 or 0/1. "
        "By default, bundled 10 x 10 images of the ten digits.",
    ),
]
ProbesOption = Annotated[
    Path | None,
    typer.Option(
        help="Recall each pattern in this file. An unknown pixel is empty, NaN, or 0 among +-1."
    ),
]
PlotOption = Annotated[
    Path | None,
    typer.Option(help="Draw the probes and their results in this file: .png, .pdf or .svg."),
]
FiguresOption = Annotated[
    Path | None,
    typer.Option(metavar="DIRECTORY", help="Write the problem sheet's figures here."),
]
FigureFormatOption = Annotated[
    FigureFormat, typer.Option(case_sensitive=False, help="The file format of the figures.")
]
WidthOption = Annotated[int | None, typer.Option(help="The image width, if not square.")]
ColumnMajorOption = Annotated[
    bool | None,
    typer.Option(
        "--column-major/--row-major",
        show_default=False,
        help="Whether a pattern's pixels are in column-major (MATLAB) or row-major order.",
    ),
]
SeedOption = Annotated[int, typer.Option(min=0, help="The seed of the random generator.")]


def load_patterns(
    context: typer.Context,
    patterns_path: Path | None,
    probes_path: Path | None,
    *,
    has_pixel_order: bool = False,
) -> tuple[PatternFile, PatternFile | None, dict[str, Any]]:
    """Return the stored patterns, the probes and the table's facts; report how each was read.

    The reading options come from `context`. `has_pixel_order` says that the caller reshapes each
    file into images itself.
    """

    def read_file(role: str, units: int | None) -> PatternFile:
        is_probe_file = role == "probes"
        file = files.read_matrix(
            role, allow_stack=True, binary=True, allow_missing=is_probe_file, row_length=units
        )
        result = extract_patterns(file, files.get_layout(role), units, is_probe_file)
        if (file.values == 0).any():
            if roles_with_zeros and (file.values == -1).any():
                raise ValueError(
                    f"{file.source} holds -1, 0 and 1, but the patterns are 0/1, so either 0 or -1 "
                    "may mark an unknown pixel: write NaN for each unknown pixel"
                )
            roles_with_zeros.add(role)
        report_file(file, result.describe_layout())
        results[role] = result
        return result

    options = {name: context.params[name] for name in _READING_OPTIONS}
    files = InputFiles({"patterns": patterns_path, "probes": probes_path}, **options)
    results: dict[str, PatternFile] = {}
    roles_with_zeros: set[str] = set()
    if patterns_path is None:
        stored = PatternFile(digits(), "rows", is_stack=True, is_matlab=False)
    else:
        stored = read_file("patterns", None)
    count, units = stored.patterns.shape
    probes = None if probes_path is None else read_file("probes", units)
    requested = {role: files.get_layout(role) for role in results}
    applied = {layout for role, layout in requested.items() if layout == results[role].layout}
    for role, layout in requested.items():
        if layout is not None and layout not in applied:
            raise ValueError(
                f"--layout {layout} has no effect: the {role} file can only be read as "
                f"{results[role].describe_layout()}"
            )
    # A stack is flattened in row-major order, but MATLAB's reshape is column-major.
    has_stack = any(result.is_stack for result in results.values())
    has_matlab_matrix = any(result.is_matlab and not result.is_stack for result in results.values())
    if has_stack and has_matlab_matrix and not has_pixel_order:
        raise ValueError(
            f"of {patterns_path} and {probes_path}, one is a stack of images and the other a "
            "MATLAB matrix of unknown pixel order: save both as stacks, or both as matrices"
        )
    source = _DEFAULT_SOURCE if patterns_path is None else str(patterns_path)
    return stored, probes, {"source": source, "patterns": count, "units": units}


def reject_image_options(context: typer.Context, *files: PatternFile | None) -> None:
    """Reject --width and --column-major if every one of `files` already holds images."""
    if all(file is None or file.is_stack for file in files):
        reason = "on the default digits or on a stack of images, whose shape is known"
        reject_options(context, "width", "column_major", reason=reason)


def report_pixel_order(path: Path | None, column_major: bool | None) -> None:
    """Print on stderr in which order the patterns of `path` are reshaped into images."""
    print_diagnostic(f"{path}: pixels in {'column' if column_major else 'row'}-major order")


def build_pixel_grid(
    file: PatternFile, path: Path | None, width: int | None, column_major: bool | None
) -> IntArray:
    """Return the unit index of each pixel [y, x]; without a `width`, a square or else one row."""
    units = file.patterns.shape[1]
    if width is None and isqrt(units) ** 2 != units:
        width = units
    shape = as_images(np.ones(units), width).shape[1:]
    if not file.is_stack:
        report_pixel_order(path, column_major)
    return np.arange(units).reshape(shape, order="F" if column_major else "C")


def format_state(state: IntArray) -> str:
    """Return one character for each unit, as STATE_LEGEND defines them."""
    return np.frombuffer(b"#?.", np.uint8)[state + 1].tobytes().decode()


def reserve_figures(
    context: typer.Context,
    directory: Path | None,
    figure_format: FigureFormat,
    names: Iterable[str],
) -> None:
    """Check, before any work, that the figures `names` may be written in `directory`.

    With --probes, they include "probes", unless --plot names another file for that figure.
    """
    if not context.params["probes"]:
        reject_options(context, "plot", reason="without --probes")
    elif context.params["plot"]:
        plots.canvas.get_file_format(context.params["plot"])
    else:
        names = ["probes", *names]
    if directory is None:
        reject_options(context, "picture", reason="without --figures")
    else:
        reserve_generated_files(directory, [f"{name}.{figure_format}" for name in names])


def get_proportion_columns(name: str) -> list[str]:
    """Return the column names for the cells of `format_proportion`."""
    return [name, f"{name} low", f"{name} high"]


def format_proportion(proportion: Proportion) -> list[object]:
    """Return the cells of a proportion and its 95% interval, which is rounded outwards."""
    low, high = proportion.interval()
    thousandths = (
        Fraction(1000 * proportion.successes, proportion.trials),
        floor(1000 * low),
        ceil(1000 * high),
    )
    return [Rounded(Fraction(value, 1000), places=3) for value in thousandths]


def write_figures(
    directory: Path, figure_format: FigureFormat, figures: Mapping[str, Callable[[], "Figure"]]
) -> None:
    """Call each function of `figures`, and save the result in `directory` under its key."""
    for name, draw in figures.items():
        figure, path = draw(), directory / f"{name}.{figure_format}"
        directory.mkdir(parents=True, exist_ok=True)
        plots.canvas.save(figure, path)
        print_diagnostic(f"Wrote {path}")


def write_probe_figure(
    plot: Path | None,
    directory: Path | None,
    figure_format: FigureFormat,
    draw: Callable[[], "Figure"],
) -> None:
    """Save the result of `draw` as `plot`, or else as "probes" in `directory`, if either is set."""
    if plot:
        if directory:  # it may be the parent of `plot`
            directory.mkdir(parents=True, exist_ok=True)
        plots.canvas.save(draw(), plot)
    elif directory:
        write_figures(directory, figure_format, {"probes": draw})


def describe_sampling(trials: int, seed: int) -> dict[str, object]:
    """Return the facts of a table of sample proportions."""
    return {"trials": trials, "seed": seed, "intervals": "95% Clopper-Pearson"}
