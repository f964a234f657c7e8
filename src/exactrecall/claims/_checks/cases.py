"""Running a test function on cases, and converting its comparisons to a finding."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from exactrecall.claims._checks.grid import Case, Grid
from exactrecall.claims._model.check import Effort, Finding, Outcome, TestFunction
from exactrecall.claims._model.witness import (
    Witness,
    format_exception,
    format_inputs,
    format_witness,
)
from exactrecall.errors import UndecidedError

# Returns None if a comparison holds and a witness if it fails, or raises UndecidedError.
WitnessFinder = Callable[[Any], Witness | None]


class OutsideDomainError(Exception):
    """The current case is outside the statement's domain."""


def assume(condition: object) -> None:
    """Skip the current case of a check, without counting it, unless `condition` is true.

    Parameters
    ----------
    condition : bool
        Whether the case is in the statement's domain.

    Raises
    ------
    OutsideDomainError
        If `condition` is false. The check catches it.

    Examples
    --------
    >>> from exactrecall.claims import exhaustive
    >>> @exhaustive(n=range(10))
    ... def check_even(statement, n):
    ...     assume(n % 2 == 0)
    ...     return statement(n), n
    >>> check_even.run(lambda n: n // 2 * 2, Effort()).cases
    5
    """
    if not condition:
        raise OutsideDomainError


def iter_comparisons(test_result: Any) -> Iterable[Any]:
    """Return the comparisons that a test function yielded, or the one that it returned."""
    return test_result if isinstance(test_result, Iterator) else (test_result,)


def run_case(
    test: TestFunction, statement: Any, case: Case, find_witness: WitnessFinder
) -> Witness | None:
    """Return the witness of `case`, if any. Raise OutsideDomainError if nothing is compared."""
    has_comparison = False
    try:
        for comparison in iter_comparisons(test(statement, **case)):
            has_comparison = True
            if (witness := find_witness(comparison)) is not None:
                return _merge_witnesses(format_inputs(case), witness)
    except OutsideDomainError:
        if not has_comparison:
            raise
    except Exception as error:
        if case:
            error.add_note(f"at {format_witness(format_inputs(case))}")
        raise
    assume(has_comparison)
    return None


def run_cases(
    test: TestFunction, statement: Any, grid: Grid, effort: Effort, find_witness: WitnessFinder
) -> Finding:
    """Run the cases until one gives a witness. An undecided case prevents support."""
    case_count, undecided_reason = 0, ""
    for case in grid.iter_cases(effort):
        try:
            witness = run_case(test, statement, case, find_witness)
        except OutsideDomainError:
            continue
        except UndecidedError as error:
            undecided_reason = undecided_reason or format_exception(error) or "a case is undecided"
            continue
        case_count += 1
        if witness is not None:
            return Finding(Outcome.REFUTED, case_count, witness=witness)
    if undecided_reason or not case_count:
        detail = undecided_reason or "the domain has no cases, or the test never uses its statement"
        return Finding(Outcome.INCONCLUSIVE, case_count, detail)
    return Finding(Outcome.SUPPORTED, case_count, grid.describe_bounds(effort))


def _merge_witnesses(inputs: Witness, outputs: Witness) -> Witness:
    """Concatenate the entries, and rename an output that has the name of an input."""
    return inputs | {
        f"{name} (found)" if name in inputs else name: text for name, text in outputs.items()
    }
