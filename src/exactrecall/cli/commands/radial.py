"""Print a radial rule's eigenvalues on the modes of a ball, or its inverse kernel."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from exactrecall import _parallel, plots, radial
from exactrecall._io.user_modules import run_with_function
from exactrecall._tables.formatting.table import Caption, Math, Rounded, Table
from exactrecall._validation.scalars import validate_choice
from exactrecall.cli._options import reject_options
from exactrecall.cli._output import FormatOption, OutOption, output_table, track_progress
from exactrecall.cli._radial import DigitsOption

if TYPE_CHECKING:
    from matplotlib.figure import Figure


_RULE_CLASS_NAMES = {
    "gaussian": "Gaussian",
    "exponential": "Exponential",
    "spherical": "Spherical",
    "matern": "Matern",
    "wendland": "Wendland",
    "inverse-multiquadric": "InverseMultiquadric",
}
"""Each parameter of a class's constructor is read from the option of the same name."""

_RULE_OPTIONS = ("scale", "smoothness", "power", "support", "timeout")

_OMEGA = Math(r"\omega", "omega")

_ProgressCallback = Callable[[int, int], None]


def run_command(
    context: typer.Context,
    rule: Annotated[
        str,
        typer.Argument(
            metavar="RULE", help=f"{', '.join(_RULE_CLASS_NAMES)}, or your own FILE.py:FUNCTION."
        ),
    ],
    n: Annotated[int, typer.Argument(metavar="N", help="The dimension.")],
    scale: Annotated[str, typer.Option(help="The length scale of a built-in rule.")] = "1",
    smoothness: Annotated[str | None, typer.Option(help="The order p of the matern rule.")] = None,
    power: Annotated[
        str | None, typer.Option(help="The exponent p of the inverse-multiquadric rule.")
    ] = None,
    support: Annotated[
        str | None, typer.Option(help="The distance beyond which your own f is 0.")
    ] = None,
    timeout: Annotated[
        float,
        typer.Option(
            help="The timeout in seconds for FUNCTION, for each --omega or angular degree."
        ),
    ] = 600,
    omega: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NUMBER",
            help="Print the eigenvalue at this frequency, not the modes. May be repeated.",
        ),
    ] = None,
    formula: Annotated[
        bool, typer.Option("--formula", help="Print f and its eigenvalue as formulas.")
    ] = False,
    radius: Annotated[str, typer.Option(help="The radius of the ball.")] = "1",
    max_degree: Annotated[int, typer.Option(help="The highest retained angular degree.")] = 3,
    zeros_per_degree: Annotated[
        int, typer.Option(help="The number of retained zeros at each degree.")
    ] = 4,
    at: Annotated[
        list[str] | None,
        typer.Option(
            metavar="R_DOT,R,COS",
            help="Print the inverse kernel between two points, given their lengths and the cosine "
            "of their angle. May be repeated.",
        ),
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option(help="Plot the rule and its inverse to a file: .png, .pdf or .svg."),
    ] = None,
    digits: DigitsOption = 30,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Run `exactrecall radial`."""
    if sum(map(bool, (omega, formula, at))) > 1:
        raise ValueError("give only one of --omega, --formula and --at")
    if plot:
        plots.canvas.get_file_format(plot)
    elif omega or formula:
        unused_options = [
            "radius",
            "max_degree",
            "zeros_per_degree",
            *(["digits"] if formula else []),
        ]
        reason = f"with {'--formula' if formula else '--omega'}, unless --plot is given"
        reject_options(context, *unused_options, reason=reason)
    points = [_parse_point(text) for text in at or ()]
    request = _Request(
        n, omega or [], formula, points, radius, max_degree, zeros_per_degree, digits, bool(plot)
    )
    with track_progress("radial") as report_progress:
        if ":" in rule:
            _reject_rule_options(context, "a rule from a file", "support", "timeout")
            table, figure = _compute_in_worker(request, rule, support, timeout, report_progress)
        else:
            table, figure = request.compute_results(
                _build_named_rule(context, rule), report_progress
            )
    if plot and figure:
        plots.canvas.save(figure, plot)
    output_table(table, format, out)


@dataclass(frozen=True)
class _Request:
    """The options of `radial` that select the computation."""

    n: int
    frequencies: list[str]
    formula: bool
    points: list[list[str]]
    radius: str
    max_degree: int
    zeros_per_degree: int
    digits: int
    plot: bool

    def compute_results(
        self, rule: radial.Rule, report_progress: _ProgressCallback
    ) -> "tuple[Table, Figure | None]":

        if self.plot or not (self.frequencies or self.formula):
            kernel_parameters = self.radius, self.max_degree, self.zeros_per_degree, self.digits
            kernel = radial.InverseKernel(
                rule, self.n, *kernel_parameters, progress=report_progress
            )
        if self.formula:
            table = _build_formula_table(rule, self.n)
        elif self.frequencies:
            table = _build_eigenvalue_table(
                rule, self.n, self.frequencies, self.digits, report_progress
            )
        else:
            table = (
                _build_kernel_value_table(kernel, self.points)
                if self.points
                else _build_mode_table(kernel)
            )
        if not self.plot:
            return table, None

        return table, plots.radial.rule_and_inverse(kernel)


def _compute_in_worker(
    request: _Request,
    reference: str,
    support: str | None,
    timeout: float,
    report_progress: _ProgressCallback,
) -> "tuple[Table, Figure | None]":
    """Load `FILE.py:FUNCTION` and compute in a worker. Each progress report restarts `timeout`."""
    if request.formula:
        raise ValueError("--formula needs a built-in rule: a Python function has no formula")

    def compute_results(function: Callable[[Any], Any]) -> "tuple[Table, Figure | None]":
        rule = radial.CustomRule(_wrap_errors(function, reference), support)
        return request.compute_results(rule, lambda *counts: _parallel.report_status(counts))

    try:
        return run_with_function(
            reference,
            compute_results,
            timeout=_parallel.validate_timeout(timeout),
            on_status=lambda counts: report_progress(*counts),
        )
    except _parallel.WorkerTimeoutError as error:
        raise ValueError(f"{error} (--timeout)") from None


def _wrap_errors(function: Callable[[Any], Any], reference: str) -> Callable[[Any], Any]:
    """Return `function` under the name `reference`, raising ValueError where it fails."""

    def call_function(rho: object) -> object:
        try:
            return function(rho)
        except ArithmeticError:  # CustomRule treats it as an overflow
            raise
        except Exception as error:
            if isinstance(error, TypeError | AttributeError) and not isinstance(rho, float):
                raise  # CustomRule retries with a float
            raise ValueError(f"{reference}: {type(error).__name__}: {error}") from error

    call_function.__name__ = reference
    return call_function


def _build_named_rule(context: typer.Context, name: str) -> radial.Rule:

    choices = (*_RULE_CLASS_NAMES, "FILE.py:FUNCTION")
    name = validate_choice("RULE", name.lower().replace("_", "-"), choices)
    rule_class: type[radial.Rule] = getattr(radial, _RULE_CLASS_NAMES[name])
    arguments = {key: context.params[key] for key in inspect.signature(rule_class).parameters}
    _reject_rule_options(context, f"the {name} rule", *arguments)
    for option, value in arguments.items():
        if value is None:
            raise ValueError(f"the {name} rule needs --{option}")
    return rule_class(**arguments)


def _reject_rule_options(context: typer.Context, rule_name: str, *allowed: str) -> None:
    unused_options = [name for name in _RULE_OPTIONS if name not in allowed]
    reject_options(context, *unused_options, reason=f"with {rule_name}")


def _parse_point(text: str) -> list[str]:
    coordinates = text.replace(",", " ").split()
    if len(coordinates) != 3:
        raise ValueError(f"--at must be three numbers, R_DOT,R,COS, not {text.strip()!r}")
    return coordinates


def _describe_rule(rule: radial.Rule, n: int) -> dict[str, object]:
    return {"rule": repr(rule), "n": n, "certified": rule.certified}


def _create_caption(subject: str, rule: radial.Rule, n: int, details: str = "") -> Caption:
    """Return the caption for LaTeX. In plain text, the facts state the same."""
    estimate = "" if rule.certified else ". The values are estimates, and are not certified"
    name = repr(rule).replace("\\", "/").replace("$", "")
    return Caption(f"{subject} of the rule {name} for $n = {n}${details}{estimate}", "")


def _build_eigenvalue_table(
    rule: radial.Rule,
    n: int,
    frequencies: list[str],
    digits: int,
    report_progress: _ProgressCallback,
) -> Table:

    columns = [_OMEGA, "eigenvalue"]
    rows: list[list[Any]] = []
    for omega in frequencies:
        rows.append([omega.strip(), rule.eigenvalue(n, omega, digits)])
        report_progress(len(rows), len(frequencies))
    if not rule.certified:
        columns.append("estimated_error")
        rows = [[omega, value, Rounded(value.error, 2)] for omega, value in rows]
    caption = _create_caption("Eigenvalues", rule, n)
    return Table(columns, rows, caption, facts=_describe_rule(rule, n), digits=digits)


def _build_formula_table(rule: radial.Rule, n: int) -> Table:
    from sympy import symbols

    rho, omega = symbols("rho omega", positive=True)
    rows = [["f", rule.activation(rho)], ["eigenvalue", rule.eigenvalue(n, omega)]]
    caption = _create_caption("Formulas", rule, n)
    return Table(["quantity", "formula"], rows, caption, facts=_describe_rule(rule, n))


def _build_kernel_table(
    kernel: "radial.InverseKernel",
    subject: str,
    labels: list[Math],
    columns: list[str | Math],
    rows: list[list[object]],
) -> Table:

    facts = {
        **_describe_rule(kernel.rule, kernel.n),
        "radius": kernel.radius,
        "max_degree": kernel.max_degree,
        "zeros_per_degree": kernel.zeros_per_degree,
        "condition_number": kernel.condition_number,
    }
    details = (
        rf", on a ball of radius ${kernel.radius}$, with $l \le {kernel.max_degree}$ and "
        rf"$k \le {kernel.zeros_per_degree}$"
    )
    caption = _create_caption(subject, kernel.rule, kernel.n, details)
    return Table(
        [*labels, *columns],
        rows,
        caption,
        facts=facts,
        digits=kernel.digits,
        label_columns=len(labels),
    )


def _build_mode_table(kernel: "radial.InverseKernel") -> Table:
    values = zip(kernel.modes, kernel.frequencies(), kernel.eigenvalues(), strict=True)
    rows = [[mode.degree, mode.index, omega, eigenvalue] for mode, omega, eigenvalue in values]
    labels = [Math("l", "l"), Math("k", "k")]
    return _build_kernel_table(kernel, "Eigenvalues", labels, [_OMEGA, "eigenvalue"], rows)


def _build_kernel_value_table(kernel: "radial.InverseKernel", points: list[list[str]]) -> Table:
    rows: list[list[object]] = [[*point, kernel.at(*point)] for point in points]
    labels = [Math(r"\dot{r}", "r_dot"), Math("r", "r"), Math(r"\cos\theta", "cos_angle")]
    return _build_kernel_table(kernel, "The inverse kernel", labels, ["kernel"], rows)
