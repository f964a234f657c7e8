"""The check-table command."""

import json
from pathlib import Path

import numpy as np
import pytest
from platforms import START_METHODS

PAPER = r"""\begin{table}\caption{Quotients}\label{tab:q}
\begin{tabular}{rrr}
\toprule
$n$ & $\mu = 3$ & $\mu = 7$ \\ \midrule
1 & $\frac13$ & 0.143 \\
2 & 0.666\ldots & %s \\ \bottomrule
\end{tabular}\end{table}
"""


@pytest.fixture
def run_check(run_cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "values.csv").write_text("n,3,7\n1,1/3,1/7\n2,2/3,2/7\n")
    (tmp_path / "quotients.py").write_text(
        "from fractions import Fraction\ndef f(n, mu):\n    print('noise')\n"
        "    return Fraction(n, mu)\ndef broken(n, mu):\n    return {}[n]\n"
    )

    def run_check(cell, *options, against="values.csv", extra_source=""):
        (tmp_path / "paper.tex").write_text(PAPER % cell + extra_source)
        return run_cli("check-table", "paper.tex", "--against", against, *options)

    return run_check


@pytest.mark.parametrize("against", ["values.csv", "quotients.py:f"])
def test_json_report_lists_every_cell(run_check, against):
    result = run_check("0.29", "--format", "json", against=against)
    report = json.loads(result.stdout)
    assert (result.returncode, report["ok"], report["table"]["labels"]) == (0, True, ["tab:q"])
    assert [(c["row"], c["column"], c["line"], c["status"]) for c in report["cells"]] == [
        ("1", "3", 5, "exact"),
        ("1", "7", 5, "rounded"),
        ("2", "3", 6, "truncated"),
        ("2", "7", 6, "rounded"),
    ]


def test_report_names_wrong_cell(run_check):
    result = run_check("0.27")
    assert result.returncode == 1
    assert result.stdout.splitlines() == [
        "the table's rows are 1, 2; its columns are 3, 7",
        "paper.tex:6: row 2, column 7: wrong: printed 0.27, expected 2/7 (about 0.28571)",
        "paper.tex:2: FAILED: 1 exact, 1 rounded, 1 truncated, 1 wrong",
    ]
    assert "paper.tex,6,2,7,wrong,0.27,2/7," in run_check("0.27", "--format", "csv").stdout


@pytest.mark.parametrize(
    ("cell", "options"),
    [
        ("0.28", ["--allow-truncation"]),
        ("n/a", ["--skip", "n/a"]),
        ("-1", ["--skip", "-1"]),
        ("5", ["--skip-row", "2"]),
        ("5", ["--skip-column", "7"]),
    ],
)
def test_option_makes_cell_pass(run_check, cell, options):
    assert (run_check(cell).returncode, run_check(cell, *options).returncode) == (1, 0)


@pytest.mark.parametrize(
    ("cell", "options"),
    [("0,29", ["--no-decimal-comma"]), ("", ["--complete"]), ("0.29", ["--header-rows", "3"])],
)
def test_option_makes_table_fail(run_check, cell, options):
    assert (run_check(cell).returncode, run_check(cell, *options).returncode) == (0, 1)


def test_partial_accepts_incomplete_csv(run_check, tmp_path):
    (tmp_path / "values.csv").write_text("n,3\n1,1/3\n")
    assert (run_check("9").returncode, run_check("9", "--partial").returncode) == (1, 0)


def test_skip_column_rejects_unknown_label(run_check):
    result = run_check("5", "--skip-column", "Notes")
    assert (result.returncode, "no column 'Notes'" in result.stderr) == (2, True)


def test_table_option_selects_among_several(run_check):
    extra_source = r"$\begin{pmatrix} 1 \end{pmatrix}$"
    result = run_check("0.29", extra_source=extra_source)
    assert result.returncode == 2
    assert "1: paper.tex, line 2  tab:q  Quotients\n  2: paper.tex, line 8" in result.stderr
    assert [
        run_check("0.29", "--table", name, extra_source=extra_source).returncode
        for name in ("tab:q", 1, 2)
    ] == [0, 0, 1]


