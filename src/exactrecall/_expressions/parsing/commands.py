"""Tables of LaTeX commands and Unicode characters."""

# ruff: noqa: RUF001, SIM905

from exactrecall._expressions.syntax import NumberSet, RelationOperator
from exactrecall._tex.tokens import create_command_set


def _create_aliases(table: str) -> dict[str, str]:
    """Map each word of a row to the first word. A newline or a semicolon ends a row."""
    rows = [row.split() for row in table.replace(";", "\n").splitlines()]
    return {alias: row[0] for row in rows for alias in row}


ALIASES = _create_aliases(r"""
    \le \leq \leqslant \leqq ≤ ⩽; \ge \geq \geqslant \geqq ≥ ⩾; \ne \neq ≠; < \lt; > \gt
    = \coloneqq \coloneq ≔; \equiv ≡; \nequiv ≢; \in ∈; \notin ∉; \mid ∣ \divides; \nmid ∤; \perp ⟂
    \cdot \times \cdotp \centerdot × · ⋅; * \ast ∗; / \div \slash ÷ ∕; - − –; \pm ±; \mp ∓
    \ldots \dots \cdots \dotsc \dotsb \dotsm \dotso \vdots \ddots … ⋯; \infty ∞; ' ′ ’
    \frac \dfrac \tfrac \cfrac \nicefrac \sfrac; \binom \dbinom \tbinom; \sqrt √
    \sum ∑; \prod ∏; \int ∫; \partial ∂; \overline \bar \widebar; \hat \widehat; \tilde \widetilde
    [ \lbrack; ] \rbrack; \{ \lbrace; \} \rbrace; | \vert; ( \lparen; ) \rparen
    \lfloor ⌊; \rfloor ⌋; \lceil ⌈; \rceil ⌉; \langle ⟨; \rangle ⟩; \\ \cr \newline
    \llbracket ⟦; \rrbracket ⟧; \setminus \backslash \smallsetminus ∖; \top \intercal ⊤
    and \land \wedge ∧ \&; or \lor \vee ∨; not \lnot \neg ¬; for \forall ∀; : \colon
    \implies \Rightarrow \Longrightarrow ⇒ ⟹; \iff \Leftrightarrow \Longleftrightarrow ⇔ ⟺
    \mathbb{N} ℕ; \mathbb{Z} ℤ; \mathbb{Q} ℚ; \mathbb{R} ℝ; \mathbb{C} ℂ; \Re ℜ; \Im ℑ; \ell ℓ
    \mathbf \boldsymbol \bm; \mathbb \Bbb \mathds; \pi \uppi; \mathrm{d} \dd
""")
_GREEK = """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi omicron pi
    rho varsigma sigma tau upsilon varphi chi psi omega""".split()
ALIASES |= {chr(0x3B1 + index): "\\" + name for index, name in enumerate(_GREEK)}
_CAPITALS = {
    chr(0x391 + index): "\\" + name.removeprefix("var").title()
    for index, name in enumerate(_GREEK)
    if name != "varsigma"
}
ALIASES |= _CAPITALS | {"ϕ": r"\phi", "ϵ": r"\epsilon"}
LETTERS = create_command_set(" ".join(_GREEK) + " epsilon phi vartheta varrho varkappa varpi ell")
LETTERS |= set(_CAPITALS.values())

IGNORED = create_command_set("""
    displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag ! relax
    allowbreak displaybreak nobreak mathstrut strut qedhere negthinspace negmedspace negthickspace
    mathop mathbin mathrel mathord mathopen mathclose mathinner mathclap mathllap mathrlap smash
    boxed ensuremath lefteqn shoveleft shoveright protect hfill big Big bigg Bigg bigm Bigm biggm
    Biggm middle xspace smashoperator
""") | {"$", "\u2061", "\u2062", r"\(", r"\)", r"\[", r"\]", r"\/"}
IGNORED_WITH_ARGUMENT = create_command_set("label tag phantom hphantom vphantom color textcolor")
THIN_SPACES = create_command_set(", ; : > thinspace medspace thickspace enspace") | {"~", "\\ "}
WIDE_SPACES = create_command_set("quad qquad")
LEFT_SIZES = create_command_set("left mleft bigl Bigl biggl Biggl")
RIGHT_SIZES = create_command_set("right mright bigr Bigr biggr Biggr")
TEXT_COMMANDS = create_command_set("text textrm textnormal textup textit mbox hbox emph")
UPRIGHT_COMMANDS = create_command_set("mathrm operatorname mathsf mathit")
DECORATIONS = create_command_set(
    "mathbf mathbb mathcal mathfrak mathscr hat tilde vec check breve dot ddot"
)
COMMAND_ARGUMENT_COUNTS = dict.fromkeys(
    create_command_set("sqrt overline underline pmod substack"), 1
) | {r"\frac": 2, r"\binom": 2}
CLOSERS = {"{": "}", "(": ")", "[": "]", r"\{": r"\}"} | {
    rf"\l{name}": rf"\r{name}" for name in ("floor", "ceil", "vert", "angle")
}
CLOSERS[r"\llbracket"] = r"\rrbracket"

