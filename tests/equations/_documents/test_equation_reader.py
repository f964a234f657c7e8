"""Extraction of equations from a manuscript. The expected formulas are what LaTeX prints."""

import random
from pathlib import Path

import pytest

from exactrecall._expressions.parsing.errors import UnsupportedNotationError
from exactrecall._expressions.parsing.statements import parse_statement
from exactrecall.equations._documents.reader import read_equations

VARIABLES = "% exactrecall: var a, b, c, d, x, y: real; n, m, k, p: integer\n"


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read_source(source):
    Path("paper.tex").write_text(source)
    return read_equations("paper.tex")


def remove_spaces(latex):
    return latex.replace(" ", "")


def read_formulas(source):
    equations = read_source(source)
    assert [equation.problem for equation in equations] == [None] * len(equations)
    return [remove_spaces(equation.latex) for equation in equations]


def wrap(environment, body):
    return rf"\begin{{{environment}}}{body}\end{{{environment}}}"


@pytest.mark.parametrize(
    "source",
    [
        *(
            wrap(name + star, " a = b. ")
            for name in ("equation", "align", "gather", "multline", "flalign", "eqnarray")
            for star in ("", "*")
        ),
        wrap("alignat*", "{2} a &= b"),
        wrap("IEEEeqnarray", "{rCl} a &=& b"),
        wrap("subequations", wrap("equation", "a = b")),
        wrap("equation", wrap("split", r"a &\\ &= b")),
        wrap("equation", wrap("aligned", r"[t] a &= b \\")),
        r"\[ \boxed{a = b} \tag*{$\ast$} \qedhere \]",
        r"$x$$y$ and $$ a = b \eqno(1.2) $$ and $\text{$z$}$",
        r"\begin{tabular}{>{$}c} x \end{tabular} $$a = b$$",
        r"\def\be{\begin{equation}}\def\ee{\end{equation}} \be a = b \ee",
        r"\def\ba#1\ea{\begin{align}#1\end{align}} \ba a &= b \ea",
        r"\newcommand{\eq}[1]{\begin{equation}#1\end{equation}} \eq{a = b}",
        r"\newenvironment{eq}{\equation}{\endequation} \begin{eq} a = b \end{eq}",
        r"\let\be\equation \let\ee\endequation \be a = b \ee",
        r"\[ a = b \] \iffalse \[ c = d \] \fi \verb|\[| \\[2pt] % \[ c = d \]",
    ],
)
def test_display_is_read_in_every_form(source):
    assert read_formulas(source) == ["a=b"]