@pytest.mark.parametrize(
    ("against", "message"),
    [
        ("absent.csv", "absent.csv: No such file"),
        ("quotients.py", "FILE.py:FUNCTION"),
        ("quotients.py:g", "defines no function g"),
        ("quotients.py:broken", "paper.tex, line 5: broken(1, 3) raised KeyError"),
        (".", "Is a directory"),
    ],
)
def test_against_rejects_invalid_source(run_check, against, message):
    result = run_check("0.29", against=against)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("against", "options"),
    [
        ("quotients.py:f", ["--partial"]),
        ("quotients.py:f", ["--complete"]),
        ("quotients.py:f", ["--by-position"]),
        ("quotients.py:f", ["--rounded-values"]),
        ("quotients.py:f", ["--columns", "1"]),
        ("values.npy", ["--rounded-values"]),
        ("values.csv", ["--timeout", "5"]),
        ("values.csv", ["--ignore-factor"]),
    ],
)
def test_option_without_effect_is_refused(run_check, against, options):
    result = run_check("0.29", *options, against=against)
    assert (result.returncode, result.stdout) == (2, "")
    assert f"{options[0]} has no effect" in result.stderr


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("while True: pass", "timed out"),
        ("def f(n, mu):\n    while True: pass", "timed out"),
        ("import os\ndef f(n, mu): os._exit(0)", "died"),
        ("def f(n, mu): raise SystemExit(0)", "SystemExit"),
    ],
)
def test_function_cannot_hang_or_exit_command(run_check, tmp_path, source, message):
    (tmp_path / "model.py").write_text(source)
    timeout = "0.2" if message == "timed out" else "60"
    result = run_check("0.29", "--timeout", timeout, against="model.py:f")
    assert (result.returncode, result.stdout, message in result.stderr) == (2, "", True)


@pytest.mark.parametrize("start_method", START_METHODS)
def test_function_runs_in_worker(run_check, tmp_path, monkeypatch, start_method):
    monkeypatch.setenv("EXACTRECALL_START_METHOD", start_method)
    (tmp_path / "model.py").write_text(
        "import os\nos.chdir('..')\nos.write(1, b'noise')\ndef f(n, mu): return n / mu\n"
    )
    result = run_check("0.29", "--format", "json", against="model.py:f")
    assert (result.returncode, json.loads(result.stdout)["table"]["file"]) == (0, "paper.tex")
    assert Path.cwd() == tmp_path


def test_decimal_comma_applies_to_expected_values(run_cli, tmp_path):
    (tmp_path / "paper.md").write_text("| n | v |\n|-|-|\n| 1 | $\\frac54$ |\n")
    (tmp_path / "values.csv").write_text('n,v\n1,"1,250"\n')
    arguments = ("check-table", tmp_path / "paper.md", "--against", tmp_path / "values.csv")
    result = run_cli(*arguments, "--decimal-comma")
    assert (run_cli(*arguments).returncode, result.returncode, "2 x 2 cells" in result.stderr) == (
        1,
        0,
        True,
    )


