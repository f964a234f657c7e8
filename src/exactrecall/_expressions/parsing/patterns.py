"""Definition patterns, such as `C_{n}^{a}(x)`, and their matching against tokens."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from exactrecall._expressions.parsing.commands import DEFINABLE_OPERATORS, FUNCTIONS, OPERATORS
from exactrecall._expressions.parsing.grouping import read_tokens
from exactrecall._expressions.parsing.tokens import (
    Token,
    format_name,
    format_tokens,
    get_only_token,
    has_token,
    iter_tokens,
    split_tokens,
)
from exactrecall._expressions.signatures import ARGUMENT_COUNTS

Bindings = dict[str, list[Token]]
Body = str | Callable[..., Any]
BUILTIN_ARGUMENT_COUNTS = ARGUMENT_COUNTS | {"kronecker_delta": 2}
ARGUMENT_BRACKETS = ("()", "[]")
_SEPARATORS = (",", ";", r"\mid", "\\\\")
_DOUBLE_SIGN = re.compile(r"\\(?:pm|mp)(?![A-Za-z])|[±∓]")


@dataclass(frozen=True)
class Pattern:
    r"""A head token with scripts, an optional argument list, and their meaning.

    If `has_base_parameter`, the head is itself a parameter, as in `x^{(n)}`. `prefix` has the
    literal tokens before the head, as in `\nabla^2 f(x)`. The head of `a \oplus b` is its operator.
    """

    text: str
    head: Token
    arguments: Token | None
    parameters: tuple[str, ...]
    body: Body
    has_base_parameter: bool = False
    prefix: tuple[Token, ...] = ()

    @property
    def key(self) -> str:
        """The text of the first token, or an empty string if that token is a parameter."""
        return "" if self.has_base_parameter else (*self.prefix, self.head)[0].text

    @property
    def is_operator(self) -> bool:
        """Whether the head stands between the two parameters."""
        return self.head.text in DEFINABLE_OPERATORS

    @property
    def index_groups(self) -> list[list[Token]]:
        """The comma-separated parts of the subscript that consist of parameters."""
        slots = split_tokens(self.head.subscript.children if self.head.subscript else [], (",",))
        return [slot for slot in slots if slot and all(map(_is_parameter, slot))]

    @property
    def builtin(self) -> str:
        """The name of the builtin that the pattern stands for, or an empty string."""
        return (
            self.body if isinstance(self.body, str) and self.body in BUILTIN_ARGUMENT_COUNTS else ""
        )

    def match(self, head: Token, arguments: Token | None) -> Bindings | None:
        """Return the tokens of each parameter, or None. A superscript or prime may be left over."""
        if self.is_operator:  # It never starts an operand.
            return None
        bindings: Bindings = {}
        head = replace(head, superscript=head.superscript if self.head.superscript else None)
        if self.has_base_parameter:
            bindings[self.head.text] = [replace(head, superscript=None)]
            is_match = _match_group(self.head.superscript, head.superscript, bindings)
        else:
            is_match = head.prime_count >= self.head.prime_count and _match_token(
                self.head, head, bindings
            )
        if self.arguments:
            is_match &= arguments is not None and arguments.text == self.arguments.text
            is_match = is_match and _match_group(self.arguments, arguments, bindings)
        return bindings if is_match else None


def expand_double_signs(definitions: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    r"""Yield each pattern and body. A pattern with `\pm` yields one pair for each sign."""
    for text, body in definitions.items():
        if isinstance(body, str) and _DOUBLE_SIGN.search(text):
            for signs in ("+-", "-+"):
                yield _replace_double_signs(text, signs), _replace_double_signs(body, signs)
        else:
            yield text, body


def _replace_double_signs(latex: str, signs: str) -> str:
    return _DOUBLE_SIGN.sub(lambda match: signs[match[0] in (r"\mp", "∓")], latex)


def parse_pattern(text: str, body: Body) -> Pattern:
    """Return the pattern `text` with the meaning `body`. Raise ValueError if it is malformed."""
    tokens = read_tokens(text, DEFINABLE_OPERATORS)
    pattern = _parse_operator(text, tokens, body) or _parse_symbol(text, tokens, body)
    count = len(pattern.parameters)
    if len(set(pattern.parameters)) < count:
        raise ValueError(f"the pattern {text!r} must not repeat a parameter")
    expected_count = BUILTIN_ARGUMENT_COUNTS.get(pattern.builtin, count)
    if count != expected_count and not (expected_count < 0 < count):
        raise ValueError(
            f"the pattern {text!r} must have {expected_count} parameters for {body}, not {count}"
        )
    return pattern


@lru_cache(maxsize=1024)
def parse_pattern_syntax(text: str) -> Pattern:
    """Return the pattern `text` with a placeholder body. Callers share it, and must not edit it."""
    return parse_pattern(text, str)


def _parse_operator(text: str, tokens: list[Token], body: Body) -> Pattern | None:
    r"""Return a pattern of the form `a \oplus b`, or None if `tokens` have another form."""
    operands = tokens[::2]
    is_binary = len(tokens) == 3 and all(map(_is_parameter, operands))
    if not is_binary or tokens[1].text not in DEFINABLE_OPERATORS or tokens[1].has_scripts:
        return None
    return Pattern(text, tokens[1], None, tuple(map(format_name, operands)), body)


def _parse_symbol(text: str, tokens: list[Token], body: Body) -> Pattern:
    has_arguments = (
        len(tokens) > 1 and tokens[-1].text in ARGUMENT_BRACKETS and not tokens[-1].has_scripts
    )
    arguments = tokens.pop() if has_arguments else None
    *prefix, head = tokens or [Token("", 0)]
    is_head = head.is_name or head.children or head.text in FUNCTIONS or head.text[1:].isalpha()
    is_prefix = not prefix or (
        (arguments or not prefix[0].is_name)
        and not any(item.children or item.text in OPERATORS - {"/"} for item in tokens)
    )
    if not (is_head and is_prefix) or head.text in DEFINABLE_OPERATORS:
        raise ValueError(
            f"the pattern {text!r} must be one symbol with scripts and arguments, such as "
            r"F_{n}, (x)_{n}, C_{n}^{a}(x) or \operatorname{name}(x), "
            r"or an operator such as a \oplus b"
        )
    for script in filter(None, (head.subscript, head.superscript)):
        script.children[:] = [_restore_upright_label(token, text) for token in script.children]
    if head.text == r"\overline" and isinstance(body, str) and body not in BUILTIN_ARGUMENT_COUNTS:
        _make_operand_literal(head.children[0].children, body)
    parameters = [
        name
        for group in (head, head.subscript, head.superscript, arguments)
        for name in _list_parameters(group)
    ]
    pattern = Pattern(text, head, arguments, tuple(parameters), body, prefix=tuple(prefix))
    is_postfix = bool(pattern.builtin and head.superscript)  # as in A^{*}
    if (parameters or is_postfix) and not prefix and _has_base_parameter(pattern):
        pattern = replace(pattern, parameters=(head.text, *parameters), has_base_parameter=True)
    return pattern


def _make_operand_literal(operand: list[Token], body: str) -> None:
    r"""Make the `x` of `\bar{x}` literal if `body` does not use it, so `\bar{y}` differs."""
    token = get_only_token(operand)
    if _is_parameter(token) and not has_token(list(_iter_symbols(read_tokens(body))), [token.text]):
        operand[0] = replace(token, text=rf"\operatorname{{{token.text}}}")


def _iter_symbols(tokens: list[Token]) -> Iterator[Token]:
    for token in iter_tokens(tokens):
        yield token
        yield from _iter_symbols(token.subscript.children if token.subscript else [])


def _restore_upright_label(token: Token, text: str) -> Token:
    r"""Return `token` as a literal if `text` has it in `\mathrm`, which the lexer drops."""
    is_upright = len(token.text) == 1 and text.endswith(r"\mathrm{", 0, token.column - 1)
    if is_upright and token.is_name:
        return replace(token, text=rf"\operatorname{{{token.text}}}")
    return token


def _has_base_parameter(pattern: Pattern) -> bool:
    head = pattern.head
    if not head.is_name or head.subscript or pattern.arguments or not isinstance(pattern.body, str):
        return False
    if pattern.builtin:
        return BUILTIN_ARGUMENT_COUNTS[pattern.builtin] == len(pattern.parameters) + 1
    uses = iter_tokens(read_tokens(pattern.body))
    return any(use.text == head.text and pattern.match(use, None) is None for use in uses)


def _is_parameter(token: Token) -> bool:
    return token.is_name and not token.text.startswith((r"\operatorname", r"\mathrm"))


def _is_literal_product(group: Token) -> bool:
    """Return whether `group` is a product of symbols with scripts outside, as in `(AB)_{ij}`."""
    factors = group.children
    is_product = len(factors) > 1 and all(item.is_name for item in factors)
    return is_product and group.text == "()" and bool(group.subscript)


def _list_parameters(group: Token | None) -> list[str]:
    if group and _is_literal_product(group):
        return []
    return [
        name
        for token in (group.children if group else ())
        for name in ([format_name(token)] if _is_parameter(token) else _list_parameters(token))
    ]


def _match_token(template: Token, token: Token, bindings: Bindings) -> bool:
    return (
        template.text == token.text
        and _match_group(template, token, bindings)
        and _match_group(template.subscript, token.subscript, bindings)
        and _match_group(template.superscript, token.superscript, bindings)
    )


def _match_group(template: Token | None, group: Token | None, bindings: Bindings) -> bool:
    if template is None or group is None:
        return template is group
    if _is_literal_product(template):
        return format_tokens(template.children) == format_tokens(group.children)
    slots = split_tokens(template.children, _SEPARATORS)
    values = split_tokens(group.children, _SEPARATORS)
    if template.text == "{}":  # Indices may be written without commas, as in \delta_{ij}.
        if len(slots) == 1 and len(slots[0]) > 1 and all(map(_is_parameter, slots[0])):
            slots = [[token] for token in slots[0]]
        if len(values) == 1 and 1 < len(slots) == len(values[0]):
            values = [[token] for token in values[0]]
        if len(slots) == len(values):  # Adjacent indices within a list, as in T_{ij,kl}.
            for index, slot in reversed(list(enumerate(slots))):
                if len(slot) > 1 and all(map(_is_parameter, slot)):
                    if len(slot) != len(values[index]):
                        return False
                    slots[index : index + 1] = [[token] for token in slot]
                    values[index : index + 1] = [[token] for token in values[index]]
    return len(slots) == len(values) and all(
        _match_slot(slot, value, bindings) for slot, value in zip(slots, values, strict=True)
    )


def _match_slot(slot: list[Token], value: list[Token], bindings: Bindings) -> bool:
    if len(slot) == 1 and _is_parameter(slot[0]):
        bindings[format_name(slot[0])] = value
        return any(item.text not in OPERATORS for item in value)
    if len(slot) == 1 and format_tokens(slot) == rf"\operatorname{{{format_tokens(value)}}}":
        return True  # An upright label may be printed in italics, as in P^{in}.
    if any(map(_is_parameter, slot)):
        raise slot[0].create_error(
            f"starts the argument {format_tokens(slot)} of a pattern",
            "each argument of a pattern must be a single parameter or a number",
        )
    return len(slot) == len(value) and all(
        template.prime_count == token.prime_count and _match_token(template, token, bindings)
        for template, token in zip(slot, value, strict=True)
    )
