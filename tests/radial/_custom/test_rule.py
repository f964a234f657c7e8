import math
import pickle

import mpmath
import numpy as np
import pytest
import sympy
from scipy import optimize

from exactrecall import radial
from exactrecall.errors import PrecisionError
from exactrecall.radial import CustomRule
from exactrecall.radial._custom import transform

RHO = sympy.Symbol("rho")


def evaluate_gaussian(rho):
    return mpmath.exp(-rho * rho / 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("custom", "builtin", "n", "omega", "digits"),
    [
        (CustomRule(evaluate_gaussian), radial.Gaussian(1), 1, 0, 30),
        (CustomRule(evaluate_gaussian), radial.Gaussian(1), 1000, 3, 30),
        (CustomRule(evaluate_gaussian), radial.Gaussian(1), 2, "25/3", 15),
        (CustomRule(sympy.exp(-RHO / 3)), radial.Exponential(3), 3, "1/3", 60),
        (CustomRule(lambda r: mpmath.exp(-r / 10**12)), radial.Exponential(10**12), 3, "1e-12", 30),
        (CustomRule(lambda r: 1.0 if 10 * r <= 7 else 0.0), radial.Spherical("0.7"), 3, 2, 30),
        (CustomRule(lambda r: 1, support="0.7"), radial.Spherical("0.7"), 4, 200, 30),
        (CustomRule(lambda r: (1 + r * r) ** -3), radial.InverseMultiquadric(1, 3), 3, 0, 30),
        (CustomRule(lambda r: (1 + r * r) ** -0.5), radial.InverseMultiquadric(1, 0.5), 1, 2, 15),
        (CustomRule(lambda r: np.exp(-r)), radial.Exponential(1), 3, 2, 12),
        (CustomRule(lambda r: math.exp(-r)), radial.Exponential(1), 3, 2, 12),
    ],
)
def test_error_estimate_bounds_error_against_builtin_rule(
    custom, builtin, n, omega, digits, oracle
):
    value = custom.eigenvalue(n, omega, digits)
    expected = oracle.convert(builtin.eigenvalue(n, omega, 70))
    assert abs(expected - value) <= value.error < abs(expected) / 10**digits
    assert not value.certified and not custom.certified


def build_ring(centre, sharpness):
    return lambda r: mpmath.exp(-(((r - centre) * sharpness) ** 2))


def compute_ring_transform(context, centre, sharpness):
    return (
        2
        * context.sqrt(context.pi)
        / sharpness
        * context.exp(-(context.mpf(2 * sharpness) ** -2))
        * context.cos(centre)
    )


