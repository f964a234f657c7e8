"""Sections 8 and 9.3: witnesses are certified, and a fault in the radial library is detected."""

from fractions import Fraction

import mpmath
import pytest
import sympy
from fault_injection import (
    inject_fault,
    perturb_value,
    verify_danforth_claim,
)
from flint import arb

from exactrecall import radial
from exactrecall.claims import Definition, Effort, claims_in
from exactrecall.proofs.danforth1991 import paper as report
from exactrecall.proofs.danforth1991.oracles import radial_balls, radial_mpmath, radial_quadrature
from exactrecall.proofs.danforth1991.oracles.radial_exact import omega, rewrite_in_sines, rho, x
from exactrecall.proofs.danforth1991.section8.checks import inverse
from exactrecall.proofs.danforth1991.section9 import eq172_radial

# The pytest plugin would collect and run a Paper that is a global variable of this module.
CLAIMS = [claim for claim in report.paper.claims if report.paper.get_section(claim).startswith("8")]
CLAIMS += claims_in(eq172_radial)


RULES = {
    radial.Gaussian: "gaussian-eigenvalue",
    radial.Exponential: "exponential-eigenvalue",
    radial.Spherical: "spherical-eigenvalue",
    radial.Matern: "matern-eigenvalue",
    radial.InverseMultiquadric: "inverse-multiquadric-eigenvalue",
    radial.Wendland: "wendland-eigenvalue",
}
FAULTS = [
    (radial, "shell_eigenvalue", "eq119"),
    (radial, "shell_eigenvalue", "eq136"),
    (radial, "harmonic_count", "eq141"),
    (radial, "gegenbauer", "eq143"),
    (radial, "sphere_area", "eq144"),
    (radial, "zonal", "sum-rule-limit"),
    (radial, "radial_solution", "eq149"),
    (radial, "bessel_zeros", "bessel-zeros-table"),
    (radial, "bessel_zero", "infinitely-many-zeros"),
    (radial, "read", "total-recall-without-truncation"),
    (radial, "local_inverse", "total-recall-without-truncation"),
    (radial.Mode, "frequency", "eq151"),
    (radial.Mode, "eigenfunction", "eq153"),
    (radial.Mode, "normaliser", "eq155"),
    (radial.Mode, "bessel_norm", "eq157"),
    (radial.Mode, "normaliser", "eq156"),
    (radial.Mode, "eigenfunction", "eq158"),
    (radial.InverseKernel, "eigenvalues", "eq160"),
    *((radial.InverseKernel, "between", f"eq{number}") for number in range(161, 166)),
    (radial.InverseKernel, "at", "inverse-series-diverges"),
    (radial.Gaussian, "activation", "eq172"),
    (radial, "bessel_zero", "eq174"),
    (radial.InverseKernel, "between", "eq166"),
    (radial.InverseKernel, "between", "total-recall-inside-the-ball"),
    (radial.Contents, "at", "total-recall-over-all-space"),
    (radial.Contents, "read", "total-recall-over-all-space"),
    (radial.Contents, "read", "total-recall-inside-the-ball"),
    *((rule, "eigenvalue", claim) for rule, claim in RULES.items()),
    *((rule, "activation", claim) for rule, claim in RULES.items()),
]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("owner", "name", "claim"), FAULTS, ids=lambda value: getattr(value, "__name__", value)
)
def test_seventh_digit_fault_refutes_claim(monkeypatch, owner, name, claim):
    inject_fault(monkeypatch, owner, name, perturb_value)
    result = verify_danforth_claim(claim)
    assert result.verdict == "refuted"
    assert not result.ok


def test_skipped_zero_of_large_order_refutes_table(monkeypatch):
    zeros = radial.bessel_zeros

    def skip_first_zero(order, count):
        return zeros(order, count + 1)[1:] if order == 499 else zeros(order, count)

    monkeypatch.setattr(radial, "bessel_zeros", skip_first_zero)
    assert verify_danforth_claim("bessel-zeros-table").witness == {
        "order 499, zero 1": "525.133274009",
        "mpmath": "513.849572571",
    }


def test_read_ignoring_boundary_fails_claim(monkeypatch):
    read = radial.Contents.read
    monkeypatch.setattr(
        radial.Contents, "read", lambda self, x, over, **options: read(self, x, **options)
    )
    assert not verify_danforth_claim("total-recall-inside-the-ball").ok


@pytest.mark.parametrize("digits", [5, 50])
def test_mpmath_oracle_is_independent_of_caller_precision(digits):
    with mpmath.workdps(digits):
        zero = radial_mpmath.find_zero(Fraction(499), 1)
        eigenvalue = radial_mpmath.compute_eigenvalue(
            lambda t: mpmath.exp(-t), Fraction(1), 1, mpmath.mpf(2)
        )
        assert mpmath.mp.dps == digits
    assert radial_mpmath.format_rounded(zero, 18) == "513.849572570725882"
    assert radial_mpmath.format_rounded(eigenvalue, 12) == "0.400000000000"  # 2 / (1 + omega^2)


