"""Checks by a seeded search for a counterexample, with hypothesis."""

import random
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partialmethod
from typing import Any

from exactrecall.claims._checks.booleans import guard_booleans
from exactrecall.claims._checks.cases import OutsideDomainError, run_case
from exactrecall.claims._checks.equality import find_mismatch
from exactrecall.claims._checks.observation import find_code_constants
from exactrecall.claims._checks.trust import attach_trust
from exactrecall.claims._model.check import (
    Check,
    Effort,
    Finding,
    Outcome,
    Scaled,
    TestFunction,
    create_check,
)
from exactrecall.claims._model.witness import Witness, format_exception
from exactrecall.errors import UndecidedError

_DEFAULT_EXAMPLES = Scaled(200, 2000)
_MIN_VALID_PERCENT = 10
_BOUNDARY_EXPONENTS = (*range(33), 53, 63, 64)
_POWERS_OF_TWO = tuple(2**exponent for exponent in _BOUNDARY_EXPONENTS)
_POWERS_OF_TEN = tuple(10**exponent for exponent in range(1, 13))


class _CounterexampleError(Exception):
    def __init__(self, witness: Witness) -> None:
        self.witness = witness


def sampled(
    *, examples: int | Scaled[int] = _DEFAULT_EXAMPLES, seed: int = 0, **strategies: Any
) -> Callable[[TestFunction], Check]:
    """Create a check that searches for a counterexample with hypothesis, and shrinks it.

    The decorated ``test(statement, **case)`` returns comparisons as for `exhaustive`. A second
    search draws every integer from the ends of its range and the neighbors of powers of two. A
    third uses powers of ten and the integer constants in the statement's code instead.

    Parameters
    ----------
    examples : int or Scaled, default Scaled(200, 2000)
        The maximum number of cases in each of the three searches.
    seed : int, default 0
        The seed of the search.
    **strategies : hypothesis strategy or callable
        The strategy of each variable, or a function without parameters that returns it. A function
        is called when the check runs, so that loading the paper need not import hypothesis.

    Returns
    -------
    callable
        A decorator that converts the test to a `Check`.

    Examples
    --------
    >>> from hypothesis.strategies import integers
    >>> @sampled(n=integers(min_value=0))
    ... def check_bound(statement, n):
    ...     return statement(n)
    >>> check_bound.run(lambda n: n < 1000, Effort()).witness["n"]
    '1000'
    """

    def decorate(test: TestFunction) -> Check:
        def run(statement: Any, effort: Effort) -> Finding:
            max_examples = effort.select_value(examples)
            constants = sorted({int(constant) for constant in find_code_constants(statement)})
            center_sets = [_POWERS_OF_TWO, (*_POWERS_OF_TEN, *constants)]
            guarded = guard_booleans(test, statement)
            return _run_search(*guarded, strategies, center_sets, max_examples, seed)

        return create_check("sampled", test, attach_trust(run))

    return decorate


def _run_search(
    test: TestFunction,
    statement: Any,
    strategies: dict[str, Any],
    center_sets: list[tuple[int, ...]],
    max_examples: int,
    seed: int,
) -> Finding:
    from unittest.mock import patch

    import hypothesis
    from hypothesis.internal.conjecture import providers
    from hypothesis.strategies import builds, fixed_dictionaries

    strategies = {name: item() if callable(item) else item for name, item in strategies.items()}
    case_count = attempt_count = 0
    rng = random.Random(seed)

    def count_attempt() -> None:  # unlike the test, it also runs for a draw that a filter rejects
        nonlocal attempt_count
        attempt_count += 1

    def draw_boundary(
        provider: Any,
        centers: tuple[int, ...],
        min_value: int | None = None,
        max_value: int | None = None,
        **options: Any,
    ) -> int:
        return rng.choice(_list_boundary_values(min_value, max_value, centers))

    @hypothesis.seed(seed)
    @hypothesis.settings(
        backend="hypothesis",
        max_examples=max_examples,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(builds(count_attempt), fixed_dictionaries(strategies))
    def run_examples(_: None, example: dict[str, Any]) -> None:
        nonlocal case_count
        case = {name: example[name] for name in strategies}
        try:
            witness = run_case(test, statement, case, find_mismatch)
        except OutsideDomainError:
            hypothesis.reject()
        case_count += 1
        if witness is not None:
            raise _CounterexampleError(witness)

    # Hypothesis draws literals from the local modules that are loaded, and keeps them for the
    # whole process. No setting disables that, and it makes a seeded search irreproducible.
    no_constants = type(providers.GLOBAL_CONSTANTS)
    try:
        with patch.multiple(providers, _get_local_constants=no_constants, CONSTANTS_CACHE={}):
            run_examples()
            is_sparse = attempt_count > max_examples > case_count * 100 / _MIN_VALID_PERCENT
            for centers in center_sets:
                draw_integer = partialmethod(draw_boundary, centers)
                with (
                    patch.object(providers.HypothesisProvider, "draw_integer", draw_integer),
                    suppress(hypothesis.errors.Unsatisfiable),
                ):
                    run_examples()
    except _CounterexampleError as error:
        return Finding(Outcome.REFUTED, case_count, f"seed {seed}", error.witness)
    except hypothesis.errors.Unsatisfiable:
        return Finding(Outcome.INCONCLUSIVE, 0, "the search found no case in the domain")
    except UndecidedError as error:
        return Finding(Outcome.INCONCLUSIVE, case_count, format_exception(error))
    if is_sparse:
        detail = (
            f"only {case_count:,} of {attempt_count:,} draws were in the domain: use a strategy "
            "that generates valid cases, or `exhaustive`"
        )
        return Finding(Outcome.INCONCLUSIVE, case_count, detail)
    return Finding(Outcome.SUPPORTED, case_count, f"seed {seed}")


@lru_cache
def _list_boundary_values(
    lower: int | None, upper: int | None, centers: tuple[int, ...]
) -> list[int]:
    """Return the integers in the range that are within 1 of its ends, of 0 or of +/- `centers`."""
    ends = [end for end in (lower, upper) if end is not None]
    signed_centers = [sign * center for center in centers for sign in (1, -1)]
    values = {center + step for center in (0, *ends, *signed_centers) for step in (-1, 0, 1)}
    return sorted(
        x for x in values if (lower is None or x >= lower) and (upper is None or x <= upper)
    )
