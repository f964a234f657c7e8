"""Each spelling parses to the tree of an explicit form, and each ambiguous one is refused."""

# ruff: noqa: E501, RUF001

import pickle
from fractions import Fraction

import pytest

from exactrecall._expressions import syntax
from exactrecall._expressions.parsing.errors import UnsupportedNotationError
from exactrecall._expressions.parsing.statements import parse_statement
from exactrecall._expressions.syntax import Call, Number, Relation, Variable

VARIABLES = {"n, m, p": "natural", r"a, b, x, y, \theta, x_1": "real", "z": "complex"}
DEFINITIONS = {
    "e": "euler_number",
    "F_n": "fibonacci",
    "(x)_{n}": "rising_factorial",
    "B_n": "bernoulli",
    "B_n(x)": "bernoulli_polynomial",
    r"\delta_{ij}": "kronecker_delta",
    "f(t)": "t^2",
    "A": r"\begin{pmatrix} 1 & 1 \\ 1 & 0 \end{pmatrix}",
}
N, M, X, K = map(Variable, "nmxk")
ZERO, ONE, TWO = (Number(Fraction(value)) for value in range(3))


def parse_formula(latex):
    return parse_statement(latex, VARIABLES, None, DEFINITIONS).formula


def parse_side(latex):
    return parse_formula(f"{latex} = 0").left


def split_rows(table):
    return [[cell.strip() for cell in row.split("  ::  ")] for row in table.strip().splitlines()]


def call(function, *arguments):
    return Call(function, arguments)


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        ("-x^2", call("negate", call("power", X, TWO))),
        ("n - 2m!", call("add", N, call("negate", call("multiply", TWO, call("factorial", M))))),
        (r"\frac{n}{m}", call("divide", N, M)),
        (r"\binom{n}{m}", call("binomial", N, M)),
        (r"\sqrt[n]{x}", call("root", N, X)),
        (r"\log_{2}(x)", call("log_base", TWO, X)),
        (r"n \bmod m", call("modulo", N, M)),
        ("0.25", Number(Fraction(1, 4))),
        ("n!!", call("double_factorial", N)),
        ("F_n^2", call("power", call("fibonacci", N), TWO)),
        ("(x)_n", call("rising_factorial", X, N)),
        (r"x^{\underline n}", call("falling_factorial", X, N)),
        (r"e^{\bar z}", call("power", call("euler_number"), call("conjugate", Variable("z")))),
        ("B_n + B_n(x)", call("add", call("bernoulli", N), call("bernoulli_polynomial", N, X))),
        (r"{n \brack m}", call("stirling_first_unsigned", N, M)),
        (r"{n \brace m}", call("stirling_second", N, M)),
        ("[n = 0]", call("iverson", Relation("=", N, ZERO))),
        ("A^T", call("transpose", syntax.DefinedCall("A"))),
        (r"\sum_{k=0}^{n} k + 1", call("add", syntax.Reduction("sum", "k", ZERO, N, K), ONE)),
        (r"\int_0^1 k \, dk", syntax.Integral("k", ZERO, ONE, K)),
        (r"\frac{d^n}{dk^n} k \big|_{k=2}", syntax.Derivative("k", N, K, TWO)),
        (
            r"\begin{vmatrix} n & m \\ x & 1 \end{vmatrix}",
            call("determinant", syntax.Matrix(2, (N, M, X, ONE))),
        ),
        (
            r"\begin{cases} x, & \text{if } n > 0; \\ 1, & \text{otherwise.} \end{cases}",
            syntax.Cases((Relation(">", N, ZERO),), (X,), ONE),
        ),
        (
            r"\begin{pmatrix} x & n > 0, \\ 1 & \text{otherwise.} \end{pmatrix}",
            syntax.Cases((Relation(">", N, ZERO),), (X,), ONE),
        ),
        (r"\begin{pmatrix} x & n \\ 1 & m \end{pmatrix}", syntax.Matrix(2, (X, N, ONE, M))),
    ],
)
def test_explicit_form_parses_to_expected_tree(latex, expected):
    assert parse_side(latex) == expected


