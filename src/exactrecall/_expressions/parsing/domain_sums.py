"""Sums and products without limits, whose indices range over their declared finite domains."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal, NamedTuple

from exactrecall._expressions.parsing import commands
from exactrecall._expressions.parsing.arithmetic import Parser, Scope, is_predicate
from exactrecall._expressions.parsing.array_sets import parse_domain
from exactrecall._expressions.parsing.declarations import get_variable_name, parse_declared_set
from exactrecall._expressions.parsing.errors import UnsupportedNotationError
from exactrecall._expressions.parsing.nodes import (
    INFINITY,
    NEGATIVE_INFINITY,
    ONE,
    ZERO,
    has_variable,
    join_nodes,
)
from exactrecall._expressions.parsing.tokens import Token, format_tokens, split_tokens
from exactrecall._expressions.syntax import (
    Cases,
    Decoding,
    Node,
    Reduction,
    Relation,
    Variable,
    find_free_variables,
    iter_nodes,
    map_children,
)


class DeclaredIndices(NamedTuple):
    """Indices that have declared finite domains, and the rows of the conditions on them."""

    names: list[str]
    rows: list[list[Token]]


@contextmanager
def declare_indices(scope: Scope, row: list[Token]) -> Iterator[None]:
    r"""Declare the indices of a subscript that starts as `x, y \in \{0,1\}^n`, in the block."""
    outer = scope.declarations
    subjects, *sets = split_tokens(row, (r"\in",))
    names = [get_variable_name(token) for token in subjects[::2]]
    is_list = all(names) and all(token.text == "," for token in subjects[1::2])
    domain = parse_declared_set(format_tokens(sets[0][:1])) if sets and is_list else None
    if domain and domain.values and domain.shape:
        scope.declarations = replace(
            outer, variables={**outer.variables, **dict.fromkeys(names, domain)}
        )
    yield
    scope.declarations = outer


def find_declared_indices(scope: Scope, rows: list[list[Token]]) -> DeclaredIndices | None:
    r"""Match the subscripts `a, b`, `x \mid condition`, `x \in set` and `l \ne k`."""
    first, *others = rows
    end = next((i for i, x in enumerate(first) if x.text in commands.RELATIONS | {":"}), len(first))
    names = [_get_finite_variable(scope, item) for item in split_tokens(first[:end], (",",))]
    if not all(names):
        return None
    operator, rest = first[end].text if first[end:] else "", first[end + 1 :]
    if not operator:
        return DeclaredIndices(names, others)
    if operator in (r"\mid", ":") and is_predicate(split_tokens(rest, (",", ";", "and"))[0]):
        return DeclaredIndices(names, [rest, *others])
    is_array = all(scope.declarations.variables[name].values for name in names)
    is_compared = len(rest) == 1 and rest[0].is_name and operator in ("<", ">")
    return DeclaredIndices(names, rows) if is_array or is_compared or operator == r"\ne" else None


def _get_finite_variable(scope: Scope, tokens: list[Token]) -> str:
    name = get_variable_name(tokens[0]) if len(tokens) == 1 and not tokens[0].superscript else ""
    domain = scope.declarations.variables.get(name)
    return name if domain and (domain.bounds or domain.values) else ""


def create_domain_reduction(
    parser: Parser,
    token: Token,
    operator: Literal["sum", "product"],
    indices: list[str],
    conditions: list[Node],
    body: Node,
) -> Node:
    """Return nested reductions of `body` over the declared domains of `indices`."""
    condition = join_nodes("and", conditions) if conditions else None
    for position, name in reversed(list(enumerate(indices))):
        domain = parse_domain(parser, name)
        lower, upper = domain.lower or NEGATIVE_INFINITY, domain.upper or INFINITY
        if has_variable(lower, indices[position:]) or has_variable(upper, indices[position:]):
            raise token.create_error(
                f"has {name} before an index that its range uses", "reorder the indices"
            )
        if domain.array_set:
            if condition:
                body = Cases((condition,), (body,), ZERO if operator == "sum" else ONE)
            body, condition = Decoding(Variable(name), domain.array_set, body), None
        body, condition = Reduction(operator, name, lower, upper, body, condition), None
    return body


def check_compared_indices(formula: Node, scope: Scope) -> None:
    r"""Refuse `\sum_{i \ne j}` if j has a finite domain and occurs nowhere outside such sums."""

    def get_compared_name(node: Node) -> str:
        match node:
            case (
                Reduction(index=index, condition=Relation(_, Variable(left), Variable(right)))
                | Reduction(
                    index=index,
                    body=Decoding(body=Cases((Relation(_, Variable(left), Variable(right)),))),
                )
            ) if left == index:
                domain = scope.declarations.variables.get(right)
                is_alike = domain and domain == scope.declarations.variables.get(index)
                return right if is_alike and _is_in_summand(node, right) else ""
        return ""

    def remove_sums(node: Node) -> Node:
        return ZERO if get_compared_name(node) else map_children(node, remove_sums)

    if compared := set(filter(None, map(get_compared_name, iter_nodes(formula)))):
        outside = find_free_variables(remove_sums(formula))
        for name in sorted(compared & find_free_variables(formula) - outside):
            raise UnsupportedNotationError(
                f"a sum or product may or may not run over {name}",
                1,
                hint=r"list the indices, as in \sum_{i, j \mid i \ne j}",
            )


def _is_in_summand(node: Reduction, name: str) -> bool:
    match node.body:
        case Decoding(body=Cases(values=(summand,))):
            return has_variable(summand, [name])
    return has_variable(node.body, [name])
