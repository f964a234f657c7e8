"""Binary operators that a pattern defines."""

import pytest

from exactrecall._expressions.parsing.printing import format_latex
from exactrecall._expressions.parsing.statements import parse_statement
from exactrecall.equations import check_equation

VARIABLES = {"a, b, c": "-3..4"}
DEFINITIONS = {
    r"p \wedge q": "bitwise_and",
    r"p \vee q": "bitwise_or",
    r"p \oplus q": "bitwise_xor",
    r"p \star q": "p - 2q",
    r"p \circ q": lambda p, q: p * q + p,
    "f(p)": r"p \wedge 1",
}


@pytest.mark.parametrize(
    ("latex", "where", "status"),
    [
        (r"a + b = (a \oplus b) + 2 (a \wedge b)", "", "proved"),
        (r"a + b = (a \oplus b) + (a \wedge b)", "", "refuted"),
        (r"a \vee b = (a \oplus b) \oplus (a \wedge b)", "", "proved"),
        (r"a \star (b \star c) = a - 2b + 4c", "", "proved"),
        (r"a \star b = b \star a", "", "refuted"),
        (r"a \circ b = ab + b", "", "refuted"),
        (r"f(a) \vee f(b) = [a \text{ odd} \lor b \text{ odd}]", "", "proved"),
        (r"a \oplus b = a + b", r"a \wedge b = 0 \land a > 0", "proved"),
    ],
)
def test_operator_has_defined_value(latex, where, status):
    assert check_equation(latex, VARIABLES, where=where, definitions=DEFINITIONS).status == status


@pytest.mark.parametrize(
    ("latex", "message"),
    [
        (r"a + b \oplus c = 0", "no standard precedence"),
        (r"a \oplus 2b = 0", "no standard precedence"),
        (r"-a \star b = 0", "no standard precedence"),
        (r"a \star b \star c = 0", "no standard precedence"),
        (r"\sum_{k=0}^{a} k \star b = 0", "no standard precedence"),
        (r"a \otimes b = 0", r"'a \otimes b'"),
        (r"\star b = 0", "not expected"),
        (r"a \star_2 b = 0", "must not have a script"),
        (r"[a > 0 \wedge b > 0] = [b > 0 \land a > 0]", "connective"),
    ],
)
def test_operator_ambiguity_is_refused(latex, message):
    result = check_equation(latex, VARIABLES, definitions=DEFINITIONS)
    assert result.status == "unsupported"
    assert message in result.message


def test_operator_prints_as_same_tree():
    def parse_formula(latex):
        return parse_statement(latex, VARIABLES, definitions=DEFINITIONS).formula

    formula = parse_formula(r"2 ((a + 1) \star b)^2 = c \circ a")
    assert parse_formula(format_latex(formula)) == formula
