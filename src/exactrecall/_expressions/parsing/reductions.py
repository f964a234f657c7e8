"""Sums and products: their indices, conditions and the extent of their body."""

from collections.abc import Sequence
from typing import Literal

from exactrecall._expressions.parsing import commands
from exactrecall._expressions.parsing.arithmetic import (
    Factor,
    Parser,
    is_predicate,
    multiply_factors,
)
from exactrecall._expressions.parsing.bounds import create_reduction
from exactrecall._expressions.parsing.declarations import get_variable_name
from exactrecall._expressions.parsing.domain_sums import (
    create_domain_reduction,
    declare_indices,
    find_declared_indices,
)
from exactrecall._expressions.parsing.nodes import check_size, create_call, has_variable, split_node
from exactrecall._expressions.parsing.predicates import parse_condition
from exactrecall._expressions.parsing.tokens import Token, has_token, iter_tokens, split_tokens
from exactrecall._expressions.syntax import Node, Relation, Variable

_STACKS = (r"\substack", r"\atop", r"\begin{subarray}", r"\begin{array}")
_MAX_INDICES = 8
_LIMITS_HINT = r"write the limits, as in \sum_{k=0}^{n}"


def parse_reduction(parser: Parser) -> Node:
    r"""Parse a `\sum` or `\prod`. Its body is the rest of the term."""
    token = parser.advance()
    if token.subscript is None or not token.subscript.children or token.prime_count:
        raise token.create_error("has no index, or has a prime", _LIMITS_HINT)
    rows = _split_rows(token.subscript.children)
    with declare_indices(parser.scope, rows[0]):
        return _parse_rows_and_body(parser, token, rows)


def _parse_rows_and_body(parser: Parser, token: Token, rows: list[list[Token]]) -> Node:
    limits: list[Node] = []
    declared = None if token.superscript else find_declared_indices(parser.scope, rows)
    if declared:
        indices, rows = declared
    elif token.superscript:
        sides = split_tokens(rows.pop(0), ("=",))
        names = split_tokens(sides[0], (",",))
        indices = [
            get_variable_name(name[0]) if len(name) == 1 and not name[0].superscript else ""
            for name in names
        ]
        if len(sides) != 2 or not all(indices):
            raise token.create_error(
                "has an upper limit, but no index with a first value", _LIMITS_HINT
            )

        upper_tokens = token.superscript.children
        if [item.text for item in upper_tokens[:2]] == [indices[0], "="]:
            upper_tokens = upper_tokens[2:]
        lower, upper = (_parse_limit(parser, item, indices) for item in (sides[1], upper_tokens))
        for index in indices:
            limits += [
                Relation("<=", lower, Variable(index)),
                Relation("<=", Variable(index), upper),
            ]
    else:
        indices = _find_indices(parser, token, rows)
    if len(indices) > _MAX_INDICES or len(set(indices)) < len(indices):
        raise token.create_error(f"must have at most {_MAX_INDICES} indices, all different")
    operator: Literal["sum", "product"] = "sum" if token.text == r"\sum" else "product"
    with parser.scope.bind(indices, is_integer=True):
        for row in rows:
            if token.superscript or not all(item.is_name or item.text == "," for item in row):
                limits += split_node("and", parse_condition(parser, row))
        is_negative = bool(parser.accept(("-",)))
        factors, outside = _split_body(parser.parse_factors(), indices, operator)
        body = multiply_factors(factors)
        body = create_call("negate", body) if is_negative else body
        if declared:
            node = create_domain_reduction(parser, token, operator, indices, limits, body)
        else:
            node = create_reduction(parser.scope, token, operator, indices, limits, body)
    parser.open_variables += indices
    return multiply_factors(
        [Factor("", token, check_size(node, token) if len(indices) > 1 or rows else node), *outside]
    )


