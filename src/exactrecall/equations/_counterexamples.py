"""The search for a counterexample. It is budgeted by work, so its result is independent of load."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from time import monotonic

from exactrecall._expressions.syntax import Statement
from exactrecall.equations._cases.bounded import PointSampler, is_bounded, is_sampled
from exactrecall.equations._cases.generation import (
    CaseGenerator,
    find_constants,
    has_python_definition,
)
from exactrecall.equations._cases.integers import shrink_case
from exactrecall.equations._cases.numbers import (
    Point,
    compute_size,
    iter_simpler_values,
    list_small_values,
)
from exactrecall.equations._comparison import Comparison, PointEvaluator, Verdict, choose_precision
from exactrecall.equations._enumeration import IncompleteEnumerationError, list_points
from exactrecall.equations._evidence import MIN_CASE_COUNT, Evidence

_MAX_CASE_WORK = 2_500_000  # a million units take about 0.3 s
_MAX_CLOSED_WORK = 10_000_000
_PHASE_WORK = 30_000  # one share; a weight is a number of shares
_PROPOSAL_WORK = 60
_MIN_PHASE_CASES = 3
_MIN_CASES_WEIGHT = 4
_FEW_CASES_WEIGHT = 30
_TOTAL_WEIGHT = 150
_SHRINK_WORK = 1_000_000
_SAMPLE_CASE_COUNT = 40
_ENUMERATED_POINT_COUNT = 300


class CounterexampleSearch:
    """Evaluates a statement at proposed points, and records what they show in `evidence`.

    Its methods raise TimeoutError after `deadline`, a value of `time.monotonic`.
    """

    def __init__(self, statement: Statement, seed: int, effort: float, deadline: float) -> None:
        self._statement = statement
        self._effort = effort
        self._deadline = deadline
        self._evaluator = PointEvaluator(statement)
        self._generator = CaseGenerator(self._evaluator, seed)
        self._sampler = PointSampler(self._evaluator, seed)
        self.evidence = Evidence(not statement.variables, self._generator.region.decode_point)
        self._first_case_work: int | None = None
        self._visited: set[tuple[object, ...]] = set()

    def run_quick_cases(self) -> None:
        """Try the few points that refute most misprints, before a proof is attempted."""
        if is_sampled(self._statement):
            self._run_phase(self._sampler.iter_points(), 1, max_proposals=2)
        elif self._statement.variables:
            self._run_phase(self._generator.iter_generic_points(), 1, max_proposals=1)
            self._run_phase(self._generator.iter_small_points(), 1, max_proposals=2)

    def run_all_cases(self, bounded_scale: int = 1) -> None:
        """Try each kind of point in turn, until one refutes the statement.

        `bounded_scale` is a further factor on the work for arrays and for ranges with test limits.
        """
        generator = self._generator
        constants = find_constants(self._evaluator)
        self._evaluator.precision = choose_precision(constants)
        if is_sampled(self._statement):
            self._run_bounded_cases(bounded_scale)
            if is_bounded(self._statement):
                return
        elif self._statement.variables and is_bounded(self._statement):
            self._run_enumeration(1)
        if self.evidence.is_exhaustive:
            return
        is_opaque = has_python_definition(self._statement)
        is_number_theoretic = generator.is_number_theoretic()
        self._run_phase(generator.iter_small_points(), 2, max_proposals=300)
        if not self._statement.variables:
            return
        self._run_phase(generator.iter_edge_points(), 1)
        self._run_phase(generator.iter_constant_points(constants), 4, max_proposals=1000)
        self._run_phase(generator.iter_sweep_points(), 12 if generator.integer_names else 5)
        if is_number_theoretic or not is_opaque:
            self._run_phase(generator.iter_structured_points(), 12 if is_number_theoretic else 1)
            self._run_phase(generator.iter_long_sweep_points(), 16 if is_number_theoretic else 1)
        draws = generator.iter_random_points(max_bits=6 if is_opaque else 64)
        self._run_phase(draws, 1, max_proposals=round(120 * self._effort))

    def _run_bounded_cases(self, scale: int) -> None:
        """Try a sample that reaches the test limits, and then every point if there are few."""
        factor = scale * self._effort
        count = round(_SAMPLE_CASE_COUNT * max(factor, 0.3))
        self._run_phase(self._sampler.iter_points(), scale, max_proposals=count)
        self._run_phase(self._sampler.iter_structured_points(), scale, max_proposals=count)
        if self.evidence.counterexample or self.evidence.is_malformed:
            return
        self._run_enumeration(scale)
        if not self.evidence.is_exhaustive and self.evidence.case_count < MIN_CASE_COUNT:
            # The cases are expensive, or the conditions reject most points, which are now moved.
            random, region = Random(0), self._generator.region
            draws = (x and region.project_point(x, random) for x in self._sampler.iter_points())
            self._run_phase(draws, 2 * scale, max_proposals=count)

    def _run_enumeration(self, scale: int) -> None:
        """Try every point, smallest first, if the domain has few."""
        max_count = round(_ENUMERATED_POINT_COUNT * scale * self._effort)
        with suppress(IncompleteEnumerationError):
            names, region = self._statement.variables, self._generator.region
            points = [
                {x: point[x] for x in names} for point in list_points(self._evaluator, max_count)
            ]
            self._run_phase(points, 3 * scale)
            self.evidence.is_exhaustive = all(
                tuple(point.values()) in self._visited or region.excludes(point) for point in points
            )

    def record_comparison(self, point: Point, comparison: Comparison) -> None:
        """Add a point of the domain to the evidence, unless it adds nothing to an earlier visit."""
        key = tuple(point.values())
        if key not in self._visited or comparison.verdict is Verdict.FALSE:
            self._visited.add(key)
            self.evidence.add_comparison(point, comparison)
        self._check_deadline()

    def minimize_counterexample(self) -> None:
        """Replace the counterexample by the smallest one within a budget."""
        assert self.evidence.counterexample is not None
        witness, comparison = self.evidence.counterexample
        random = Random(0)
        comparisons = {tuple(witness.values()): comparison}
        work_limit = self._evaluator.work + _SHRINK_WORK * min(1, self._effort)

        def is_counterexample(point: Point) -> bool:
            if (key := tuple(point.values())) not in comparisons:
                budget = int(work_limit - self._evaluator.work)
                if budget <= 0 or monotonic() > self._deadline:
                    return False
                if not self._generator.region.contains(point):
                    return False
                comparisons[key] = self._evaluator.compare_sides(point, budget)
            return comparisons[key].verdict is Verdict.FALSE

        def iter_smaller_points(point: Point) -> Iterator[Point]:
            size = compute_size(*point.values())
            candidates = [*islice(self._generator.iter_small_points(), 40)]
            if is_sampled(self._statement):  # a smaller size needs another code
                draws = (self._sampler.draw_point(index // 10, True) for index in range(40))
                candidates += filter(None, draws)
            for name, domain in self._statement.variables.items():
                values = [*iter_simpler_values(point[name]), *list_small_values(domain.number_set)]
                candidates += ({**point, name: value} for value in values)
            sized = ((compute_size(*item.values()), item) for item in candidates)
            ordered = sorted((pair for pair in sized if pair[0] < size), key=lambda pair: pair[0])
            yield from (item for _, item in ordered)
            # Under a condition such as a + b = n, no variable can decrease alone.
            for name, value in point.items():
                others = {other: point[other] for other in point if other != name}
                for simpler in iter_simpler_values(value) if self._statement.conditions else ():
                    if self._evaluator.work > work_limit:
                        return
                    moved = self._generator.region.project_point({name: simpler, **others}, random)
                    if moved and compute_size(*moved.values()) < size:
                        yield moved

        witness = shrink_case(witness, iter_smaller_points, is_counterexample)
        self.evidence.counterexample = witness, comparisons[tuple(witness.values())]

    def _run_phase(
        self, proposals: Iterable[Point | None], weight: int, max_proposals: int | None = None
    ) -> None:
        """Evaluate `proposals` until they end, one refutes, or `weight` shares of work are used."""
        evaluator, evidence = self._evaluator, self.evidence
        start_work, start_count = evaluator.work, len(self._visited)
        share = _PHASE_WORK * self._effort
        for point in islice(proposals, max_proposals):
            # An expensive statement exceeds its shares, to reach a minimum number of cases.
            if len(self._visited) - start_count >= _MIN_PHASE_CASES:
                shares = weight
            else:
                has_few_cases = evidence.case_count < MIN_CASE_COUNT
                shares = max(weight, _FEW_CASES_WEIGHT if has_few_cases else _MIN_CASES_WEIGHT)
            is_spent = evaluator.work - start_work > share * shares
            has_ended = evidence.counterexample or evidence.is_malformed
            if has_ended or is_spent or evaluator.work > share * _TOTAL_WEIGHT:
                return
            evaluator.work += _PROPOSAL_WORK
            is_new = point is not None and tuple(point.values()) not in self._visited
            if point is not None and is_new and self._generator.region.contains(point):
                self._evaluate_point(point)
            self._check_deadline()

    def _evaluate_point(self, point: Point) -> None:
        """Compare the sides, with a budget in proportion to the cost of the first case."""
        if not point:
            budget = _MAX_CLOSED_WORK
        elif self._first_case_work is None:
            budget = _MAX_CASE_WORK
        else:
            budget = min(_MAX_CASE_WORK, 4 * self._first_case_work) + 10 * _PHASE_WORK
        start_work = self._evaluator.work
        self.record_comparison(point, self._evaluator.compare_sides(point, budget))
        if self._first_case_work is None and self.evidence.case_count:
            self._first_case_work = self._evaluator.work - start_work

    def _check_deadline(self) -> None:
        if monotonic() > self._deadline:
            raise TimeoutError
