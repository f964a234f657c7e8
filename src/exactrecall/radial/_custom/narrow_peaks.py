"""Find the narrow peaks of a Python function, which can lie between any two samples.

A formula changes much faster than rho where two of its operands have equal magnitudes, as in
`rho - 5`, `log(rho / 5)` or `npdf(rho, 5, 1e-6)`. Those points are located by tracing the function,
and its difference quotients there show whether it has a peak, and how wide the peak is.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations, islice, pairwise
from types import FrameType
from typing import Any

from flint import arb
from mpmath import mpf

from exactrecall._numeric.precision import mpmath_precision
from exactrecall.radial._custom.sampling import BallFunction
from exactrecall.radial._custom.thresholds import SEARCH_BITS, TraceCall
from exactrecall.radial._custom.traced_double import TracedDouble
from exactrecall.radial._custom.tracing import ComparisonTrace, is_user_frame

_GRID_STRIDE = 8
_MAX_OPERANDS = 12  # in one frame
_MAX_PAIRS = 4_096  # in one call of f
_MAX_CROSSINGS_PER_PAIR = 8  # a pair with more oscillates
_MAX_CROSSINGS = 1_024
_NOISE_BITS_AND_ORDERS = ((200, 8), (44, 4), (44, 1))  # the most sensitive test is first
_CONTROL_RATIO = 0.9371  # not a round number, which f may use
_RELATIVE_STEPS = [2.0**-bits for bits in range(3, 48, 2)]

_OperandPair = tuple[int, int, int, int]
"""The id of a code object, a bytecode offset, the count of earlier visits, and the pair's index."""


def find_peak_breakpoints(f: BallFunction, trace_call: TraceCall, grid: list[float]) -> list[float]:
    """Return breakpoints on both sides of each narrow peak of `f` within the range of `grid`."""
    coarse_grid = [*grid[:-1:_GRID_STRIDE], grid[-1]]
    centers = set(islice(_iter_crossings(trace_call, coarse_grid), _MAX_CROSSINGS))
    breakpoints: list[float] = []
    previous_center = 0.0
    for center in sorted(centers):
        if center < previous_center * (1 + _RELATIVE_STEPS[-1]):
            continue
        previous_center = center
        # f may be undefined at the center. Adaptive quadrature approaches such a point by itself.
        with mpmath_precision(SEARCH_BITS), suppress(ArithmeticError, ValueError):
            breakpoints += _list_breakpoints(f, center, grid[-1])
    return breakpoints


class _OperandTrace(ComparisonTrace):
    """The ratios of the operands that meet in one call of f."""

    def __init__(self) -> None:
        super().__init__(records_abs=False)
        self.log_ratios: dict[_OperandPair, float] = {}
        self._visits: Counter[tuple[int, int]] = Counter()

    def _trace_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        if is_user_frame(frame):
            frame.f_trace_lines = False
            return self._trace_return
        if (caller := frame.f_back) and is_user_frame(caller):
            self._record_operands(caller, frame.f_locals.values())
        return None

    def _trace_return(self, frame: FrameType, event: str, _argument: Any) -> Any:
        # Arithmetic on plain floats makes no call, so any two numbers of the frame may have met.
        if event == "return":
            code = frame.f_code
            global_values = map(frame.f_globals.get, code.co_names)
            self._record_operands(
                frame, [*frame.f_locals.values(), *code.co_consts, *global_values]
            )
        return self._trace_return

    def _record_operands(self, frame: FrameType, values: Iterable[object]) -> None:
        if len(self.log_ratios) >= _MAX_PAIRS:
            return
        location = id(frame.f_code), frame.f_lasti
        self._visits[location] += 1
        logarithms = [0.0, *islice(_iter_log_magnitudes(values), _MAX_OPERANDS)]  # log(1) is 0
        for index, (left, right) in enumerate(combinations(logarithms, 2)):
            self.log_ratios[*location, self._visits[location], index] = left - right


def _iter_log_magnitudes(values: Iterable[object]) -> Iterator[float]:
    """Yield log |x| for each number x in `values`, including those in *args and **kwargs."""
    for value in values:
        items = tuple(islice(value.values(), _MAX_OPERANDS)) if isinstance(value, dict) else value
        for item in items[:_MAX_OPERANDS] if isinstance(items, tuple) else [items]:
            if isinstance(item, int | float | mpf | TracedDouble):
                with suppress(OverflowError):
                    yield math.log(min(max(abs(float(item)), 1e-300), 1e300))


def _iter_crossings(trace_call: TraceCall, grid: list[float]) -> Iterator[float]:
    """Yield the values of rho at which two operands have equal magnitudes."""
    from scipy.optimize import brentq

    @cache
    def compute_log_ratios(rho: float) -> dict[_OperandPair, float]:
        trace_call(trace := _OperandTrace(), mpf(rho))
        return trace.log_ratios

    def compute_log_ratio(rho: float, pair: _OperandPair) -> float:
        return compute_log_ratios(rho).get(pair, 0)

    brackets = defaultdict(list)
    for start, end in pairwise(grid):
        for pair, log_ratio in compute_log_ratios(start).items():
            if log_ratio * compute_log_ratio(end, pair) < 0:
                brackets[pair].append((start, end))
    for pair, intervals in brackets.items():
        for start, end in intervals if len(intervals) <= _MAX_CROSSINGS_PER_PAIR else ():
            yield brentq(compute_log_ratio, start, end, (pair,), xtol=start * 1e-16, disp=False)


def _list_breakpoints(f: BallFunction, center: float, max_rho: float) -> list[float]:
    """Return points that approach `center`, as far as the estimates of f'(center) diverge."""
    evaluate = cache(lambda rho: f(arb(rho)))

    def list_points(rho: float, sign: int) -> list[float]:
        return [point for step in _RELATIVE_STEPS if (point := rho * (1 + sign * step)) <= max_rho]

    def count_steps(rho: float, sign: int, noise_bits: int, max_order: int) -> int:
        points = list_points(rho, sign)
        steps = [arb(point) - rho for point in points]
        slopes = [(evaluate(p) - evaluate(rho)) / h for p, h in zip(points, steps, strict=True)]
        return _count_divergent_steps(steps, slopes, abs(evaluate(rho)) / 2**noise_bits, max_order)

    for settings in _NOISE_BITS_AND_ORDERS:
        count = max(count_steps(center, sign, *settings) for sign in (-1, 1))
        if not count:
            break
        # Divergence down to the last step is a jump, a singularity or rounding noise. Noise,
        # oscillation and rapid decay also cause the same divergence at a control point.
        if count < len(_RELATIVE_STEPS) and all(
            count > count_steps(center * _CONTROL_RATIO, sign, *settings) + 1 for sign in (-1, 1)
        ):
            return [center, *list_points(center, -1)[:count], *list_points(center, 1)[:count]]
    return []


def _count_divergent_steps(steps: list[arb], slopes: list[arb], noise: arb, max_order: int) -> int:
    """Return the number of `steps` up to the last at which the change of `slopes` grows.

    Richardson extrapolation removes the smooth background, which would otherwise hide a low peak.
    """
    count = 0
    for order in range(1, max_order + 1):
        changes = [abs(b - a) for a, b in pairwise(slopes)]
        for index, (previous, change) in enumerate(pairwise(changes), start=order + 1):
            if change > previous + noise / abs(steps[index]):
                count = max(count, index + 1)
        slopes = [
            b + (b - a) * steps[index + order] / (steps[index] - steps[index + order])
            for index, (a, b) in enumerate(pairwise(slopes))
        ]
    return count