@pytest.mark.parametrize(
    ("text", "options", "default_status"),
    [
        ("0,1\n1/3,1/7\n2/3,2/7", "--header", 2),
        ("7,3\n1/7,1/3\n2/7,2/3", "--header", 1),
        ("x,y\n1/3,1/7\n2/3,2/7", "--header --by-position", 1),
        ("0,1,2\n1,3,1/3\n1,7,1/7\n2,3,2/3\n2,7,2/7", "--header", 1),
        ("1/3,1/7\n2/3,2/7", "--no-header", 0),
        ("2,2/3,2/7\n1,1/3,1/7", "--no-header", 0),
        ("1,3,1/3\n1,7,1/7\n2,3,2/3\n2,7,2/7", "--no-header", 0),
        ("9,1/7,1/3\n9,2/7,2/3", "--columns 3,2", 1),
        ("Run\nn,k,sd,p\n1,3,0,1/3\n1,7,0,1/7\n2,3,0,2/3\n2,7,0,2/7", "--columns n,k,p", 1),
    ],
)
def test_header_and_columns_select_expected_values(
    run_check, tmp_path, text, options, default_status
):
    (tmp_path / "values.csv").write_text(text)
    assert run_check("0.29").returncode == default_status
    assert "passed: 1 exact, 2 rounded, 1 truncated" in run_check("0.29", *options.split()).stdout
    assert "row 2, column 7: wrong" in run_check("0.27", *options.split()).stdout


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("0,1\n1/3,1/7\n2/3,2/7", "--no-header"),
        ("3,7\n1/3,1/7\n2/3,2/7", "--no-header"),
        ("n,3,7\n1,1/3,1/7\n2,2/3,2/7", "--no-header"),
        ("x,y\n1/3,1/7\n2/3,2/7", "--header"),
        ("1/3,1/7\n2/3,2/7", "--header"),
        ("1,1/3,1/7\n2,2/3,2/7", "--header"),
        ("1/3", "--header"),
    ],
)
def test_header_option_leaves_inconsistent_file_unmatched(run_check, tmp_path, text, option):
    (tmp_path / "values.csv").write_text(text)
    assert run_check("0.29", option).returncode == 1


def test_columns_applies_to_binary_file_but_header_does_not(run_check, tmp_path):
    np.save(tmp_path / "a.npy", [[9, 1 / 3, 1 / 7], [9, 2 / 3, 2 / 7]])
    assert run_check("0.29", "--columns", "2-", against="a.npy").returncode == 0
    assert "no effect" in run_check("0.29", "--header", against="a.npy").stderr


def test_columns_rejects_unknown_name(run_check):
    result = run_check("0.29", "--columns", "n,mean")
    assert (result.returncode, "one column named 'mean'" in result.stderr) == (2, True)


@pytest.fixture
def run_on_paper(run_cli, tmp_path):
    path = tmp_path / "paper.tex"
    path.write_text(PAPER % r"$0.286 \pm 0.002$ ms")
    return lambda *options: run_cli("check-table", str(path), *options)


def test_check_table_against_formula(run_on_paper):
    options = ("--define", r"q(a, b): \frac{a}{b}", "--unit", "ms", "--against-formula")
    status, output, errors = run_on_paper(*options, r"q(n, \mu)")
    assert status == 0
    assert "1 exact, 2 rounded, 1 truncated; 1 passed on the central value" in output
    assert r"n from the row labels; \mu from the column labels" in errors
    assert run_on_paper(*options, r"q(\mu, n)")[0] == 1


def test_check_table_lists_tables_and_cells(run_on_paper):
    status, output, _ = run_on_paper("--list")
    assert (status, output.split()[-6:]) == (0, ["tab:q", "2", "x", "2", "3", "Quotients"])
    assert "if 'ms' is a unit" in run_on_paper("--list", "--table", "tab:q")[1]


@pytest.mark.parametrize("options", [(), ("--table", "tab:q"), ("--format", "json")])
def test_check_table_without_expected_values_is_bad_input(run_on_paper, options):
    status, output, errors = run_on_paper(*options)
    assert (status, output) == (2, "")
    assert "give --against" in errors


def test_check_table_read_as_decides_ambiguous_cell(run_check):
    status, output, _ = run_check("0.2(857142)")
    assert status == 1
    assert "--read-as repeating" in output
    assert run_check("0.2(857142)", "--read-as", "repeating")[0] == 0
    assert run_check("0.2(857142)", "--read-as", "periodic")[0] == 2


@pytest.mark.parametrize(
    "options",
    [
        ("--list", "--tolerance", "1e-9"),
        ("--list", "--against", "values.csv"),
        ("--against", "values.csv", "--define", "c: 1"),
        ("--against", "values.csv", "--against-formula", "n"),
        ("--against-formula", "n", "--partial"),
    ],
)
def test_check_table_rejects_option_of_other_source(run_on_paper, options):
    status, _, errors = run_on_paper(*options)
    assert status == 2
    assert "no effect" in errors