@pytest.mark.parametrize(
    ("environment", "body", "expected"),
    [
        ("align", r"a &= b \\ &= c \\[2pt] &\le d", r"a=b b=c c\led"),
        ("align", r"a &= b = c \\ &= d", "a=b=c c=d"),
        ("align", r"a &= b \\ \intertext{so, by $x = y$,} &= c", "a=b b=c"),
        ("align", r"a &= b \nonumber \\ &\quad + c \\ &= d", "a=b+c b+c=d"),
        ("align", r"a &= b \\ &\quad - c", "a=b-c"),
        ("align", r"a &= b \\ &\phantom{=}\ {}- c", "a=b-c"),
        ("align", r"a &= b + \\ & c", "a=b+c"),
        ("align", r"a &= b - \\ &- c = \\ &= d", "a=b-c b-c=d"),
        ("align", r"a &= b \\ &\quad (c + d)", "a=b(c+d)"),
        ("align", r"a &= b \\ -c &= d", "a=b -c=d"),
        ("align", r"a &= b, \\ [c] &= d", "a=b [c]=d"),
        ("align", r"&a \\ &= b, \\ &c \\ &= d", "a=b c=d"),
        ("align", r"a &= b & c &= d \\ &= x & &= y", "a=b c=d b=x d=y"),
        ("align", r"a &= b && \text{(by \eqref{x})} \\ &= c && \text{Pascal's rule}", "a=b b=c"),
        ("align", r"a &= \sum_{k=0}^n k \\ &= c", r"a=\sum_{k=0}^nk \sum_{k=0}^nk=c"),
        ("align", r"a &= [n = 0] \\ &= c", "a=[n=0] [n=0]=c"),
        ("align", r"a &= \left( b \right. \\ &\left. + c \right)", r"a=\left(b+c\right)"),
        ("align", r"a &= \bigl( b \\ & - c \bigr) \\ x &= y", r"a=\bigl(b-c\bigr) x=y"),
        (
            "align",
            r"a &\equiv b \\ &\equiv c \pmod{p}",
            r"a\equivb\pmod{p} b\equivc\pmod{p}",
        ),
        (
            "align",
            r"a &\equiv b \pmod{p} \\ &\equiv c \quad \pmod{m}",
            r"a\equivb\pmod{p} b\equivc\pmod{m}",
        ),
        ("alignat", r"{2} a &= b &&+ c \\ x &= y &&- d", "a=b+c x=y-d"),
        ("eqnarray", r"\lefteqn{a} \\ &=& b \\ && {} + c \\ &=& d", "a=b+c b+c=d"),
        ("eqnarray", r"a &=& b \\ c &=& d \\ && + x", "a=b c=d+x"),
        ("multline", r"a + b \\ - c = d \\ + x", "a+b-c=d+x"),
        ("gather", r"a = b \\ c = d", "a=b c=d"),
        ("equation", r"a^2 = b, \qquad c^2 = d.", "a^2=b c^2=d"),
        ("equation", r"a = b \quad\text{and}\quad c = d", "a=b c=d"),
        ("equation", r"a \quad = \quad \gcd(b, c) \quad + 1,000", r"a=\gcd(b,c)+1,000"),
        ("equation", r"\left\{\begin{aligned} a &= b \\ c &= d \end{aligned}\right.", "a=b c=d"),
        (
            "equation",
            r"a = \begin{cases} b, & n = 0 \\ c \end{cases}",
            r"a=\begin{cases}b,&n=0\\c\end{cases}",
        ),
        ("align", r"a \overset{(1)}{=}{}& b \\ \stackrel{?}{=}{}& c \text{.}", "a=b b=c"),
        ("equation", r"\begin{array}{rcl} a &=& b \\ &=& c \end{array}", "a=b b=c"),
        ("equation", r"\forall n > 1: \quad n^2 > n", r"\foralln>1:\quadn^2>n"),
        ("align", r"a &= b \\ \implies c &= d", r"a=b\impliesc=d"),
    ],
)
def test_rows_are_assembled_into_equations(environment, body, expected):
    assert read_formulas(wrap(environment, body)) == expected.split()


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        (r", \qquad n \ge 1.", r"n \ge 1"),
        (r"\quad (|x| < 1)", "|x| < 1"),
        (r"\quad \text{for } n \ge 1 \text{ and } m > 0", r"n \ge 1, m > 0"),
        (r"\quad \text{for all $n \ge 1$.}", r"n \ge 1"),
        (r"\quad \text{for all } n", None),
        (r", \quad p \text{ prime}", r"p \text{ prime}"),
        (r"\quad \text{for every prime } p", r"p \text{ prime}"),
        (r"\qquad m, n > 0", "m, n > 0"),
        (r", \quad m, n > 0", "m, n > 0"),
        (r", \quad a + b + c = 0", "a + b + c = 0"),
        (r", \quad k = 1, 2, \dots, n", r"k \in \mathbb{Z}, k \ge 1, k \le n"),
        (r"\qquad \text{($n$ even)}", r"n \text{ even}"),
    ],
)
def test_printed_condition_restricts_the_equation(clause, expected):
    [equation] = read_source(rf"\[ x^2 = y {clause} \]")
    assert (equation.latex, equation.problem) == ("x^2 = y", None)
    assert remove_spaces(equation.where or "") == remove_spaces(expected or "")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (wrap("gather*", r"a = b \\ - c = d"), "may continue the line above"),
        (wrap("align*", r"&a = b \\ &c \\ &= d"), "may continue the line above"),
        (r"\[ a^2 = b, \quad x^2 < 1 \]", "may be a condition or an equation"),
        (r"\input{missing}", "no such file"),
        (r"\ifx\a\b \def\be{\begin{equation}} \fi \be a = b", "cannot be expanded"),
        (r"\def\f#1.{#1} \[ \f a. = b \]", "cannot be expanded"),
        (r"\unknown a = b \end{equation}", "start was not recognized"),
        (r"\[ \]", "empty"),
    ],
)
def test_unreadable_display_is_reported(source, cause):
    equations = read_source(source)
    assert equations and all(cause in equation.problem for equation in equations)


