"""Uncertainties, note marks and units beside a number."""

from fractions import Fraction

import pytest
from table_checks import check_against_csv, check_cell, parse_tabular_body

from exactrecall import latex


def read_values(body, **options):
    return [cell.value for cell in parse_tabular_body(body, **options).cells]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"$1.23 \pm 0.04$", "1.23"),
        (r"$-1.23\pm0.04\pm0.02$", "-1.23"),
        (r"$1.23 \pm 0.04$ (stat) $\pm 0.02$ (syst)", "1.23"),
        ("1.23 +/- 0.04", "1.23"),
        (r"$1.23_{\pm 0.04}$", "1.23"),
        ("1.234(5)", "1.234"),
        ("1.23(4)(12)", "1.23"),
        ("1.23(4)e-5", "1.23e-5"),
        (r"$1.23(4) \times 10^{-5}$", "1.23e-5"),
        (r"$(1.23 \pm 0.04) \times 10^{-5}$", "1.23e-5"),
        (r"$1.23 \pm 0.04 \times 10^{5}$", "1.23e5"),
        (r"1.2e-3 $\pm$ 4e-4", "1.2e-3"),
        (r"$12.3 \pm 0.4\%$", "0.123"),
        (r"\num{1.23 +- 0.04}", "1.23"),
        ("$1.23^{+0.04}_{-0.02}$", "1.23"),
        ("$1.23_{-0.02}^{+0.04}$", "1.23"),
        (r"$1.23^{+0.04}_{-0.02} \times 10^{-3}$", "1.23e-3"),
        ("0.45 (0.02)", "0.45"),
        ("0.45$^{**}$ (-2.10)", "0.45"),
        ("0.45 [0.41, 0.49]", "0.45"),
        ("0.45$^{***}$ (df = 7; 11)", "0.45"),
        (r"92.1 ($\uparrow$1.2)", "92.1"),
        ("92.1$_{0.3}$", "92.1"),
        (r"$1.2\substack{+0.3 \\ -0.2}$", "1.2"),
        (r"1,234 $\pm$ 0,005", "1.234"),
        (r"1,234 $\pm$ 1,005", "1234"),
        (r"\num{1,234(5)}", "1.234"),
        (r"\num{1.23+-0.04e-5}", "1.23e-5"),
        (r"12 (34\%)", "12"),
        (r"\makecell{0.45 \\ (0.02)}", "0.45"),
        ("0.45$^{a,b}$", "0.45"),
        (r"0.45\sym{***}", "0.45"),
        (r"45\textsuperscript{c}", "45"),
        (r"$\sim 45$", "45"),
        (r"$16,\! 777$", "16777"),
        ("-3 1/8", "-25/8"),
    ],
)
def test_annotated_cell_has_central_value(source, expected):
    assert read_values(rf"n & v \\ 1 & {source}") == [Fraction(expected)]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1.5(-3)", "may be an exponent"),
        (r"$1.0 \pm 2.0 \times 10^{-3}$", "only to its uncertainty"),
        ("0.53$^2$", "may be a note mark"),
        ("$1.2^{+0.3}$", "may be a note mark"),
        ("$2(3-1)$", "not one number"),
        (r"\num[drop-exponent]{1.2(1)e3}", "uncertainty"),
        ("3--9", "range"),
        ("1.5 to 2.5", "range"),
        ("(1, 2)", "tuple"),
        ("$<0.001$", "bound"),
        ("12 ms", "'ms' is a unit"),
        (r"$30^\circ$", "'°' is a unit"),
        (r"\$12", "'$' is a unit"),
        ("(12)", "may mean a sign"),
        ("$2^a$", "not one number"),
        ("$3 1/8$", "not one number"),
        (r"$1 \pm \sqrt2$", "not one number"),
        (r"$\pm 1$", "not one number"),
    ],
)
def test_ambiguous_cell_is_unreadable_with_cause(source, cause):
    cell = check_cell(source, 1)
    assert cell.status == "unreadable"
    assert cause in cell.message


def test_bracketed_exponent_makes_unsigned_brackets_ambiguous():
    assert read_values(r"n & v \\ 1 & 1.5(2) \\ 2 & 1.5(-3)") == [None, None]


def test_uncertainty_does_not_widen_comparison():
    assert check_cell(r"$0.35 \pm 0.10$", Fraction(1, 3)).status == "wrong"
    cell = check_cell(r"$0.33 \pm 0.10$", Fraction(1, 3))
    assert (cell.status, cell.message) == ("rounded", "its uncertainty is not checked")


def test_siunitx_pads_value_to_its_uncertainty():
    assert check_cell(r"\num{0.3+-0.05}", Fraction(1, 3)).status == "wrong"  # it prints 0.30(5)


def test_expected_uncertainty_must_be_printed_identically():
    assert check_cell(r"$0.33 \pm 0.10$", "0.33 ± 0.10").status == "exact"
    assert check_cell(r"$0.33 \pm 0.10$", "0.33 ± 0.20").status == "unreadable"


def test_standard_error_row_is_checked_only_against_given_values(tmp_path):
    body = r"& a & b \\ \hline x & 0.50** & 1.5 \\ & (0.02) & (0.3) \\ y & 2 & 3"
    result = check_against_csv(tmp_path, ",a,b\nx,1/2,3/2\ny,2,3\n", body)
    assert result.summary == "passed: 4 exact, 2 skipped (2 as standard errors)"
    result = check_against_csv(tmp_path, ",a,b\nx,1/2,3/2\n,0.02,0.4\ny,2,3\n", body)
    assert [cell.printed for cell in result.failures] == ["(0.3)"]


def test_standard_error_column_is_read():
    assert read_values(r"n & mean & SE \\ 1 & 5 & (2)") == [5, 2]


def test_parenthesized_row_with_own_label_may_be_negative():
    assert read_values(r"& a \\ \hline sales & 5 \\ costs & (2)") == [5, None]


def test_declared_units_are_removed_without_scaling():
    body = r"n & v \\ 1 & 12 ms \\ 2 & $30^\circ$ \\ 3 & -\$5 \\ 4 & 7\%"
    body += r" \\ 5 & $3 \pm 1$ ms \\ 6 & 2 s"
    assert read_values(body, units=["ms", "°", "$", "%"]) == [12, 30, -5, 7, 3, None]


def test_unit_that_starts_like_a_number_is_rejected():
    with pytest.raises(ValueError, match="a unit must start"):
        latex.parse_tables("", units=["0"])
