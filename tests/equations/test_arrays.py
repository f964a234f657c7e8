"""Statements on vectors and matrices, from their LaTeX to their status."""

import math
from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq_mat

from exactrecall._expressions.parsing.statements import parse_statement
from exactrecall.claims._checks.formula.checker import FormulaChecker
from exactrecall.claims._checks.formula.mutation import iter_mutants
from exactrecall.claims._model.check import Effort, Outcome
from exactrecall.claims._model.formula import Formula
from exactrecall.equations import check_equation
from exactrecall.equations._certificates.checking import check_steps
from exactrecall.equations._certificates.envelope import check_certificate
from exactrecall.equations._checking import Equation, _check_in_process
from exactrecall.equations._statements import check_statement

SIZE = "natural, tested to 3"
CUBE = {"n": SIZE, r"x, y, \alpha": "{0,1}^n", r"w, \rho": "0..n", "i": "1..n"}
SQUARE = {
    "n": "positive integer, tested to 3",
    "A, B": r"real^{n \times n}",
    "u, v": "real^n",
    "i, j, k": "1..n",
}
IDENTITY = {"I_{m}": "identity_matrix", "I": "I_{n}", "K(A, B)": "kronecker_product"}


def build_sphere_matrix(n, rho):
    return [[int((x ^ y).bit_count() == rho) for y in range(2**n)] for x in range(2**n)]


HAMMING = {
    r"\|x\|": "hamming_weight",
    "d(x, y)": "hamming_distance",
    "K_{k}(x; n)": "krawtchouk",
    r"S(n, \rho)": build_sphere_matrix,
    r"\Psi_{\alpha}": lambda a: [
        (-1) ** sum(bit for i, bit in enumerate(a) if x >> i & 1) for x in range(2 ** len(a))
    ],
}


def check(latex, variables=None, definitions=None, where=None):
    return _check_in_process(Equation(latex, variables or {}, where, definitions or {}), 15, 0)


@pytest.mark.parametrize(
    ("latex", "misprint"),
    [
        (r"\sum_{\alpha \mid \|\alpha\| = w} (-1)^{\alpha^T x} = K_w(||x||; n)", ("(-1)", "2")),
        (r"\sum_{y} (-1)^{x \cdot y} = 2^n [\|x\| = 0]", ("= 0", "= 1")),
        (r"d(x, y) = ||x - y|| = \sum_{i} |x_i - y_i|", ("x_i -", "x_i +")),
        (
            r"S_{x,y}(n, \rho) = [d(x, y) = \rho], \quad x, y \in \{0,1\}^n",
            (r"= \rho]", r"< \rho]"),
        ),
        (r"S(n, \rho) \Psi_\alpha = K_\rho(\|\alpha\|; n) \Psi_\alpha", ("; n", "; n+1")),
        (r"\sum_{\rho} S_{x,y}(n, \rho) = 1", (r"_{\rho}", r"_{\rho \ne 1}")),
        (r"\sum_{x, z \in \{-1,1\}^{n+1}} x_1^2 = 4^{n+1}", ("x_1^2", "x_1 z_1")),
        (r"(S S^T)_{x,x}(n, \rho) = \binom{n}{\rho}", ("x,x", "x,y")),
        (r"\sum_{x, y} x^T y = n 4^{n-1}", ("n-1", "n")),
        (
            r"S(n+1, \rho) = \begin{bmatrix} S(n, \rho) & S(n, \rho-1) \\"
            r" S(n, \rho-1) & S(n, \rho) \end{bmatrix}",
            (r"\rho-1", r"\rho+1"),
        ),
    ],
)
def test_cube_identity_is_tested_and_its_misprint_refuted(latex, misprint):
    result = check(latex, CUBE, HAMMING)
    assert (result.status, result.skipped_count) == ("tested", 0), result
    assert "in all" in result.message
    assert "n <= 3" in result.message
    assert check(latex.replace(*misprint, 1), CUBE, HAMMING).status == "refuted"


