"""The stages of a search, which run in the worker."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from importlib import import_module
from itertools import chain, islice
from time import monotonic, process_time
from typing import Any, cast

from exactrecall._expressions.formula_function import format_point
from exactrecall._expressions.parsing.declarations import create_declarations
from exactrecall._expressions.parsing.statements import parse_statement
from exactrecall._parallel import limit_memory, report_status
from exactrecall._parallel.settings import capture_settings
from exactrecall._validation.limits import check_limit
from exactrecall.conjecture._cases import ConjectureCases, compute_case_size
from exactrecall.conjecture._limits import MAX_RULE_BYTES
from exactrecall.conjecture._results import Case
from exactrecall.conjecture._sides import (
    Conjecture,
    compare_answers,
    format_answer,
    load_sides,
)
from exactrecall.conjecture._state import SearchState, save_state
from exactrecall.equations._cases.integers import shrink_case
from exactrecall.equations._cases.numbers import Point, compute_size
from exactrecall.equations._comparison import Verdict

MAX_VARIABLES = 12
_SMALL_CASE_COUNT = 4096
_MAX_SMALL_PROPOSALS = 30_000
_WALL_TIME_FACTOR = 4  # bounds a stage whose sides wait, or whose machine is busy
_STATUS_INTERVAL_SECONDS = 0.1
_CLOCK_INTERVAL_SECONDS = 0.005  # reading the CPU clock is a system call
_TYPE_CHECK_SIZE = 12
_TYPE_CHECK_PROPOSALS = 200


class Stage(StrEnum):
    """A task of the worker. The value is its name in messages."""

    LOADING = "loading"
    SMALL = "small cases"
    PRIME_POWERS = "prime powers"
    DIGITS = "structured digits"
    SWEEP = "sweep"
    IMPORTING = "importing hypothesis"  # few searches need it, and it does not use the budget
    DRAWS = "hypothesis draws"
    SHRINKING = "shrinking"
    TYPE_CHECK = "type check"


class StageRunner:
    """Runs stages. It copies its state to shared memory before each case."""

    def __init__(self, conjecture: Conjecture, example_count: int) -> None:
        self._conjecture = conjecture
        self._example_count = example_count
        self._settings = capture_settings()
        self._visited: set[tuple[object, ...]] = set()

    def run_stage(
        self, buffer: Any, role_index: Any, stage: Stage, state: SearchState, seconds: float
    ) -> None:
        """Run `stage` for `seconds` of CPU time, and leave the updated `state` in `buffer`.

        Raise TimeoutError when the time is over, and SizeLimitError if a case is too large.
        """
        self._buffer, self._state, self._result = buffer, state, state.result
        self._role_index = role_index
        role_index.value = 0
        self._start_clock(seconds)
        save_state(buffer, state)
        max_bits = state.max_size.bit_length()
        try:
            match stage:
                case Stage.LOADING:
                    self._load_conjecture()
                case Stage.SMALL:
                    self._test_cases(self._iter_small_cases())
                case Stage.PRIME_POWERS:
                    self._test_points(self._cases.iter_prime_power_points(max_bits))
                case Stage.DIGITS:
                    self._test_points(self._cases.iter_digit_points(max_bits))
                case Stage.SWEEP:
                    self._test_points(self._cases.iter_sweep_points())
                case Stage.IMPORTING:
                    import_module("hypothesis")
                case Stage.DRAWS:
                    max_size = compute_case_size(1, *self._result.largest.values())
                    points = self._cases.draw_points(self._example_count, max_size, report_status)
                    self._start_clock(seconds)
                    self._test_points(points)
                case Stage.SHRINKING:
                    witness = cast(Point, self._result.witness)
                    shrink_case(witness, self._cases.iter_smaller_points, self._replace_witness)
                case Stage.TYPE_CHECK:
                    self._check_answer_types()
        finally:
            state.unused_seconds = max(0, self._cpu_deadline - process_time())
            state.unused_seconds *= monotonic() < self._wall_deadline
            save_state(buffer, state)

    def _start_clock(self, seconds: float) -> None:
        self._cpu_deadline = process_time() + seconds
        self._wall_deadline = monotonic() + _WALL_TIME_FACTOR * seconds
        self._status_time = self._next_check_time = monotonic()

    def _check_clock(self) -> None:
        """Raise TimeoutError if the stage's time is over. Restart the parent's timeout if not."""
        current_time = monotonic()
        if current_time < self._next_check_time:
            return
        self._next_check_time = current_time + _CLOCK_INTERVAL_SECONDS
        if process_time() > self._cpu_deadline or current_time > self._wall_deadline:
            raise TimeoutError
        if current_time > self._status_time + _STATUS_INTERVAL_SECONDS:
            self._status_time = current_time
            report_status()

    def _load_conjecture(self) -> None:
        conjecture = self._conjecture
        self._settings.apply()  # a spawned worker does not inherit them
        try:
            self._names = list(create_declarations(conjecture.variables).variables)
            check_limit("the number of variables", len(self._names), MAX_VARIABLES)
            statement = parse_statement(  # The formula makes every variable part of the domain.
                f"{' + '.join(self._names)} = 0",
                conjecture.variables,
                conjecture.where,
                conjecture.definitions,
            )
        except ValueError as error:
            raise ValueError(str(error)) from None
        for name, domain in statement.variables.items():
            if domain.number_set == "complex":
                raise ValueError(f"the variable {name} must not be complex; use check-equation")
            if domain.array_set or domain.test_limits:
                raise ValueError(
                    f"the domain of {name} must be a number set or a range; use check-equation"
                )
        self._cases = ConjectureCases(statement, self._result.seed)
        self._sides = load_sides(conjecture, self._names)
        limit_memory(MAX_RULE_BYTES)  # after the user's imports, which may map gigabytes

    def _iter_small_cases(self) -> Iterator[Case]:
        if (shells := self._cases.list_finite_shells(self._names)) is None:
            yield from self._iter_untested_cases(self._iter_small_points())
            return
        for size, shell in shells:
            if size > self._state.max_size:
                return
            for case in shell:
                self._check_clock()
                if case is not None:
                    yield case
            self._result.exhaustive_size = size
            self._visited.clear()  # later stages skip these cases by their size
        self._result.is_exhaustive = True

    def _iter_small_points(self) -> Iterator[Point]:
        proposal_count = 0
        for size in range(min(_SMALL_CASE_COUNT, self._state.max_size) + 1):
            for point in self._cases.iter_shell(size):
                proposal_count += 1
                yield point
            if self._cases.is_discrete:
                self._result.exhaustive_size = size
            if self._result.cases > _SMALL_CASE_COUNT or proposal_count > _MAX_SMALL_PROPOSALS:
                return

    def _iter_untested_cases(self, points: Iterable[Point | None]) -> Iterator[Case]:
        for point in points:
            tested_size = self._result.exhaustive_size
            case = self._select_case(point, 0 if tested_size is None else tested_size + 1)
            if case is not None and tuple(case.values()) not in self._visited:
                yield case

    def _test_points(self, points: Iterable[Point | None]) -> None:
        self._test_cases(self._iter_untested_cases(points))

    def _test_cases(self, cases: Iterable[Case]) -> None:
        """Compare the sides at `cases`, which are distinct and in the domain, until they differ."""
        result = self._result
        largest_sizes = dict.fromkeys(self._names, -1)
        largest_sizes |= {name: compute_case_size(x) for name, x in result.largest.items()}
        undefined, overlap, false = Verdict.UNDEFINED, Verdict.OVERLAP, Verdict.FALSE
        for case in cases:
            self._visited.add(tuple(case.values()))
            verdict, values = self._compare_sides(case)
            if verdict is undefined:
                result.excluded_cases += 1
                continue
            result.cases += 1
            result.inexact_cases += verdict is overlap
            for name, value in case.items():
                size = abs(value) if type(value) is int else compute_case_size(value)
                if size > largest_sizes[name]:
                    result.largest[name], largest_sizes[name] = value, size
            if verdict is false:
                self._record_witness(case, values)
                return

    def _replace_witness(self, point: Point) -> bool:
        """Make `point` the witness if it is a smaller counterexample, and return whether it is."""
        witness = cast(Case, self._result.witness)
        if compute_size(*point.values()) < compute_size(*witness.values()):
            with suppress(ValueError):  # a failure at another case does not cancel the refutation
                if case := self._select_case(point):
                    verdict, values = self._compare_sides(case)
                    if verdict is Verdict.FALSE:
                        self._record_witness(case, values)
                        return True
        return False

    def _check_answer_types(self) -> None:
        """Raise TypeError if a small case after the witness shows that a side has a wrong type."""
        points = chain.from_iterable(map(self._cases.iter_shell, range(_TYPE_CHECK_SIZE + 1)))
        for case in filter(None, map(self._select_case, islice(points, _TYPE_CHECK_PROPOSALS))):
            with suppress(ValueError):
                self._compare_sides(case)

    def _select_case(self, point: Point | None, min_size: int = 0) -> Case | None:
        """Return `point` in declaration order, or None if its size or the domain excludes it."""
        self._check_clock()
        if point is None:
            return None
        if not min_size <= compute_case_size(*point.values()) <= self._state.max_size:
            return None
        case = cast(Case, {name: point[name] for name in self._names})
        return case if self._cases.region.contains(case) else None

    def _evaluate_sides(self, case: Case) -> list[Any]:
        self._state.case = case
        save_state(self._buffer, self._state)
        values: list[Any] = []
        role_index = self._role_index
        for side in self._sides.values():
            role_index.value = len(values) + 1  # 1 for the rule, 2 for the oracle
            values.append(side(case))
        role_index.value = 0
        return values

    def _compare_sides(self, case: Case) -> tuple[Verdict, list[Any]]:
        values = self._evaluate_sides(case)
        try:
            return compare_answers(*values), values
        except TypeError as error:
            answers = " and ".join(
                f"the {role} returned {format_answer(value, 60)}"
                for role, value in zip(self._sides, values, strict=True)
            )
            cause = error if len(values) == 2 else "without an oracle, it must be a predicate"
            raise TypeError(f"{answers}{format_point(case)}: {cause}") from None

    def _record_witness(self, case: Case, values: list[Any]) -> None:
        result, texts = self._result, list(map(format_answer, values))
        result.witness = case
        result.rule_value, result.oracle_value = [*texts, None][:2]
        if list(map(format_answer, self._evaluate_sides(case))) != texts:
            raise TypeError(
                f"a side returned different values in two calls{format_point(case)}; "
                "it must be a deterministic function of the variables"
            )
