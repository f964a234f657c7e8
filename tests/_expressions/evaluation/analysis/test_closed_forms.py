"""Series, products, integrals and derivatives against textbook closed forms and mpmath."""

import random
from dataclasses import replace
from fractions import Fraction

import mpmath
import pytest
from flint import acb, arb

from exactrecall._expressions.evaluation import (
    BudgetError,
    Context,
    DivergentError,
    EvaluationError,
    create_complex,
    decide,
    evaluate,
)
from exactrecall._expressions.parsing.statements import parse_statement
from exactrecall._expressions.syntax import Call, Number
from exactrecall._numeric.precision import mpmath_precision

DEFINITIONS = {
    "e": "euler_number",
    "i": "imaginary_unit",
    r"\gamma": "euler_gamma",
    "H_{n}": "harmonic",
    "F_{n}": "fibonacci",
    "B_{n}": "bernoulli",
    "J_{n}(x)": "bessel_j",
    "I_{n}(x)": "bessel_i",
}
ASSIGNMENT = {"n": 5, "x": Fraction(1, 3), "z": create_complex(Fraction(1, 3), Fraction(2, 7))}

CERTIFIED = r"""
\sum_k {n \brack k} = n!
\sum_k {n \brace k} (-1)^{n-k} x^{\overline{k}} = x^n
\sum_{k=0}^\infty (-1)^k (-1)^{\overline{-k}} = e - 1
\sum_k {n \brace k} x^{\underline{k}} = x^n
\sum_k {40 \brack k} 2^k = 41!
\sum_{k=1}^\infty \frac{1}{k^2} = \frac{\pi^2}{6}
\sum_{k=1}^\infty \frac{(-1)^{k+1}}{k} = \log 2
\sum_{k=0}^\infty \frac{(-1)^k}{2k+1} = \frac{\pi}{4}
\prod_{k=1}^\infty \frac{4k^2}{4k^2-1} = \frac{\pi}{2}
\prod_{k=2}^\infty \frac{k^3-1}{k^3+1} = \frac23
\sum_{k=1}^\infty \frac{H_k}{k^2} = 2\zeta(3)
\sum_{k=1}^\infty \frac{H_k^2}{k^2} = \frac{17\pi^4}{360}
\sum_{k=1}^\infty \frac{(-1)^{k+1} H_k}{k} = \frac{\pi^2}{12}-\frac{\log^2 2}{2}
\sum_{k=1}^\infty (\frac1k - \log(1+\frac1k)) = \gamma
\sum_{k=0}^\infty (\frac{1}{3k+1}-\frac{1}{3k+2}) = \frac{\pi}{3\sqrt3}
\sum_{k=1}^\infty \frac{\sin k}{k} = \frac{\pi-1}{2}
\sum_{k=1}^\infty \frac{\sin(kx)}{k} = \frac{\pi-x}{2}
\sum_{k=1}^\infty \frac{\sin^2(kx)}{k^2} = \frac{x(\pi-x)}{2}
\sum_{k=0}^\infty \binom{2k}{k}\frac{1}{4^k (k+1)} = 2
\sum_{k=0}^\infty (-1)^k (4k+1) \binom{2k}{k}^3 \frac{1}{64^k} = \frac{2}{\pi}
\sum_{k=0}^\infty \binom{n}{k} x^k = (1+x)^n
\sum_{k=-\infty}^\infty \binom{n}{k}^2 = \binom{2n}{n}
\sum_{k=-\infty}^\infty \frac{1}{(k+x)^2} = \frac{\pi^2}{\sin^2(\pi x)}
\sum_{k=-\infty}^\infty e^{-\pi k^2} = \frac{\pi^{1/4}}{\Gamma(3/4)}
\sum_{k=0}^\infty \binom{z}{k} x^k = (1+x)^z
\sum_{k=0}^\infty \binom{n+k}{k} x^k = (1-x)^{-n-1}
\sum_{k=0}^\infty \frac{z^k}{k!} = e^z
\sum_{k=0}^\infty (\frac{999}{1000})^k = 1000
\sum_{k=2}^\infty (\zeta(k)-1) = 1
\sum_{k=0}^\infty \frac{B_k x^k}{k!} = \frac{x}{e^x-1}
\sum_{k=0}^\infty F_k x^k = \frac{x}{1-x-x^2}
\sum_{k=0}^\infty \arctan\frac{1}{F_{2k+1}} = \frac{\pi}{2}
\prod_{k=1}^\infty \cos\frac{x}{2^k} = \frac{\sin x}{x}
\prod_{k=0}^\infty (1+x^{2^k}) = \frac{1}{1-x}
\prod_{k=1}^\infty (1+x^k)(1-x^{2k-1}) = 1
\sum_{k=1}^\infty k^{-k} = \int_0^1 t^{-t} dt
\sum_{k=1}^\infty \frac{1}{k^{2+x}} = \zeta(2+x)
\sum_{k=1}^\infty \frac{(-1)^{k+1}}{k^x} = (1-2^{1-x})\zeta(x)
\sum_{k=1}^\infty \frac{1}{k^2}\sum_{j=1}^k \frac1j = 2\zeta(3)
\sum_{k=-\infty}^\infty J_k(x)^2 = 1
\sum_{k=0}^\infty \frac{k!}{(2k+1)!!} = \frac{\pi}{2}
\int_0^1 t^n dt = \frac{1}{n+1}
\int_0^\infty e^{-t^2} dt = \frac{\sqrt\pi}{2}
\int_{-\infty}^\infty \frac{dt}{1+t^2} = \pi
\int_0^\infty t^{x-1} e^{-t} dt = \Gamma(x)
\int_0^\infty t^{z} e^{-t} dt = \Gamma(z+1)
\int_0^\infty \frac{t^3}{e^t-1} dt = \frac{\pi^4}{15}
\int_0^\infty \frac{t^{x-1}}{1+t} dt = \frac{\pi}{\sin \pi x}
\int_0^1 t^{x-1}(1-t)^{x} dt = \frac{\Gamma(x)\Gamma(x+1)}{\Gamma(2x+1)}
\int_{-\infty}^\infty \frac{\sin t}{t} dt = \pi
\int_0^\infty \frac{\sin^2 t}{t^2} dt = \frac{\pi}{2}
\int_0^\infty \sin(t^2) dt = \sqrt{\frac{\pi}{8}}
\int_{-\infty}^\infty \frac{\cos(xt)}{1+t^2} dt = \pi e^{-x}
\int_0^\infty e^{-xt}\cos t \, dt = \frac{x}{1+x^2}
\int_0^{\pi/2} \log(\sin t) dt = -\frac{\pi}{2}\log 2
\int_0^{\pi} \log(\sin t) dt = -\pi\log 2
\int_0^{\pi/2} \sqrt{\tan t} \, dt = \frac{\pi}{\sqrt2}
\int_0^1 \frac{\log(1-t)}{t} dt = -\frac{\pi^2}{6}
\int_0^1 \log t \log(1-t) dt = 2-\frac{\pi^2}{6}
\int_0^1 \frac{t^x-1}{\log t} dt = \log(1+x)
\int_{-x}^x \sqrt{x^2-t^2} \, dt = \frac{\pi x^2}{2}
\int_{-1}^1 \frac{dt}{\sqrt{1-t^2}} = \pi
\int_{-1}^2 |t-x| dt = \frac{(1+x)^2+(2-x)^2}{2}
\int_0^{n} \lfloor t \rfloor dt = \binom n2
\int_0^{2\pi} |\sin t| dt = 4
\int_0^1 \max(t,x) dt = \frac{1+x^2}{2}
\int_{-\infty}^\infty e^{-|t|} dt = 2
\int_0^\infty e^{-t}\log t \, dt = -\gamma
\int_0^\infty e^{-\sqrt t} dt = 2
\int_0^\infty e^{-t^3} dt = \Gamma(4/3)
\int_0^\infty e^{-t^2-1/t^2} dt = \frac{\sqrt\pi}{2}e^{-2}
\int_{-\infty}^\infty \frac{dt}{\cosh t} = \pi
\int_{-\infty}^\infty e^{t-e^t} dt = 1
\int_0^\infty J_0(t) dt = 1
\int_0^1 J_{1/2}(\pi t)^2 t \, dt = \frac{1}{\pi^2}
\int_0^1 \frac{J_{-1/2}(t)}{t^{1/2}} t \, dt = \sqrt{2/\pi} \sin 1
\int_0^1 \frac{I_{1/2}(t)}{t^{1/2}} t \, dt = \sqrt{2/\pi} (\cosh 1 - 1)
\int_0^1 \arcsin t \, dt = \frac{\pi}{2}-1
\int_0^1 \log\Gamma(t) dt = \frac12\log(2\pi)
\int_0^1 \int_0^1 (s+t)^2 \, ds \, dt = \frac76
\int_0^1 \int_0^t e^{s} \, ds \, dt = e-2
\int_0^z \cos t \, dt = \sin z
\int_0^{2\pi} |1+x e^{it}|^2 dt = 2\pi(1+x^2)
\frac{d}{dx} \arctan x = \frac{1}{1+x^2}
\frac{d^n}{dx^n} \frac{1}{1-x} = \frac{n!}{(1-x)^{n+1}}
\frac{d}{dz} z^z = z^z(1+\log z)
\frac{d}{dx} \log|x-1| = \frac{1}{x-1}
\frac{d}{dx} \sum_{k=0}^\infty x^k = \frac{1}{(1-x)^2}
\frac{d}{dx} \int_0^x e^{t^2} dt = e^{x^2}
\frac{d}{dx} (x \frac{d}{dx} \sin x) = \cos x - x\sin x
\sum_{k=1}^\infty \frac{[k \ge 100]}{k(k+1)} = \frac{1}{100}
\sum_{k=-\infty}^{-1} 2^k = 1
\int_1^0 \log t \, dt = 1
\int_{-\infty}^1 e^t dt = e
\int_0^1 \begin{cases} t & t < x \\ 1 & \text{otherwise} \end{cases} dt = \frac{x^2}{2} + 1 - x
\int_{-1-i}^{-1+i} \log t \, dt = i (\log 2 - 2) + \frac{i \pi}{2}
""".strip().splitlines()