def integrate_lorentzian_tail(context, start):
    """Integrate cos(r) / (1 + r^2) from `start` on, along a ray where it decays."""
    ray = context.quad(
        lambda t: context.exp(-t) / (1 + (start + 1j * t) ** 2), [0, 10, context.inf]
    )
    return context.re(1j * context.expj(start) * ray)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("f", "omega", "digits", "compute_expected"),
    [
        pytest.param(
            lambda r: (7 < r < 7.75) + (100 < r < 104), 0, 15, lambda context: 9.5, id="shells"
        ),
        pytest.param(lambda r: (r < 10) - (6 < r < 6.25), 0, 15, lambda context: 19.5, id="notch"),
        pytest.param(
            lambda r: (r < 10) + (6 < r < 6.25) / mpmath.mpf(2**20),
            0,
            15,
            lambda context: 20 + 2**-21,
            id="faint shell",
        ),
        pytest.param(
            lambda r: evaluate_gaussian(r) + (5000 < r < 10000),
            0,
            15,
            lambda context: context.sqrt(2 * context.pi) + 10000,
            id="shell beyond a Gaussian",
        ),
        pytest.param(
            build_ring(1000, 8),
            1,
            30,
            lambda context: compute_ring_transform(context, 1000, 8),
            id="far ring",
        ),
        pytest.param(
            build_ring(1000, 2**20),
            1,
            15,
            lambda context: compute_ring_transform(context, 1000, 2**20),
            id="thin ring",
        ),
        pytest.param(
            lambda r: mpmath.exp(-r) + build_ring(200, 4)(r),
            1,
            10,
            lambda context: 1 + compute_ring_transform(context, 200, 4),
            id="ring on a background",
        ),
        pytest.param(
            lambda r: np.exp(-(((r - 100) * 2) ** 2)),
            1,
            10,
            lambda context: compute_ring_transform(context, 100, 2),
            id="ring in doubles",
        ),
        pytest.param(
            lambda r: (1 + (r < 1000) / mpmath.mpf(4096)) / (1 + r * r),
            1,
            12,
            lambda context: (
                (context.pi / context.e * 4097 - 2 * integrate_lorentzian_tail(context, 1000))
                / 4096
            ),
            id="small jump in a slow tail",
        ),
        pytest.param(
            lambda r: (1 + mpmath.cos(r) / 10**4) / (1 + r * r),
            1,
            3,
            lambda context: context.pi / context.e + context.pi * (1 + context.exp(-2)) / 20000,
            id="ripple in resonance",
        ),
        pytest.param(
            lambda r: (1 - mpmath.cos(r)) / r**2 * mpmath.exp(-r),
            0,
            30,
            lambda context: context.pi / 2 - context.log(2),
            id="cancels at the origin",
        ),
        pytest.param(
            lambda r: np.heaviside(1 - r, 1),
            1,
            12,
            lambda context: 2 * context.sin(1),
            id="step in doubles",
        ),
        pytest.param(
            lambda r: 1 if r < 1 else np.exp(1 - r),
            0,
            10,
            lambda context: 4,
            id="numpy in one branch",
        ),
        pytest.param(
            lambda r: mpmath.exp(r - mpmath.exp(r)),
            0,
            30,
            lambda context: 2 / context.e,
            id="e^e^r",
        ),
    ],
)
def test_error_estimate_bounds_error_for_narrow_features(
    f, omega, digits, compute_expected, oracle
):
    value = CustomRule(f).eigenvalue(1, omega, digits)
    assert (
        abs(oracle.convert(compute_expected(oracle)) - value)
        <= value.error
        < abs(value) / 10**digits
    )


def test_eigenvalue_rejects_singularity_outside_double_range():
    with pytest.raises(PrecisionError, match="too singular"):
        CustomRule(lambda r: np.exp(-r) * r**-0.875).eigenvalue(1, 0, 10)


@pytest.mark.slow
@pytest.mark.parametrize("start", [2**-11, 0.3, 3, 37, 2000])
def test_eigenvalue_finds_shell_of_documented_width(start):
    inner, outer = start, start * 1.023
    value = CustomRule(lambda r: inner < r < outer).eigenvalue(1, 0, 4)
    assert abs(value - 2 * (outer - inner)) <= value.error


def test_eigenvalue_rejects_significant_underflow():
    with pytest.raises(PrecisionError, match="underflows"):
        CustomRule(lambda r: 1 / np.cosh(r)).eigenvalue(700, 0, 6)


def test_kernel_batch_recomputes_or_rejects_cancellation():
    """Evaluate a kernel of two modes at the radius where they cancel."""
    builtin = radial.InverseKernel(radial.Exponential(1), 1, 1, 0, 2)
    r = optimize.brentq(lambda r: float(builtin.at(0, r, 1)), 0.1, 0.6, xtol=1e-17)
    precise_kernel = radial.InverseKernel(CustomRule(lambda r: mpmath.exp(-r)), 1, 1, 0, 2)
    assert precise_kernel.at([0], r, 1)[0] / float(builtin.at(0, r, 1)) == pytest.approx(1)
    double_kernel = radial.InverseKernel(CustomRule(lambda r: math.exp(-r)), 1, 1, 0, 2, digits=8)
    with pytest.raises(PrecisionError, match="entry 1 of the batch"):
        double_kernel.at(0, [0, r], 1)


