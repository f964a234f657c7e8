"""Testing any conjecture: the schedule of the stages, and the workers that run them."""

import secrets
from collections.abc import Callable, Mapping, Sequence

from exactrecall._expressions.formula_function import format_point
from exactrecall._expressions.parsing.declarations import DefinitionBodies
from exactrecall._numeric.exact import format_truncated
from exactrecall._parallel import WorkerError, WorkerProcess, WorkerTimeoutError, validate_timeout
from exactrecall._validation.scalars import validate_float, validate_integer
from exactrecall.conjecture._cases import compute_case_size
from exactrecall.conjecture._limits import LOAD_TIMEOUT_SECONDS
from exactrecall.conjecture._results import ConjectureResult
from exactrecall.conjecture._sides import Conjecture, SideSource, SizeLimitError
from exactrecall.conjecture._stages import Stage, StageRunner
from exactrecall.conjecture._state import (
    MAX_CASE_BITS,
    SearchState,
    create_shared_state,
    load_state,
)

DEFAULT_BUDGET_SECONDS = 10.0
DEFAULT_EXAMPLES = 100
MAX_EXAMPLES = 10_000
_MAX_BUDGET_SECONDS = 10**6
_GRACE_SECONDS = 1  # one case may take this much longer than its whole stage
_MIN_SHRINK_SECONDS = 2
_MIN_LIMITED_SIZE = 8  # a side that fails below this size is faulty, not slow
_STAGE_WEIGHTS = {
    Stage.SMALL: 3,
    Stage.PRIME_POWERS: 3,
    Stage.DIGITS: 3,
    Stage.SWEEP: 1,
    Stage.DRAWS: 1,
}


