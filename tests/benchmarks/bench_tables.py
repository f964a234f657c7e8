"""Writing, reading and checking tables.

No other tool checks a LaTeX table, so the baseline is the script that one would write on
pylatexenc's LatexWalker. It reads only the notations generated here.
"""

import json
import math
import re
import sys
from fractions import Fraction
from functools import partial
from pathlib import Path

import mpmath
from harness import Row, run_command, run_function_script, run_json_command, run_script

from exactrecall import latex

WALKER = r"""
import csv, json, math, sys
from fractions import Fraction
from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.latexwalker import LatexEnvironmentNode, LatexWalker

def read_rows(path):
    nodes = LatexWalker(open(path).read()).get_latex_nodes()[0]
    table = next(node for node in nodes if isinstance(node, LatexEnvironmentNode))
    rows, to_text = [[[]]], LatexNodes2Text().nodelist_to_text
    for node in table.nodelist:
        if getattr(node, "macroname", "") == "\\":
            rows.append([[]])
        elif getattr(node, "specials_chars", "") == "&":
            rows[-1].append([])
        else:
            rows[-1][-1].append(node)
    return [[to_text(cell).strip().replace(",", "") for cell in row] for row in rows[:-1]]

def check_cells(path, values):
    (_, *headers), *rows = read_rows(path)
    expected = {row["n"]: row for row in csv.DictReader(open(values))}
    statuses = []
    for label, *cells in rows:
        for header, cell in zip(headers, cells):
            error = abs(Fraction(cell) - Fraction(expected[label][header]))
            is_rounded = "/" not in cell and 2 * error * 10 ** len(cell.partition(".")[2]) <= 1
            statuses.append("exact" if not error else "rounded" if is_rounded else "wrong")
    return statuses

def count_exact_binomials(path):
    (_, *headers), *rows = read_rows(path)
    return sum(
        int(cell) == math.comb(int(n), int(k))
        for n, *cells in rows for k, cell in zip(headers, cells)
    )
"""
BASELINE = {}
exec(WALKER, BASELINE)


def create_paper_generator(count):
    def draw(rng):
        printed, expected = [], ["n,count,ratio,mean,size"]
        for n in range(count):
            integer, numerator, denominator = (rng.randrange(1, 10**digits) for digits in (9, 6, 6))
            mean, size = Fraction(rng.randrange(10**6), 997), rng.randrange(10**4)
            grouped = f"{integer:,}".replace(",", "{,}")
            offset = 5 * (rng.random() < 0.01)
            printed.append(
                rf"{n} & {grouped} & $-\frac{{{numerator}}}{{{denominator}}}$ & "
                rf"{float(mean):.4f} & \textbf{{{size + offset}}} \\"
            )
            expected.append(f"{n},{integer},-{numerator}/{denominator},{mean},{size}")
        header = [r"\begin{tabular}{rrrrr}", r"n & count & ratio & mean & size \\ \hline"]
        text = "\n".join([*header, *printed, r"\end{tabular}"])
        Path("paper.tex").write_text(text)
        Path("newer.tex").write_text(text.replace("77", "78"))
        Path("values.csv").write_text("\n".join(expected))
        return "paper.tex", "values.csv"

    return draw


def run_check_command(path, values):
    report = run_json_command("check-table", path, "--against", values, allow_failed_checks=True)
    return [cell["status"] for cell in report["cells"]]


def count_differences(path, _):
    [old], [new] = latex.read_tables(path), latex.read_tables("newer.tex")
    return len(latex.differences(old, new))


def count_baseline_differences(path, _):
    rows = zip(BASELINE["read_rows"](path), BASELINE["read_rows"]("newer.tex"), strict=True)
    return sum(a != b for old, new in rows for a, b in zip(old, new, strict=True))


