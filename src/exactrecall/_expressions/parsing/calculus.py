"""Definite integrals and derivatives in Leibniz notation."""

from collections.abc import Sequence
from dataclasses import replace

from exactrecall._expressions.parsing import commands
from exactrecall._expressions.parsing.arithmetic import Parser, multiply_factors
from exactrecall._expressions.parsing.declarations import get_variable_name
from exactrecall._expressions.parsing.lexer import scan_tokens
from exactrecall._expressions.parsing.nodes import (
    INFINITY,
    NEGATIVE_INFINITY,
    ONE,
    create_integer,
    get_integer,
    has_variable,
    join_nodes,
)
from exactrecall._expressions.parsing.tokens import Token, split_tokens
from exactrecall._expressions.syntax import (
    DefinedCall,
    Derivative,
    Integral,
    Node,
    Variable,
    iter_nodes,
)

_DIFFERENTIALS = ("d", r"\mathrm{d}")
_DERIVATIVE_SYMBOLS = (*_DIFFERENTIALS, r"\partial")
_BRACKETS = ("()", "[]", r"\{\}")


def parse_integral(parser: Parser) -> Node:
    r"""Parse an `\int`. Its differential may be last, first or in a numerator."""
    token = parser.advance()
    lower: Node
    upper: Node
    if token.subscript and token.superscript and not token.prime_count:
        lower, upper = (
            parser.parse_tokens(item.children) for item in (token.subscript, token.superscript)
        )
    elif token.subscript and [
        (item.text, item.has_scripts) for item in token.subscript.children
    ] == [(r"\mathbb{R}", False)]:
        lower, upper = NEGATIVE_INFINITY, INFINITY
    else:
        raise token.create_error("must have two limits", r"write them, as in \int_{0}^{1}")
    tokens, start = parser.tokens, parser.index
    index, offset = _find_differential(parser, token)
    container = tokens if offset is None else tokens[index].children[0].children
    position = index if offset is None else offset
    name = get_variable_name(container[position + 1])
    with parser.scope.bind([name], is_integer=False):
        if offset is None and index > start and parser.peek(index + 2 - start).text != "/":
            end = index - (tokens[index - 1].text == r"\cdot")
            parser.index = index + 2
            return Integral(name, lower, upper, parser.parse_tokens(tokens[start:end]))
        before, after = container[:position], container[position + 2 :]
        unit = [Token("1", container[position].column)]
        if offset is not None:
            fraction = tokens[index]
            numerator = replace(fraction.children[0], children=before + after or unit)
            tokens[index] = replace(fraction, children=[numerator, fraction.children[1]])
        else:
            is_alone = index == start and (not after or after[0].text in commands.OPERATORS)
            tokens[index : index + 2] = unit if is_alone else []
        body = multiply_factors(parser.parse_factors())
    if parser.index < index + (offset is not None):
        raise token.create_error("has an ambiguous integrand", "put the differential last")
    parser.open_variables.append(name)
    return Integral(name, lower, upper, body)


def _is_differential(parser: Parser, tokens: Sequence[Token], index: int) -> bool:
    token = tokens[index]
    if token.text not in _DIFFERENTIALS or token.has_scripts or index + 1 == len(tokens):
        return False
    if not tokens[index + 1].is_name or tokens[index + 1].superscript:
        return False
    is_last = index + 2 == len(tokens) or tokens[index + 2].text in (
        *commands.SEPARATORS,
        *_DIFFERENTIALS,
    )
    return not parser.scope.has_variable(token.text) or bool(token.spacing) or is_last


def _find_differential(parser: Parser, operator: Token) -> tuple[int, int | None]:
    """Return the index of the differential, or of its fraction and its offset in the numerator."""
    inner_count = 0
    for index in range(parser.index, len(parser.tokens)):
        token = parser.tokens[index]
        if token.text in commands.RELATIONS:
            break
        inner_count += token.text == r"\int"
        offsets: list[int | None] = [None] if _is_differential(parser, parser.tokens, index) else []
        if token.text == r"\frac" and not token.has_scripts and not _split_denominator(token):
            numerator = token.children[0].children
            if len(split_tokens(numerator, commands.SIGNS | {r"\int"})) == 1:
                offsets = [
                    item
                    for item in range(len(numerator))
                    if _is_differential(parser, numerator, item)
                ]
        if inner_count < len(offsets):
            return index, offsets[inner_count]
        inner_count -= len(offsets)
    raise operator.create_error("has no differential", r"end the integrand with \,dx")


