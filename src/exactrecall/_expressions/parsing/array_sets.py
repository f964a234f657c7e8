"""The declared sets of vectors and matrices, and the variables whose values are their codes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from exactrecall._expressions.parsing.arithmetic import Parser
from exactrecall._expressions.parsing.errors import set_error_origin
from exactrecall._expressions.parsing.grouping import read_tokens
from exactrecall._expressions.parsing.nodes import (
    INFINITY,
    NEGATIVE_INFINITY,
    ZERO,
    add_offset,
    create_call,
    create_integer,
    join_nodes,
)
from exactrecall._expressions.syntax import (
    ArraySet,
    Call,
    Congruence,
    Decoding,
    Domain,
    Node,
    Relation,
    Variable,
    find_free_variables,
    map_children,
)

OptionalNode = TypeVar("OptionalNode", Node, Node | None)


def parse_domain(parser: Parser, name: str) -> Domain:
    """Return the domain of the declared variable `name`, with its bounds and sizes parsed."""
    declared = parser.scope.declarations.variables[name]
    with set_error_origin(f"the range of {name}"):
        bounds, shape = (
            tuple(parser.parse_tokens(read_tokens(text)) for text in texts)
            for texts in (declared.bounds, declared.shape)
        )
    if not declared.shape and not declared.values:
        lower, upper = (
            None if node in (INFINITY, NEGATIVE_INFINITY) else node
            for node in bounds or (None,) * 2
        )
        return Domain(declared.number_set, lower, upper, test_limits=declared.test_limits)
    array_set = ArraySet(declared.values or declared.number_set, shape)
    if not declared.values:
        return Domain("natural", array_set=array_set)
    count = create_integer(len(declared.values))
    if shape:
        count = create_call("power", count, join_nodes("multiply", shape))
    return Domain("integer", ZERO, add_offset(count, -1), array_set)


def add_decodings(node: OptionalNode, domains: Mapping[str, Domain]) -> OptionalNode:
    """Return `node` with a `Decoding` of each array variable around each operand that uses it."""
    if node is None or not any(domain.array_set for domain in domains.values()):
        return node
    is_connective = isinstance(node, Call) and node.function in ("and", "or", "not")
    if is_connective or isinstance(node, Relation | Congruence):
        return map_children(node, lambda child: add_decodings(child, domains))
    names = find_free_variables(node)
    result: Node = node
    for name, domain in reversed(list(domains.items())):
        if domain.array_set and name in names:
            result = Decoding(Variable(name), domain.array_set, result)
            names |= find_free_variables(domain.array_set)
    return result


def decode_bounds(domain: Domain, domains: Mapping[str, Domain]) -> Domain:
    """Return `domain` with `add_decodings` applied to its bounds."""
    lower, upper = (add_decodings(node, domains) for node in (domain.lower, domain.upper))
    return replace(domain, lower=lower, upper=upper)
