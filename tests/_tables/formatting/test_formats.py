"""The layout and escaping of each output format."""

import csv
import io
import json
import shutil
import subprocess
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from subprocesses import run_python
from table_checks import SMALL_TABLE, render_cell

from exactrecall import latex
from exactrecall._tables.formatting.formats import Format
from exactrecall.latex import Math, Rounded, Table

X = sympy.Symbol("x")


def test_render_text_aligns_columns():
    assert latex.render(SMALL_TABLE).splitlines() == [
        *("50% off", "full: yes", "weights: 4, 5", "radius: none", ""),
        "  n    rho  note",
        "---  -----  -------",
        "  1   -1/3  a_b & c",
        "-20  0.250",
    ]


def test_render_markdown_writes_pipe_table():
    assert latex.render(SMALL_TABLE, "markdown").splitlines() == [
        *("**50% off**", "", "- full: yes", "- weights: 4, 5", "- radius: none", ""),
        r"| n | $\rho$ | note |",
        "| --: | --: | :-- |",
        r"| 1 | -1/3 | a_b \& c |",
        "| -20 | 0.250 |  |",
    ]


def test_render_json_writes_numbers_as_strings():
    assert json.loads(latex.render(SMALL_TABLE, "json")) == {
        "full": True,
        "weights": ["4", "5"],
        "radius": None,
        "columns": ["n", "rho", "note"],
        "rows": [["1", "-1/3", "a_b & c"], ["-20", "0.250", None]],
    }


def test_render_latex_writes_booktabs_table():
    lines = latex.render(SMALL_TABLE, "latex").splitlines()
    assert r"\caption{50\% off}\label{tab:small}" in lines
    assert lines[lines.index(r"\begin{tabular}{rrl}") + 1 :] == [
        *(r"\toprule", r"n & $\rho$ & note \\", r"\midrule"),
        r"$1$ & $-\frac{1}{3}$ & a\_b \& c \\",
        r"$-20$ & $0.250$ &  \\",
        *(r"\bottomrule", r"\end{tabular}", r"\end{table}", r"\endgroup"),
    ]


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"]), max_size=8), min_size=1))
def test_render_csv_and_json_preserve_text_and_csv_has_no_formula(texts):
    table = Table(texts, [texts])
    assert json.loads(latex.render(table, "json"))["rows"] == [texts]
    _, row = csv.reader(io.StringIO(latex.render(table, "csv"), newline=""))
    for text, field in zip(texts, row, strict=True):
        assert field in (text, "'" + text)
        assert not field.startswith(("=", "@", "\t", "\r"))


@pytest.mark.parametrize(
    ("value", "field"),
    [("=1+1", "'=1+1"), ("-A1", "'-A1"), ("+cmd", "'+cmd"), (-X, "'-x"), (-3, "-3"), ("-3", "-3")],
)
def test_render_csv_escapes_formulas(value, field):
    assert render_cell(value, format="csv") == field


def test_render_markdown_escapes_markup():
    assert render_cell("<b>|*[a](b)\n_c_", format="markdown") == r"| \<b\>\|\*\[a\](b) \_c\_ |"
    assert render_cell(Math("|x|", ""), format="markdown") == r"| $\vert x\vert$ |"


@pytest.mark.parametrize("format", Format)
def test_render_writes_every_digit_of_long_numbers(format):
    rows = [[Fraction(-(10**9000), 10**5000 - 1)], [10**9000], [1]]
    text = latex.render(Table(["v"], rows), format).replace("}%\n\\cellbreak{}\\seqsplit{", "")
    assert text.count("1" + "0" * 9000) == 2
    assert "/" + "9" * 5000 in text
    assert len(text) < 24_000


@pytest.mark.parametrize("format", Format)
def test_render_writes_long_integer_inside_expression(format):
    text = latex.render(Table(["v"], [[-(10**5000) * X / 3]]), format)
    assert "1" + "0" * 5000 in text


def test_render_shorten_abbreviates_numbers_and_splits_columns():
    assert render_cell(-(10**50) // 3, shorten=True) == "~-3.33333333333e+49 (50 digits)"
    assert (
        render_cell(Fraction(1, 10**2000 - 1), shorten=True)
        == "~1.00000000000e-2000 (1/2,000 digits)"
    )
    assert render_cell(10**40 - 1, shorten=True) == "9" * 40
    wide_text = latex.render(Table(["n", *range(100)], [["x", *range(1000, 1100)]]), shorten=True)
    assert max(map(len, wide_text.splitlines())) <= 160
    cells = [
        word for line in wide_text.splitlines() if line[:1] == "x" for word in line.split()[1:]
    ]
    assert cells == [str(number) for number in range(1000, 1100)]


def test_render_integers_loads_no_heavy_library():
    code = (
        "import sys; from exactrecall import latex\n"
        "from exactrecall._tables.formatting.formats import Format\n"
        "for f in Format: latex.render(latex.Table(['a & b'], [[10**99]]), f)\n"
        "libraries = {'numpy', 'sympy', 'mpmath', 'flint', 'pylatexenc', 'markdown_it'}\n"
        "print(*{*libraries, 'exactrecall._tables.parsing'} & set(sys.modules))"
    )
    assert run_python("-c", code, check=True).stdout.strip() == ""


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_render_latex_compiles_with_any_character(tmp_path):
    code_points = [*range(0x500), *range(0x2000, 0x2B00), 0x4E2D, *range(0x1D400, 0x1D800)]
    texts = [
        "".join(map(chr, code_points[start : start + 8])) for start in range(0, len(code_points), 8)
    ]
    tables = [
        SMALL_TABLE,
        Table(["text"], [["[1]"], ["*"], *([text] for text in texts)], caption="#$", label="a_b"),
        Table(
            ["n", "v"],
            [[1, Fraction(-(7**27000), 3**4000)], [2, Rounded(Fraction(1, 7**90), digits=99)]],
        ),
        Table(["v"], [[sympy.erf(X) / 2], [float("inf")], ["word " * 40]], label="only"),
        Table(["v"], []),
    ]
    body = "".join(latex.render(table, "latex") for table in tables)
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb,booktabs,longtable}"
    (tmp_path / "a.tex").write_text(rf"{preamble}\begin{{document}}{body}\end{{document}}")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "a.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout[-600:]
