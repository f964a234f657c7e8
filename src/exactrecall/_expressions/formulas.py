"""Closed forms in table cells: translation of their markup to LaTeX, for the one parser.

A cell is stricter than an equation, because `3-9` may be a range and `1.23(4)` an uncertainty.
"""

import re
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

from exactrecall._expressions.closed_forms import evaluate_closed_form
from exactrecall._expressions.literals import (
    LITERAL,
    MINUS,
    TIMES,
    DecimalConvention,
    NotANumberError,
    PrintedNumber,
    split_literal,
)
from exactrecall._expressions.markup_symbols import CLOSE, OPEN
from exactrecall._expressions.parsing.declarations import create_declarations
from exactrecall._expressions.parsing.statements import parse_expression
from exactrecall._expressions.syntax import Call, iter_nodes

_MAX_DEPTH = 12
_MAX_TOKENS = 200

_TOKEN = re.compile(rf" ?({LITERAL}|binomial|sqrt|exp|ln|pi|\*\*|.)", re.DOTALL)
_SLANTED_FRACTION = re.compile(rf"\^({OPEN}[0-9]+{CLOSE}) ?/ ?_({OPEN}[0-9]+{CLOSE})")
_SIGNED_EXPONENT = re.compile(rf"(?:\^|\*\*) ?- ?({LITERAL})")
_UNCERTAINTY = re.compile(rf"[0-9)!πi{CLOSE}] ?\([^()π√a-z]*\)")
_CLOSERS = {"(": ")", OPEN: CLOSE}
_OPERAND_ENDS = frozenset({")", CLOSE, "!", "π", "pi", "e"})
_LATEX = {
    **dict.fromkeys(("π", "pi"), r"\pi "),
    **dict.fromkeys(("√", "sqrt"), r"\sqrt"),
    **dict.fromkeys(TIMES, r"\cdot "),
    "**": "^",
    "binomial": r"\binom",
    ";": "}{",
    "exp": r"\exp ",
    "ln": r"\ln ",
}
_ARGUMENT_PREFIXES = frozenset({"^", r"\sqrt", r"\binom", "]"})
_DECLARATIONS = create_declarations(definitions={"e": "euler_number"})


def parse_formula(text: str, convention: DecimalConvention) -> PrintedNumber:
    """Evaluate the closed form `text` exactly. Raise NotANumberError if it is not one."""
    tokens = _TOKEN.findall(_SIGNED_EXPONENT.sub(r"^(-\1)", _SLANTED_FRACTION.sub(r"\1/\2", text)))
    if len(tokens) > _MAX_TOKENS:
        raise NotANumberError(f"a formula must have at most {_MAX_TOKENS} symbols")
    if (
        max(accumulate((item in _CLOSERS) - (item in (")", CLOSE)) for item in tokens))
        >= _MAX_DEPTH
    ):
        raise NotANumberError(f"a formula must nest at most {_MAX_DEPTH} deep")
    if _UNCERTAINTY.search(text):
        raise NotANumberError
    latex, decimal_digit_count = _translate_tokens(tokens, convention)
    try:
        node = parse_expression(latex, _DECLARATIONS)
    except ValueError:  # its message is about `latex`, which the user has not seen
        raise NotANumberError from None
    value = evaluate_closed_form(node, len(text), _reject_range)
    if text[0] == "(" and text.find(")") == len(text) - 1:
        raise NotANumberError("parentheses around a number may mean a sign, an error or a note")
    if decimal_digit_count and isinstance(value, Fraction) and re.search(f"/(?!{OPEN})", text):
        raise NotANumberError("decimals around a slash are a pair, not a quotient")
    return PrintedNumber(value, significant_digits=decimal_digit_count)


def _translate_tokens(tokens: list[str], convention: DecimalConvention) -> tuple[str, int]:
    """Return the LaTeX of the markup `tokens`, and the number of digits in its decimals."""
    parts, digit_count = [""], 0
    groups: list[tuple[str, str]] = []  # the closer of each open group, in markup and in LaTeX
    is_dividing = [False]  # at each depth, whether the current factor follows a slash
    for previous, token in pairwise(["", *tokens]):
        is_literal, is_argument = token[-1].isdigit(), parts[-1] in _ARGUMENT_PREFIXES
        follows_operand = previous in _OPERAND_ENDS or previous[-1:].isdigit()
        is_juxtaposed = follows_operand and (token.isalpha() or token in ("√", "("))
        if is_dividing[-1] and (token == "/" or is_juxtaposed):
            raise NotANumberError("it is not clear what the slash divides by")
        is_sign = token in ("+", *MINUS) and not follows_operand
        if (follows_operand and (is_literal or token == OPEN)) or (
            is_sign and previous not in ("", "(", ";", OPEN)
        ):
            raise NotANumberError
        if token in ("/", "+", "-", *TIMES):
            is_dividing[-1] = token == "/"
        if is_literal:
            integer_part, fraction = split_literal(token, convention)
            digit_count += len(integer_part + fraction) * bool(fraction)
            literal = f"{integer_part or 0}.{fraction}".removesuffix(".")
            parts.append(f"{{{literal}}}" if is_argument else literal)
        elif token in _CLOSERS:
            groups.append((_CLOSERS[token], "}" if is_argument else ")"))
            is_dividing.append(False)
            parts.append("{" if is_argument else "(")
        elif groups and token == groups[-1][0]:
            is_dividing.pop()
            parts.append(groups.pop()[1])
        elif token in (")", *".,'_", CLOSE) or (token == "[" and parts[-1] != r"\sqrt"):
            raise NotANumberError
        else:
            parts.append("-" if is_sign and token != "+" else _LATEX.get(token, token))
    return "".join(parts), digit_count


def _reject_range(node: Call, terms: list[Any]) -> None:
    """Refuse a sum of rationals that has no power or factorial, or a difference that ascends."""
    if not all(isinstance(term, Fraction) for term in terms[:2]):
        return
    calls = (item for term in node.arguments[:2] for item in iter_nodes(term))
    has_power = any(
        isinstance(call, Call) and call.function in ("power", "factorial") for call in calls
    )
    if not has_power or (terms[1] <= 0 and terms[0] + terms[1] < 0):
        raise NotANumberError("it may be a range or a pair, not a sum")
