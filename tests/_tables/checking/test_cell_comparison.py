"""The hints for a failed cell, and the rules that depend on its context."""

from fractions import Fraction

import pytest
import sympy
from table_checks import check_against_csv, check_cell, parse_tabular_body

from exactrecall import latex


@pytest.mark.parametrize(
    ("printed", "expected", "message"),
    [
        ("1,234", Fraction(1234, 1000), "right if a comma is the decimal mark (--decimal-comma)"),
        ("0.66", Fraction(2, 3), "truncated, not rounded"),
        (r"12\%", 12, "without the percent sign"),
        ("0.3333", "0.33", "--rounded-values"),
        ("0.27", Fraction(2, 7), "about 0.28571"),
        (r"\best{3}", 3, r"\best is not known"),
        ("1e999999", 1, "exponent must be at most 100,000"),
    ],
)
def test_hint_names_cause_of_failure(printed, expected, message):
    result = check_cell(printed, expected)
    assert not result.ok
    assert message in result.message


def test_hint_names_other_decimal_convention():
    result = latex.check_table(
        parse_tabular_body(r"n & v \\ 1 & 1,234 \\ 2 & 0,5"), {1: 1234, 2: Fraction(1, 2)}
    )
    assert "right if a comma groups digits" in result.failures[0].message
    assert "comma" not in check_cell("1,234", 1235).message


def test_hint_names_decimal_convention_of_semicolon_csv(tmp_path):
    assert check_against_csv(tmp_path, "n;v\n1;1,125", r"n & v \\ 1 & 1.125").ok
    result = check_against_csv(tmp_path, "n;v\n1;1,125", r"n & v \\ 1 & 1125")
    assert "in the expected values, a comma groups digits" in result.failures[0].message


def test_hint_is_omitted_if_no_convention_passes(tmp_path):
    result = check_against_csv(tmp_path, 'n,v\n1,"1,125"', r"n & v \\ 1 & 7")
    assert result.failures[0].message == ""


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (r"n & a & b \\ 1 & 5 & 0.5 \\ 2 & \frac13 & 1", "wrong"),
        (r"n & 1 & 2 \\ 1 & 5 & 1/3", "wrong"),
        (r"n & a \\ 1 & 5 \\ 2 & \sqrt2", "wrong"),
        (r"n & a & b \\ 1 & 5 & 1/3", "rounded"),
        (r"n & a \\ 1 & 5 \\ 2 & 1/3 \\ 3 & 0.7", "rounded"),
        (r"n & a \\ 1 & 5 \\ 2 & 1/3 \\ 3 & 0,7", "rounded"),
        (r"n & a \\ 1 & \approx 5 \\ 2 & 1/3", "rounded"),
        (r"n & a \\ 1 & 5 \\ 2 & n/a", "rounded"),
    ],
)
def test_integer_in_column_of_fractions_must_be_exact(body, status):
    assert (
        latex.check_table(parse_tabular_body(body), lambda *_: Fraction(21, 4)).cells[0].status
        == status
    )


def test_formula_is_compared_as_typeset(tmp_path):
    assert not check_against_csv(tmp_path, "n,v\n1,2^10", r"n & v \\ 1 & $2^10$").ok
    assert check_against_csv(tmp_path, "n,v\n1,2^10", r"n & v \\ 1 & $2^{10}$").ok


def test_estimated_expected_value_is_reported():
    [table] = latex.parse_tables(r"\begin{matrix} 1.202 & 2.718 & 1.3 \end{matrix}")
    apery = sympy.zeta(3, 1, evaluate=False)  # the Hurwitz form has no ball routine
    result = latex.check_table(table, [[apery, sympy.exp(1), apery]])
    assert ["estimate" in cell.message for cell in result.cells] == [True, False, True]
    assert result.summary == "FAILED: 2 rounded, 1 wrong; 1 passed against an estimate"
