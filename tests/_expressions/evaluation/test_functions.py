"""Each builtin against mpmath, sympy or its literal definition."""

import itertools
import math
from fractions import Fraction

import mpmath
import pytest
import sympy
from flint import acb, arb, fmpq
from sympy.functions.combinatorial.numbers import stirling

from exactrecall._expressions.evaluation import (
    AmbiguousValueError,
    BudgetError,
    Context,
    PrecisionError,
    UndefinedError,
    create_complex,
    evaluate,
    is_exact,
)
from exactrecall._expressions.evaluation.values import convert_to_ball, get_parts
from exactrecall._expressions.evaluation.vectors import VECTOR_FUNCTIONS
from exactrecall._expressions.signatures import ARGUMENT_COUNTS
from exactrecall._expressions.syntax import Call, Variable
from exactrecall._numeric.precision import convert_to_mpf, mpmath_precision

INTEGERS = [-4, -3, -2, -1, 0, 1, 2, 3, 6]
REALS = [*INTEGERS, fmpq(1, 2), fmpq(-1, 2), fmpq(7, 3), fmpq(-7, 3), fmpq(9, 4)]
SCALARS = REALS + [
    create_complex(*parts)
    for parts in [(0, 1), (0, -1), (0, 2), (0, -2), (3, 4), (-3, -4), (fmpq(-3, 2), fmpq(1, 3))]
]
NATURALS = [0, 1, 2, 3, 6]
ORDERS = [-3, -1, 0, 1, 2, fmpq(1, 2), fmpq(-7, 3), create_complex(1, 1)]


def compute_krawtchouk(k, n, x):
    terms = (mpmath.binomial(x, j) * mpmath.binomial(n - x, k - j) for j in range(int(k) + 1))
    return sum((-1) ** j * term for j, term in enumerate(terms))


