"""Search for a counterexample to a conjecture, given as Python functions or in LaTeX.

With --var, --rule is compared with --oracle, or is tested alone as a predicate. Without --var,
--rule is a function of n and rho that says whether binomial(n, rho) is odd.
"""

import json
from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Any

import typer

from exactrecall import conjecture, parity
from exactrecall._numeric.exact import format_exact_number, format_truncated
from exactrecall.cli._options import reject_options
from exactrecall.cli._output import print_text, track_progress
from exactrecall.conjecture import ConjectureResult
from exactrecall.conjecture._comparison import DEFAULT_BUDGET_SECONDS
from exactrecall.conjecture._sides import FUNCTION_REFERENCE
from exactrecall.conjecture._stages import Stage
from exactrecall.equations._documents.directives import split_definitions, split_variables

_MAX_PRINTED_VALUE = 10**12
_FORMAT_VERSION = 1
_MAX_EXPANDED_POWERS = 4


class ReportFormat(StrEnum):
    """The values of --format."""

    text = "text"
    json = "json"


def run_command(
    context: typer.Context,
    rule: Annotated[
        str | None,
        typer.Option(
            metavar="FILE.py:FUNCTION|'LATEX'",
            help="The conjectured value, or a predicate. By default, Danforth's parity rule.",
        ),
    ] = None,
    oracle: Annotated[
        str | None,
        typer.Option(metavar="FILE.py:FUNCTION|'LATEX'", help="The value that --rule must equal."),
    ] = None,
    var: Annotated[
        list[str] | None,
        typer.Option(
            metavar="'n: natural'",
            help="Variables and their domain: natural, positive integer, integer, rational, or a "
            "range such as 0..n.",
        ),
    ] = None,
    where: Annotated[
        list[str] | None, typer.Option(metavar="LATEX", help="Conditions on the variables.")
    ] = None,
    define: Annotated[
        list[str] | None,
        typer.Option(metavar="'C_{n}: catalan'", help="Define a symbol by LaTeX or a builtin."),
    ] = None,
    budget: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="With --var, the CPU time in which sizes may grow."),
    ] = DEFAULT_BUDGET_SECONDS,
    examples: Annotated[
        int | None,
        typer.Option(help="The number of random cases: 1,000 by default, or 100 with --var."),
    ] = None,
    max_bits: Annotated[int, typer.Option(help="The maximum bit length of a variable.")] = 4096,
    seed: Annotated[
        int | None, typer.Option(help="The seed of an earlier search, to reproduce it.")
    ] = None,
    timeout: Annotated[
        float | None,
        typer.Option(
            help="The timeout in seconds for loading FILE.py (30 by default) and, without --var, "
            "for one call (3)."
        ),
    ] = None,
    format: Annotated[
        ReportFormat, typer.Option("--format", case_sensitive=False, help="The output format.")
    ] = ReportFormat.text,
) -> None:
    """Run `exactrecall conjecture`."""
    options: dict[str, Any] = {"max_bits": max_bits, "seed": seed, "timeout": timeout}
    options |= {} if examples is None else {"examples": examples}
    is_json = format is ReportFormat.json
    if not var:
        reason = "without --var, such as --var 'n: natural'"
        reject_options(context, "oracle", "where", "define", "budget", reason=reason)
        if rule is not None and not FUNCTION_REFERENCE.fullmatch(rule):
            raise ValueError(f"--rule must be FILE.py:FUNCTION, not {rule!r}; LaTeX requires --var")
        with track_progress("Testing pairs") as progress:
            pairs = conjecture.search(rule or parity.binomial_is_odd, progress=progress, **options)
        print_text((_format_json if is_json else _format_text)(rule or "EQ 78", pairs))
        raise typer.Exit(1 if pairs.witness else 0)
    if rule is None:
        raise ValueError("--var requires --rule")
    variables = split_variables(var)
    with track_progress("Testing cases") as progress:
        result = conjecture.find_counterexample(
            rule,
            oracle,
            variables=variables,
            where=where,
            definitions=split_definitions(define or []),
            budget=budget,
            progress=progress,
            **options,
        )
    if is_json:
        document: dict[str, Any] = {"version": _FORMAT_VERSION, "rule": rule, "oracle": oracle}
        document |= {"variables": variables, "where": where or [], **vars(result)}
        for key, case in ("witness", result.witness), ("largest", result.largest):
            document[key] = case and {name: format_exact_number(x) for name, x in case.items()}
        print_text(json.dumps(document, indent=1))
    else:
        format_report = _format_refutation if result.witness else _format_coverage
        print_text("\n".join(format_report(rule, oracle, result)))
    raise typer.Exit(1 if result.witness else 0)