def _parse_limit(parser: Parser, tokens: list[Token], indices: list[str]) -> Node:
    if len(tokens) == 1 and tokens[0].text == "[]" and not is_predicate(tokens[0].children):
        raise tokens[0].create_error("may be a floor", r"write \lfloor and \rfloor")
    node = parser.parse_tokens(tokens)
    if has_variable(node, indices):
        raise tokens[0].create_error("starts a limit that uses its own index", "rename the index")
    return node


def _split_rows(tokens: Sequence[Token]) -> list[list[Token]]:
    """Split a subscript into its stacked rows, and a first row `k=1, ...` after its value."""
    if len(tokens) == 1 and tokens[0].text in _STACKS:
        stack = tokens[0]
        parts = [stack] if stack.text.startswith(r"\begin") else stack.children
        rows = [row for part in parts for row in split_tokens(part.children, ("\\\\",)) if row]
        return [part for row in rows for part in _split_rows(row)] or [list(tokens)]
    for index, token in enumerate(tokens):
        if token.text in (",", ";") and has_token(tokens[:index], ("=",)):
            return [list(tokens[:index]), list(tokens[index + 1 :])]
    return [list(tokens)]


def _find_indices(parser: Parser, operator: Token, rows: list[list[Token]]) -> list[str]:
    """Return the variables that the conditions in `rows` introduce."""
    scope = parser.scope
    indices: list[str] = []
    for clause in (clause for row in rows for clause in _split_clauses(row)):
        sides = [_list_names(parser, side) for side in split_tokens(clause, commands.RELATIONS)]
        is_restriction = any(name in indices for side in sides for name in side)
        if len(sides) > 2:
            sides = [[name for side in sides[1:-1] for name in side]]
        sides = [[name for name in dict.fromkeys(side) if name not in indices] for side in sides]
        with_new_name = [side for side in sides if not all(map(scope.has_variable, side))]
        if is_restriction and not (with_new_name and with_new_name[0] is sides[0]):
            continue
        names = next(filter(None, with_new_name + sides), [])
        names = [name for name in names if name not in scope.bound] or names
        if len(set(map(scope.has_variable, names))) > 1:
            declared = next(filter(scope.has_variable, names))
            raise operator.create_error(
                f"may or may not run over the declared variable {declared}", _LIMITS_HINT
            )
        indices += names
    if not indices:
        raise operator.create_error("has no index", _LIMITS_HINT)
    return indices


def _split_clauses(row: list[Token]) -> list[list[Token]]:
    r"""Split `row` at each comma between two clauses, but not inside `1 \le i, j \le n`."""
    clauses: list[list[Token]] = [[]]
    for part in split_tokens(row, (",", ";", "and")):
        last = clauses[-1]
        is_open = len(split_tokens(last, commands.RELATIONS)) == 2 and last[0].is_number
        is_continued = is_open and (len(part) == 1 or has_token(part[1:2], ("<", r"\le")))
        if is_predicate(last) and not is_continued:
            clauses.append([])
        clauses[-1] += part
    return clauses


def _list_names(parser: Parser, tokens: list[Token]) -> list[str]:
    """List the names in `tokens` that could be indices."""
    patterns = parser.scope.declarations.patterns
    return [
        get_variable_name(token)
        for token in iter_tokens(tokens)
        if token.is_name
        and token.text not in commands.CONSTANTS
        and token.text not in commands.NUMBER_SETS
        and not any(pattern.parameters for pattern in patterns.get(token.text, ()))
    ]


def _split_body(
    factors: list[Factor], indices: list[str], operator: str
) -> tuple[list[Factor], list[Factor]]:
    """Split off a following sum, product or integral that does not depend on `indices`."""
    end = len(factors)
    while end > 1 and not has_variable(factors[end - 1].node, indices):
        end -= 1
    for index, factor in enumerate(factors[end:], end):
        if factor.token.text in commands.BIG_OPERATORS and (index == end or operator == "sum"):
            return factors[:index], factors[index:]
        is_separated = (
            factor.operator or factor.token.spacing or factor.token.text in commands.BIG_OPERATORS
        )
        if operator == "product" and is_separated:
            raise factor.token.create_error(
                "may or may not be inside the product", "add parentheses"
            )
    return factors, []