def compute_gegenbauer(n, a, x):
    """DLMF 18.5.10."""
    return sum(
        (-1) ** k
        * mpmath.rf(a, n - k)
        * (2 * x) ** (n - 2 * k)
        / mpmath.fac(k)
        / mpmath.fac(n - 2 * k)
        for k in range(int(n) // 2 + 1)
    )


def compute_binomial(x, k):
    if not mpmath.isint(k):
        return mpmath.gamma(x + 1) * mpmath.rgamma(k + 1) * mpmath.rgamma(x - k + 1)
    return mpmath.fprod((x - j) / (j + 1) for j in range(int(k))) if k >= 0 else 0


def compute_power(base, exponent):
    if base == 0 and exponent != 0:
        return 0 if exponent.real > 0 else mpmath.nan
    return mpmath.power(base, exponent)


def combine_digits(rule):
    """Return the function that applies `rule` to each digit of a 16-bit two's complement."""
    weights = [2**index for index in range(15)] + [-(2**15)]
    return lambda a, b: sum(w * rule(int(a) // abs(w) % 2, int(b) // abs(w) % 2) for w in weights)


def adapt_integer_function(function):
    return lambda *arguments: int(function(*map(int, arguments)))


SAME_NAMES = """sqrt exp log factorial sign sin cos tan cot sec csc sinh cosh tanh coth sech csch
    asin acos atan asinh acosh atanh gamma digamma zeta erf harmonic"""
POSITIVE_REALS = [number for number in REALS if number > 0]

# The reference function, followed by the values of each argument.
REFERENCES = {
    **{name: (getattr(mpmath, name), SCALARS) for name in SAME_NAMES.split()},
    "pi": (lambda: +mpmath.pi,),
    "euler_number": (lambda: +mpmath.e,),
    "euler_gamma": (lambda: +mpmath.euler,),
    "golden_ratio": (lambda: +mpmath.phi,),
    "imaginary_unit": (lambda: mpmath.j,),
    "negate": (lambda x: -x, SCALARS),
    "add": (lambda x, y: x + y, SCALARS, SCALARS),
    "multiply": (lambda x, y: x * y, SCALARS, SCALARS),
    "divide": (lambda x, y: x / y, SCALARS, SCALARS),
    "power": (compute_power, SCALARS, SCALARS),
    "root": (lambda n, x: mpmath.root(x, int(n)), [2, 3, 4], [0, 8, *POSITIVE_REALS, SCALARS[-1]]),
    "log_base": (lambda b, x: mpmath.log(x) / mpmath.log(b), [1, 2, fmpq(1, 2), -2], SCALARS),
    "acot": (mpmath.acot, [0, *POSITIVE_REALS, create_complex(3, 4)]),
    "floor": (mpmath.floor, REALS),
    "ceiling": (mpmath.ceil, REALS),
    "modulo": (mpmath.fmod, REALS, [1, 2, 3, fmpq(9, 4)]),
    "abs": (abs, SCALARS),
    "real_part": (mpmath.re, SCALARS),
    "imaginary_part": (mpmath.im, SCALARS),
    "conjugate": (mpmath.conj, SCALARS),
    "argument": (lambda z: mpmath.log(z / abs(z)).imag, SCALARS),
    "min": (min, REALS, REALS),
    "max": (max, REALS, REALS),
    "double_factorial": (mpmath.fac2, [*INTEGERS, -5, 7]),
    "binomial": (compute_binomial, [*SCALARS, 200], SCALARS),
    "rising_factorial": (mpmath.rf, SCALARS, SCALARS),
    "falling_factorial": (mpmath.ff, SCALARS, SCALARS),
    "fibonacci": (adapt_integer_function(sympy.fibonacci), INTEGERS),
    "lucas": (adapt_integer_function(sympy.lucas), INTEGERS),
    "catalan": (adapt_integer_function(sympy.catalan), NATURALS),
    "bernoulli": (lambda n: mpmath.bernoulli(int(n)), NATURALS),
    "totient": (lambda n: sum(math.gcd(int(n), k) == 1 for k in range(int(n))), [1, 2, 12, 49]),
    "gcd": (adapt_integer_function(sympy.gcd), INTEGERS, INTEGERS),
    "lcm": (adapt_integer_function(sympy.ilcm), NATURALS, NATURALS),
    "bitwise_and": (combine_digits(min), INTEGERS, INTEGERS),
    "bitwise_or": (combine_digits(max), INTEGERS, INTEGERS),
    "bitwise_xor": (combine_digits(lambda a, b: a != b), INTEGERS, INTEGERS),
    "divides": (lambda d, n: any(d * q == n for q in range(-6, 7)), INTEGERS, INTEGERS),
    "is_prime": (adapt_integer_function(sympy.isprime), [*INTEGERS, 341, 561, 997]),
    "stirling_second": (adapt_integer_function(stirling), NATURALS, NATURALS),
    "stirling_first_signed": (mpmath.stirling1, NATURALS, NATURALS),
    "stirling_first_unsigned": (lambda n, k: abs(mpmath.stirling1(n, k)), NATURALS, NATURALS),
    "bernoulli_polynomial": (mpmath.bernpoly, NATURALS, SCALARS),
    **{
        f"bessel_{kind}": (getattr(mpmath, f"bessel{kind}"), ORDERS, [-2, fmpq(7, 3), SCALARS[-1]])
        for kind in "jyik"
    },
    "legendre": (mpmath.legendre, ORDERS, [-2, 1, fmpq(1, 3), SCALARS[-1]]),
    "chebyshev_t": (lambda n, x: mpmath.cos(n * mpmath.acos(x)), ORDERS, SCALARS),
    "chebyshev_u": (
        lambda n, x: mpmath.sin((n + 1) * mpmath.acos(x)) / mpmath.sin(mpmath.acos(x)),
        [*ORDERS, -2],
        [-2, 0, fmpq(1, 3), SCALARS[-1]],
    ),
    "gegenbauer": (compute_gegenbauer, NATURALS, [-1, fmpq(1, 2), SCALARS[-1]], ORDERS),
    "krawtchouk": (compute_krawtchouk, [-1, *NATURALS], [0, 5, fmpq(1, 2)], ORDERS),
}


def call_builtin(name, *arguments, **settings):
    assignment = {f"x{index}": argument for index, argument in enumerate(arguments)}
    node = Call(name, tuple(map(Variable, assignment)))
    return evaluate(node, Context(assignment, **settings)).number


def convert_to_mpmath(number):
    real, imag = (convert_to_mpf(arb(part)) for part in get_parts(number))
    return mpmath.mpc(real, imag) if imag else real


def test_references_cover_signatures():
    tested_elsewhere = "infinity determinant trace transpose iverson not and or"
    tested_elsewhere += " adjugate matrix_rank identity_matrix kronecker_product "
    tested_elsewhere += " ".join(VECTOR_FUNCTIONS)
    assert set(ARGUMENT_COUNTS) - set(REFERENCES) == set(tested_elsewhere.split())


@pytest.mark.parametrize("name", REFERENCES)
def test_builtin_matches_reference(name):
    reference, *domains = REFERENCES[name]
    with mpmath_precision(128):
        for arguments in itertools.product(*domains):
            try:
                expected = mpmath.mpmathify(reference(*map(convert_to_mpmath, arguments)))
            except (ValueError, ZeroDivisionError):
                expected = mpmath.nan
            if abs(expected) < 1e30:  # A rounded argument may miss a pole.
                actual = convert_to_mpmath(call_builtin(name, *arguments))
                assert abs(actual - expected) <= 1e-25 * (1 + abs(expected)), arguments
            else:
                with pytest.raises(UndefinedError):
                    call_builtin(name, *arguments)


@pytest.mark.parametrize("name", [name for name in REFERENCES if ARGUMENT_COUNTS[name]])
def test_builtin_on_ball_encloses_value_at_each_point(name):
    """The points include poles, cuts and jumps, and the midpoint of each ball is displaced."""
    offsets = [acb(arb(1e-9, 2e-9)), acb(arb(-1e-9, 2e-9), arb(-1e-9, 2e-9))]
    for arguments in itertools.product(*REFERENCES[name][1:]):
        try:
            expected = convert_to_ball(call_builtin(name, *arguments))
        except UndefinedError:
            expected = None
        for (index, argument), offset in itertools.product(enumerate(arguments), offsets):
            ball = convert_to_ball(argument) + offset
            try:
                actual = call_builtin(name, *arguments[:index], ball, *arguments[index + 1 :])
            except PrecisionError:
                continue
            except UndefinedError:
                actual = None
            assert (actual is None) == (expected is None), (arguments, index, offset)
            assert actual is None or convert_to_ball(actual).overlaps(expected), (arguments, index)


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("power", (0, 0), 1),
        ("power", (-1, Fraction(3, 2)), create_complex(0, -1)),
        ("power", (Fraction(8, 27), Fraction(-2, 3)), fmpq(9, 4)),
        ("power", (-1, 10**100 + 1), -1),
        ("power", (create_complex(0, 1), 10**20 + 2), -1),
        ("sqrt", (create_complex(-3, -4),), create_complex(1, -2)),
        ("root", (5, 10**100), 10**20),
        ("abs", (create_complex(3, 4),), 5),
        ("log_base", (3, Fraction(1, 3**40)), -40),
        ("log", (1,), 0),
        ("cos", (0,), 1),
        ("zeta", (-1,), fmpq(-1, 12)),
        ("bernoulli", (1,), fmpq(-1, 2)),
        ("bessel_j", (0, 0), 1),
        ("bessel_i", (-2, 0), 0),
        ("binomial", (Fraction(1, 2), Fraction(-3, 2)), fmpq(-1, 8)),
        ("binomial", (10**30, 10**30 - 1), 10**30),
        ("rising_factorial", (-3, 10**12), 0),
        ("stirling_second", (3, -1), 0),
        ("max", (acb(2).sqrt(), 2), 2),
        ("modulo", (6, -3), 0),
    ],
)
def test_builtin_is_exact(name, arguments, expected):
    actual = call_builtin(name, *arguments)
    assert is_exact(actual)
    assert actual == expected


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("modulo", (7, 0)),
        ("fibonacci", (Fraction(1, 2),)),
        ("bernoulli", (-2,)),
        ("floor", (create_complex(1, 1),)),
        ("bessel_y", (0, 0)),
        ("bessel_j", (Fraction(-1, 2), 0)),
        ("legendre", (Fraction(1, 2), -1)),
    ],
)
def test_builtin_is_undefined_outside_its_domain(name, arguments):
    with pytest.raises(UndefinedError):
        call_builtin(name, *arguments)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("acot", (-1,)), ("root", (3, -8)), ("modulo", (7, -3)), ("gegenbauer", (2, 0, 1))],
)
def test_builtin_chooses_no_disputed_convention(name, arguments):
    with pytest.raises(AmbiguousValueError):
        call_builtin(name, *arguments)


