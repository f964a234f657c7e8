"""Markdown pipe tables."""

import pytest
from table_sources import SAMPLE_VALUES, get_values, parse_single_table

from exactrecall import latex

HEADER = "| n | value |\n|--|--|\n"


def parse_markdown(text):
    return latex.parse_tables(text, format="markdown")


def test_markdown_skips_code_blocks_and_comments():
    rows = "n | a | b\n:-:|--|--:\n1 | **2** | $\\frac62$\n| 4 | _5_ | `6` |\n"
    table = parse_single_table(
        f"```\n{rows}```\n<!--\n{rows}-->\n{rows}\nx | y\n", format="markdown"
    )
    assert (get_values(table), table.cells[-1].line) == (SAMPLE_VALUES, 16)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("2**10", 1024),
        ("2<sup>-1</sup>", 0.5),
        ("***7***", 7),
        ("`2**3`", 8),
        ("&minus;5", -5),
        ("[5](notes.md)", 5),
        ("5[^1]", 5),
        ("5 <!-- 6 -->", 5),
        ("$2*3*4$", 24),
        ("1 | 2", 1),
        ("1&thinsp;234", 1234),
        ("1&emsp;234", None),
        *((cell, None) for cell in ("~~5~~", "<del>5</del>", "1<br>234", "1`2", "--5", "![5](a)")),
    ],
)
def test_markdown_cell_is_read_as_rendered(cell, value):
    assert parse_markdown(f"{HEADER}| 1 | {cell} |")[0].cells[0].value == value


def test_markdown_table_continues_after_row_without_pipe():
    [table] = parse_markdown(f"{HEADER}| 1 | 1 |\n2\n| 3 | 999 |\n")
    [failure] = latex.check_table(table, lambda n, _: n).failures
    assert (failure.row, failure.line, failure.status) == ("3", 5, "wrong")


@pytest.mark.parametrize(
    ("text", "table_count"),
    [
        ("> | n | v |\n> |--|--|\n> | 1 | 2 |", 1),
        ("    | n | v |\n    |--|--|\n    | 1 | 2 |", 0),
        ("| n | v |\n|--|--|--|\n| 1 | 2 |", 0),
        (f"````\n```\n{HEADER}````", 0),
    ],
)
def test_markdown_block_structure(text, table_count):
    assert len(parse_markdown(text)) == table_count


@pytest.mark.slow
def test_markdown_table_rejects_excess_padding():
    with pytest.raises(ValueError, match="about as many cells"):
        parse_markdown("|a" * 300 + "|\n" + "|-" * 300 + "|\n" + "|1|\n" * 300)


@pytest.mark.parametrize(
    "text", [f"{HEADER}| 1 | 2 |", r"\begin{tabular}{rr} n & value \\ 1 & 2 \end{tabular}"]
)
@pytest.mark.parametrize("name", ["paper.qmd", "paper.Rmd"])
def test_quarto_and_r_markdown_are_read(tmp_path, name, text):
    (tmp_path / name).write_text(f"---\ntitle: Results\n---\n\n{text}")
    assert latex.check_table(tmp_path / name, {(1, "value"): 2}).ok
