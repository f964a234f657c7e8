"""Find the values of rho at which a comparison in a user's function changes its result."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from mpmath import mpf

from exactrecall._numeric.precision import mpmath_precision
from exactrecall.radial._custom.tracing import ComparisonSite, ComparisonTrace

MAX_BREAKPOINTS = 1_000
MAX_TRACED_COMPARISONS = 1_000_000
SEARCH_BITS = 256

_THRESHOLD_BITS = 200
_BISECTION_WIDTH = 2.0 ** -(_THRESHOLD_BITS + 8)
_MINIMUM_WIDTH = 2.0**-44  # relative; wider than the rounding noise of doubles
_MAX_APERIODIC_THRESHOLDS = 8
_MAX_PRECISE_THRESHOLDS = 24

TraceCall = Callable[[ComparisonTrace, mpf], None]


class ThresholdError(ValueError):
    """The thresholds of a function cannot be determined."""


class TooManyThresholdsError(ThresholdError):
    """The search exceeds one of its limits."""

    def __str__(self) -> str:
        return (
            f"f has too many thresholds to locate (the limits are {MAX_BREAKPOINTS:,} thresholds "
            f"and {MAX_TRACED_COMPARISONS:,} comparisons); pass a smaller support, or pass every "
            "threshold in breakpoints"
        )


def find_thresholds(trace_call: TraceCall, grid: list[float]) -> list[mpf]:
    """Return the sorted thresholds of the function that `trace_call(trace, rho)` runs.

    The search covers the range of `grid`. It raises ThresholdError if it cannot finish.
    """
    with mpmath_precision(SEARCH_BITS):
        # The kinks of abs are optional: adaptive quadrature handles those of abs(sin(rho)).
        with suppress(TooManyThresholdsError):
            return _ThresholdSearch(trace_call, records_abs=True).run(grid)
        return _ThresholdSearch(trace_call, records_abs=False).run(grid)


class _Sample(NamedTuple):
    """The comparisons of f at one rho."""

    rho: mpf
    signs: dict[ComparisonSite, int]
    """The sign of left - right."""
    margins: dict[ComparisonSite, tuple[mpf, ...]]
    """|left - right|, then the operands, which break a tie where one is lost in the rounding."""


class _ThresholdSearch:
    """Locate the zeros of left - right for every comparison that a function makes."""

    def __init__(self, trace_call: TraceCall, records_abs: bool) -> None:
        self._trace_call, self._records_abs = trace_call, records_abs
        self._samples: list[_Sample] = []
        self._thresholds: set[mpf] = set()
        self._comparison_count = 0

    def run(self, initial_grid: Iterable[float]) -> list[mpf]:
        """Return the sorted thresholds within the range of `initial_grid`."""
        grid = [mpf(rho) for rho in sorted(set(initial_grid))]
        # A function that compares nothing at one rho takes the same path at every rho.
        if not self._add_sample(grid[len(grid) // 2]).signs:
            return []
        self._samples.clear()
        samples = [self._add_sample(rho) for rho in grid]
        # A periodic condition can alias with the grid, so the step is halved until nothing is
        # new: first for sign changes, which are cheap to count, then for located thresholds.
        for count_changes in (self._count_sign_changes, self._locate_thresholds):
            count_before = 0
            while (count := count_changes()) > max(count_before, _MAX_APERIODIC_THRESHOLDS):
                if count > MAX_BREAKPOINTS:
                    raise TooManyThresholdsError
                count_before = count
                samples += [self._add_sample((a.rho + b.rho) / 2) for a, b in pairwise(samples)]
                samples.sort(key=attrgetter("rho"))
        return sorted(self._thresholds)

    def _sort_samples(self) -> list[_Sample]:
        self._samples.sort(key=attrgetter("rho"))
        return [next(equal) for _, equal in groupby(self._samples, attrgetter("rho"))]

    def _count_sign_changes(self) -> int:
        return sum(left.signs != right.signs for left, right in pairwise(self._sort_samples()))

    def _add_sample(self, rho: mpf) -> _Sample:
        trace = ComparisonTrace(self._records_abs)
        self._trace_call(trace, rho)
        if trace.opaque_line is not None:
            raise ThresholdError(
                f"f makes a comparison (line {trace.opaque_line}) after converting rho to a "
                "float, an integer or an array, so its thresholds cannot be located; compare "
                "rho itself and use mpmath's functions, or pass every threshold in breakpoints"
            )
        self._comparison_count += len(trace.operands) + 1
        if self._comparison_count > MAX_TRACED_COMPARISONS:
            raise TooManyThresholdsError
        sample = _Sample(rho, {}, {})
        for site, (left, right) in trace.operands.items():
            sample.signs[site] = 1 if left > right else -(left < right)
            larger, smaller = (left, right) if sample.signs[site] > 0 else (right, left)
            sample.margins[site] = larger - smaller, larger, -smaller
        self._samples.append(sample)
        return sample

    def _locate_thresholds(self) -> int:
        """Resolve each sign change and minimum of |left - right|; return the threshold count."""
        sample_count = 0
        while sample_count < len(self._samples):
            sample_count, samples = len(self._samples), self._sort_samples()
            self._bisect_intervals(list(pairwise(samples)))
            for triple in zip(samples, samples[1:], samples[2:], strict=False):
                for site in triple[1].signs:
                    self._refine_minimum(site, *triple)
        return len(self._thresholds)

    def _bisect_intervals(self, intervals: list[tuple[_Sample, _Sample]]) -> None:
        while intervals := [(a, b) for a, b in intervals if a.signs != b.signs]:
            if len(intervals) > 2 * MAX_BREAKPOINTS:  # a sample on a threshold has two sides
                raise TooManyThresholdsError
            # Many thresholds usually come from a convergence loop, whose steps are negligible.
            # Quadrature resolves a real jump from a coarse breakpoint too, at a higher cost.
            width = (
                _BISECTION_WIDTH if len(intervals) <= _MAX_PRECISE_THRESHOLDS else _MINIMUM_WIDTH
            )
            halves = []
            for left, right in intervals:
                centre = (left.rho + right.rho) / 2
                if right.rho - left.rho < centre * width:
                    self._thresholds.add(mpf(centre, prec=_THRESHOLD_BITS))
                else:
                    middle = self._add_sample(centre)
                    halves += [(left, middle), (middle, right)]
            intervals = halves

    def _refine_minimum(
        self, site: ComparisonSite, left: _Sample, middle: _Sample, right: _Sample
    ) -> None:
        """Narrow a local minimum of |left - right|: two sign changes may lie between samples."""
        sign = middle.signs[site]

        def get_margin(sample: _Sample) -> tuple[mpf, ...]:
            return sample.margins[site] if sample.signs.get(site) == sign else ()

        if not get_margin(left) > get_margin(middle) <= get_margin(right):
            return
        while right.rho - left.rho > middle.rho * _MINIMUM_WIDTH and get_margin(middle):
            before, after = (self._add_sample((middle.rho + end.rho) / 2) for end in (left, right))
            samples = [left, before, middle, after, right]
            index = min((1, 2, 3), key=lambda index: get_margin(samples[index]))
            left, middle, right = samples[index - 1 : index + 2]