@pytest.mark.parametrize(
    ("latex", "misprint"),
    [
        ("(AB)^T = B^T A^T", ("B^T A^T", "A^T B^T")),
        ("(AB)_{ij} = \\sum_k A_{ik} B_{kj}", ("kj", "jk")),
        ("A^T_{ij} = A_{j,i}", ("^T", "")),
        (r"\sum_k A^{-1}_{ik} A_{kj} = [i = j]", ("kj", "jk")),
        (r"A u \cdot v = u \cdot A^T v", ("^T", "")),
        (r"\|u + v\|^2 = \|u\|^2 + 2 u \cdot v + ||v||^2", ("+ 2", "- 2")),
        (r"\|u\|_\infty \le \|u\|_1", (r"\le", r"\ge")),
        (r"\det(I + u v^T) = 1 + v^T u", ("1 +", "1 -")),
        (r"(I - A) \sum_{t=0}^{3} A^t u = u - A^4 u", ("A^4", "A^3")),
        (r"\det \begin{pmatrix} A & B \\ 0 & I \end{pmatrix} = \det(A)", ("& I", "& B")),
        ("K(A, B) K(u, v) = K(A u, B v)", ("K(u, v)", "K(v, u)")),
        (r"(\sqrt{2} A)^2 = 2 A^2", ("2 A^2", "2 A A^T")),
        (r"\sum_{j \ne i} u_j = \sum_j u_j - u_i", ("- u_i", "+ u_i")),
    ],
)
def test_matrix_identity_is_tested_and_its_misprint_refuted(latex, misprint):
    result = check(latex, SQUARE, IDENTITY)
    assert result.status == "tested", result
    assert result.case_count >= 10
    assert check(latex.replace(*misprint, 1), SQUARE, IDENTITY).status == "refuted"


def test_witness_holds_the_matrices():
    result = check("AB = BA", SQUARE)
    first, second = (np.array(result.witness[name]) for name in "AB")
    assert first.shape == (2, 2)
    assert (first @ second != second @ first).any()
    assert result.to_dict()["witness"]["A"] == first.tolist()
    assert f"A = {first.tolist()}" in result.message


def test_witness_holds_the_vector():
    result = check(r"x_1 \le x_3", {"x": r"\{-1, 1\}^3"})
    assert result.witness == {"x": (1, -1, -1)}


@pytest.mark.parametrize(
    "latex", ["AB = BA", "(A + B)^2 = A^2 + 2AB + B^2", "A B - B A = 0", "F(A, B) = F(B, A)"]
)
@pytest.mark.parametrize("domain", [r"real^{2 \times 2}", r"{0,1}^{2 \times 2}"])
def test_certificate_of_scalars_is_refused_for_matrices(latex, domain):
    definitions = {"F(a, b)": "a b"}
    certificate = check(latex, {"A, B": "real"}, definitions).certificate
    statement = parse_statement(latex, {"A, B": domain}, None, definitions)
    assert check_certificate(certificate)
    assert check_steps(statement, certificate["steps"]) is None
    assert check_statement(statement).status == "refuted"


def test_certificate_is_refused_for_a_sum_over_vectors():
    statement = parse_statement(r"\sum_x x = \binom{2^n}{2}", {"n": "natural", "x": "{0,1}^n"})
    scalar = check(r"\sum_{x=0}^{n} 1 = n + 1", {"n": "natural"})
    assert check_steps(statement, scalar.certificate["steps"]) is None
    assert check_statement(statement).status != "proved"


def test_finite_arrays_are_proved_by_enumeration():
    variables = {"A, B": r"{0,1}^{2 \times 2}"}
    result = check(r"AB = I \implies BA = I", variables, {"I": "I_2", "I_{m}": "identity_matrix"})
    assert (result.status, result.case_count) == ("proved", 2)  # the permutation matrices
    assert check_certificate(result.certificate)


def test_implication_whose_premise_never_holds_is_undecided():
    assert check(r"u^T u = -1 \implies u = v", SQUARE).status == "undecided"


def test_singular_inverse_is_excluded():
    result = check(r"A A^{-1} A = A", {"A": r"{0,1}^{2 \times 2}"})
    assert (result.status, result.case_count, result.excluded_count) == ("proved", 6, 10)


def test_limit_bounds_the_cases_and_not_the_statement():
    variables = {"n": "natural, tested to 4 (6 thorough)"}
    assert check(r"\sum_{k=0}^n \binom{n}{k} = 2^n", variables).status == "proved"
    result = check("n < 6", variables)
    assert str(result) == "tested: no counterexample in all 5 cases with n <= 4"
    assert check_statement(parse_statement("n < 6", variables), thorough=True).witness == {"n": 6}


def test_limit_of_a_real_variable_bounds_its_magnitude():
    assert "|t| <= 2" in check("t^2 < 5", {"t": "real, tested to 2"}).message
    assert check("t^2 < 1", {"t": "real, tested to 2"}).status == "refuted"


@pytest.mark.parametrize("convert", [list, np.array, fmpq_mat])
def test_python_definition_returns_a_matrix(convert):
    definitions = {"M(n)": lambda n: convert([[1, n], [0, 1]])}
    result = check("M(1)^n = M(n)", {"n": "integer, tested to 3"}, definitions)
    assert (result.status, result.case_count, result.residual_bound) == ("tested", 7, None)


