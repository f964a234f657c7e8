"""Cells that print a polynomial with rational coefficients."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from exactrecall import _expressions
from exactrecall._expressions.literals import MINUS, TIMES, NotANumberError
from exactrecall._expressions.markup_symbols import CLOSE, OPEN
from exactrecall._numeric.exact import format_exact_number
from exactrecall._tables.checking.verdicts import EXACT, UNREADABLE, WRONG, Verdict
from exactrecall._tables.formatting.value_types import is_expression
from exactrecall._tables.parsing.labels import convert_to_symbol_name

_MAX_LENGTH = 20_000

_LETTER = "[A-Za-z\u0391-\u03bf\u03c1-\u03c9]"  # any but pi
_SYMBOL = re.compile(rf"{_LETTER}(?:_{OPEN}\w+{CLOSE}|_[0-9]+)?")
_ARITHMETIC = re.compile(rf"[0-9 .+/^()\[\]{OPEN}{CLOSE}{TIMES}{MINUS[::-1]}]*")
_WORD_OR_FUNCTION = re.compile(r"[a-z]{4}|sin|cos|tan|log|ln|exp|max|min|mod|[0-9] [0-9]")
_POLYNOMIAL_TEXT = re.compile(r"[*^]|^(?!.*[^\W\d_]{2}).*[-+]")
_EXPONENT = re.compile(rf"(?:\^|\*\*) ?(?:{OPEN} ?([0-9]+) ?{CLOSE}|([0-9]+))")
_TO_LATEX = str.maketrans(
    {OPEN: "(", CLOSE: ")", "[": "(", "]": ")", MINUS[1]: "-", **dict.fromkeys(TIMES, r"\cdot ")}
)

# A monomial is a sorted tuple of (symbol, exponent). No coefficient is zero.
Monomial = tuple[tuple[str, int], ...]
Polynomial = dict[Monomial, Fraction]


def parse_polynomial(markup: str) -> Polynomial:
    """Return the expanded polynomial that `markup` prints, or raise NotANumberError."""
    if (
        len(markup) > _MAX_LENGTH
        or _WORD_OR_FUNCTION.search(markup)
        or not _ARITHMETIC.fullmatch(_SYMBOL.sub("", markup))
    ):
        raise NotANumberError
    # Indexed names keep a symbol such as e or d from having its built-in meaning.
    aliases: dict[str, str] = {}

    def rename_symbol(match: re.Match[str]) -> str:
        return aliases.setdefault(convert_to_symbol_name(match[0]), f"x_{{{len(aliases)}}}")

    latex = _EXPONENT.sub(r"^{\1\2}", _SYMBOL.sub(rename_symbol, markup)).translate(_TO_LATEX)
    names = sorted(aliases)
    terms = _expressions.polynomials.expand_polynomial(latex, [aliases[name] for name in names])
    return _collect_terms(names, terms)


def _collect_terms(names: list[str], terms: Iterable[tuple[Sequence[int], Any]]) -> Polynomial:
    """Convert the (exponents, coefficient) pairs of FLINT or sympy. `names` is sorted."""
    return {
        tuple((name, int(power)) for name, power in zip(names, powers, strict=True) if power): (
            Fraction(int(coefficient.p), int(coefficient.q))
        )
        for powers, coefficient in terms
        if coefficient
    }


def get_symbols(polynomial: Polynomial) -> set[str]:
    """Return the names of the symbols in `polynomial`."""
    return {name for monomial in polynomial for name, _ in monomial}


def get_degree(polynomial: Polynomial) -> int:
    """Return the total degree of `polynomial`."""
    return max((sum(exponent for _, exponent in monomial) for monomial in polynomial), default=0)


def _convert_expected(value: Any) -> Polynomial:
    """Convert markup or a sympy expression. Text such as `ab` or `on-off` is not a polynomial."""
    if isinstance(value, str) and _POLYNOMIAL_TEXT.search(value):
        return parse_polynomial(value)
    if not (is_expression(value) and value.free_symbols and value.is_polynomial()):
        raise NotANumberError
    symbols = sorted(value.free_symbols, key=lambda symbol: convert_to_symbol_name(str(symbol)))
    names = [convert_to_symbol_name(str(symbol)) for symbol in symbols]
    terms = value.as_poly(*symbols).terms()
    if len(set(names)) < len(names) or not all(number.is_Rational for _, number in terms):
        raise NotANumberError
    return _collect_terms(names, terms)


def compare_polynomials(markup: str, expected: Any) -> Verdict | None:
    """Compare a cell with markup or a sympy expression; None unless both are polynomials."""
    with suppress(NotANumberError):
        second = _convert_expected(expected)
        first, symbols = parse_polynomial(markup), get_symbols(second)
        if not symbols:
            return None
        if first == second:
            return Verdict(EXACT)
        if other_symbols := get_symbols(first) - symbols:
            names = ", ".join(sorted(other_symbols))
            return Verdict(UNREADABLE, f"the expected polynomial does not have the symbol {names}")
        if "." in markup or (isinstance(expected, str) and "." in expected):
            return Verdict(UNREADABLE, "it differs, but a decimal coefficient may be rounded")
        monomial = max(key for key in first | second if first.get(key) != second.get(key))
        term = " ".join(f"{name}^{power}".removesuffix("^1") for name, power in monomial) or "1"
        return Verdict(
            WRONG,
            f"the coefficient of {term} is {format_exact_number(first.get(monomial, 0))}, "
            f"not {format_exact_number(second.get(monomial, 0))}",
        )
    return None