@pytest.mark.parametrize(
    "claim", [c for c in CLAIMS if c.amendment and c.checks], ids=lambda claim: claim.name
)
def test_first_check_refutes_without_uncertified_value(monkeypatch, claim):
    monkeypatch.delattr(radial_quadrature, "trusted")
    first = claim.checks[0]
    assert first.run(claim.statement, Effort()).outcome == "refuted"
    assert first.method != "smt"  # a solver's model may change with its version
    assert "not certified" not in first.argument


def test_radial_errors_are_counted_once():
    def get_consequence_names(name):
        return {claim.name for claim in report.paper.get_consequences(report.paper.get_claim(name))}

    series_names = {f"eq{number}" for number in range(161, 166)}
    assert get_consequence_names("eq136") == {"eq159", "eq166", "eq174"}
    assert get_consequence_names("complete-solution") == {
        *series_names,
        "inverse-depends-on-distance",
    }


@pytest.mark.parametrize("eigenvalue", [sympy.S.One, 2 / (1 + omega**2)])
def test_off_diagonal_series_of_local_inverse_is_zero(eigenvalue):
    assert inverse.enclose_off_diagonal(eigenvalue, Fraction(1, 4), Fraction(3, 4)).is_zero()


@pytest.mark.parametrize("x_dot", [Fraction(-1, 4), Fraction(1, 4)])
def test_off_diagonal_series_encloses_green_function(x_dot):
    address = x_dot + Fraction(1, 2)
    green = (
        arb(float(2 + 2 * x_dot)).sinh() * arb(float(2 - 2 * address)).sinh() / arb(4).sinh() / 2
    )
    eigenvalue = 4 * (4 + omega**2) / (1 + omega**2) ** 2
    series = inverse.enclose_off_diagonal(eigenvalue, x_dot, address)
    assert series.contains(green * 9 / 4)
    assert series.rad() < 1e-3


def test_off_diagonal_series_rejects_two_poles():
    with pytest.raises(ValueError, match="partial fractions"):
        inverse.enclose_off_diagonal((1 + omega**2) * (4 + omega**2), Fraction(0), Fraction(1, 2))


def test_recall_error_of_nonlocal_rule_does_not_vanish():
    assert inverse.compute_recall_error(inverse.NONLOCAL_RULE, 320) > 0.5


def test_claim_without_general_proof_lists_unchecked_step():
    def is_proved(claim):
        proof = [claim, *report.paper.find_dependencies(claim)]
        return all(
            isinstance(step, Definition)
            or (not step.rests_on and any(check.general for check in step.readings[-1].checks))
            for step in proof
        )

    claims_without_caveat = [
        claim
        for claim in CLAIMS
        if claim.checks and not isinstance(claim, Definition)
        if not any(step.rests_on for step in [claim, *report.paper.find_dependencies(claim)])
    ]
    assert claims_without_caveat
    assert [claim.name for claim in claims_without_caveat if not is_proved(claim)] == []


@pytest.mark.parametrize("function_class", [sympy.besselj, sympy.bessely])
@pytest.mark.parametrize("doubled_order", [-1, 1])
def test_in_sines_matches_arb_bessel(function_class, doubled_order):
    function = function_class(sympy.Rational(doubled_order, 2), 3 * rho)
    assert not rewrite_in_sines(function).has(function_class)
    assert radial_balls.enclose_constant(rewrite_in_sines(function).subs(rho, 1)).overlaps(
        radial_balls.enclose_constant(function.subs(rho, 1))
    )


def test_read_on_interval_encloses_closed_form():
    half = sympy.S.Half
    read = radial_balls.read_on_interval(sympy.exp(-rho), sympy.exp(x), half)
    assert read.overlaps(arb(0.5).exp() - arb(-2.5).exp() / 2)
    assert read.rad() < 1e-12
    assert radial_balls.read_on_interval(sympy.S.One, x, half, reach=1).contains(0.375)


def test_integral_encloses_across_branch_point():
    assert radial_balls.enclose_integral(sympy.sqrt(1 - x**2), x, -1, 1).overlaps(arb.pi() / 2)


def test_ball_oracle_rejects_unsupported_expression():
    with pytest.raises(TypeError, match="no enclosure is known"):
        radial_balls.enclose_integral(sympy.bessely(0, rho), rho, 0, 1)
    with pytest.raises(ValueError, match="must be real"):
        radial_balls.enclose_constant(sympy.Pow(-2, sympy.Rational(1, 3)))