SPELLINGS = r"""
\binom{n}{m}  ::  \binom nm  ::  \dbinom {n}m  ::  {n \choose m}  ::  \genfrac(){0pt}{}nm
\frac{1}{2}  ::  \frac12  ::  \tfrac1{2}  ::  {1 \over 2}  ::  1/2  ::  \displaystyle 1 \big/ 2
(x + 1)^{2}  ::  \left(x+1\right)^2  ::  \bigl(x+1\bigr)²  ::  {\mleft[x+1\mright]}^2
n \cdot (n + 1)  ::  n(n+1)  ::  n\,(n+1)  ::  n × (n+1)  ::  n \times \\ &\times (n+1)
1000  ::  1\,000  ::  1{,}000  ::  1000.0
2 \cdot 3^{n}  ::  2\,3^n
\frac{a}{b} \cdot x  ::  a/b \cdot x  ::  \frac ab x
\sin(x)^{2}  ::  \sin^2 x  ::  \sin^{2}\!\left(x\right)  ::  {\sin(x)}^2  ::  (\sin x)^2
\sin(2x) \cos(x)  ::  \sin 2x \cos x  ::  \operatorname{sin}{\left(2x\right)} \cos x
\cos(n \theta)  ::  \cos n\theta  ::  \cos nθ
\cos(x) \cdot e^{x}  ::  \cos x \, e^x  ::  \cos x\,\mathrm{e}^x
\frac{\sin(x)}{\cos(x)}  ::  \sin x / \cos x
\log(n!)  ::  \ln n!
\arctan(x)  ::  \operatorname{atan} x  ::  \mathrm{arctg}\,x  ::  \text{arctan}(x)
\Re(z)  ::  \operatorname{Re} z  ::  {\rm Re}\, z
\lvert \lvert x \rvert - \lvert y \rvert \rvert  ::  ||x|-|y||  ::  \bigl| |x| - |y| \bigr|
\lvert x \rvert - a \lvert y \rvert  ::  |x|-a|y|
\lvert 2 \lvert x \rvert - 1 \rvert  ::  |2|x|-1|
\lvert a \rvert^{2} \lvert b \rvert \lvert x \rvert  ::  |a|^2|b||x|
{n \brack m}  ::  \left[{n \atop m}\right]  ::  \genfrac{[}{]}{0pt}{}{n}{m}
{n \brace m}  ::  \left\{ n \atop m \right\}  ::  \genfrac\{\}{0pt}{}{n}{m}
(x)_{n}  ::  x^{\overline{n}}  ::  \left(x\right)_n
[n = 0]  ::  \delta_{n0}  ::  \delta_{n,0}
[n \equiv 1 \pmod{2}]  ::  [n \text{ is odd}]  ::  [n ≡ 1 \mod 2]  ::  [n \equiv 1\ (\mathrm{mod}\ 2)]
[x = 1 \lor x = -1]  ::  [x = \pm 1]  ::  [x \in \{1, -1\}]
\sum_{k=0}^{n-1} k  ::  \sum\limits_{0 \le k < n} k  ::  \sum_{n > k \ge 0} k
\sum_{k=0}^{\infty} x^k  ::  \sum_{k \geq 0} x^k  ::  ∑_{k=0}^∞ x^k
\sum_{i=0}^{n} i (n - i)  ::  \sum_{i+j=n} ij
\sum_{i=1}^{n} \sum_{j=1}^{n} ij  ::  \sum_{i,j=1}^n ij  ::  \sum_{1 \le i, j \le n} ij
\sum_{k=-\infty}^{\infty} \binom nk  ::  \sum_k \binom nk  ::  \sum_{k \in \mathbb Z} \binom nk
(\prod_{k=1}^{n} k) (\prod_{j=1}^{m} j)  ::  \prod_{k=1}^n k \prod_{j=1}^m j
\frac{\sum_{k=1}^{n} k}{\sum_{k=1}^{m} k}  ::  \sum_{k=1}^n k \Big/ \sum_{k=1}^m k
\int_{1}^{2} \frac{1}{t} \, dt  ::  \int_1^2 \frac{\mathrm{d}t}{t}  ::  \int_1^2 dt/t  ::  \int_1^2 dt \frac1t
\int_0^1 (\int_0^u v \, dv) \, du  ::  \int_0^1\!\int_0^u v\,dv\,du
\frac{d^2}{dx^2} (x^3)  ::  \frac{\mathrm{d}^2 x^3}{\mathrm{d}x^2}  ::  \left(\frac{d}{dx}\right)^2 [x^3]
\frac{d}{dx} (\frac{d}{dy} (xy))  ::  \frac{\partial^2}{\partial x \partial y} xy
f''(x)  ::  f^{\prime\prime}(x)  ::  f^{(2)}(x)
x_{1} + a  ::  x₁ + a \label{eq:sum} \nonumber  ::  \begin{aligned} x_1 \\[2pt] &\quad + a \end{aligned}
"""