def test_python_definition_receives_tuples():
    definitions = {
        "f(A, u)": lambda a, u: [
            sum(map(math.prod, zip(row, u, strict=True)), Fraction()) for row in a
        ]
    }
    result = check("f(A, u) = A u", SQUARE, definitions)
    assert (result.status, result.skipped_count) == ("tested", 0)


@pytest.mark.parametrize(
    ("latex", "status", "reason"),
    [
        ("A_{ij}^2 = 1", "unsupported", "an entry of a power"),
        (r"\sum_{i \ne j} u_i u_j = 0", "unsupported", "may or may not run over j"),
        (r"\sum_{u} u = 0", "unsupported", "no lower limit"),
        (r"\|A\| = 1", "undecided", "expected a vector"),
        ("u v = 1", "undecided", "cannot multiply"),
    ],
)
def test_ambiguous_notation_is_refused(latex, status, reason):
    result = check(latex, SQUARE | {"n": "2..3"})
    assert result.status == status
    assert reason in result.message


@pytest.mark.parametrize("latex", ["u u = u^T u", "A + 1 = I + A", r"\sqrt{A}^2 = A", "A/A = I"])
def test_shape_error_is_not_hidden_by_size_one(latex):
    assert check(latex, SQUARE, IDENTITY).status == "undecided"


@pytest.mark.parametrize(
    "domain", ["{0,1}^n, tested to 3", "natural, tested to 5 (4 thorough)", "{a,b}^n", "real^"]
)
def test_malformed_domain_is_rejected(domain):
    with pytest.raises(ValueError, match="domain of x"):
        parse_statement("x = x", {"x": domain, "n": "natural"})


def test_mutants_exchange_factors_and_drop_transposes():
    mutants = [tree for _, tree in iter_mutants(parse_statement("A^T B = 0", SQUARE).formula)]
    for latex in ("A B = 0", "B A^T = 0"):
        assert parse_statement(latex, SQUARE).formula in mutants


def test_formula_claim_on_matrices_refutes_its_well_formed_mutants():
    formula = Formula("(A u)^T v = u^T A^T v", SQUARE)
    checker = FormulaChecker(formula, 15)
    assert checker.check.run(None, Effort()).outcome is Outcome.SUPPORTED
    outcomes = {
        name: checker.mutant_check.run(mutant, Effort()).outcome
        for name, mutant in checker.iter_mutants()
    }
    well_formed = r"transpose: (A \cdot u)^{\top} \cdot v = u^{\top} \cdot A \cdot v"
    malformed = r"transpose: (A \cdot u)^{\top} \cdot v = u \cdot A^{\top} \cdot v"
    assert (outcomes[well_formed], outcomes[malformed]) == (Outcome.REFUTED, Outcome.SKIPPED)
    assert set(outcomes.values()) == {Outcome.REFUTED, Outcome.SKIPPED}


@pytest.mark.parametrize(
    ("latex", "variables", "definitions"),
    [
        ("T^T = B^T A^T", {}, {"T": "AB"}),
        ("(TA)^T = A^T T^T", {"T": r"real^{n \times n}"}, {}),
        ("A^T = A A", {}, {"T": "2"}),
        ("A^{T-1} A^2 = A^{T+1}", {"T": "1..3"}, {}),
    ],
)
def test_superscript_t_follows_the_declaration_of_t(latex, variables, definitions):
    assert check(latex, SQUARE | variables, definitions).status == "tested"


def test_matrix_subscript_splits_into_digits():
    latex = r"\det A = A_{11} A_{22} - A_{12} A_{21}"
    assert check(latex, {"A": r"{0,1}^{2 \times 2}"}).status == "proved"


@pytest.mark.parametrize(("total", "status"), [("4 + 2", "proved"), ("4 + 1", "refuted")])
def test_defined_vector_keeps_domain_as_index(total, status):
    result = check_equation(
        rf"(\sum_{{x'}} x'^T x') + x'^T x' + x^T x = {total} + x_1 + x_2",
        {"x, x'": "{0,1}^2"},
        definitions={"x'": r"\begin{pmatrix} 1 \\ 1 \end{pmatrix}"},
    )
    assert result.status == status


def test_counterexample_shrinks_under_premise_on_matrix_entry():
    # The search for the boundaries of the premise tries the code 3, which {-1,0,1}^1 lacks.
    result = check_equation(
        r"B_{y,x} \ne 0 \implies B_{y,x} = (-1)^{|y_1|}",
        {"x, y": "{-1,0,1}^1"},
        definitions={"B": r"\begin{bmatrix} 0 & 1 & -1 \\ 1 & -1 & 1 \\ -1 & 1 & 0 \end{bmatrix}"},
    )
    assert (result.status, result.witness["x"]) == ("refuted", (0,))