def find_counterexample(
    rule: SideSource,
    oracle: SideSource | None = None,
    *,
    variables: Mapping[str, str],
    where: str | Sequence[str] | None = None,
    definitions: DefinitionBodies | None = None,
    budget: float = DEFAULT_BUDGET_SECONDS,
    examples: int = DEFAULT_EXAMPLES,
    max_bits: int = 4096,
    seed: int | None = None,
    timeout: float | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> ConjectureResult:
    r"""Search for a case at which `rule` differs from `oracle`, or at which `rule` alone is false.

    All small cases are tried, then values around prime powers and with structured digits, then
    hypothesis draws. Sizes grow while `budget` allows. Both sides run in a worker process.

    Parameters
    ----------
    rule, oracle : callable or str
        A function of the variables, ``"FILE.py:FUNCTION"``, or LaTeX. A function returns a bool,
        an integer, a Fraction or a list of them. Without `oracle`, `rule` is a predicate.
    variables : mapping
        The domain of each variable, such as ``{"n": "natural", "k": "0..n"}``.
    where : str or sequence of str, optional
        Conditions on the variables, in LaTeX.
    definitions : mapping, optional
        The notation of the LaTeX, as in `equations.check_equation`.
    budget : float
        The approximate CPU time in seconds for the search, without loading and shrinking.
    examples : int
        The number of hypothesis draws of each kind: ordinary values and boundary values.
    max_bits : int
        The maximum bit length of a variable.
    seed : int, optional
        By default a seed is drawn, and reported in the result.
    timeout : float, optional
        The seconds that loading the files may take; 30 by default.
    progress : callable, optional
        Called with the number of stages finished and the number planned.

    Returns
    -------
    ConjectureResult
        The shrunk counterexample, if one was found, and how far the search reached.

    Raises
    ------
    ValueError
        If a side cannot be loaded, raises, or cannot compute a small case, or no case is compared.
    TypeError
        If a side returns a value of the wrong type, or different values for the same case.

    Examples
    --------
    >>> variables = {"n": "natural", "k": "0..n"}
    >>> find_counterexample(lambda n, k: 1, r"\binom{n}{k} \bmod 2", variables=variables).witness
    {'n': 2, 'k': 1}
    """
    for name, source in ("rule", rule), ("oracle", "" if oracle is None else oracle):
        if not (callable(source) or isinstance(source, str)):
            raise TypeError(f"{name} must be a function or a str, not {format_truncated(source)}")
    if not variables:
        raise ValueError("variables must declare a variable, such as {'n': 'natural'}")
    budget = validate_float("budget", budget, 0.01, _MAX_BUDGET_SECONDS)
    max_size = 2 ** validate_integer("max_bits", max_bits, 1, MAX_CASE_BITS) - 1
    seed = secrets.randbelow(10**9) if seed is None else validate_integer("seed", seed, 0)
    runner = StageRunner(
        Conjecture(rule, oracle, variables, where, definitions),
        validate_integer("examples", examples, 1, MAX_EXAMPLES),
    )
    load_timeout = LOAD_TIMEOUT_SECONDS if timeout is None else validate_timeout(timeout)
    scheduler = _Scheduler(runner, SearchState(ConjectureResult(seed), max_size), load_timeout)
    try:
        result = scheduler.run_search(budget, progress)
    finally:
        scheduler.stop_worker()
    if not result.cases:
        cause = "a formula is undefined at every case" if result.excluded_cases else None
        cause = cause or next(iter(result.limits), "no case was found in the domain")
        raise ValueError(f"no case was compared: {cause}")
    return result


class _Scheduler:
    """Runs the stages. It replaces a worker after an aborted call, which may corrupt a cache."""

    def __init__(self, runner: StageRunner, state: SearchState, load_timeout: float) -> None:
        self._runner = runner
        self._state = state
        self._load_timeout = load_timeout
        self._shared_state = create_shared_state()
        self._worker: WorkerProcess | None = None

    def run_search(
        self, budget: float, progress: Callable[[int, int], None] | None
    ) -> ConjectureResult:
        remaining_seconds, remaining_weight = budget, sum(_STAGE_WEIGHTS.values())
        for index, (stage, weight) in enumerate(_STAGE_WEIGHTS.items()):
            if progress is not None:
                progress(index, len(_STAGE_WEIGHTS))
            seconds = remaining_seconds * weight / remaining_weight
            self._run_stage(stage, seconds)
            remaining_seconds -= seconds - self._state.unused_seconds
            remaining_weight -= weight
            if self._state.result.witness:
                self._run_stage(Stage.SHRINKING, max(_MIN_SHRINK_SECONDS, budget / 2))
                self._run_stage(Stage.TYPE_CHECK, _MIN_SHRINK_SECONDS)
            if self._state.result.witness or self._state.result.is_exhaustive:
                break
        return self._state.result

    def stop_worker(self) -> None:
        if self._worker is not None:
            self._worker.stop()
            self._worker = None

    def _start_worker(self) -> WorkerProcess:
        self._worker = WorkerProcess(self._runner.run_stage, *self._shared_state)
        try:
            self._worker.call(Stage.LOADING, self._state, 0, timeout=self._load_timeout)
        except WorkerError as error:
            raise ValueError(f"the conjecture could not be loaded: {error}") from None
        return self._worker

    def _run_stage(self, stage: Stage, seconds: float) -> None:
        """Run `stage`, and record what ended it early."""
        worker = self._worker or self._start_worker()
        failure = None
        self._state = SearchState(self._state.result, self._state.max_size)
        try:
            if stage is Stage.DRAWS:
                worker.call(Stage.IMPORTING, self._state, 0, timeout=LOAD_TIMEOUT_SECONDS)
            worker.call(stage, self._state, seconds, timeout=seconds + _GRACE_SECONDS)
        except (TimeoutError, SizeLimitError, WorkerError) as error:
            failure = error
        self._state = load_state(*self._shared_state, self._state.max_size)
        if failure is not None:
            self._record_failure(stage, failure)

    def _record_failure(self, stage: Stage, error: Exception) -> None:
        state, cause = self._state, str(error)
        location = format_point(state.case or {})
        if isinstance(error, TimeoutError | WorkerTimeoutError):
            cause = f"the time budget ended{'' if state.result.witness else location}"
        elif isinstance(error, WorkerError):
            raise ValueError(f"the {state.role or 'search'} failed{location}: {error}")
        if not isinstance(error, TimeoutError):
            self.stop_worker()
            if state.role and state.case and not state.result.witness:
                size = compute_case_size(*state.case.values())
                if isinstance(error, WorkerTimeoutError):
                    cause = f"the {state.role} exceeded the time budget (--budget){location}"
                if size < _MIN_LIMITED_SIZE and stage is Stage.SMALL:
                    raise ValueError(cause)
                state.max_size = max(1, size - 1)
        if stage is not Stage.TYPE_CHECK:
            state.result.limits.append(f"{stage}: {cause}")
