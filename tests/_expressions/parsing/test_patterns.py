"""Formulas in authors' own notation hold, and the same formulas with a changed value do not."""

# ruff: noqa: E501

import pytest

from exactrecall._expressions.parsing.errors import UnsupportedNotationError
from exactrecall._expressions.parsing.statements import parse_statement
from exactrecall.equations import check_equation

VARIABLES = {"n, m": "1..3", r"a, b, a', \dot{a}, \dot{a}_1": "-1..1", "x": "1..2", "z": "complex"}
SIGNED = {r"\lambda_{\pm}": r"1 \pm \sqrt{2}", r"\lambda_k": "k"}
COLUMN = {"v(k)": r"\begin{pmatrix} k \\ 1 \\ 2 \end{pmatrix}"}
SHEAR = {"A(k)": r"\begin{pmatrix} 1 & k \\ 0 & 1 \end{pmatrix}"}
PARITY = {r"\pi(k)": "(-1)^k", r"\begin{pmatrix} p \\ q \end{pmatrix}": "binomial"}
CUBE = {"u(t)": "t^3", "u": "u(x)"}
HYPERGEOMETRIC = {
    "{}_1F_1(p; q; t)": r"\sum_{k=0}^{3} \frac{(p)_k t^k}{(q)_k k!}",
    "(p)_k": "rising_factorial",
}
ADJACENT = {"T_{p,q}": "p + q", "T_{pq,rs}": "p + 2q + 3r + 4s"}


@pytest.mark.parametrize(
    ("left", "right", "definitions"),
    [
        (r"\lambda_{+} \lambda_{-} + \lambda_{2}", "1", SIGNED),
        (r"\lambda_{\pm} - \lambda_{\mp}", r"\pm 2\sqrt{2}", SIGNED),
        (r"\lambda_{-}^{n_{+}}", r"3 - 2\sqrt{2}", SIGNED | {"n_{+}": "2"}),
        ("v^T(n-1) v(n)", "n^2 - n + 5", COLUMN),
        (r"\operatorname{tr}(A^{-1}(n) A^T(n))", "2 - n^2", SHEAR),
        ("L_2^{-1}(n, m)", r"\frac{1}{2nm}", {"L_k(p, q)": "kpq"}),
        ("A^{-1}_{a,b}(n) + A_{a,b}(n)", "a + n", {"A_{p,q}(k)": "p - q", "A^{-1}_{p,q}(k)": "q + k"}),
        ("R^{*}_{n}(x) R_n(x)", "n^2 + x^2", {"R_k(t)": r"k + \mathrm{i} t"}),
        (r"\pi\binom{4}{n} + \pi\begin{pmatrix} 3 \\ n \end{pmatrix} + \cos \pi", "-1", PARITY),
        (r"I[a = 1 \& b = 1]", "[a + b = 2]", {}),
        ("I[a = 1] + I", "[a = 1] + 5", {"I": "5", "I[p]": "iverson"}),
        ("sgn(2a)", "a", {"sgn(t)": "sign"}),
        (r"\tanh^{-1}(0)", "0", {r"\tanh^{-1}(t)": "atanh"}),
        (r"2 \, {}_1F_1(-1; 2; x)", "2 - x", HYPERGEOMETRIC),
        (r"\nabla^2 u(x) + u(x)", "6x + x^3", CUBE | {r"\nabla^2 u(t)": "u''(t)"}),
        ("u'' + u' + u", "6x + 3x^2 + x^3", CUBE),
        (r"\frac{\partial u}{\partial x}", "3x^2", CUBE),
        (r"T_{aa',bn} - T_{a,b}", "2a' + 2b + 4n", ADJACENT),
        ("P^{in} + P^n", "7 + n", {r"P^{\mathrm{in}}": "7", "P^k": "k"}),
        (r"\sum_{x=1}^3 x f_x + f_n", "42 + n", {r"f_{\mathrm{x}}": "7", "f_k": "k"}),
        ("(AB)_{a,b}", "a - b", {"(AB)_{p,q}": "p - q"}),
        ("(A^T)_{2,1} + T_{1,1}", "n + 1", SHEAR | {"A": "A(n)", "T": "A(m)"}),
        (r"(n+1)^2 &= n^2 + 2n + 1, \\ &", "n(n+2) + 1", {}),
        (r"\int_0^1 f(t) \, dt", r"\frac{\pi}{2}", {"f(t)": "c t", "c": r"|\pi \mathrm{i}|"}),
        (r"\dot{a_1} + \dot a", r"\dot{a}_1 + \dot{a}", {}),
        (r"\begin{cases} 1 & i \ne m, i = 1, 2, ..., n, \\ 0 & \text{otherwise} \end{cases}", "[m > n]", {}),
    ],
)  # fmt: skip
def test_pattern_use_has_expected_value(left, right, definitions):
    def get_status(latex):
        return check_equation(latex, variables=VARIABLES, definitions=definitions).status

    assert get_status(f"{left} = {right}") in ("proved", "tested")
    assert get_status(f"{left} = {right} + 1") == "refuted"


def test_equiv_without_modulus_is_unsupported_after_defined_symbol():
    result = check_equation(r"F_{n+3} \equiv F_n", {"n": "natural"}, None, {"F_{n}": "fibonacci"})
    assert result.status == "unsupported"
    assert "has no modulus" in result.message


@pytest.mark.parametrize(
    ("latex", "definitions", "message"),
    [
        ("A^{-1}_{a,b}(n, m)", {"A_{p,q}(k, l)": "p"}, "a matrix or to one entry"),
        ("A^T_{ab}", {"A_{pq}": "p"}, "a matrix or to one entry"),
        ("f^{-1}(n)", {"f(t)": "2t"}, "an inverse"),
        ("f^{-1}(n, z)", {"f(k, t)": "kt"}, "an inverse"),
        ("T_n^*(x)", {"T_k(t)": "chebyshev_t"}, "conjugate or another symbol"),
        (r"B_m \binom{n}{m}", {"B_k(t)": "bernoulli_polynomial"}, "does not match"),
        ("f^{-1}(x)", {"f(t)": r"\begin{vmatrix} t & 0 \\ 0 & 2 \end{vmatrix}"}, "an inverse"),
        ("x^*", {}, "conjugate or another symbol"),
        (r"\Gamma^*(z)", {}, "conjugate or another symbol"),
        ("I[a = 1]", {"I": "5"}, "indicator or a factor"),
        ("u'", {"u": "a x^2"}, "no variable of differentiation"),
        (r"\frac{d}{dx}(x) u", CUBE, "may or may not be differentiated"),
        (r"[i > 0, i = 3, 2, \ldots, n]", {}, "decreasing"),
    ],
)
def test_ambiguous_pattern_use_is_refused(latex, definitions, message):
    with pytest.raises(UnsupportedNotationError, match=message):
        parse_statement(f"{latex} = 0", VARIABLES, None, definitions)