def test_eigenvalue_supports_integrable_singularity_at_origin(oracle, is_close):
    assert is_close(CustomRule(lambda r: mpmath.exp(-r) / r).eigenvalue(3, 2), 4 * oracle.pi / 5)


def test_eigenvalue_tolerates_overflow_at_large_rho(oracle, is_close):
    value = CustomRule(lambda r: 1 / math.cosh(r)).eigenvalue(1, 1, 10)
    assert is_close(value, oracle.pi / oracle.cosh(oracle.pi / 2), 10)


@pytest.mark.slow
def test_eigenvalue_includes_jump_in_power_tail(is_close):
    def evaluate_lorentzian(rho):
        return 1 / (1 + rho * rho)

    value = CustomRule(lambda r: evaluate_lorentzian(r) * (1 + (r < 300))).eigenvalue(1, 1, 8)
    head = CustomRule(evaluate_lorentzian, support=300).eigenvalue(1, 1, 10)
    assert is_close(value, math.pi / math.e + head, 8)


def test_breakpoints_locate_thin_shell(oracle, is_close):
    def evaluate_shell(rho):
        return 1000 < float(rho) < 1001

    with pytest.raises(ValueError, match="pass every threshold in breakpoints"):
        CustomRule(evaluate_shell).eigenvalue(1, 1)
    value = CustomRule(evaluate_shell, breakpoints=[1000, 1001]).eigenvalue(1, 1, 10)
    assert is_close(value, 2 * (oracle.sin(1001) - oracle.sin(1000)), 10)


@pytest.mark.parametrize(
    ("f", "n", "omega", "location"),
    [
        (lambda r: mpmath.sqrt(1 + r * r), 3, 1, "infinity"),
        (lambda r: np.sqrt(1 + r * r), 1, 1, "infinity"),
        (math.exp, 1, 1, "infinity"),
        (lambda r: 1, 1, 1, "infinity"),
        (lambda r: 1 / (1 + r), 1, 0, "infinity"),
        (lambda r: 1 / (1 + r), 3, 1, "infinity"),
        (lambda r: mpmath.exp(-r) / r**3, 3, 1, "rho = 0"),
    ],
)
def test_eigenvalue_rejects_divergent_integral(f, n, omega, location):
    with pytest.raises(ValueError, match=f"diverges at {location}"):
        CustomRule(f).eigenvalue(n, omega)


@pytest.mark.parametrize(
    ("rule", "omega", "message"),
    [
        (CustomRule(lambda r: math.exp(-r)), 1, "f works in doubles"),
        (CustomRule(lambda r: (1 + r) * math.exp(-r)), 1, "f works in doubles"),
        (CustomRule(lambda r: np.heaviside(1 - r, 1)), 1, "f works in doubles"),
        (CustomRule(lambda r: 1 - 2 * r, support=1), 0, "is 0 or cancels"),
        (CustomRule(lambda r: mpmath.exp(-r) / abs(r - mpmath.e)), 1, "did not converge"),
        (CustomRule(lambda r: (1 + r) ** -1.125), 0, "decays too slowly"),
        (CustomRule(lambda r: 1, support=1), 10**6, "radians"),
    ],
)
def test_eigenvalue_rejects_unreachable_digits(rule, omega, message, monkeypatch):
    monkeypatch.setattr(transform, "MAX_EVALUATIONS", 4000)
    with pytest.raises(PrecisionError, match=message):
        rule.eigenvalue(1, omega)


@pytest.mark.parametrize(
    "f", [lambda r: np.exp(-r), lambda r: math.exp(-r), lambda r: mpmath.exp(-r), sympy.exp(-RHO)]
)
def test_activation_matches_function_within_support(f, oracle, is_close):
    rule = CustomRule(f, support=2)
    np.testing.assert_allclose(rule([[0, 1], [2, 3]]), [[1, math.exp(-1)], [math.exp(-2), 0]])
    assert is_close(rule.activation("1/3", 12), oracle.exp(-oracle.convert_rational("1/3")), 12)
    assert rule.activation(3) == 0


