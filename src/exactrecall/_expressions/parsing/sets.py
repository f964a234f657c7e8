"""Membership in number sets, intervals and listed sets."""

from collections.abc import Sequence
from itertools import pairwise

from exactrecall._expressions.parsing.arithmetic import Parser
from exactrecall._expressions.parsing.commands import NUMBER_SETS
from exactrecall._expressions.parsing.declarations import split_sizes
from exactrecall._expressions.parsing.nodes import (
    INFINITY,
    NEGATIVE_INFINITY,
    ZERO,
    create_call,
    create_integer,
    get_integer,
    join_nodes,
    split_node,
)
from exactrecall._expressions.parsing.tokens import Token, format_tokens, split_tokens
from exactrecall._expressions.syntax import (
    ArrayMembership,
    ArraySet,
    Congruence,
    Membership,
    Node,
    NumberSet,
    Relation,
    RelationOperator,
)

_SET_SCRIPTS: dict[str, RelationOperator] = {
    "+": ">", ">0": ">", r"\ge0": ">=", "-": "<", "<0": "<", r"\le0": "<=", "*": "!=",
}  # fmt: skip


def parse_set(parser: Parser, elements: list[Node]) -> list[Node]:
    """Parse a set, or a difference of two, and return the membership of each of `elements`."""
    token = parser.advance()
    nodes = [_parse_membership(parser, token, element) for element in elements]
    if parser.accept((r"\setminus", "-")):
        token = parser.advance()
        excluded = [create_call("not", _parse_membership(parser, token, item)) for item in elements]
        return [create_call("and", *pair) for pair in zip(nodes, excluded, strict=True)]
    return nodes


def _parse_membership(parser: Parser, token: Token, element: Node) -> Node:
    if array_set := _parse_array_set(parser, token):
        return ArrayMembership(element, array_set)
    if token.text in NUMBER_SETS and not token.prime_count:
        return _parse_number_set(parser, token, element)
    if not token.has_scripts:
        if token.text == r"\{\}":
            return parse_listed_values(parser, token.children, element)
        ends = split_tokens(token.children, (",",))
        if token.text in ("[]", "()", "[)", "(]") and len(ends) == 2:
            lower, upper = map(parser.parse_tokens, ends)
            nodes: list[Node] = [Membership(element, "real")]
            if lower != NEGATIVE_INFINITY:
                nodes.append(Relation("<=" if token.text[0] == "[" else "<", lower, element))
            if upper != INFINITY:
                nodes.append(Relation("<=" if token.text[1] == "]" else "<", element, upper))
            return join_nodes("and", nodes)
    raise token.create_error(
        "is not a supported set", r"write \mathbb{Z}, [a, b] or \{1, \ldots, n\}"
    )


def _parse_array_set(parser: Parser, token: Token) -> ArraySet | None:
    r"""Parse a set such as `\{0,1\}^n` or `\mathbb{R}^{m \times n}`, or return None."""
    if not token.superscript or token.subscript or not parser.scope.declarations.array_names:
        return None
    script = format_tokens(token.superscript.children)
    if script in _SET_SCRIPTS or script.startswith(r"\ge"):
        return None
    entries: tuple[int, ...] | NumberSet | None = NUMBER_SETS.get(token.text)
    if token.text == r"\{\}":
        items = split_tokens(token.children, (",",))
        values = [get_integer(parser.parse_tokens(item)) for item in items]
        entries = None if None in values else tuple(sorted({value or 0 for value in values}))
    sizes = split_sizes(token.superscript)
    return ArraySet(entries, tuple(map(parser.parse_tokens, sizes))) if entries and sizes else None


def _parse_number_set(parser: Parser, token: Token, element: Node) -> Node:
    number_set = NUMBER_SETS[token.text]
    nodes: list[Node] = [Membership(element, number_set)]
    for script in filter(None, (token.subscript, token.superscript)):
        text = format_tokens(script.children)
        if text in _SET_SCRIPTS:
            nodes.append(Relation(_SET_SCRIPTS[text], element, ZERO))
        elif text.startswith(r"\ge"):
            nodes.append(Relation(">=", element, parser.parse_tokens(script.children[1:])))
        elif (number_set, text) != ("natural", "0"):
            raise token.create_error("is not a supported set", "write an inequality")
    return join_nodes("and", nodes)


def parse_listed_values(parser: Parser, tokens: Sequence[Token], element: Node) -> Node:
    """Return the predicate that `element` is in a list, which may be an integer progression."""
    items = split_tokens(tokens, (",",))
    texts = list(map(format_tokens, items))
    if r"\ldots" not in texts:
        return join_nodes(
            "or", [Relation("=", element, parser.parse_tokens(item)) for item in items]
        )
    index = texts.index(r"\ldots")
    values, last = (
        [parser.parse_tokens(item) for item in part] for part in (items[:index], items[index + 1 :])
    )
    integers = [value for value in map(get_integer, values) if value is not None]
    steps = {second - first for first, second in pairwise(integers)}
    if len(values) == len(last) == 1:
        steps, integers = {1}, [0]
    is_integer = all(map(parser.scope.is_integer, values))
    if (
        len(steps) != 1
        or 0 in steps
        or len(integers) != len(values)
        or len(last) > 1
        or not is_integer
    ):
        raise items[index][0].create_error(
            "does not continue an arithmetic progression of integers", "write inequalities"
        )
    step = steps.pop()
    operator: RelationOperator = "<=" if step > 0 else ">="
    nodes: list[Node] = [Membership(element, "integer"), Relation(operator, values[0], element)]
    nodes += [Relation(operator, element, value) for value in last]
    if abs(step) > 1:
        nodes.append(Congruence(element, values[0], create_integer(abs(step))))
    return join_nodes("and", [part for node in nodes for part in split_node("and", node)])