ESTIMATED = r"""
\frac{d}{dx} \int_0^\infty e^{-xt} dt = -\frac{1}{x^2}
\prod_{k=1}^\infty (1+\frac{z}{k}) e^{-z/k} = \frac{e^{-\gamma z}}{\Gamma(z+1)}
\sum_{k=2}^\infty \sum_{j=2}^\infty \frac{1}{j^k} = 1
\sum_{k=0}^\infty \frac{x^k}{k!}\sum_{j=0}^k \binom{k}{j} = e^{2x}
\int_0^1 \log(-\log t) dt = -\gamma
""".strip().splitlines()

# The right side is what a summation method or a principal value would assign, if any.
DIVERGENT = r"""
\sum_{k=0}^\infty (-1)^k = \frac12
\sum_{k=0}^\infty 2^k = -1
\sum_{k=1}^\infty \frac1k = 1
\sum_{k=1}^\infty \sin k = 1
\sum_{k=2}^\infty \frac{1}{k\log k} = 1
\sum_{k=0}^\infty \frac{k!}{1000000^k} = 1
\int_{-1}^1 \frac{dt}{t} = 0
\int_0^3 \frac{dt}{(t-1)^2} = -\frac32
\int_0^\pi \tan t \, dt = 0
\int_0^\infty \sin t \, dt = 1
\int_{-\infty}^\infty \frac{t}{1+t^2} dt = 0
\sum_{k=1}^\infty \frac{(101/100)^k}{k^2} = 2
\sum_{k=1}^\infty \frac{1}{\sqrt{k}} = \zeta(1/2)
\sum_{k=1}^\infty (-1)^k \gcd(k, k + 1) = -\frac12
\sum_{k=1}^\infty \frac{\gcd(k, k + 1)}{k^{9/10}} = \zeta(9/10)
\sum_{k=-\infty}^\infty \frac{1}{k + x} = \pi \cot(\pi x)
\int_0^1 t^{-3/2} dt = -2
\int_0^3 (\frac{1}{t - 1} + \frac{1}{t - 2}) dt = 0
""".strip().splitlines()