def _split_denominator(fraction: Token) -> list[Token]:
    r"""Return the variables of `\frac{d...}{dx}`, or nothing if `fraction` is not a derivative."""
    numerator, denominator = (part.children for part in fraction.children)
    if not numerator or numerator[0].text not in _DERIVATIVE_SYMBOLS or len(denominator) % 2:
        return []
    symbols, variables = denominator[::2], denominator[1::2]
    is_derivative = all(
        item.text in _DERIVATIVE_SYMBOLS and not item.has_scripts for item in symbols
    )
    return variables if is_derivative and all(item.is_name for item in variables) else []


def parse_derivative(parser: Parser) -> Node | None:
    """Parse a derivative. Return None if the next token does not start one."""
    token = fraction = parser.peek()
    if token.text == "()" and len(token.children) == 1:
        fraction = token.children[0]
    if fraction.text != r"\frac" or not (variables := _split_denominator(fraction)):
        return None
    symbol, *operand = fraction.children[0].children
    if operand and token is not fraction:
        return None
    if operand and parser.scope.has_variable(symbol.text):
        raise token.create_error(
            "may be a derivative or a quotient", r"write \mathrm{d}, or cancel d"
        )
    orders = [_parse_order(parser, item) for item in variables]
    literals = list(map(get_integer, orders))
    total = (
        join_nodes("add", orders)
        if None in literals
        else create_integer(sum(filter(None, literals)))
    )
    if (
        _parse_order(parser, symbol) != total
        or symbol.subscript
        or symbol.prime_count
        or fraction.has_scripts
    ):
        raise token.create_error("must have the same order in its numerator and denominator")
    if token is not fraction:
        if orders != [ONE] or token.subscript or token.prime_count:
            raise token.create_error("is not supported notation", r"write \frac{d^n}{dx^n}")
        orders = [_parse_order(parser, token)]
    parser.advance()
    names = list(map(get_variable_name, variables))
    with parser.scope.bind(names, is_integer=False):
        node = _parse_operand(parser, operand, names)
    points = _parse_point(parser, names)
    for variable, name, order in reversed(list(zip(variables, names, orders, strict=True))):
        if name not in points and not parser.scope.has_variable(name):
            raise variable.create_error("is not declared", f"declare it, as in '{name}: real'")
        node = Derivative(name, order, node, points.get(name, Variable(name)))
    return node


def _parse_order(parser: Parser, token: Token) -> Node:
    return parser.parse_tokens(token.superscript.children) if token.superscript else ONE


def _parse_operand(parser: Parser, numerator: list[Token], names: list[str]) -> Node:
    """Parse what is differentiated: `numerator` if it is not empty, or the rest of the term."""
    source = parser.create_parser(numerator) if numerator else parser
    first = source.peek()
    is_delimited = first.text in _BRACKETS and not first.has_scripts
    if is_delimited:
        source.tokens[source.index] = replace(first, text="()")
    factors = source.parse_factors()
    if numerator:
        source.expect_end()
        return multiply_factors(factors)
    for factor in factors[1:]:
        is_separated = (
            is_delimited or factor.operator == r"\cdot" or isinstance(factor.node, Derivative)
        )
        if is_separated and _may_depend_on(parser, factor.node, names):
            raise factor.token.create_error(
                "may or may not be differentiated",
                "add brackets around the operand, or around the derivative",
            )
    return multiply_factors(factors)


def _may_depend_on(parser: Parser, node: Node, names: list[str]) -> bool:
    """Return whether one of `names` is free in `node`, or occurs in a definition that it uses."""
    patterns = parser.scope.declarations.patterns
    letters = {scan_tokens(name)[0].text for name in names}
    used = {item.pattern for item in iter_nodes(node) if isinstance(item, DefinedCall)}
    pending = [item for group in patterns.values() for item in group if item.text in used]
    while pending:
        pattern = pending.pop()
        for token in scan_tokens(pattern.body) if isinstance(pattern.body, str) else ():
            if token.text not in pattern.parameters and token.text in letters:
                return True
            pending += [item for item in patterns.get(token.text, ()) if item.text not in used]
            used.update(item.text for item in pending)
    return has_variable(node, names)


def _parse_point(parser: Parser, names: list[str]) -> dict[str, Node]:
    """Parse the `|_{x=a}` that may follow a derivative."""
    bar = parser.peek()
    if bar.text != "|" or not bar.subscript:
        return {}
    sides = split_tokens(bar.subscript.children, ("=",))
    if (
        bar.superscript
        or len(sides) != 2
        or [get_variable_name(item) for item in sides[0]] != names
    ):
        raise bar.create_error("must give the value of the variable of differentiation")
    parser.advance()
    return {names[0]: parser.parse_tokens(sides[1])}