@pytest.mark.parametrize("name", [name for name in REFERENCES if ARGUMENT_COUNTS[name]])
def test_builtin_returns_or_refuses_on_huge_arguments(name):
    """A missing charge would hang, overflow or abort."""
    values = [3, 10**12, -(10**12) - 1, 10**400 + 1, fmpq(10**12, 7), create_complex(1, 10**12)]
    values.append(acb(10**12).exp())
    for arguments in itertools.product(values, repeat=len(REFERENCES[name]) - 1):
        try:
            result = call_builtin(name, *arguments, budget=20_000)
        except (AmbiguousValueError, BudgetError, UndefinedError, PrecisionError):
            continue
        assert convert_to_ball(result).is_finite()


@pytest.mark.parametrize(
    ("name", "singular_point", "regular_point"),
    [
        ("sqrt", -2, 2),
        ("log", -2, -2 + 1j),
        ("asin", 2, 2j),
        ("acos", -2, 0),
        ("atanh", -2, 0),
        ("atan", 2j, 2),
        ("asinh", -2j, -2),
        ("acosh", 0, 2),
    ],
)
def test_require_analytic_rejects_ball_on_cut(name, singular_point, regular_point):
    box = acb(arb(0, 0.01), arb(0, 0.01))
    with pytest.raises(PrecisionError):
        call_builtin(name, box + singular_point, require_analytic=True)
    enclosure = call_builtin(name, box + regular_point, require_analytic=True)
    assert enclosure.contains(acb(call_builtin(name, acb(regular_point))))