def parse_formula(latex):
    variables = {"n": "natural", "x, y": "real", "z": "complex"}
    return parse_statement(latex, variables, None, DEFINITIONS).formula


@pytest.mark.parametrize("latex", CERTIFIED + ESTIMATED)
def test_closed_form_agrees_and_misprint_is_detected(latex):
    formula = parse_formula(latex)
    decision = decide(formula, Context(ASSIGNMENT))
    assert decision.truth or (decision.truth is None and decision.residual < 1e-11)
    misprint = replace(formula, right=Call("multiply", (Number(Fraction(101, 100)), formula.right)))
    decision = decide(misprint, Context(ASSIGNMENT))
    assert (decision.truth, decision.is_certified) == (False, latex in CERTIFIED)


@pytest.mark.parametrize("latex", DIVERGENT)
def test_divergent_expression_has_no_value(latex):
    with pytest.raises((DivergentError, BudgetError)):
        decide(parse_formula(latex), Context(ASSIGNMENT))


@pytest.mark.parametrize("latex", [r"\frac{d}{dx} |x| = 0", r"\frac{d}{dx} \sqrt{x} = 0"])
def test_derivative_has_no_value_at_singular_point(latex):
    with pytest.raises(EvaluationError):
        decide(parse_formula(latex), Context({"x": 0}))


