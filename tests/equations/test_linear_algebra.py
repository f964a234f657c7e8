"""The notation of linear algebra textbooks, with numpy and sympy as references."""

import numpy as np
import pytest
import sympy

from exactrecall._expressions.parsing.printing import format_latex
from exactrecall._expressions.parsing.statements import parse_statement
from exactrecall.equations._checking import Equation, _check_in_process

SIZE = {"n": "positive integer, tested to 3"}
REAL = SIZE | {"A, B": r"real^{n \times n}", "x, y": "real^n", "u, v, w": "real^3", "c": "real"}
COMPLEX = SIZE | {"A, B": r"complex^{n \times n}", "x, y": "complex^n"}
DEFINITIONS = {
    "I_{m}": "identity_matrix",
    "I": "I_{n}",
    r"\operatorname{adj}(A)": "adjugate",
    r"\operatorname{rank}(A)": "matrix_rank",
}
PRINTED_BUILTINS = {
    r"\operatorname{Adjugate}(A)": "adjugate",
    r"\operatorname{MatrixRank}(A)": "matrix_rank",
    r"\operatorname{IdentityMatrix}(m)": "identity_matrix",
}


def check(latex, variables, definitions=DEFINITIONS, where=None, seed=0):
    return _check_in_process(Equation(latex, variables, where, definitions), 15, seed)


@pytest.mark.parametrize(
    ("variables", "latex", "misprint"),
    [
        (REAL, r"u \times v = -v \times u", ("-", "")),
        (REAL, r"u \cdot v \times w = u \times v \cdot w", (r"v \cdot w", r"w \cdot v")),
        (REAL, r"u \times (v \times w) = (u \cdot w) v - (u \cdot v) w", ("-", "+")),
        (REAL, r"c \times A \times B \times x = c A B x", ("A B", "B A")),
        (REAL, r"(AB)^{-T} = A^{-\top} B^{-T}", ("(AB)", "(BA)")),
        (REAL, r"\langle Ax, y \rangle = \langle x, A^T y \rangle", ("^T", "")),
        (REAL, r"A \operatorname{adj}(A) = \det(A) I", ("(A) =", "(A^T) =")),
        (COMPLEX | {"H": r"complex^{n \times n}"}, "(HA)^H = A^H H^H", ("(HA)", "(AH)")),
        (COMPLEX, "(AB)^H = B^H A^H", ("A^H", "A^T")),
        (COMPLEX, r"A^{\mathsf{H}} = \overline{A}^T", ("^T", "")),
        (COMPLEX, r"x^H x = \|x\|^2", ("^H", "^T")),
        (COMPLEX, r"\|A\|_F^2 = \operatorname{tr}(A^H A)", ("^H", "^T")),
        (COMPLEX, r"x_1^* x_1 = |x_1|^2", ("^*", "")),
        (COMPLEX, r"\operatorname{rank}(A^H A) = \operatorname{rank}(A)", ("= ", "= 1 + ")),
    ],
)
def test_identity_is_tested_and_its_misprint_refuted(variables, latex, misprint):
    result = check(latex, variables)
    assert (result.status, result.skipped_count) == ("tested", 0), result
    assert check(latex.replace(*misprint, 1), variables).status == "refuted"
    printed = format_latex(parse_statement(latex, variables, None, DEFINITIONS).formula)
    assert check(printed, variables, DEFINITIONS | PRINTED_BUILTINS).status == "tested"


@pytest.mark.parametrize(
    ("latex", "reference"),
    [
        (r"u \times v = f(u, v)", {"f(u, v)": lambda u, v: np.cross(u, v).tolist()}),
        (
            r"\operatorname{adj}(A) = f(A)",
            {"f(A)": lambda a: np.array(sympy.Matrix(a).adjugate(), dtype=int)},
        ),
        (r"\operatorname{rank}(C) = f(C)", {"f(C)": lambda c: int(np.linalg.matrix_rank(c))}),
        (r"(C u) \bmod 2 = f(C, u)", {"f(C, u)": lambda c, u: np.dot(c, u) % 2}),
    ],
)
def test_builtin_agrees_with_reference(latex, reference):
    variables = {"u, v": "integer^3", "A": r"integer^{3 \times 3}", "C": r"{0,1}^{2 \times 3}"}
    result = check(latex, variables, DEFINITIONS | reference)
    assert (result.status, result.skipped_count) == ("tested", 0), result


def test_rank_is_over_the_complex_numbers():
    matrix = r"\begin{pmatrix} 1 & \mathrm{i} \\ \mathrm{i} & -1 \end{pmatrix}"
    assert check(rf"\operatorname{{rank}}({matrix}) = 1", {}).status == "proved"


