"""Checking a parsed statement in this process: a few cases, then a proof, then the long search."""

import math
from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import Any

from exactrecall._expressions.parsing.printing import format_latex
from exactrecall._expressions.syntax import Statement
from exactrecall.equations._cases.bounded import is_sampled, restrict_cases
from exactrecall.equations._cases.generation import has_python_definition
from exactrecall.equations._cases.numbers import format_point
from exactrecall.equations._certificates.checking import check_steps
from exactrecall.equations._counterexamples import CounterexampleSearch
from exactrecall.equations._elimination import eliminate_variable
from exactrecall.equations._enumeration import (
    IncompleteEnumerationError,
    is_conclusive,
    iter_comparisons,
)
from exactrecall.equations._evidence import MIN_CASE_COUNT, format_count
from exactrecall.equations._results import EquationResult
from exactrecall.equations._search.strategy import find_certificate

CertificateBuilder = Callable[[Any], dict[str, Any]]
"""Wraps the steps of a proof, which are None for an enumeration."""


def check_statement(
    statement: Statement,
    *,
    prove: bool = True,
    effort: float = 1,
    thorough: bool = False,
    bounded_scale: int = 10,
    minimize: bool = True,
    seed: int = 0,
    deadline: float = math.inf,
    build_certificate: CertificateBuilder = lambda steps: {"steps": steps},
) -> EquationResult:
    """Return the status of `statement`, with no bound on memory or on a Python definition's time.

    Parameters
    ----------
    prove
        If False, neither a certificate nor an enumeration is attempted.
    effort
        The factor on the work of the search for a counterexample.
    thorough
        If True, the wider test limit of each variable applies.
    bounded_scale
        A further factor on that work, for arrays and for ranges with test limits.
    minimize
        If False, the witness is the first counterexample found.
    deadline
        The value of `time.monotonic` after which the result is undecided.
    """
    restricted, test_range = restrict_cases(statement, thorough)
    search = CounterexampleSearch(restricted, seed, effort, deadline)
    evidence = search.evidence
    evidence.test_range = test_range
    array_sets = [domain.array_set for domain in statement.variables.values() if domain.array_set]
    evidence.needs_larger_array = bool(statement.conditions) and any(
        item.shape and isinstance(item.entries, str) for item in array_sets
    )
    try:
        search.run_quick_cases()
        if prove and not evidence.counterexample:
            result = _prove_by_certificate(statement, search, deadline, build_certificate)
            if not result and not test_range:
                result = _prove_by_enumeration(statement, search, build_certificate)
            if result:
                return result
        if not evidence.counterexample and not evidence.is_exhaustive:
            search.run_all_cases(bounded_scale)
    except TimeoutError:
        if not evidence.counterexample:
            count = format_count(evidence.case_count, "case")
            return evidence.create_result(
                "undecided", f"timed out, with no counterexample in {count}"
            )
    if evidence.counterexample:
        if minimize:
            search.minimize_counterexample()
    elif evidence.case_count < MIN_CASE_COUNT and (elimination := eliminate_variable(restricted)):
        reduced, name, solution = elimination
        result = check_statement(reduced, prove=False, effort=effort, seed=seed, deadline=deadline)
        return replace(result, message=f"with {name} = {format_latex(solution)}: {result.message}")
    return evidence.summarize_search()


def has_shape_error(statement: Statement) -> bool:
    """Return whether the shapes of the arrays in `statement` do not fit at a small point."""
    if not is_sampled(statement):
        return False
    search = CounterexampleSearch(restrict_cases(statement, False)[0], 0, 1, math.inf)
    search.run_quick_cases()
    return search.evidence.is_malformed


def _prove_by_certificate(
    statement: Statement,
    search: CounterexampleSearch,
    deadline: float,
    build_certificate: CertificateBuilder,
) -> EquationResult | None:
    # Half of the time is kept for the cases, in case no certificate is found.
    steps = find_certificate(statement, (monotonic() + deadline) / 2)
    if steps is None or (excluded := check_steps(statement, steps)) is None:
        return None
    evidence = search.evidence
    if not evidence.case_count:  # a statement that is defined nowhere has a vacuous certificate
        search.run_all_cases()
    if not evidence.case_count or evidence.counterexample or evidence.is_malformed:
        return None
    clauses = ["by a checked certificate"]
    if excluded:
        clauses.append(f"excluded where a side is undefined: {'; '.join(excluded)}")
    return evidence.create_result(
        "proved",
        "; ".join(clauses if excluded else clauses + evidence.describe_exclusions()),
        certificate=build_certificate(steps),
        excluded=tuple(excluded) or tuple(map(format_point, evidence.excluded)),
        residual_bound=None,
        is_certified=True,
    )


def _prove_by_enumeration(
    statement: Statement, search: CounterexampleSearch, build_certificate: CertificateBuilder
) -> EquationResult | None:
    evidence = search.evidence
    is_proof = not has_python_definition(statement)  # a certificate cannot hold a function
    try:
        for point, comparison in iter_comparisons(statement):
            search.record_comparison(point, comparison)
            if evidence.counterexample:
                return None
            is_proof &= is_conclusive(comparison)
    except IncompleteEnumerationError:
        return None
    evidence.is_exhaustive = True
    if not is_proof or not evidence.case_count:
        return None
    count = format_count(evidence.case_count, "case")
    method = f"by exact enumeration of all {count}" if statement.variables else "by evaluation"
    message = "; ".join([method, *evidence.describe_exclusions()])
    return evidence.create_result("proved", message, certificate=build_certificate(None))