def test_slow_oscillation_is_not_extrapolated():
    formula = parse_formula(
        r"\sum_{k=1}^\infty \frac{\cos(kx)}{k^2} = \frac{\pi^2}{6} - \frac{x (2\pi - x)}{4}"
    )
    assert decide(formula, Context({"x": Fraction(1, 10**9)})).truth is None


def test_series_error_of_1e_minus_40_is_refuted():
    formula = parse_formula(r"\sum_{k=1}^\infty \frac{1}{k^2} = \frac{\pi^2}{6} + 10^{-40}")
    decision = decide(formula, Context(precision=192))
    assert (decision.truth, decision.is_certified) == (False, True)


@pytest.mark.parametrize(
    ("latex", "compute_expected"),
    [
        (r"\sum_{k=0}^\infty (k + y)^{-1-x}", lambda x, y: mpmath.zeta(1 + x, y)),
        (r"\sum_{k=0}^\infty (-1)^k (k + y)^{-x}", lambda x, y: mpmath.lerchphi(-1, x, y)),
        (r"\sum_{k=1}^\infty \frac{\log k}{k^{1+x}}", lambda x, _: -mpmath.zeta(1 + x, 1, 1)),
        (r"\int_0^1 t^{x-1} (1 - t)^{y-1} dt", mpmath.beta),
        (r"\int_y^\infty t^{x-1} e^{-t} dt", mpmath.gammainc),
        (r"\int_y^\infty \frac{\cos(xt)}{t} dt", lambda x, y: -mpmath.ci(x * y)),
        (r"\frac{d^3}{dx^3} \log \Gamma(x + y)", lambda x, y: mpmath.psi(2, x + y)),
    ],
)
def test_enclosure_contains_mpmath_value(latex, compute_expected):
    generator, tree = random.Random(1), parse_formula(f"{latex} = 0").left
    for _ in range(3):
        x, y = (Fraction(generator.randint(1, 60), 13) for _ in range(2))
        value = evaluate(tree, Context({"x": x, "y": y}, precision=96))
        with mpmath_precision(160):
            expected = compute_expected(*(mpmath.mpf(q.numerator) / q.denominator for q in (x, y)))
            assert value.is_certified
            assert value.number.overlaps(acb(arb(str(mpmath.re(expected)), "1e-35")))
            assert value.number.rad() < 1e-15
