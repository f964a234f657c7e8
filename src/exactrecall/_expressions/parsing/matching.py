"""The choice of the definition pattern that matches at the cursor."""

from dataclasses import replace

from exactrecall._expressions.parsing import commands
from exactrecall._expressions.parsing.arithmetic import Parser
from exactrecall._expressions.parsing.patterns import ARGUMENT_BRACKETS, Bindings, Pattern
from exactrecall._expressions.parsing.tokens import (
    Token,
    format_name,
    format_tokens,
    get_only_token,
    has_token,
    iter_tokens,
)

_PARENTHESIZED = (r"\binom", r"\begin{pmatrix}")


def get_arguments(parser: Parser) -> Token | None:
    """Return the parentheses after the next token, if they can be its arguments."""
    group = parser.peek(1)
    return group if group.text == "()" and not group.subscript else None


def match_pattern(parser: Parser) -> tuple[Pattern, Bindings] | None:
    """Return the most specific pattern that matches at the cursor."""
    token, patterns = parser.peek(), parser.scope.declarations.patterns
    candidates = patterns.get(token.text, [])
    if not candidates and token.text in (r"\mathrm{e}", r"\mathrm{i}", r"\mathrm{d}"):
        token = replace(token, text=token.text[-2])
        candidates = patterns.get(token.text, [])
    if token.superscript:
        candidates = candidates + patterns.get("", [])
    arguments = get_arguments(parser)
    matches = [
        (pattern, bindings)
        for pattern in candidates
        if (bindings := _bind_parameters(parser, pattern, token)) is not None
    ]
    matches = [match for match in matches if match[0].prefix] or matches
    if not matches:
        return None
    if parser.peek(1).text in _PARENTHESIZED:  # It is a factor of a symbol that needs no argument.
        matches = [match for match in matches if not match[0].arguments] or matches
    if arguments and len({bool(pattern.arguments) for pattern, _ in matches}) > 1:
        is_operand = bool(arguments.superscript) or parser.peek(2).text == "!"
        if is_operand and (arguments.ends_braces or arguments.spacing):
            matches = [match for match in matches if not match[0].arguments]
        elif (is_operand or arguments.spacing or _shares_index(token, arguments)) and not has_token(
            arguments.children, (",", ";")
        ):
            raise arguments.create_error(
                "may be an argument or a factor", r"add \cdot or parentheses"
            )
    return max(matches, key=lambda match: _rank_pattern(*match))


def _bind_parameters(parser: Parser, pattern: Pattern, token: Token) -> Bindings | None:
    """Return the tokens of each parameter if `pattern` matches at `token`, the next token."""
    offset = len(pattern.prefix)
    if format_tokens([parser.peek(i) for i in range(offset)]) != format_tokens(pattern.prefix):
        return None
    head = _resolve_double_signs(parser, parser.peek(offset) if offset else token)
    group = parser.peek(offset + 1)
    if group.text in _PARENTHESIZED and not (group.has_scripts or head.has_scripts):
        group = Token("()", group.column, children=[group])
    is_arguments = group.text in ARGUMENT_BRACKETS and not group.subscript
    if pattern.head.superscript and has_transpose(parser, head):
        return None
    return pattern.match(head, group if is_arguments else None)


def has_transpose(parser: Parser, token: Token) -> bool:
    """Return whether `token` has the superscript T, where T is not a scalar variable."""
    text = get_only_token(token.superscript.children if token.superscript else []).text
    is_matrix = text in parser.scope.declarations.array_names
    return text in commands.TRANSPOSES and (is_matrix or not parser.scope.has_variable(text))


def _resolve_double_signs(parser: Parser, token: Token) -> Token:
    r"""Return `token` with the current reading of each `\pm` and `\mp` in its scripts."""
    scope = parser.scope
    signs = dict(zip((r"\pm", r"\mp"), "+-"[:: scope.sign or 1], strict=True))

    def resolve_script(script: Token | None) -> Token | None:
        items = script.children if script else []
        is_label = all(item.text in commands.SIGNS for item in items)
        if not (script and scope.sign and is_label and has_token(items, signs)):
            return script
        scope.has_used_sign = True
        children = [replace(item, text=signs.get(item.text, item.text)) for item in items]
        return replace(script, children=children)

    subscript, superscript = map(resolve_script, (token.subscript, token.superscript))
    return replace(token, subscript=subscript, superscript=superscript)


def _shares_index(token: Token, arguments: Token) -> bool:
    """Return whether `arguments` uses a name of the subscript of `token`, as in `B_k (k+1)`."""
    subscript = token.subscript.children if token.subscript else []
    names = {item.text for item in iter_tokens(subscript) if item.is_name}
    return has_token(list(iter_tokens(arguments.children)), names)


def _rank_pattern(pattern: Pattern, bindings: Bindings) -> tuple[int, ...]:
    head = pattern.head
    adjacent = [format_name(item) for group in pattern.index_groups if group[1:] for item in group]
    return (
        bool(pattern.arguments),
        bool(head.superscript),
        head.prime_count,
        bool(adjacent) and all(bindings[name][0].is_name for name in adjacent),
        -len(pattern.parameters),
    )
