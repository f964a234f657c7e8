"""LaTeX mathematics as one line of Unicode text, for the terminal."""

import re
from collections import deque
from collections.abc import Callable
from functools import cache, partial

_TOKEN = re.compile(r"\\(?:begin|end)\{[^{}]*\}|\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)
_MAX_GROUP_COUNT = 200  # bounds the depth of recursion
_SCRIPTS = {
    "^": dict(zip("0123456789+-()nikT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵀ", strict=True)),
    "_": dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True)),
}
_FONT_COMMAND = re.compile(
    r"\\(text(rm|it|bf)?|math(rm|it|bf|sf|tt)|operatorname|boldsymbol|mbox|substack)"
)
_SYMBOL_COMMAND = re.compile(r"\\(math(bb|cal|frak)|(wide)?(hat|tilde)|bar|overline|vec|d?dot)")
_LAYOUT_COMMAND = re.compile(r"\\(left|right|middle|[bB]igg?[lrm]?|(no)?limits|\w+style|hline|!)")
_REPLACEMENTS = {
    **dict.fromkeys(["~", "&", r"\,", r"\;", r"\:", "\\ ", r"\quad", r"\qquad"], " "),
    **dict.fromkeys([r"\|", r"\Vert", r"\lVert", r"\rVert"], "‖"),
    **dict.fromkeys([r"\vert", r"\lvert", r"\rvert", r"\mid"], "|"),
    "\\\\": "; ",
    r"\bmod": " mod ",
    r"\implies": "⟹",
    r"\iff": "⟺",
    r"\ne": "≠",
    r"\begin{cases}": "{",
    r"\end{cases}": "}",
    r"\land": "∧",
    r"\lor": "\N{LOGICAL OR}",
}


def convert_to_unicode(latex: str) -> str:
    r"""Return `latex` as text. Fractions and scripts get parentheses; unknown commands remain.

    Examples
    --------
    >>> print(convert_to_unicode(r"\frac{(2\pi)^{n/2}}{\omega^{n-1}} \le \binom{n}{k}"))
    ((2π)^(n/2))/ωⁿ⁻¹ ≤ binom(n, k)
    """
    if len(re.findall(r"[{^_]|\\", latex)) > _MAX_GROUP_COUNT:
        return latex
    tokens = deque(_TOKEN.findall(latex))
    parts = []
    while tokens:
        parts.append(_convert_token(tokens))
    return re.sub(r" (?=[,;)])|(?<=\() |,(?= ?;)", "", " ".join("".join(parts).split()))


def _convert_token(tokens: deque[str]) -> str:
    """Remove the first token and its arguments from `tokens`, and return their text."""
    token = tokens.popleft()
    if token == "{":
        return _convert_group(tokens, "}")
    if token in _SCRIPTS:
        script = _convert_argument(tokens)
        if set(compact := script.replace(" ", "")) <= _SCRIPTS[token].keys():
            return "".join(map(_SCRIPTS[token].__getitem__, compact))
        separator = " " if tokens and re.match(r"\\?[^\W_]", tokens[0]) else ""
        return token + (script if len(script) == 1 else f"({script})") + separator
    if re.fullmatch(r"\\[dt]?frac", token):
        fraction = "/".join(_parenthesize(_convert_argument(tokens)) for _ in range(2))
        following = next((item for item in tokens if item.strip()), "")
        has_factor = re.match(r"[\w(^]|\\(?!le\b|leq|ge|ne|right|q?quad|to\b)[A-Za-z,]", following)
        return f"({fraction})" if has_factor else fraction
    if re.fullmatch(r"\\[dt]?binom", token):
        return f"binom({_convert_argument(tokens)}, {_convert_argument(tokens)})"
    if token == r"\sqrt":
        has_index = bool(tokens) and tokens[0] == "[" and bool(tokens.popleft())
        index = _convert_group(tokens, "]") if has_index else ""
        radicand = _convert_argument(tokens)
        return f"({radicand})^(1/{_parenthesize(index)})" if index else f"√({radicand})"
    if token in (r"\underbrace", r"\overbrace"):
        return f"({_convert_argument(tokens)})"
    if token == r"\pmod":
        return f" (mod {_convert_argument(tokens)})"
    if _FONT_COMMAND.fullmatch(token):
        return _convert_argument(tokens, strip=False)
    if _SYMBOL_COMMAND.fullmatch(token):
        argument = _convert_argument(tokens)
        symbol = _lookup_symbol(f"{token}{{{argument}}}") if len(argument) == 1 else argument
        return f"{token[1:]}({argument})" if symbol == argument else symbol
    if _LAYOUT_COMMAND.fullmatch(token):
        return ""
    if token in _REPLACEMENTS:
        return _REPLACEMENTS[token]
    if token.startswith((r"\begin{", r"\end{")):
        if token == r"\begin{array}":
            _convert_argument(tokens)  # the column types
        return ("[" if token.startswith(r"\begin") else "]") if "matrix" in token else ""
    return (_lookup_symbol(token) or token) if token.startswith("\\") else token


def _convert_group(tokens: deque[str], closing: str) -> str:
    parts: list[str] = []
    while tokens and tokens[0] != closing:
        if tokens[0] in (r"\choose", r"\over"):  # infix commands, which divide their group
            command, upper = tokens.popleft(), "".join(parts).strip()
            lower = _convert_group(tokens, closing).strip()
            if command == r"\choose":
                return f"binom({upper}, {lower})"
            return f"({_parenthesize(upper)}/{_parenthesize(lower)})"
        parts.append(_convert_token(tokens))
    if tokens:
        tokens.popleft()
    return "".join(parts)


def _convert_argument(tokens: deque[str], strip: bool = True) -> str:
    while tokens and tokens[0].isspace():
        tokens.popleft()
    text = _convert_token(tokens) if tokens else ""
    return text.strip() if strip else text


def _parenthesize(text: str) -> str:
    is_atom = re.fullmatch(r"[0-9]+|[^\W\d][^\x00-\x7f\u0370-\u03ff]*|\([^()]*\)", text)
    return text if is_atom else f"({text})"


@cache
def _create_converter() -> Callable[[str], str]:
    """Return pylatexenc's conversion to text, which otherwise rebuilds its tables in each call."""
    from pylatexenc.latex2text import LatexNodes2Text
    from pylatexenc.latexwalker import get_default_latex_context_db

    return partial(LatexNodes2Text().latex_to_text, latex_context=get_default_latex_context_db())


@cache
def _lookup_symbol(command: str) -> str:
    """Return pylatexenc's text for `command`; an empty string if it has none."""
    if re.fullmatch(r"\\(sin|cos|tan|cot)h?|\\(exp|log|ln|lim|det|min|max|gcd|dim)", command):
        return f" {command[1:]}"
    try:
        return str(_create_converter()(command + "{}{}"))
    except (LookupError, TypeError, ValueError, AttributeError):  # it rejects empty arguments
        return ""
