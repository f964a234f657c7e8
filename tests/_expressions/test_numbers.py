"""Number notations. The expected values are literals, independent of the parser."""

from fractions import Fraction

import pytest
import sympy

from exactrecall import latex


def parse_cell_value(source, *other_cells, **options):
    rows = "".join(rf"\\ {index} & {cell}" for index, cell in enumerate((source, *other_cells)))
    text = rf"\begin{{tabular}}{{rr}} n & v {rows} \end{{tabular}}"
    return latex.parse_tables(text, **options)[0].cells[0].value


NOTATIONS = {
    1234: [
        *("1234", "1{,}234", "1,234", r"1,\!234", "1'234", "1~234", "+1234", "1234.", "01234"),
        *(r"\num{1234}", r"\num[group-separator={,}]{1234}", r"\numprint{1234}", "{1}{2}34"),
        *(r"\textbf{12}34", r"$\mathbf{1}\underline{23}4$", r"{\bfseries 1234}", r"\bm{1234}"),
        *(r"\textcolor{red}{1234}", r"\cellcolor[gray]{0.9}1234", r"\(1234\)", "12%\n  34"),
        *(r"1234$^{*}$", r"1234\tnote{a}", r"1234\footnote{of 5}", r"1234\textsuperscript{\dag}"),
        *(
            r"\multicolumn{1}{c}{1234}",
            r"\makecell[r]{1234}",
            r"\rule{0pt}{2ex}1234",
            "1234**",
            r"1234~\cite[p.~5]{a}",
        ),
        *("1.234e3", r"\mu = 1234", r"$C_{2}(3, 1) = 1234$", r"\approx 1234", r"2 \cdot 617"),
    ],
    1024: [
        *(rf"1{gap}024" for gap in (r"\,", r"\;", r"\:", "\\ ", r"\thinspace ", r"\hspace{2pt}")),
        *(rf"1{gap}024" for gap in (r"\kern1pt ", r"\mkern2mu", "\u2009", "\u202f", "\xa0")),
        *(r"1\phantom{,}024", "2^{10}", r"\sqrt{1048576}"),
    ],
    195000000: ["195 000 000", r"195\,000\,000", "195{,}000{,}000", "19,50,00,000"],
    Fraction(3, 2000): [
        *("1.5e-3", "1.5E-03", r"1.5\times10^{-3}", r"1.5 \cdot 10^{-3}", r"\num{1.5e-3}"),
        *(r"1.5\mathrm{e}{-3}", ".0015", r"0.001\,5", r"0.15\%", r"1.5$\times$10$^{-3}$"),
        "1.5\N{MULTIPLICATION SIGN}10⁻³",
    ],
    Fraction(-1, 3): [
        *(rf"-\{name}{{1}}{{3}}" for name in ("frac", "dfrac", "tfrac", "nicefrac", "sfrac")),
        *(r"\frac{-1}{3}", r"\frac{1}{-3}", "-1/3", "- 1 / 3", r"-{1\over3}", r"-0.\overline{3}"),
        *(r"-\cfrac[l]{1}{3}", r"-\left.1\middle/3\right.", "-3^{-1}", r"-0.\dot3", "-⅓"),
    ],
    Fraction(1, 2): [r"\frac12", r"\frac 1 2", r"\frac1{2}", r"{}^1\!/_2", "0{,}5", "0,5", "½"],
    Fraction(3, 2): [r"1\frac12", r"1\,\tfrac{1}{2}", r"\frac{1/2}{1/3}", r"\sqrt{9/4}"],
    Fraction(1, 7): [r"0.\overline{142857}", r"0.\dot{1}4285\dot{7}", r"1/7 = 0.142\ldots"],
    Fraction(1, 6): [r"0.1\bar6", r"\frac{1}{3!}"],
    3: [r"\phantom{-}3", r"\hphantom{00}3\phantom{.0}", r"\binom{3}{2}", r"\sqrt[3]{27}"],
    -3: [
        *("$-$3", "\N{MINUS SIGN}3", "--3", "\N{EN DASH}3", r"\textminus 3", r"\llap{$-$}3"),
        *("{-}3", r"-\phantom{0}3", r"\sqrt[3]{-27}"),
    ],
    -4: ["-2^2", "{-2}^2"],
    4: ["(-2)^2", r"\left(-2\right)^{2}"],
    1023: ["2^{10} - 1"],
    2 * 10**12: [r"2 \times 10^{12}", "2e12", "2E+12", "2 x 10^{12}", r"2\cdot{10}^{12}"],
    Fraction(31415926535, 10**10): [r"3.14159\,26535", r"3.141\,592\,653\,5", r"3.1415926535\dots"],
    sympy.sqrt(2) / 2: [r"\frac{\sqrt2}{2}", r"1/\sqrt{2}", r"\tfrac12\sqrt2", "2^{-1/2}", "√2/2"],
    (1 + sympy.sqrt(5)) / 2: [r"\frac{1+\sqrt5}{2}", r"(1 + \sqrt{5})/2"],
    -2 * sympy.sqrt(3): [r"-2\sqrt3", r"-\sqrt{12}"],
    3 * sympy.pi / 2: [r"3\pi/2", r"\frac{3\pi}{2}"],
    1 - sympy.exp(-2): ["1 - e^{-2}", r"1 - \exp(-2)"],
    sympy.log(2): [r"\ln 2"],
    sympy.log(16): [r"\ln 4^2"],
}


