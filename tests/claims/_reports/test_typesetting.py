# ruff: noqa: RUF001 (the expected texts have Greek letters)
import pytest

from exactrecall.claims._reports.markup import MarkdownMarkup
from exactrecall.claims._reports.unicode_math import convert_to_unicode
from exactrecall.claims._reports.witnesses import typeset_witness

MARKUP = MarkdownMarkup(inline_math=True)


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\frac{a+b}{2 c}", "(a+b)/(2 c)"),
        (r"\frac{1}{2} x", "(1/2) x"),
        (r"\frac{a}{b} \frac{c}{d}", "(a/b) c/d"),
        (r"{n - w \choose k} {a \over b + c}", "binom(n - w, k) (a/(b + c))"),
        (r"2^{n+m} x_{ab}", "2^(n+m) x_(ab)"),
        (r"\left\| \alpha \right\|^2", "‖ α ‖²"),
        (r"\sqrt[3]{x} \ne \unknown", "(x)^(1/3) ≠ \\unknown"),
        (r"\begin{pmatrix}1 & 2 \\ 3 & 4\end{pmatrix}", "[1 2; 3 4]"),
        (r"\begin{array}{cc} a & b \end{array}", "a b"),
        ("{" * 5000, "{" * 5000),
    ],
    ids=lambda text: text[:20],
)
def test_convert_to_unicode_keeps_grouping(latex, expected):
    assert convert_to_unicode(latex) == expected


@pytest.mark.parametrize(
    ("witness", "expected"),
    [
        ({"rho": "1/2", "holds": "False"}, r"the statement is false at $\rho = 1/2$"),
        ({"formula": "false"}, "the statement is false"),
        ({"Psi_a": "[1, -1]"}, r"$\Psi_{a} = (1, -1)$"),
        ({"f": "exp(-rho)/(2*pi)**2"}, r"$f = \exp(-\rho)/(2 \pi)^{2}$"),
        ({"A": "[[-1]]"}, "$A = -1$"),
        (
            {"A": "Matrix([[1, 1/2], [-2, 0]])"},
            r"$`A = \begin{bmatrix} 1 & 1/2 \\ -2 & 0 \end{bmatrix}`$",
        ),
        ({"A": "[[1, 2], [3]]"}, "$A = ((1, 2), (3))$"),
        ({"A": "[[a - b], [1]]"}, "$A = ((a - b), (1))$"),
        ({"A": "[[]]"}, "$A = (())$"),
        ({"x": "a - (b - c)"}, "$x = a - (b - c)$"),
        ({"x": f"[3.{'14' * 30} +/- 2e-60]"}, r"$x \approx 3.141414$"),
        (
            {"x": "[1.000000000 +/- 1e-12]", "y": "[1.000000002 +/- 1e-12]"},
            r"$x \approx 1.000000000$, $y \approx 1.000000002$",
        ),
        ({"x": "1.5e-07"}, r"$x = 1.5 \times 10^{-7}$"),
        ({"is_fixed": "True", "rule": "a <b>"}, r"is fixed: true, rule: a \<b\>"),
    ],
)
def test_typeset_witness(witness, expected):
    assert typeset_witness(witness, MARKUP, has_latex_names=False) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("($x_1$), $|y|$", r"($x_1$), $\vert y\vert$"),
        (r"$\{0\}$ and the $n$th", r"$`\{0\}`$ and the $`n`$th"),
        (r"\$5 or $6", r"\$5 or \$6"),
    ],
)
def test_markdown_math_is_protected_from_markdown(text, expected):
    assert MARKUP.format_prose(text) == expected
