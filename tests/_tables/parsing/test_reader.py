"""The public readers and table selection."""

import pickle

import pytest
from table_sources import SAMPLE_BODY, format_tabular, get_values, parse_single_table

from exactrecall import latex

PAPER = rf"""\begin{{document}} \section{{A}}\label{{sec}}
\begin{{table}} \caption{{First $\mu$}}\label{{tab:a}} {format_tabular("1")} \end{{table}}
\begin{{table*}} {format_tabular("2")} \label{{tab:b}}
  {format_tabular("3")} \label{{tab:c}} \end{{table*}}
\begin{{table}} \label{{tab:both}}
  \begin{{subtable}}{{1in}} {format_tabular("4")} \label{{1}} \end{{subtable}}
  {format_tabular("5}{")}
\end{{table}}"""


@pytest.mark.parametrize(
    ("choice", "text"),
    [("tab:a", "1"), ("tab:b", "2"), ("tab:c", "3"), ("2", "2"), (1, "1"), ("1", "4")],
)
def test_choose_table_accepts_label_or_number(choice, text):
    assert latex.choose_table(latex.parse_tables(PAPER), choice).text == [[text]]


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        (None, r"(?s)holds 5 tables.*1: <text>, line 2  tab:a  First μ.*5: "),
        ("tab:both", r"has 2 tables called 'tab:both'.*\n  4: .*\n  5: "),
        ("sec", "has no tables called"),
        (6, "has no tables called"),
    ],
)
def test_choose_table_error_lists_candidates(choice, message):
    with pytest.raises(ValueError, match=message):
        latex.choose_table(latex.parse_tables(PAPER), choice)


def test_printed_table_pickle_round_trip_preserves_values():
    table = parse_single_table(format_tabular(SAMPLE_BODY))
    assert get_values(table) == get_values(pickle.loads(pickle.dumps(table)))


def test_csv_table_rejects_too_many_cells():
    with pytest.raises(ValueError, match="at most 5,000,000 cells"):
        latex.parse_tables(("1," * 999 + "1\n") * 5001, format="csv")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,5\n2,7\n", ["5", "7"]),
        ("size,\n1,5\n2,7\n", ["5", "7"]),
        ("name,\na,5\nb,7\n", ["5", "7"]),
        ("Results,\nn,3\n2,7\n", ["7"]),
    ],
)
def test_csv_data_row_is_not_taken_as_header(text, expected):
    [table] = latex.parse_tables(text, format="csv")
    assert [cell.text for cell in table.cells] == expected