def test_activation_in_doubles_rejects_unreachable_digits():
    with pytest.raises(PrecisionError, match="doubles"):
        CustomRule(lambda r: math.exp(-r)).activation(1)


def test_custom_rule_builds_formulas():
    omega = sympy.Symbol("omega", positive=True)
    rule = CustomRule(1 - RHO, support=1)
    assert rule.activation(omega).subs(omega, sympy.S.Half) == sympy.S.Half
    assert float(rule.eigenvalue(1, omega).subs(omega, 2).evalf(8)) == pytest.approx(
        math.sin(1) ** 2
    )
    assert repr(rule) == "CustomRule(1 - rho, support=1)"


def test_estimate_pickle_round_trip_preserves_error():
    value = CustomRule(evaluate_gaussian).eigenvalue(2, 1)
    copy = pickle.loads(pickle.dumps(value))
    assert (copy, copy.error) == (value, value.error)
    assert "uncertified" in repr(copy)


def test_kernel_of_custom_rule_matches_builtin_and_is_uncertified(is_close):
    kernel = radial.InverseKernel(CustomRule(lambda r: 1, support="0.35"), 3, 2, 1, 2, digits=20)
    builtin = radial.InverseKernel(radial.Spherical("0.35"), 3, 2, 1, 2)
    value = kernel.at(0.5, 1, 0.25)
    assert is_close(value, builtin.at(0.5, 1, 0.25), 20)
    assert not value.certified and not kernel.certified and "uncertified" in repr(kernel)
    contents = radial.write_points(kernel, [[1, 0, 0]], [1])
    assert contents.read([0, 1, 0]) == pytest.approx(contents.projection([0, 1, 0]))


def test_kernel_rejects_singular_or_inaccurate_eigenvalues():
    with pytest.raises(radial.SingularModeError, match="degree 1, zero 1"):
        radial.InverseKernel(CustomRule(lambda r: 1, support=1), 3, 1, 1, 1, digits=5)
    with pytest.raises(PrecisionError, match="doubles"):
        radial.InverseKernel(CustomRule(lambda r: math.exp(-r)), 3, 2, 0, 1)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: CustomRule("exp(-rho)"), TypeError, "f must be a function"),
        (lambda: CustomRule(RHO * sympy.Symbol("s")), TypeError, "one symbol"),
        (lambda: CustomRule(evaluate_gaussian, support=0), ValueError, "support must be positive"),
        (
            lambda: CustomRule(evaluate_gaussian, breakpoints=range(1, 1002)),
            ValueError,
            "at most 1,000",
        ),
        (lambda: CustomRule(evaluate_gaussian).eigenvalue(1, 1, 101), ValueError, "at most 100"),
        (
            lambda: CustomRule(evaluate_gaussian).eigenvalue(1, 1, enclosure=True),
            ValueError,
            "certified",
        ),
        (lambda: CustomRule(evaluate_gaussian).eigenvalue(1, RHO), TypeError, "sympy expression"),
        (lambda: CustomRule(lambda r: math.nan).eigenvalue(1, 1), ValueError, "finite"),
        (
            lambda: CustomRule(lambda r: evaluate_gaussian(r) if r < 2 else math.nan).eigenvalue(
                1, 1
            ),
            (ValueError, PrecisionError),
            "decay",
        ),
        (lambda: CustomRule(lambda r: 1j * r).eigenvalue(1, 1), TypeError, "f must be real"),
    ],
)
def test_custom_rule_rejects_invalid_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_custom_rule_pickle_round_trip_after_use():
    rule = CustomRule(sympy.exp(-RHO), support=2, breakpoints=[1])
    value = rule.eigenvalue(1, 1, 5)
    assert pickle.loads(pickle.dumps(rule)).eigenvalue(1, 1, 5) == value
