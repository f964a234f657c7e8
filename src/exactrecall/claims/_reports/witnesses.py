"""Typesetting of witnesses, whose names and values are stored as text."""

import ast
import re
from collections.abc import Mapping

from exactrecall.claims._model.witness import (
    count_distinguishing_digits,
    join_entries,
    round_approximations,
    select_entries,
)
from exactrecall.claims._reports.markup import Markup

_MAX_EXPRESSION_LENGTH = 400  # bounds the depth of recursion
# A matrix cannot be broken across lines, so larger ones are typeset as nested tuples.
_MAX_MATRIX_SIZE = 6
_SHORT_RATIONAL = re.compile(r"-?\d{1,4}( / \d{1,4})?")
_GREEK = (
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau|phi|chi|"
    "psi|omega|Gamma|Delta|Theta|Lambda|Xi|Pi|Sigma|Phi|Psi|Omega"
)
_SYMBOL = re.compile(rf"({_GREEK}|[A-Za-z])(?:_({_GREEK}|[A-Za-z]|\d+)|(\d+))?(_prime)?")
_OPERATORS = {ast.Add: " + ", ast.Sub: " - ", ast.Mult: r" \cdot ", ast.Div: "/"}
_CONSTANTS = {"oo": r"\infty", "inf": r"\infty", "I": "i", "E": "e"}
_SIDES = ("left side", "right side")


def typeset_witness(witness: Mapping[str, str], markup: Markup, has_latex_names: bool) -> str:
    """Format `witness` as mathematics. `has_latex_names` if the equation checker found it."""
    entries = select_entries(witness)
    if not (markup.inline_math or has_latex_names):
        parts = [markup.format_text(f"{name} = {text}") for name, text in entries.items()]
    else:
        digits = count_distinguishing_digits(entries.values())
        parts = [
            _typeset_entry(name, text, digits, markup, has_latex_names and name not in _SIDES)
            for name, text in entries.items()
        ]
    return join_entries(parts, witness)


def typeset_greek_names(text: str, markup: Markup) -> str:
    """Format a message of a check, with the names of Greek letters typeset if `inline_math`."""
    if markup.inline_math and "$" not in text:
        text = re.sub(rf"\\?(?<![^\W_])({_GREEK})(?![^\W_])", r"$\\\1$", text)
    return markup.format_prose(text)


def _typeset_entry(name: str, text: str, digits: int, markup: Markup, is_latex_name: bool) -> str:
    rounded = round_approximations(text, digits)
    relation = "=" if rounded == text else r"\approx"
    symbol = _convert_symbol(name) or (name if is_latex_name else "")
    value = _convert_value(rounded)
    if symbol and value:
        return markup.format_math(f"{symbol} {relation} {value}")
    label = markup.format_math(symbol) if symbol else _typeset_words(name, markup)
    if value:
        return f"{label} {markup.format_math(f'{relation} {value}')}"
    words = rounded.lower() if rounded in ("True", "False") else rounded
    return f"{label}: {_typeset_words(words, markup)}"


def _typeset_words(text: str, markup: Markup) -> str:
    """Format a phrase, with its symbols typeset and its identifiers split into words."""
    if "$" in text:
        return markup.format_prose(text)
    return "".join(
        markup.format_math(symbol, "-")
        if len(word) > 1 and (symbol := _convert_symbol(word))
        else markup.format_text(word.replace("_", " "))
        for word in re.split(r"(\w+)", text)
    )


def _convert_symbol(name: str) -> str:
    """Return the LaTeX of an identifier such as `rho` or `Psi_a`; an empty string for a word."""
    if not (match := _SYMBOL.fullmatch(name)):
        return ""
    subscript = match[2] or match[3]
    latex = match[1] + ("'" if match[4] else "") + (f"_{{{subscript}}}" if subscript else "")
    return re.sub(rf"(?<![A-Za-z])(?:{_GREEK})", r"\\\g<0>", latex)


