import mpmath
import pytest
import sympy
from sympy import Rational, exp, floor, pi, sqrt, tanh

from exactrecall import radial
from exactrecall.radial._custom import ball_scan

rho = sympy.Symbol("rho", positive=True)
GAUSSIAN = exp(-(rho**2) / 2)
GAUSSIAN_MASS = sqrt(2 * pi)  # the eigenvalue at n = 1 and omega = 0 is twice the integral


def build_peak(center, width):
    return exp(-(((rho - center) / width) ** 2))


def assert_mass(f, expected, support=None):
    value = radial.CustomRule(f, support).eigenvalue(1, 0, digits=25)
    with mpmath.workdps(40):
        assert abs(value / mpmath.mpf(sympy.N(expected, 40)) - 1) < 1e-24


@pytest.mark.slow
@pytest.mark.parametrize(
    ("feature", "area"),
    [
        (build_peak(5, Rational(1, 10**4)), sqrt(pi) / 10**4),
        (build_peak(Rational(16, 3), Rational(1, 10**15)), sqrt(pi) / 10**15),
        (build_peak(3, Rational(1, 500)) / 10**15, sqrt(pi) / 500 / 10**15),
        (build_peak(10**6, 1), sqrt(pi)),
        (tanh(10**5 * (rho - 5)) - tanh(10**5 * (rho - Rational(5001, 1000))), Rational(1, 500)),
    ],
    ids=["narrow", "below double spacing", "low", "distant", "saturating"],
)
def test_scan_finds_analytic_feature(feature, area):
    assert_mass(GAUSSIAN + feature, GAUSSIAN_MASS + 2 * area)


def test_scan_finds_difference_of_floors():
    pulse = floor(rho - Rational(510, 1000)) - floor(rho - Rational(511, 1000))
    assert_mass(1 + pulse, 2 + Rational(2, 1000), support=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("f", "expected"), [(1 / (1 + exp(rho)), 2 * sympy.log(2)), (rho / (exp(rho) - 1), pi**2 / 3)]
)
def test_scan_accepts_smooth_expression_that_balls_overestimate(f, expected):
    assert_mass(f, expected)


@pytest.mark.slow
def test_scan_refuses_unbounded_feature_count(monkeypatch):
    monkeypatch.setattr(ball_scan, "MAX_INTERVALS", 1000)
    with pytest.raises(ValueError, match="too many jumps or narrow features"):
        radial.CustomRule(sympy.sin(rho) / (1 + rho**6)).eigenvalue(1, 0)