def test_adjacent_displays_are_joined_only_if_they_break_one_formula():
    source = r"$$ a = b $$ $$ \quad + c $$ \[ = d \] \[ -x = y \] \[ - c \]"
    assert read_formulas(source) == ["a=b+c", "b+c=d", "-x=y-c"]


def test_macros_are_expanded_in_equations_directives_and_local_packages():
    Path("notation.sty").write_text(
        r"\ProvidesPackage{notation}\newcommand{\half}[1]{\frac{#1}{2}}\def\two{2}\endinput"
        "\n% exactrecall: var x: real"
    )
    source = r"""\usepackage{notation}
        \DeclareMathOperator{\sgn}{sgn} \DeclarePairedDelimiter\abs{\lvert}{\rvert}
        \DeclarePairedDelimiterX\gap[2]{(}{)}{#1 - #2}
        \let\oldabs\abs \def\abs{\@ifstar{\oldabs}{\oldabs*}}
        % exactrecall: where \abs{x} > \two
        \[ \abs*{x} \sgn x = \abs[\big]{\half x} \gap{x}{1} \]"""
    [equation] = read_source(source)
    assert remove_spaces(equation.latex) == (
        r"\left\lvertx\right\rvert\operatorname{sgn}x"
        r"=\left\lvert\frac{x}{2}\right\rvert\left(x-1\right)"
    )
    assert remove_spaces(equation.where) == r"\left\lvertx\right\rvert>2"


def test_links_have_their_own_lines_files_and_labels():
    Path("part.tex").write_text(
        r"""\begin{subequations}\label{group}
        \begin{align}
          a &= b \nonumber \\
            &= c \label{first} \\
          x &= y \tag{T}
        \end{align}
        \end{subequations}"""
    )
    equations = read_source(
        "\n\\input{part}\n\\begin{equation}\n a = b \\label{last}\\end{equation}"
    )
    assert [(item.file, item.line, item.label, item.aliases) for item in equations] == [
        ("part.tex", 3, "first", ("group",)),
        ("part.tex", 4, "first", ("group",)),
        ("part.tex", 5, None, ("T", "group")),
        ("paper.tex", 3, "last", ()),
    ]


def test_directives_have_the_scope_of_their_environment():
    source = r"""\[ 1 = 1 \]
        % exactrecall: var n: natural
        % exactrecall: where n > 1
        \[ n = n % exactrecall: var n: real
           % exactrecall: where n < 9
        \]
        \begin{subequations} % exactrecall: define F_{n}: fibonacci
        \[ n = n \] \end{subequations}
        \[ n = n \]
        % exactrecall: reset
        \[ 1 = 1 \]"""
    assert [(item.variables, item.where, item.definitions) for item in read_source(source)] == [
        ({}, None, {}),
        ({"n": "real"}, "n > 1, n < 9", {}),
        ({"n": "natural"}, "n > 1", {"F_{n}": "fibonacci"}),
        ({"n": "natural"}, "n > 1", {}),
        ({}, None, {}),
    ]


def test_conditions_apply_only_to_the_equations_that_they_may_restrict():
    source = r"""% exactrecall: where a > b
        % exactrecall: where b > 0
        % exactrecall: define f(x): x + c
        % exactrecall: where c \ne 0
        \[ |a| = a \] \[ n = n \] \[ f(1) \ne 1 \]
        % exactrecall: define f(y): y
        \[ f(1) = 1 \]"""
    equations = read_source(VARIABLES + source)
    assert [item.where for item in equations] == ["a > b, b > 0", None, r"c \ne0", None]
    assert equations[-1].definitions == {"f(y)": "y"}


