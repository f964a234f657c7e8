"""Prove, test or refute an equation in LaTeX, or every displayed equation of a manuscript.

A manuscript declares its symbols in comments, such as `% exactrecall: var n, k: natural`. Reading
it executes no code. Given the JSON of an earlier run, the command reruns its certificates.

The exit status is 1 if an equation is refuted, if none was checked or, without --partial, if one
is undecided or unsupported.
"""

import re
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from exactrecall._io.output import write_text
from exactrecall.cli._options import reject_options
from exactrecall.cli._output import print_text, track_progress
from exactrecall.equations._checking import DEFAULT_TIMEOUT_SECONDS
from exactrecall.equations._documents import reports
from exactrecall.equations._documents.checking import check_equations, select_equations
from exactrecall.equations._documents.directives import split_definitions, split_variables
from exactrecall.equations._documents.reader import DisplayedEquation, read_equations
from exactrecall.equations._documents.saved_certificates import (
    iter_problems,
    read_certificates,
)
from exactrecall.equations._documents.validation import validate_declarations

_DECLARATION_OPTIONS = ("var", "where", "define")
_FILE_NAME = re.compile(r"[^=<>]*\.(tex|ltx|latex|json)|[^=<>]*\w\.[a-z]{2,5}", re.IGNORECASE)

_create_option = partial(typer.Option, show_default=False)


class ReportFormat(StrEnum):
    """The formats of the report."""

    text = "text"
    json = "json"


def run_command(
    context: typer.Context,
    arguments: Annotated[
        list[str],
        typer.Argument(
            metavar="'LATEX'|FILE.tex|FILE.json",
            help="A formula, a manuscript, or saved certificates.",
            show_default=False,
        ),
    ],
    var: Annotated[
        list[str] | None,
        _create_option(
            metavar="'n, k: natural'",
            help="Variables and their domain: natural, positive integer, integer, rational, "
            "real, positive, complex, or a range such as 0..n.",
        ),
    ] = None,
    where: Annotated[
        list[str] | None, _create_option(metavar="LATEX", help="Conditions on the variables.")
    ] = None,
    define: Annotated[
        list[str] | None,
        _create_option(metavar="'F_{n}: fibonacci'", help="Define a symbol by LaTeX or a builtin."),
    ] = None,
    label: Annotated[
        list[str] | None,
        _create_option(metavar="LABEL ...", help="Check only the equations with these labels."),
    ] = None,
    partial: Annotated[
        bool, _create_option("--partial", help="Accept undecided and unsupported equations.")
    ] = False,
    require_proof: Annotated[
        bool, _create_option("--require-proof", help="Fail an equation that is only tested.")
    ] = False,
    format: Annotated[
        ReportFormat, typer.Option(case_sensitive=False, help="JSON includes the certificates.")
    ] = ReportFormat.text,
    junit: Annotated[Path | None, typer.Option(help="Also write JUnit XML to this file.")] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The timeout for each equation.")
    ] = DEFAULT_TIMEOUT_SECONDS,
    jobs: Annotated[
        int | None, typer.Option(help="Number of worker processes; by default, one for each core.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The seed of the random cases.")] = 0,
) -> None:
    """Run `exactrecall check-equation`."""
    source, *extra_labels = sorted(arguments, key=lambda argument: not _is_file_name(argument))
    if extra_labels and not label:  # in `--label A B`, B is parsed as an argument
        raise ValueError(
            f"expected one formula or file, not {len(arguments)} arguments; "
            "put a formula in single quotes"
        )
    if source.lower().endswith(".json"):
        options = ("label", "partial", "require_proof", "format", "junit", "seed")
        reject_options(context, *_DECLARATION_OPTIONS, *options, reason="with saved certificates")
        raise typer.Exit(0 if _rerun_certificates(source, timeout, jobs) else 1)
    if is_file := _is_file_name(source):
        reason = "with a manuscript, whose declarations are `% exactrecall:` comments"
        reject_options(context, *_DECLARATION_OPTIONS, reason=reason)
        equations = select_equations(read_equations(source), label and [*label, *extra_labels])
    else:
        reject_options(context, "label", "partial", "jobs", reason="with one formula")
        equations = [_create_equation(source.strip(), var or [], where or [], define or [])]
    with track_progress("Checking equations") as progress:
        results = check_equations(
            equations, timeout=timeout, seed=seed, jobs=jobs if is_file else 1, progress=progress
        )
    report = reports.Report(source if is_file else None, results, equations, partial, require_proof)
    try:
        is_json = format is ReportFormat.json
        print_text(reports.format_json(report) if is_json else reports.format_text(report))
    finally:  # write the file even if stdout is a closed pipe
        if junit:
            write_text(junit, reports.format_junit(report))
    raise typer.Exit(0 if report.ok else 1)


def _is_file_name(argument: str) -> bool:
    """Return whether `argument` looks like a file name or is one; a formula has a relation."""
    if _FILE_NAME.fullmatch(argument):
        return True
    try:
        return bool(argument) and Path(argument).exists()
    except OSError:  # a formula may be longer than any file name
        return False


def _create_equation(
    latex: str, variables: list[str], conditions: list[str], definitions: list[str]
) -> DisplayedEquation:
    equation = DisplayedEquation(
        latex,
        file="",
        line=0,
        variables=split_variables(variables) if variables else {},
        where=", ".join(conditions) or None,
        definitions=split_definitions(definitions),
    )
    validate_declarations(equation.variables, equation.where, equation.definitions)
    return equation


def _rerun_certificates(path: str, timeout: float, jobs: int | None) -> bool:
    """Print whether each certificate in `path` is valid; return whether all are."""
    certificates = read_certificates(path)
    problems: dict[int, str | None] = {}
    with track_progress("Checking certificates") as progress:
        for index, problem in iter_problems(certificates, timeout, jobs):
            problems[index] = problem
            progress(len(problems), len(certificates))
    for index, saved in enumerate(certificates):
        verdict = f"invalid: {problems[index]}" if problems[index] else "valid"
        print_text(f"{saved.name}: {verdict}\n    {saved.statement}")
    valid_count = list(problems.values()).count(None)
    print_text(f"{valid_count:,} of {len(certificates):,} certificates are valid.")
    return 0 < valid_count == len(certificates)