def create_fraction_generator(count, digits):
    """Rows like those of an inverse rule: fractions with a common denominator, some reduced."""

    def draw(rng):
        denominator = rng.getrandbits(digits * 10 // 3) | 1
        return (
            [[n, Fraction(rng.getrandbits(digits * 10 // 3), denominator)] for n in range(count)],
        )

    return draw


def create_real_generator(count):
    return lambda rng: ([[n, mpmath.mpf(rng.uniform(1, 9))] for n in range(count)],)


def remove_digit_limit(function):
    def call(rows):
        sys.set_int_max_str_digits(0)
        return function(rows)

    return call


def create_table_writer(format, digits=None):
    def call(rows):
        latex.write_table(latex.Table(["n", "v"], rows, digits=digits), "out", format)
        return Path("out").read_text()

    return call


def create_file_writer(function):
    def call(rows):
        Path("out").write_text(function(rows))
        return Path("out").read_text()

    return call


def format_with_str(rows):
    return "\n".join(f"{n},{value}" for n, value in rows)


def format_with_nstr(rows):
    return "\n".join(f"{n},{mpmath.nstr(value, 12, strip_zeros=False)}" for n, value in rows)


def has_same_digits(actual, baseline):
    expected = re.findall("[0-9]+", baseline)
    actual = actual.replace("}%\n\\cellbreak{&}\\seqsplit{", "")
    return re.findall("[0-9]+", actual)[-len(expected) :] == expected


PARSING_CASES = [
    (
        "check_table",
        lambda path, values: [cell.status for cell in latex.check_table(path, values).cells],
        BASELINE["check_cells"],
    ),
    (
        "read_tables",
        lambda path, _: [cell.value for cell in latex.read_tables(path)[0].cells],
        lambda path, _: [Fraction(c) for row in BASELINE["read_rows"](path)[1:] for c in row[1:]],
    ),
    ("differences", count_differences, count_baseline_differences),
    (
        "exactrecall check-table",
        run_check_command,
        lambda *paths: json.loads(
            run_script(f"{WALKER}\nprint(json.dumps(check_cells(*sys.argv[1:])))", *paths)
        ),
    ),
]


def create_binomial_generator(count):
    def draw(rng):
        offset = rng.randrange(10, 100)
        lines = [r"$n \backslash k$ & 1 & 2 & 3 & 4 & 5"]
        for n in range(offset, offset + count):
            lines.append(" & ".join(map(str, [n, *(math.comb(n, k) for k in range(1, 6))])))
        source = "\\begin{tabular}{*6r}" + "\\\\\n".join([*lines, "\\end{tabular}"])
        Path("paper.tex").write_text(source)
        return ()

    return draw


def check_against_formula():
    return latex.check_table("paper.tex", latex.Formula(r"\binom{n}{k}")).counts["exact"]


def run_formula_command():
    report = run_command("check-table", "paper.tex", "--against-formula", r"\binom{n}{k}")
    return int(re.search("passed: ([0-9,]+) exact", report)[1].replace(",", ""))


def make_range_sampler(row_count):
    return lambda rng: (start := rng.randrange(10, 100), start + row_count - 1)


def tabulate_formula(formula, first, last):
    table = latex.tabulate(formula, {"n": range(first, last + 1), "k": range(1, 11)})
    return latex.render(table, "csv").splitlines()[1:]


def run_tabulate_command(formula, first, last):
    variables = ["--var", f"n: {first}..{last}", "--var", "k: 1..10"]
    return run_command("tabulate", formula, *variables, "--format", "csv").splitlines()[1:]


def tabulate_binomials(first, last):
    rows = ([n, *(math.comb(n, k) for k in range(1, 11))] for n in range(first, last + 1))
    return [",".join(map(str, row)) for row in rows]


def tabulate_reals(first, last):
    def format_cell(n, k):
        return mpmath.nstr(mpmath.log(n + k) * mpmath.sqrt(k), 10, strip_zeros=False)

    with mpmath.workdps(20):
        rows = (
            [str(n), *(format_cell(n, k) for k in range(1, 11))] for n in range(first, last + 1)
        )
        return [",".join(row) for row in rows]


TABULATE_CASES = [
    ("binomials", r"\binom{n}{k}", tabulate_binomials, "math"),
    ("reals", r"\ln(n + k) \sqrt{k}", tabulate_reals, "mpmath"),
]


FORMULA_CASES = [
    (
        "check_table, formula",
        check_against_formula,
        lambda: BASELINE["count_exact_binomials"]("paper.tex"),
    ),
    (
        "exactrecall check-table, formula",
        run_formula_command,
        lambda: int(run_script(f"{WALKER}\nprint(count_exact_binomials('paper.tex'))")),
    ),
]


ROWS = [
    *(
        Row(
            name,
            f"{count:,} rows of 5",
            create_binomial_generator(count),
            actual,
            peer,
            "pylatexenc LatexWalker, math.comb",
            draw_larger=create_binomial_generator(10 * count) if count < 1000 else None,
        )
        for name, actual, peer in FORMULA_CASES
        for count in (50, 5000)
    ),
    *(
        Row(
            name,
            f"{count:,} rows of 5",
            create_paper_generator(count),
            actual,
            peer,
            "pylatexenc LatexWalker",
            draw_larger=create_paper_generator(10 * count) if count < 1000 else None,
        )
        for name, actual, peer in PARSING_CASES
        for count in (50, 5000)
    ),
    *(
        Row(
            f"write_table, {format}",
            "300 fractions of 23,000 digits",
            create_fraction_generator(300, 23_000),
            create_table_writer(format),
            remove_digit_limit(create_file_writer(format_with_str)),
            "str, digit limit lifted",
            has_same_digits,
        )
        for format in ("csv", "latex")
    ),
    Row(
        "write_table, rounded",
        "10,000 reals to 12 digits",
        create_real_generator(10_000),
        create_table_writer("csv", 12),
        create_file_writer(format_with_nstr),
        "mpmath.nstr",
        has_same_digits,
    ),
    *(
        Row(
            name,
            f"{count:,} rows of 10 {kind}",
            make_range_sampler(count),
            partial(subject, formula),
            peer,
            peer_name,
            draw_larger=make_range_sampler(10 * count) if count < 1000 else None,
        )
        for kind, formula, baseline, module in TABULATE_CASES
        for name, subject, peer, peer_name in [
            ("tabulate", tabulate_formula, baseline, f"a loop with {module}"),
            (
                "exactrecall tabulate",
                run_tabulate_command,
                partial(run_function_script, f"import {module}", [baseline]),
                f"a script with {module}",
            ),
        ]
        for count in (20, 2000)
    ),
]
