"""The syntax tree of a formula. The parser builds it; the evaluator and the prover read it.

Nodes are immutable and hashable, and notation does not survive parsing: every spelling of a
binomial coefficient is the same `Call`.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cache
from typing import Any, Literal

RelationOperator = Literal["=", "!=", "<", "<=", ">", ">="]
NumberSet = Literal[
    "natural", "positive integer", "integer", "rational", "real", "positive", "complex"
]


@dataclass(frozen=True)
class Node:
    """The base class of expressions and predicates."""


@dataclass(frozen=True)
class Number(Node):
    """A nonnegative rational literal. A decimal is exact."""

    value: Fraction


@dataclass(frozen=True)
class Variable(Node):
    r"""A declared or bound variable. `name` is its normalized LaTeX: `n`, `\nu` or `x_{1}`."""

    name: str


@dataclass(frozen=True)
class Call(Node):
    """An operator, function, constant or predicate of `signatures.ARGUMENT_COUNTS`."""

    function: str
    arguments: tuple[Node, ...] = ()


@dataclass(frozen=True)
class DefinedCall(Node):
    """A use of the definition `Statement.definitions[pattern]`."""

    pattern: str
    arguments: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Reduction(Node):
    """A sum or product over the integers `lower <= index <= upper` that satisfy `condition`.

    A bound may be infinite, and `index` is bound in `body` and `condition`. Several indices nest.
    """

    operator: Literal["sum", "product"]
    index: str
    lower: Node
    upper: Node
    body: Node
    condition: Node | None = None


@dataclass(frozen=True)
class Integral(Node):
    """The integral of `body` over `variable`, along the line from `lower` to `upper`."""

    variable: str
    lower: Node
    upper: Node
    body: Node


@dataclass(frozen=True)
class Derivative(Node):
    """The derivative of `body`, in which `variable` is bound, evaluated at `variable = point`."""

    variable: str
    order: Node
    body: Node
    point: Node


@dataclass(frozen=True)
class Cases(Node):
    """The value whose condition holds. `default` applies if none does; without it, undefined."""

    conditions: tuple[Node, ...]
    values: tuple[Node, ...]
    default: Node | None = None


@dataclass(frozen=True)
class Matrix(Node):
    """A matrix with `column_count` columns, and its entries in row-major order."""

    column_count: int
    entries: tuple[Node, ...]


@dataclass(frozen=True)
class ArraySet(Node):
    """The vectors or matrices of `shape`, which has 0, 1 or 2 sizes, with entries in a set.

    Each has a natural number as its code. For listed `entries`, the digits of the code select them,
    and the least significant digit is the first entry. For a number set, the code is a seed.
    """

    entries: tuple[int, ...] | NumberSet
    shape: tuple[Node, ...]


@dataclass(frozen=True)
class Decoding(Node):
    """The value of `body`, in which `variable` is not a code but that element of `array_set`."""

    variable: Variable
    array_set: ArraySet
    body: Node


@dataclass(frozen=True)
class ArrayMembership(Node):
    """The predicate that `element` is in `array_set`."""

    element: Node
    array_set: ArraySet


@dataclass(frozen=True)
class Relation(Node):
    """One comparison. A chain is a `Call` of "and" on its links."""

    operator: RelationOperator
    left: Node
    right: Node


@dataclass(frozen=True)
class Congruence(Node):
    """The predicate that `left` and `right` are congruent modulo `modulus`."""

    left: Node
    right: Node
    modulus: Node


@dataclass(frozen=True)
class Membership(Node):
    """The predicate that `element` is in `number_set`. Listed sets and intervals are relations."""

    element: Node
    number_set: NumberSet


@dataclass(frozen=True)
class Domain:
    """The values of a variable. An integer range has inclusive bounds in other variables.

    The values are codes if there is an `array_set`. `test_limits` bound the magnitude in the cases
    of a normal and of a thorough search, and are no part of the statement.
    """

    number_set: NumberSet
    lower: Node | None = None
    upper: Node | None = None
    array_set: ArraySet | None = None
    test_limits: tuple[int, int] | None = None


@dataclass(frozen=True)
class Definition:
    """A user's function or constant. A pattern that names a builtin becomes a `Call` instead."""

    parameters: tuple[str, ...]
    body: Node | Callable[..., Any]


@dataclass(frozen=True)
class Statement:
    """A formula with its declarations.

    `variables` has those that occur free or that constrain them, each after the variables in its
    bounds. `conditions` restrict the domain, and `definitions` has those in use, by pattern.
    """

    formula: Node
    variables: Mapping[str, Domain] = field(default_factory=dict)
    conditions: tuple[Node, ...] = ()
    definitions: Mapping[str, Definition] = field(default_factory=dict)


@cache
def _get_field_names(node_type: type) -> tuple[str, ...]:
    return tuple(member.name for member in fields(node_type))


def _list_children(node: Node) -> list[Node]:
    node_type: type = type(node)
    if type(node) is Call:  # most nodes are calls or leaves
        return list(node.arguments)
    children: list[Node] = []
    if node_type is Variable or node_type is Number:
        return children
    for name in _get_field_names(node_type):
        value = getattr(node, name)
        if isinstance(value, Node):
            children.append(value)
        elif isinstance(value, tuple):
            children += [item for item in value if isinstance(item, Node)]
    return children


def iter_children(node: Node) -> Iterator[Node]:
    """Return an iterator over the direct subtrees of `node`, in the order of its fields."""
    return iter(_list_children(node))


def iter_nodes(node: Node) -> Iterator[Node]:
    """Yield `node` and all its descendants, parents first."""
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack += reversed(_list_children(node))


def map_children(node: Node, transform: Callable[[Node], Node]) -> Node:
    """Return a copy of `node` with `transform` applied to each direct subtree."""
    node_type: type = type(node)
    values = []
    for name in _get_field_names(node_type):
        value = getattr(node, name)
        if isinstance(value, Node):
            value = transform(value)
        elif isinstance(value, tuple) and all(isinstance(item, Node) for item in value):
            value = tuple(map(transform, value))
        values.append(value)
    return type(node)(*values)


def find_free_variables(node: Node) -> set[str]:
    """Return the names of the variables that are free in `node`, not looking into definitions."""
    match node:
        case Variable(name):
            return {name}
        case Reduction(_, name, lower, upper, body, condition):
            inner, outer = [body, condition] if condition else [body], [lower, upper]
        case Integral(name, lower, upper, body):
            inner, outer = [body], [lower, upper]
        case Derivative(name, order, body, point):
            inner, outer = [body], [order, point]
        case _:
            return set().union(*map(find_free_variables, _list_children(node)))
    names = {free for child in inner for free in find_free_variables(child)} - {name}
    return names.union(*map(find_free_variables, outer))
