"""Cells with two readings."""

from fractions import Fraction

import pytest
from table_checks import check_against_csv, check_cell, parse_tabular_body

from exactrecall import latex


def read_column(*cells, **options):
    rows = "".join(rf" \\ {index} & {cell}" for index, cell in enumerate(cells))
    return [cell.value for cell in parse_tabular_body(f"n & v{rows}", **options).cells]


@pytest.mark.parametrize(
    ("source", "reading", "expected"),
    [
        ("216 \N{MULTIPLICATION SIGN} 279", "product", 60264),
        (r"$3 \times 3 \times 64$", "product", 576),
        ("23·4", "product", 92),
        ("23·4", "decimal-point", Fraction("23.4")),
        (r"$0 \cdot 25$", "decimal-point", Fraction(1, 4)),
        ("45$^2$", "power", 2025),
        ("2¹⁰", "power", 1024),
        (r"2\textsuperscript{10}", "power", 1024),
        ("45$^2$", "note-mark", 45),
        (r"-45\textsuperscript{1,2}", "note-mark", -45),
        ("45²", "note-mark", 45),
        ("$45{}^2$", "note-mark", 45),
        ("0.53$^2$", "note-mark", Fraction("0.53")),
        ("255,255,255", "digit-groups", 255255255),
        ("0.1(6)", "uncertainty", Fraction(1, 10)),
        ("0.1(6)", "repeating", Fraction(1, 6)),
        ("-0,08(3)", "repeating", Fraction(-1, 12)),
    ],
)
def test_ambiguous_cell_requires_reading(source, reading, expected):
    cell = check_cell(source, expected)
    assert cell.status == "unreadable"
    assert f"--read-as {reading}" in cell.message
    assert read_column(source, read_as=[reading]) == [expected]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ((r"$2 \times 3$", r"$2^2 \times 3$"), 6),
        ((r"$2\cdot3$", r"$2\cdot3\cdot5$"), 6),
        ((r"$2 \times 3$", r"$2 \times 10^3$"), None),
        (("2$^{10}$", "2$^{11}$"), 1024),
        (("10$^3$", r"$2 \times 10^3$"), 1000),
        (("10$^{-3}$",), Fraction(1, 1000)),
        (("$45^2$",), 2025),
        (("45$^1$", "45$^2$"), None),
        (("45$^2$", "$10^3$"), None),
        (("255,255,255", "1,024"), 255255255),
        (("128,256,512", "1,2,4"), None),
        (("123,456,789",), 123456789),
        (("0.1(6)", r"$0.2 \pm 0.1$"), Fraction(1, 10)),
        (("0.1(6)", "1.234(5)"), Fraction(1, 10)),
        (("0.1(6)", "12(3)"), Fraction(1, 10)),
        (("0.1(6)", "0.(3)"), Fraction(1, 6)),
        (("0.1(6)", "0.(3)", "12(3)"), None),
        (("0.1(6)", "0.08(3)"), None),
        (("0.(3)",), Fraction(1, 3)),
        ((r"\num{0.1(6)}",), Fraction(1, 10)),
    ],
)
def test_ambiguous_cell_is_decided_only_by_evidence(cells, expected):
    assert read_column(*cells)[0] == expected


def test_decimal_comma_false_selects_digit_groups():
    assert read_column("255,255,255", decimal_comma=False) == [255255255]


def test_conflicting_readings_leave_cell_unreadable():
    assert read_column("45$^2$", read_as=["power", "note-mark"]) == [None]


def test_ambiguous_cell_passes_against_same_text(tmp_path):
    body = r"n & v \\ 1 & $216 \times 279$ \\ 2 & 255,255,255 \\ 3 & 45² \\ 4 & 0.1(6)"
    values = 'n,v\n1,216 \N{MULTIPLICATION SIGN} 279\n2,"255,255,255"\n3,45²\n4,0.1(6)\n'
    assert check_against_csv(tmp_path, values, body).summary == "passed: 4 exact"


@pytest.mark.parametrize(
    ("text", "format"),
    [("n,v\n1,45²", "csv"), ("|n|v|\n|-|-|\n|1|45<sup>2</sup>|", "markdown")],
)
def test_superscript_is_ambiguous_in_other_formats(text, format):
    assert latex.parse_tables(text, format=format)[0].cells[0].value is None
    assert latex.parse_tables(text, format=format, read_as="power")[0].cells[0].value == 2025


def test_dimension_labels_stay_distinct():
    rows = parse_tabular_body(r"size & v \\ $2 \times 6$ & 1 \\ $3 \times 4$ & 2").rows
    assert len(set(rows)) == 2