@pytest.mark.parametrize(
    ("source", "expected"),
    [(source, expected) for expected, sources in NOTATIONS.items() for source in sources],
)
def test_number_notation_gives_exact_value(source, expected):
    assert parse_cell_value(source) == expected


@pytest.mark.parametrize(
    "source",
    [
        *("(3-9) (5-15", "3-9", "3--9", "9-3", "3+4", "10^3-10^4", "(3)", "1.23(-4)", "12 34"),
        *("1 2", "$1 1/2$", "1, 234", "1,2,3", "1.2.3", "1234 567", "0 123", "0.5 12"),
        *("12 ms", r"\SI{3}{\metre}", r"1.2 \pm x", "<0.01", r"\le 5", "5+", "3x", "x3", "1e"),
        *("2^10", "10^-3", "5^{a}", "5_2", r"\foo{3}", r"1\foo{2}3", r"\overline{3}", "1/2/3"),
        *("2¹⁰", r"2\textsuperscript{10}"),  # a power, or a footnote mark
        *("1/0", r"\frac{1}{0}", "0^{-1}", "0^0", r"\frac{1}", r"\sqrt{-1}", r"\sqrt[0]{2}"),
        *(r"2\frac32", r"1/2\pi", r"\makecell{12\\345}", "3 =", "3 = x", "1 + = 3", r"\log 2"),
        *(r"2\times10^{3)", r"2\times10^{3", r"1/(\sqrt2-\sqrt2)", r"\infty", "٣", "1_000"),
        *("1e100001", "1e" + "9" * 5000, "9^{9^{9^9}}", r"\sqrt{2}^{99999}", "99999!", "2^{\\pi}"),
        *("(" * 50 + "1" + ")" * 50 + "/2", r"\sqrt{" + "7" * 500 + "}", "10^{99999}*" * 9 + "1"),
    ],
)
def test_number_parser_rejects_ambiguous_or_invalid_cell(source):
    if source.count("{") != source.count("}"):
        with pytest.raises(ValueError, match="line 1"):
            parse_cell_value(source)
    else:
        assert parse_cell_value(source) is None


@pytest.mark.parametrize(
    ("source", "other_cells", "decimal_comma", "expected"),
    [
        ("1,234", ["5,678"], None, 1234),
        ("1,234", ["5,67"], None, Fraction(1234, 1000)),
        ("1,234", ["0,678"], None, Fraction(1234, 1000)),
        ("1,234", ["1234,678"], None, Fraction(1234, 1000)),
        ("1,234", ["see a,b", "1,2,3"], None, 1234),
        ("1,234", [], True, Fraction(1234, 1000)),
        ("1,234", ["5,67"], False, 1234),
        ("5,67", [], False, None),
        ("1.234", ["5,67"], None, Fraction(1234, 1000)),
        ("1.234", ["1.005,67"], None, 1234),
        ("1.234", [], True, 1234),
        ("1.5", [], True, Fraction(3, 2)),
        (r"1\,234{,}5", [], None, Fraction(2469, 2)),
    ],
)
def test_decimal_convention_is_inferred_or_given(source, other_cells, decimal_comma, expected):
    assert parse_cell_value(source, *other_cells, decimal_comma=decimal_comma) == expected


def test_number_may_exceed_int_string_conversion_limit():
    assert parse_cell_value(rf"\frac{{1{'0' * 9000}}}{{{'9' * 9000}}}") == Fraction(
        10**9000, 10**9000 - 1
    )
