"""Comparisons in a CustomRule's function become breakpoints, or the rule is rejected."""

import bisect
import gc
import math
import sys

import mpmath
import numpy as np
import pytest
import sympy

from exactrecall import radial
from exactrecall.radial import CustomRule
from exactrecall.radial._custom import sampling, thresholds, tracing

RHO = sympy.Symbol("rho")
INNER_BALL, OUTER_BALL = radial.Spherical(5), radial.Spherical("5.001")
GAUSSIAN_INTEGRAL = math.sqrt(2 * math.pi)


@pytest.fixture
def short_search(monkeypatch):
    """Keep the grid within a factor of 16 of its unit, and bisect to 112 bits instead of 208.

    The samples around each feature are those of the default grid, and the tests compare 9 digits.
    """
    monkeypatch.setattr(sampling, "_OCTAVES", [step for step in sampling._OCTAVES if step <= 4])
    monkeypatch.setattr(thresholds, "_BISECTION_WIDTH", 2.0**-112)


def select_nested(rho):
    if rho > 4.99:
        if rho >= 5.04:
            return 0
        return abs(rho - 5.02) < 0.001
    return 0


def select_with_float(rho):
    distance = math.fabs(rho - 5)
    return 1 if distance < 0.0005 else 0


def is_between(value, lower, upper):
    return lower < value < upper


def test_threshold_search_matches_closed_form_of_thin_shell(oracle, is_close):
    rule = CustomRule(lambda rho: mpmath.exp(-rho * rho / 2) + (1 if 5 < rho < 5.05 else 0))
    expected = (2 * oracle.pi) ** 1.5 + 4 * oracle.pi / 3 * (oracle.mpf(5.05) ** 3 - 125)
    assert is_close(rule.eigenvalue(3, 0), expected)
    assert float(expected) == pytest.approx(31.6151764451, abs=1e-10)


# Each row is a narrow feature and its integral over rho > 0.
FEATURES = {
    "float variable": (select_with_float, 0.001),
    "abs kink": (lambda r: (1 - 1000 * abs(r - 5) + abs(1 - 1000 * abs(r - 5))) / 2, 0.001),
    "rules": (lambda r: OUTER_BALL.activation(r) - INNER_BALL.activation(r), 0.001),
    "numpy.clip": (lambda r: np.clip(1 - 100 * np.fabs(r - 5), 0, 1), 0.01),
    "abs": (lambda r: abs(r - 5) < 0.01, 0.02),
    "square": (lambda r: 2 < r * r < 2.001, math.sqrt(2.001) - math.sqrt(2)),
    "product": (lambda r: (r - 5) * (r - 5.001) < 0, 0.001),
    "cubic": (lambda r: r > 4 and (r - 5) * (r - 5.001) * (r - 5.003) > 0 and r < 5.002, 0.001),
    "max": (lambda r: max(0, 1 - 1000 * abs(r - 5)), 0.001),
    "min": (lambda r: max(0, min(r - 5, 5.01 - r)), 0.000025),
    "nested": (select_nested, 0.002),
    "helper": (lambda r: is_between(r, 7, 7.001), 0.001),
    "loop": (lambda r: sum(abs(r - k) < 0.001 for k in (3, 4, 6)), 0.006),
    "bisect": (lambda r: [0, 1, 0][bisect.bisect([5, 5.001], r)], 0.001),
    "mpmath.log": (lambda r: abs(mpmath.log(r) - 2) < 1e-4, 2 * math.e**2 * math.sinh(1e-4)),
    "mpmath.exp": (lambda r: mpmath.exp(-(((r - 5) * 1000) ** 2)) > 1 / math.e, 0.002),
    "mpmath.sign": (lambda r: mpmath.sign(r - 5) - mpmath.sign(r - 5.001), 0.002),
    "odd": (lambda r: (5 < r < 5.002) * abs(r - 5.001) * 1000, 0.001),
    "numpy.where": (lambda r: np.where((r > 5) & (r < 5.001), 1, 0), 0.001),
    "numpy.heaviside": (lambda r: np.heaviside(r - 5, 1) - np.heaviside(r - 5.001, 1), 0.001),
    "numpy.maximum": (lambda r: np.maximum(0, 1 - 100 * np.abs(r - 5)), 0.01),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FEATURES)
@pytest.mark.usefixtures("short_search")
def test_threshold_search_finds_narrow_feature(name):
    feature, integral = FEATURES[name]
    rule = CustomRule(lambda r: mpmath.exp(-r * r / 2) + 1 * feature(r), support=9)
    value = rule.eigenvalue(1, 0, 9)
    assert float(value) == pytest.approx(GAUSSIAN_INTEGRAL + 2 * integral, rel=1e-9)