@pytest.mark.parametrize("row", split_rows(SPELLINGS), ids=lambda row: row[0])
def test_spellings_parse_to_same_tree(row):
    assert list(map(parse_side, row[1:])) == [parse_side(row[0])] * (len(row) - 1)


DISPLAYS = r"""
a &\overset{(1)}{=} b \\ &\quad - x \\ &= y  ::  a = b - x = y  ::  {}
a = b, \quad -1 < x < 1  ::  a = b  ::  -1 < x, x < 1
a < b \le x.  ::  a < b \text{ and } b \le x  ::  {}
\sin(a \pm b) = x \mp y  ::  \sin(a + b) = x - y \text{ and } \sin(a - b) = x + y  ::  {}
F_0 = 0, \quad F_1 = 1  ::  F_0 = 0 \text{ and } F_1 = 1  ::  {}
a = b \quad (n \ge 1),  ::  a = b  ::  n \ge 1
a = b, \qquad |x| < 1  ::  a = b  ::  |x| < 1
a = 0, \quad n, m \ge 1  ::  a = 0  ::  n \ge 1, m \ge 1
a = b \text{ for all primes $p$}  ::  a = b  ::  p \text{ prime}
a = b, \quad n = 1, 2, \dots  ::  a = b  ::  n \in \mathbb{Z}, 1 \le n
a = b \quad \text{if } x \in (0, 1]  ::  a = b  ::  x \in \mathbb{R}, 0 < x, x \le 1
a = b \text{ for } x \ne \pm 1  ::  a = b  ::  x \ne 1, x \ne -1
a = b \quad (p \text{ a prime})  ::  a = b  ::  p \text{ prime}
a = b \text{ for a positive integer } n  ::  a = b  ::  n > 0, n \in \mathbb{Z}
a = b \text{ for a odd}  ::  a = b  ::  a \equiv 1 \pmod 2
a = b \text{ if $a$ prime}  ::  a = b  ::  a \text{ is prime}
a = b \text{ if $n$ is composite}  ::  a = b  ::  n \in \mathbb{Z}, n > 1, n \text{ not prime}
a = b \text{ where $x$ is a non-negative integer}  ::  a = b  ::  x \ge 0, x \in \mathbb{Z}
a = b \text{ For all nonzero real numbers } x  ::  a = b  ::  x \ne 0, x \in \mathbb{R}
a = b \text{ for any natural number } x  ::  a = b  ::  x \in \mathbb{N}
a = b \text{ for nonpositive } x \text{ such that } y > 0  ::  a = b  ::  x \le 0, y > 0
a = b \text{ if $m$ and $n$ are odd}  ::  a = b  ::  m \text{ odd}, n \text{ odd}
a = b \text{ for odd $m$ and $n$ even}  ::  a = b  ::  m \text{ odd}, n \text{ even}
a = b \text{ if $m$ and $n$ are relatively prime}  ::  a = b  ::  \gcd(m, n) = 1
a = b \text{ for coprime } m, n  ::  a = b  ::  \gcd(m, n) = 1
a = b \text{ if $m$ is coprime to $n$}  ::  a = b  ::  \gcd(m, n) = 1
a = b \text{ such that } \sin x = 0  ::  a = b  ::  \sin x = 0
a = b, \quad m \perp n  ::  a = b  ::  \gcd(m, n) = 1
"""


@pytest.mark.parametrize(("latex", "formula", "where"), split_rows(DISPLAYS))
def test_display_splits_into_formula_and_conditions(latex, formula, where):
    assert parse_statement(latex, VARIABLES, None, DEFINITIONS) == parse_statement(
        formula, VARIABLES, where, DEFINITIONS
    )