def _format_refutation(rule: str, oracle: str | None, result: ConjectureResult) -> Iterator[str]:
    yield f"Refuted: {rule} {f'differs from {oracle}' if oracle else 'is false'} at"
    for name, value in (result.witness or {}).items():
        yield f"  {name} = {_format_number(value)}"
    if oracle:
        yield f"The rule gives {result.rule_value}, and the oracle gives {result.oracle_value}."
    if any(limit.startswith(Stage.SHRINKING) for limit in result.limits):
        yield "The time budget ended the shrinking, so a smaller counterexample may exist."
    yield f"Repeat this search with --seed {result.seed}."


def _format_coverage(rule: str, oracle: str | None, result: ConjectureResult) -> Iterator[str]:
    subject = f"{rule} against {oracle}" if oracle else rule
    yield f"No counterexample to {subject} in {result.cases:,} cases (seed {result.seed})."
    if result.is_exhaustive:
        yield "Every case of the domain was tried."
    elif result.exhaustive_size is not None:
        yield f"Every case with values up to {result.exhaustive_size:,} in magnitude was tried."
    reached = ", ".join(
        f"{name} = {format_truncated(value)}"
        if -_MAX_PRINTED_VALUE < value < _MAX_PRINTED_VALUE
        else f"{name} of {int(value).bit_length():,} bits"
        for name, value in result.largest.items()
    )
    yield f"The search reached {reached}."
    yield from (f"  {limit}" for limit in result.limits)
    if result.inexact_cases:
        yield f"Cases that agree only within an error bound: {result.inexact_cases:,}."
    if result.excluded_cases:
        yield f"Cases excluded because a formula has no value: {result.excluded_cases:,}."
    if not result.is_exhaustive:
        yield "That is sampled evidence, not a proof."


def _format_json(rule: str, result: "conjecture.SearchResult") -> str:
    witness = result.witness and {
        "n": format_exact_number(result.witness.n),
        "rho": format_exact_number(result.witness.rho),
        "odd": result.witness.odd,
    }
    document = {"version": _FORMAT_VERSION, "rule": rule, **vars(result), "witness": witness}
    return json.dumps(document, indent=1)


def _format_text(rule: str, result: "conjecture.SearchResult") -> str:
    if result.witness is None:
        return (
            f"No counterexample to {rule} in {result.cases:,} distinct pairs, "
            f"{result.odd_cases:,} of them odd, "
            f"with n of up to {result.largest_bits:,} bits (seed {result.seed}).\n"
            "That is sampled evidence, not a proof."
        )
    expected, actual = ("odd", "even") if result.witness.odd else ("even", "odd")
    return (
        f"Refuted: {rule} says {actual}, but binomial(n, rho) is {expected} at\n"
        f"  n   = {_format_number(result.witness.n)}\n"
        f"  rho = {_format_number(result.witness.rho)}\n"
        f"Repeat this search with --seed {result.seed}."
    )


def _format_number(number: int | Fraction) -> str:
    """Format `number` in decimal, and also as a sum of powers of two if it is large and sparse."""
    if isinstance(number, Fraction) or number < 10**4 or number.bit_count() > _MAX_EXPANDED_POWERS:
        return format_exact_number(number)
    powers = [f"2^{index}" for index in reversed(range(number.bit_length())) if number >> index & 1]
    return f"{format_exact_number(number)} = {' + '.join(powers)}"