@pytest.mark.parametrize("library", [math, np])
@pytest.mark.parametrize("name", ["max", "numpy.where"])
@pytest.mark.usefixtures("short_search")
def test_threshold_search_supports_functions_in_doubles(name, library):
    feature, integral = FEATURES[name]
    value = CustomRule(lambda r: library.exp(-r * r / 2) + feature(r), 9).eigenvalue(1, 0, 9)
    assert float(value) == pytest.approx(GAUSSIAN_INTEGRAL + 2 * integral, rel=1e-9)


def test_threshold_search_supports_sympy_piecewise():
    shell = sympy.Piecewise((1, abs(RHO - 5) < sympy.Rational(1, 1000)), (0, True))
    assert float(CustomRule(shell).eigenvalue(1, 0)) == pytest.approx(0.004, rel=1e-14)


def test_threshold_at_integrable_singularity_is_not_sampled():
    value = CustomRule(lambda r: mpmath.log(abs(r - 1)), support=3).eigenvalue(1, 0, 8)
    assert float(value) == pytest.approx(4 * math.log(2) - 6, rel=1e-8)


@pytest.mark.slow
def test_threshold_search_finds_every_period():
    rule = CustomRule(lambda r: r % 1 < 2**-10, support=6)
    assert float(rule.eigenvalue(1, 0, 10)) == pytest.approx(12 * 2**-10, rel=1e-10)


def test_threshold_search_ignores_unbounded_abs_kinks(monkeypatch):
    monkeypatch.setattr(thresholds, "MAX_BREAKPOINTS", 5)
    value = CustomRule(lambda r: mpmath.exp(-r) * abs(mpmath.sin(r))).eigenvalue(1, 0, 4)
    assert float(value) == pytest.approx(1 / math.tanh(math.pi / 2), rel=1e-4)


@pytest.mark.slow
def test_threshold_search_rejects_unbounded_threshold_count(monkeypatch):
    monkeypatch.setattr(thresholds, "MAX_BREAKPOINTS", 20)
    with pytest.raises(ValueError, match="too many thresholds"):
        CustomRule(lambda r: mpmath.exp(-r) * (r % 3 < 1)).eigenvalue(1, 0)


@pytest.mark.parametrize(
    "feature",
    [
        lambda r: 5 < float(r) < 5.05,
        lambda r: math.fabs(r - 5) < 0.01,
        lambda r: max(0, 1 - 100 * abs(float(r) - 5)),
        lambda r: math.isclose(r, 5, abs_tol=0.01),
        lambda r: int(100 * r) == 500,
        lambda r: mpmath.floor(100 * r) == 500,
        lambda r: np.where(np.abs(np.asarray(r, float) - 5) < 0.01, 1, 0),
        lambda r: np.interp(r, [5, 5.01, 5.02], [0, 1, 0]),
    ],
)
@pytest.mark.usefixtures("short_search")
def test_threshold_search_rejects_comparison_of_plain_floats(feature):
    rule = CustomRule(lambda r: math.exp(-r) + feature(r))
    with pytest.raises(ValueError, match="pass every threshold in breakpoints"):
        rule.eigenvalue(1, 0, 9)
    assert rule([1, 2]) == pytest.approx([math.exp(-1), math.exp(-2)])


@pytest.mark.parametrize("library", [math, np, mpmath])
def test_threshold_search_accepts_smooth_function_with_parameter_checks(library):
    def evaluate_decay(rho, scale=2.0):
        if scale <= 0 or rho < 0:
            raise ValueError
        value = 1 if float(rho) == 0 else library.exp(-rho / scale)
        return value if scale > 1 else None

    tracer = sys.gettrace()
    assert float(CustomRule(evaluate_decay).eigenvalue(1, 0, 10)) == pytest.approx(4, rel=1e-10)
    assert sys.gettrace() is tracer


def test_trace_ignores_comparison_in_gc_callback():
    def compare_in_callback(phase, details):  # hypothesis installs such a callback
        return mpmath.mpf(1) > 0

    def allocate_and_compare(rho):
        return list(map(list, [()] * 10 * gc.get_threshold()[0])) and rho < 5

    trace = tracing.ComparisonTrace(records_abs=False)
    gc.callbacks.append(compare_in_callback)
    try:
        trace.run(allocate_and_compare, mpmath.mpf(4))
    finally:
        gc.callbacks.remove(compare_in_callback)
    assert list(trace.operands.values()) == [(4, 5)]
    assert gc.isenabled()