# The column of each error is that of the first character after the @.
REFUSALS = r"""
1/2@x = 0  ::  denominator
a/b/@x = 0  ::  denominator
2@\frac12 = 0  ::  mixed number
2 @3 = 0  ::  follows a number
x^@10 = 0  ::  braces
x@.2^n = 0  ::  not expected
x = 1@,5  ::  decimal marker
2@{a+b} = 0  ::  print nothing
@{ab}^2 = 0  ::  print nothing
@\sin^{-1} x = 0  ::  \arcsin
\sin x@/2 = 0  ::  parentheses
\sin(n+1)@\theta = 0  ::  parentheses
\log@(1+x)^2 = 0  ::  \log^2
@|a|b|x| = 0  ::  \lvert
@[n/2] = 0  ::  \lfloor
1 + @\cdots + n = 0  ::  \sum
@g(x) = 0  ::  define the pattern 'g(x)'
@a(x) = 0  ::  not a function
@F_n(2x) = 0  ::  not a function
@f^{-1}(x) = 0  ::  inverse
B_n @(n+1) = 0  ::  argument or a factor
x + @w = 0  ::  'w: real'
@i^2 = -1  ::  imaginary_unit
@x^{(n)} = 0  ::  rising factorial
x = @\pm y  ::  either sign
a @\equiv b  ::  \pmod
a = b @\mod n  ::  remainder or a congruence
a + b @\bmod n = 0  ::  parentheses
a = b, \quad @\gcd(m, n) = 1  ::  \text{for}
a \ge b, \quad @(a+b)^2 \ge 5ab  ::  \text{for}
a = b \qquad @-1 < x < 1  ::  comma
a &= b \\ @-x &= y  ::  comma
a = b \quad (x@!=0)  ::  \ne
a = b \quad (0 \le m@, p \le n)  ::  two conditions or two variables
@\sum_{k \le n} k = 0  ::  lower limit
@\sum_{k=0} \binom nk = 0  ::  upper limit
\sum_{0 \le k \le @w} k = 0  ::  not declared
\sum_{m=0}^n m + @m^2 = 0  ::  parentheses
\prod_{k=1}^n k \cdot @x = 0  ::  inside the product
\prod_{k=1}^n k / @n! = 0  ::  inside the product
@\sum_{k \le n} \binom km = 0  ::  lower limit
@\int x \, dx = 0  ::  two limits
\frac{d}{dx} (x^2) @\sin x = 0  ::  differentiated
@\begin{pmatrix} n \\ m \end{pmatrix} = 0  ::  \binom
@\input{file} = 0  ::  not supported
@(x + 1 = 0  ::  closing delimiter
x + @1  ::  relation
a = b \text{ for } m, n, p \text{ @coprime}  ::  two subjects
a = b \text{ if $n$ is @squarefree}  ::  as a formula
"""


@pytest.mark.parametrize(("marked", "message"), split_rows(REFUSALS))
def test_refusal_gives_column_and_fix(marked, message):
    with pytest.raises(UnsupportedNotationError) as caught:
        parse_formula(marked.replace("@", ""))
    assert message in str(caught.value)
    assert caught.value.column == marked.index("@") + 1


def test_error_survives_pickling_with_origin():
    with pytest.raises(UnsupportedNotationError) as caught:
        parse_statement("n = n", {"n": "natural"}, "% w\n n < w")
    assert str(pickle.loads(pickle.dumps(caught.value))).startswith("column 10 of where: w is not")


@pytest.mark.parametrize(
    ("latex", "message"),
    [
        ("(" * 3000 + "x" + ")" * 3000, "nesting depth"),
        (r"\sin" * 3000 + " x", "nesting depth"),
        (r"\text{" * 2000 + "}" * 2000, "nesting depth"),
        ("|" * 300 + "x" + "|" * 300, "nesting depth"),
        ("x+" * 10_001, "20,000 characters"),
        ("[0<" * 20 + "x" + "<1]" * 20, "20,000 nodes"),
        (r"[\pm" * 20 + " x" + "=1]" * 20, "conditions with"),
    ],
    ids=lambda value: value[:12],
)
def test_limit_refuses_oversized_formula(latex, message):
    with pytest.raises(UnsupportedNotationError, match=message):
        parse_side(latex)
