"""Checking equations from their LaTeX, in worker processes with a timeout and a memory bound."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Any

from exactrecall._expressions.parsing.errors import UnsupportedNotationError
from exactrecall._expressions.parsing.statements import parse_statement
from exactrecall._numeric.exact import format_truncated
from exactrecall._parallel import WorkerError, call_in_worker, run_tasks, validate_timeout
from exactrecall._validation.scalars import validate_integer
from exactrecall.equations._certificates.envelope import build_certificate
from exactrecall.equations._results import EquationResult
from exactrecall.equations._statements import check_statement
from exactrecall.equations._workers import call_in_reused_worker

DEFAULT_TIMEOUT_SECONDS = 15.0
MAX_MEMORY_BYTES = 2**30
_SOFT_TIMEOUT_FRACTION = 0.9  # the search then stops by itself, and its worker survives
_RESOURCE_ERRORS = (WorkerError, MemoryError, RecursionError)


@dataclass(frozen=True)
class Equation:
    """The LaTeX of a statement with its declarations, as for `check_equation`."""

    latex: str
    variables: Mapping[str, str] = field(default_factory=dict)
    where: str | None = None
    definitions: Mapping[str, str | Callable[..., Any]] = field(default_factory=dict)


def check_equation(
    latex: str,
    variables: Mapping[str, str] | None = None,
    where: str | None = None,
    definitions: Mapping[str, str | Callable[..., Any]] | None = None,
    *,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    seed: int = 0,
) -> EquationResult:
    r"""Prove, test or refute a statement that is written in LaTeX.

    The work runs in a worker process, which may use 1 GiB of memory. The same arguments give the
    same result, unless the timeout is reached.

    Parameters
    ----------
    latex : str
        An equation, inequality or congruence, or a chain of them.
    variables : mapping of str to str, optional
        The domain of each variable: ``"natural"`` (from 0), ``"positive integer"``,
        ``"integer"``, ``"real"``, ``"positive"``, ``"complex"``, or a range such as ``"0..n"``.
        Vectors and matrices have domains such as ``"{0,1}^n"`` or ``r"real^{m \times n}"``.
        ``"natural, tested to 5"`` bounds the cases, and not the statement.
    where : str, optional
        Comma-separated conditions on the variables, in LaTeX.
    definitions : mapping of str to str or callable, optional
        For each pattern, such as ``"F_{n}"``, a LaTeX body, a builtin's name or a Python function.
    timeout : float
        The seconds after which the status is ``"undecided"``.
    seed : int
        The seed of the random cases.

    Returns
    -------
    EquationResult
        The status and its evidence. Notation that cannot be read gives ``"unsupported"``.

    Raises
    ------
    TypeError
        If an argument has the wrong type.
    ValueError
        If `timeout` is not positive.

    Examples
    --------
    >>> check_equation(r"\sum_{k=0}^{n} \binom{n}{k} = 2^n", {"n": "natural"}).status
    'proved'
    >>> print(check_equation(r"\sqrt{x^2} = x", {"x": "real"}))
    refuted: at x = -1, the left side is 1 and the right side is -1
    """
    if not isinstance(latex, str):
        raise TypeError(f"latex must be a string, not {format_truncated(latex)}")
    if not isinstance(where, str | None):
        raise TypeError(f"where must be a string of conditions, not {format_truncated(where)}")
    equation = Equation(
        latex,
        _validate_declarations("variables", variables, allow_callable=False),
        where,
        _validate_declarations("definitions", definitions, allow_callable=True),
    )
    arguments = equation, validate_timeout(timeout), validate_integer("seed", seed)
    # A new worker sees a Python function, and the state that it reads, as they are now.
    is_opaque = any(map(callable, equation.definitions.values()))
    call = call_in_worker if is_opaque else call_in_reused_worker
    try:
        return call(_check_in_process, *arguments, timeout=timeout, memory_bytes=MAX_MEMORY_BYTES)
    except _RESOURCE_ERRORS as error:
        return _convert_error(error)


def iter_results(
    equations: Iterable[Equation],
    *,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    seed: int = 0,
    jobs: int | None = None,
) -> Iterator[tuple[int, EquationResult]]:
    """Check `equations` in `jobs` workers, and yield each index and result as it finishes."""
    timeout, seed = validate_timeout(timeout), validate_integer("seed", seed)
    tasks = ((equation, timeout, seed) for equation in equations)
    results = run_tasks(
        _check_in_process, tasks, jobs=jobs, timeout=timeout, memory_bytes=MAX_MEMORY_BYTES
    )
    with closing(results):
        for index, task in results:
            yield index, _convert_error(task.error) if task.error else task.value


def _validate_declarations(name: str, value: Any, allow_callable: bool) -> dict[str, Any]:
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise TypeError(f"{name} must be a mapping, not {format_truncated(value)}")
    for key, item in value.items():
        if not isinstance(key, str):
            raise TypeError(f"the keys of {name} must be strings, not {format_truncated(key)}")
        if not (isinstance(item, str) or (allow_callable and callable(item))):
            expected = "a string or a function" if allow_callable else "a string"
            raise TypeError(f"{name}[{key!r}] must be {expected}, not {format_truncated(item)}")
    return dict(value)


def _check_in_process(equation: Equation, timeout: float, seed: int) -> EquationResult:
    deadline = monotonic() + _SOFT_TIMEOUT_FRACTION * timeout
    source = equation.latex, equation.variables, equation.where, equation.definitions
    try:
        statement = parse_statement(*source)
    except UnsupportedNotationError as error:
        return EquationResult("unsupported", str(error), column=error.column)
    except ValueError as error:
        return EquationResult("unsupported", str(error))
    builder = partial(build_certificate, *source)
    return check_statement(statement, seed=seed, deadline=deadline, build_certificate=builder)


def _convert_error(error: Exception) -> EquationResult:
    if isinstance(error, MemoryError):
        reason = f"it exceeded the memory bound of {MAX_MEMORY_BYTES // 2**20:,} MiB"
    elif isinstance(error, RecursionError):
        reason = "the formula or its definitions are nested too deeply"
    else:
        reason = (
            str(error) if isinstance(error, WorkerError) else f"{type(error).__name__}: {error}"
        )
    return EquationResult("undecided", f"the check did not finish: {reason}")