@pytest.mark.parametrize(
    ("builtin", "statuses"),
    [("conjugate_transpose", ["tested", "refuted"]), ("conjugate", ["refuted", "tested"])],
)
@pytest.mark.parametrize("mark", ["*", r"\dagger"])
def test_pattern_selects_the_reading_of_a_superscript(mark, builtin, statuses):
    formulas = [text.replace("*", f"{{{mark}}}") for text in ("B^* A^*", "A^* B^*")]
    definitions = {f"M^{{{mark}}}": builtin}
    results = [check(f"(AB)^{{{mark}}} = {right}", COMPLEX, definitions) for right in formulas]
    assert [result.status for result in results] == statuses


@pytest.mark.parametrize(
    ("variables", "latex", "status", "hint"),
    [
        (COMPLEX, "(AB)^* = B^* A^*", "undecided", "conjugate_transpose"),
        (COMPLEX, "(AB)^* = A^* B^*", "undecided", "conjugate_transpose"),
        (COMPLEX, r"A^\dagger = A", "unsupported", "pseudoinverse"),
        (REAL, r"x \times y = y \times x", "undecided", "length 3"),
        (REAL, r"|AB| = \det A \det B", "unsupported", r"write \det"),
        ({"A": r"{-1,1}^{1 \times 1}"}, r"|A| = \det A", "unsupported", r"write \det"),
        (REAL | {"T": "natural"}, "(AB)^T = B^T A^T", "unsupported", "rename the variable T"),
        (REAL, r"x - \bar{x} = 0", "unsupported", "a mean"),
        ({"a": "{0,1}"}, r"\bar{a} = 1 - a", "unsupported", "a complement"),
        ({"x": r"\mathbb{F}_2^3"}, "x + x = 0", "unsupported", "finite field"),
        (REAL, "|u|^2 = u^T u", "undecided", r"write \|...\|"),
        (REAL, r"\langle A, B \rangle = 0", "undecided", "expected a vector"),
    ],
)
def test_ambiguous_notation_has_no_verdict(variables, latex, status, hint):
    result = check(latex, variables)
    assert result.status == status
    assert hint in result.message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variables", "where", "conclusion", "misprint"),
    [
        (REAL, "A = A^T, B = B^T", "(AB)^T = BA", "AB = BA"),
        (REAL, "A = A^T, B = -B^T", r"\operatorname{tr}(AB) = 0", "AB = BA"),
        (REAL, "A^T A = I, B^T B = I", "(AB)^T AB = I", "(AB)^2 = (BA)^2"),
        (REAL, "A^2 = A, B^2 = B", "(I - A)^2 B^2 = (I - A) B", "(AB)^2 = AB"),
        (REAL, r"\|x\| = 1", "x^T x = 1", r"\|x\|_1 = 1"),
        (COMPLEX, "A = A^H, B = B^H", "(AB)^H = BA", "(AB)^T = BA"),
        (COMPLEX, "A^H A = I", r"\|Ax\|^2 = \|x\|^2", "A^H A^2 = A^T"),
    ],
)
@pytest.mark.parametrize("seed", [0, 1])
def test_usual_hypothesis_is_sampled_beyond_size_one(variables, where, conclusion, misprint, seed):
    assert check(conclusion, variables, where=where, seed=seed).status == "tested"
    assert check(misprint, variables, where=where, seed=seed).status == "refuted"


def test_bitwise_operator_applies_to_each_component():
    definitions = {r"a \oplus b": "bitwise_xor"}
    variables = {"x, y": "{0,1}^3"}
    assert check(r"x \oplus y = (x + y) \bmod 2", variables, definitions).status == "proved"
    assert check(r"x \oplus y = x + y", variables, definitions).status == "refuted"


def test_bar_pattern_is_literal_unless_its_body_uses_the_operand():
    variables = {"a, b": "real"}
    means = {r"\bar{x}": r"\frac{a + b}{2}", r"\bar{\mu}": "a - b"}
    assert check(r"2 \bar{x} + \bar\mu = 2a", variables, means).status == "proved"
    assert check(r"\bar{x} = \bar{y}", variables, means).status == "unsupported"
    mean = {r"\bar{x}": r"\frac{1}{n} \sum_{i=1}^n x_i"}
    assert check(r"\sum_{i=1}^n (y_i - \bar{y}) = 0", REAL, mean).status == "tested"


def test_condition_that_is_met_only_at_size_one_is_undecided():
    result = check("AB = BA", REAL, where=r"(n - 1)(\operatorname{tr}(A) - 1000) = 0")
    assert result.status == "undecided"
    assert "one entry" in result.message