def _convert_value(text: str) -> str:
    """Return the LaTeX of a number, vector or expression; an empty string for other text."""
    if re.fullmatch(r"-?\d+(/\d+)?", text):
        return text
    if len(text) > _MAX_EXPRESSION_LENGTH or "\\" in text:
        return ""
    source = re.sub(r"(?<=\d)i\b", "j", re.sub(r" \+ 0i\b", "", text))
    try:  # the text is parsed, and never evaluated
        return _convert_node(ast.parse(source, mode="eval").body, source)
    except (SyntaxError, ValueError):
        return ""


def _get_matrix_rows(items: list[ast.expr]) -> list[list[ast.expr]]:
    """Return `items` as the rows of a small matrix of rational numbers; else an empty list."""
    rows = [item.elts for item in items if isinstance(item, ast.List | ast.Tuple)]
    widths = {len(row) for row in rows}
    if len(rows) != len(items) or len(widths) != 1 or not rows[0]:
        return []
    is_small = max(len(rows), *widths) <= _MAX_MATRIX_SIZE
    texts = (ast.unparse(entry) for row in rows for entry in row)
    return rows if is_small and all(_SHORT_RATIONAL.fullmatch(text) for text in texts) else []


def _convert_node(node: ast.AST, source: str) -> str:
    """Return the LaTeX of `node`, or raise ValueError if it is not mathematics."""

    def convert(child: ast.AST, *grouped_operators: type) -> str:
        latex = _convert_node(child, source)
        is_grouped = isinstance(getattr(child, "op", None), grouped_operators)
        return f"({latex})" if is_grouped else latex

    sums, products = (ast.Add, ast.Sub), (ast.Mult, ast.Div)
    match node:
        case ast.Constant(value=int() | float() | complex()) if not isinstance(node.value, bool):
            digits = str(ast.get_source_segment(source, node)).replace("j", "i")
            return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", digits)
        case ast.Name(id=name) if symbol := (
            _CONSTANTS.get(name) if name != source or len(name) > 1 else ""
        ) or _convert_symbol(name):
            return symbol
        case ast.Call(func=ast.Name(id="Matrix"), args=[entries]):
            return convert(entries)
        case ast.List(elts=items) | ast.Tuple(elts=items) if rows := _get_matrix_rows(items):
            body = r" \\ ".join(" & ".join(map(convert, row)) for row in rows)
            is_scalar = len(rows) == len(rows[0]) == 1
            return body if is_scalar else rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return f"({', '.join(map(convert, items))})"
        case ast.Set(elts=items):
            return rf"\lbrace {', '.join(map(convert, items))} \rbrace"
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return f"-{convert(operand, *sums)}"
        case ast.BinOp(left=left, op=ast.Pow(), right=right):
            return f"{convert(left, ast.operator, ast.unaryop)}^{{{convert(right)}}}"
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in _OPERATORS:
            first = convert(left, *(sums if isinstance(operator, products) else ()))
            second = convert(right, *sums, *(products if isinstance(operator, ast.Div) else ()))
            is_juxtaposed = isinstance(operator, ast.Mult) and not re.match(r"[-\d]", second)
            is_juxtaposed &= not isinstance(getattr(left, "op", None), ast.Div)
            return first + (" " if is_juxtaposed else _OPERATORS[type(operator)]) + second
        case ast.Call(func=ast.Name(id="sqrt"), args=[argument]):
            return rf"\sqrt{{{convert(argument)}}}"
        case ast.Call(func=ast.Name(id="exp" | "sin" | "cos" | "tanh" | "log" as name), args=[x]):
            return rf"\{name}({convert(x)})"
        case ast.Call(func=ast.Name(id="besselj"), args=[order, argument]):
            return f"J_{{{convert(order)}}}({convert(argument)})"
        case ast.Call(func=ast.Name(id=name)) if name.isalpha() and name.isascii():
            arguments = ", ".join(map(convert, [*node.args, *node.keywords]))
            return rf"\mathrm{{{name}}}({arguments})"
        case ast.keyword(arg=str(name), value=value) if symbol := _convert_symbol(name):
            return f"{symbol} = {convert(value)}"
    raise ValueError(f"{source!r} is not a mathematical expression")
