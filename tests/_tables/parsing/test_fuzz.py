"""Property tests: any text gives a report, or an error with a source location."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactrecall import latex

NUMBER_PARTS = [
    *"0123456789{}()[]^_$.,/-+=!e '*½²√",
    *("000", "99999", r"\,", r"\%", r"\frac", r"\sqrt", r"\pi", r"\times", r"\ldots", r"\over"),
    *(r"\overline", r"\binom", r"\ln", r"\left", r"\kern", "^{-1}", "^{1/3}"),
]
DOCUMENT_PARTS = [
    *"01x{}{}&&#[]*@<>\n% ",
    *(r"\\", r"\a", r"\def\a", r"\let", r"\newcommand", r"\newcolumntype", r"\input", r"\begin"),
    *(r"\begin{tabular}", r"\end{tabular}", r"\multicolumn{2}{c}", r"\multirow{-2}{*}", r"\kill"),
    *(r"\hline", r"\endhead", r"\iffalse", r"\ifx", r"\else", r"\fi", r"\label", r"\cmidrule"),
]


def build_text_strategy(parts):
    return st.lists(st.sampled_from(parts), max_size=12).map("".join)


@pytest.mark.slow
@pytest.mark.parametrize("parts", [NUMBER_PARTS, DOCUMENT_PARTS])
@settings(max_examples=300)
@given(st.data())
def test_arbitrary_text_gives_report_or_located_error(parts, data):
    body = data.draw(build_text_strategy(parts))
    source = rf"\begin{{longtable}}{{rr@{{.}}lr}} n & v & & w \\ 1 & {body}\end{{longtable}}"
    try:
        reports = [
            str(latex.check_table(table, lambda *_: 1 / 3)) for table in latex.parse_tables(source)
        ]
    except ValueError as error:
        reports = [str(error)]
    assert all(report.startswith("<text>") for report in reports)


@given(st.integers(0, 10**30), st.integers(0, 12), st.data())
def test_digit_markup_preserves_value_unless_command_is_unknown(coefficient, decimal_places, data):
    digits = f"{coefficient:0{decimal_places + 1}}"
    text = f"{digits[:-decimal_places]}.{digits[-decimal_places:]}" if decimal_places else digits
    wrappers = st.sampled_from(["{}", "{{{}}}", r"\textbf{{{}}}", r"\underline{{{}}}", "{}%\n "])
    parts = [data.draw(wrappers).format(character) for character in text]
    index = data.draw(st.integers(0, len(parts)))
    cells = ["".join(parts), "".join([*parts[:index], r"\unknown ", *parts[index:]])]
    [table] = latex.parse_tables(rf"\begin{{matrix}} 0 & {' & '.join(cells)} \end{{matrix}}")
    assert [cell.value for cell in table.cells] == [
        0,
        Fraction(coefficient, 10**decimal_places),
        None,
    ]