def test_skip_marks_a_display_or_a_row():
    source = r"""% exactrecall: skip
        \[ a = b \] \[ a = b \]
        \begin{align} % exactrecall: skip
          a &= b \\
          c &= d \end{align}
        \begin{align}
          a &= b \\ % exactrecall: skip
          c &= d \\
          % exactrecall: skip
          x &= y \\
          x &= y
        \end{align}"""
    skipped_lines = [item.line for item in read_source(source) if item.role == "skipped"]
    assert skipped_lines == [2, 4, 5, 7, 10]
    assert len(read_source(source)) == 8


def test_definition_applies_from_there_on_and_the_rest_of_its_chain_is_a_claim():
    source = "\\[ % exactrecall: definition\n f(x) := x + x = 2x \\] \\[ f(1) = 2 \\]"
    definition, rest, use = read_source(VARIABLES + source)
    assert (definition.role, rest.role, rest.latex) == ("definition", "claim", "x + x = 2x")
    assert use.definitions == {"f(x)": "x + x"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("% exactrecall: vars n: natural", "did you mean var"),
        ("% exactrecall var n: natural", "must start with"),
        ("%exactrecal: skip", "must start with"),
        ("% exactrecall:", "unknown directive"),
        ("% exactrecall: var n natural", "must have the form"),
        ("% exactrecall: var n: naturl", "naturl"),
        ("% exactrecall: define F_{n: fibonacci", "unbalanced"),
        ("% exactrecall: define F_{n}: fibonaci", "fibonaci"),
        ("% exactrecall: where", "expected the form"),
        (r"% exactrecall: where n \ge", "where"),
        ("% exactrecall: skip this", "expected the form"),
        ("% exactrecall: skip", "no equation follows"),
        ("\\[ a < b % exactrecall: definition\n \\]", "cannot be a definition"),
        (r"\begin{equation} a = b", "closing"),
    ],
)
def test_invalid_directive_is_an_error_with_its_line(line, message):
    with pytest.raises(ValueError, match=f"paper.tex, line 2: .*{message}"):
        read_source(f"{VARIABLES}{line}\n")


def test_other_comments_are_not_directives():
    assert (
        read_source("% exactrecall checks this file\n% % exactrecall: skip\n% important: x") == []
    )


def test_random_layout_gives_equations_or_a_value_error():
    source = r"""a 1 = + - , . & \\ \quad ( ) \left( \right. \left. \right) \text{and} \text{for}
        \equiv \pmod{p} \label{x} \nonumber \begin{split} \end{split} {} \left\{ \text \le \tag
        \forall \boxed \dots $ \implies \text{(by)} \overset \begin{array} \right\}"""
    pieces = source.split()
    generator = random.Random(0)
    for _ in range(300):
        body = " ".join(generator.choices(pieces, k=generator.randrange(12)))
        try:
            assert read_source(wrap("align", body))
        except ValueError as error:
            assert "line 1" in str(error)


@pytest.mark.parametrize("claim", ["x^2 = y", "x = y", "x^2 < y", r"\sin x \le y"])
@pytest.mark.parametrize(
    "clause",
    [
        *("x > 0", "x^2 < 1", "x = 2", r"a = \sin x", r"\gcd(m, n) = 1", r"\sin x < 1", "|x| < 1"),
        *(r"n \in \mathbb{Z}", r"k = 1, 2, \dots, n", r"\cos a = \sin b", r"0 \le k \le n"),
    ],
)
def test_trailing_clause_has_same_role_alone_and_in_manuscript(claim, clause):
    latex = rf"{claim}, \quad {clause}"
    first, *others = read_source(VARIABLES + rf"\[ {latex} \]")
    try:
        statement = parse_statement(latex, first.variables)
    except UnsupportedNotationError:
        assert "may be a condition or an equation" in first.problem
    else:
        expected = (None, bool(statement.conditions), not statement.conditions)
        assert (first.problem, bool(first.where), bool(others)) == expected