KEYWORDS = _create_aliases("""
    for if when whenever where provided with; otherwise else elsewhere; and; or; not; odd; even
    prime primes; integer integers; real; complex; positive; negative; nonnegative
    nonpositive; nonzero; natural; composite; coprime
""")
FILLER_WORDS = frozenset("is are all every any each an that number numbers".split())
WORD_SYMBOLS = {"mod": r"\bmod", "modulo": r"\bmod", "divides": r"\mid", "such": "; for"}
PHRASES = {
    ("non", "-"): "non",
    ("non", "negative"): "nonnegative",
    ("non", "positive"): "nonpositive",
    ("non", "zero"): "nonzero",
    ("relatively", "prime"): "coprime",
    ("coprime", "to"): r"\perp",
}

COMPARISONS: dict[str, RelationOperator] = {
    "=": "=", r"\ne": "!=", "<": "<", r"\le": "<=", ">": ">", r"\ge": ">=",
}  # fmt: skip
RELATIONS = create_command_set("equiv nequiv in notin mid nmid perp") | set(COMPARISONS)
PROPERTIES = frozenset(KEYWORDS.values()) - {"for", "otherwise", "and", "or", "not"}
PUNCTUATION = frozenset({",", ";", ".", ":"})
SIGNS = frozenset({"+", "-", r"\pm", r"\mp"})
PRODUCT_OPERATORS = frozenset({r"\cdot", "*", "/"})
TRANSPOSES = ("T", r"\top")
CROSSES = frozenset({r"\times", "×"})
MODULO_OPERATORS = create_command_set("bmod mod")
CONNECTIVES = create_command_set("implies iff") | {"for", "otherwise", "and", "or", "not"}
SEPARATORS = RELATIONS | PROPERTIES | PUNCTUATION | CONNECTIVES | {"&", "\\\\", r"\pmod"}
DEFINABLE_OPERATORS = create_command_set("wedge vee oplus otimes odot circ star")
OPERATORS = SEPARATORS | SIGNS | PRODUCT_OPERATORS | MODULO_OPERATORS | DEFINABLE_OPERATORS
BIG_OPERATORS = create_command_set("sum prod int")

TRIGONOMETRIC = frozenset("sin cos tan cot sec csc sinh cosh tanh coth sech csch".split())
_FUNCTION_ALIASES = _create_aliases("""
    asin arcsin; acos arccos; atan arctan arctg; acot arccot; asinh arcsinh arsinh; csc cosec
    acosh arccosh arcosh; atanh arctanh artanh; tan tg; cot ctg; exp; log ln; sign sgn; erf; abs
    real_part Re; imaginary_part Im; argument arg Arg; determinant det; trace tr Tr
    gamma Gamma; zeta; gcd; lcm; conjugate conj; min; max; floor; ceiling ceil
""")
FUNCTIONS = {"\\" + name: name for name in TRIGONOMETRIC} | {
    "\\" + alias: name for alias, name in _FUNCTION_ALIASES.items() if alias != "gamma"
}
CONSTANTS = {
    r"\pi": "pi",
    r"\infty": "infinity",
    r"\mathrm{e}": "euler_number",
    r"\mathrm{i}": "imaginary_unit",
}
NUMBER_SETS: dict[str, NumberSet] = {
    r"\mathbb{N}": "natural",
    r"\mathbb{Z}": "integer",
    r"\mathbb{Q}": "rational",
    r"\mathbb{R}": "real",
    r"\mathbb{C}": "complex",
}
