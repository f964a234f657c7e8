"""Parsing of the definitions that a statement uses."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from exactrecall._expressions.parsing.arithmetic import Scope
from exactrecall._expressions.parsing.atoms import FormulaParser
from exactrecall._expressions.parsing.declarations import Declarations
from exactrecall._expressions.parsing.errors import UnsupportedNotationError, set_error_origin
from exactrecall._expressions.parsing.grouping import read_tokens
from exactrecall._expressions.parsing.nodes import join_nodes
from exactrecall._expressions.parsing.patterns import Pattern
from exactrecall._expressions.parsing.predicates import strip_punctuation
from exactrecall._expressions.parsing.symbols import create_pattern_call
from exactrecall._expressions.parsing.tokens import Token, format_name, format_tokens
from exactrecall._expressions.syntax import (
    Cases,
    DefinedCall,
    Definition,
    Node,
    Reduction,
    Relation,
    Variable,
    find_free_variables,
    iter_children,
    iter_nodes,
    map_children,
)


def parse_latex(latex: str, scope: Scope) -> Node:
    """Parse `latex` as an expression in `scope`."""
    tokens = read_tokens(latex, scope.declarations.patterns)
    return FormulaParser([], scope, 1).parse_tokens(strip_punctuation(tokens))


def parse_definitions(roots: Iterable[Node], declarations: Declarations) -> dict[str, Definition]:
    """Return the definitions that `roots` use, directly or through other definitions."""
    patterns = {item.text: item for group in declarations.patterns.values() for item in group}
    definitions: dict[str, Definition] = {}
    pending = list(roots)
    while pending:
        for node in iter_nodes(pending.pop()):
            if isinstance(node, DefinedCall) and node.pattern not in definitions:
                definition = _parse_definition(patterns[node.pattern], declarations)
                definitions[node.pattern] = definition
                pending += _list_bodies([definition])
    _check_acyclic(definitions)
    return definitions


def _list_bodies(definitions: Iterable[Definition]) -> list[Node]:
    return [item.body for item in definitions if isinstance(item.body, Node)]


def _parse_definition(pattern: Pattern, declarations: Declarations) -> Definition:
    """Parse the body of `pattern`, preceded by its base cases, such as `F_{0}` for `F_{n}`."""
    if not isinstance(pattern.body, str):
        return Definition(pattern.parameters, pattern.body)
    scope = Scope(declarations, dict.fromkeys(pattern.parameters, False))
    parser = FormulaParser([], scope, 1)
    conditions, values = [], []
    others = declarations.patterns.get(pattern.key or pattern.head.text, [])
    for other in sorted(others, key=lambda item: len(item.parameters)):
        bindings = pattern.match(other.head, other.arguments)
        if other is pattern or _get_form(other) != _get_form(pattern) or bindings is None:
            continue
        if any(_is_label(tokens) for tokens in bindings.values()):
            continue
        renamed = {
            name: format_name(tokens[0]) for name, tokens in bindings.items() if tokens[0].is_name
        }
        if len(other.parameters) == len(pattern.parameters):
            raise ValueError(
                f"the patterns {pattern.text} and {other.text} must not have the same form; "
                "a letter in a pattern is a parameter, so one of them covers both"
            )
        with set_error_origin(f"the pattern {other.text}"):
            tests = [
                Relation("=", Variable(name), parser.parse_tokens(tokens))
                for name, tokens in bindings.items()
                if name not in renamed
            ]
        conditions.append(join_nodes("and", tests))
        arguments = {new: Variable(old) for old, new in renamed.items()}
        values.append(create_pattern_call(other, dict(arguments)))
    with set_error_origin(f"the definition of {pattern.text}"):
        body = parse_latex(pattern.body, scope)
    return Definition(
        pattern.parameters, Cases(tuple(conditions), tuple(values), body) if values else body
    )


def _get_form(pattern: Pattern) -> tuple[object, ...]:
    """Return the properties that a pattern shares with its base cases."""
    head, prefix = pattern.head, format_tokens(pattern.prefix)
    return prefix, bool(pattern.arguments), bool(head.superscript), head.prime_count


def _is_label(tokens: list[Token]) -> bool:
    """Return whether `tokens` of a pattern are a word or adjacent indices, and so not a value."""
    is_word = tokens[0].text.startswith(r"\operatorname")
    return is_word or (len(tokens) > 1 and tokens[0].is_name)


def _iter_unconditional_patterns(node: Node) -> Iterator[str]:
    """Yield the patterns that every evaluation of `node` evaluates."""
    if isinstance(node, DefinedCall):
        yield node.pattern
    if not isinstance(node, Cases | Reduction):
        for child in iter_children(node):
            yield from _iter_unconditional_patterns(child)


def _check_acyclic(definitions: dict[str, Definition]) -> None:
    graph = {
        text: set(_iter_unconditional_patterns(definition.body))
        for text, definition in definitions.items()
        if isinstance(definition.body, Node)
    }
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle = error.args[1]
        with set_error_origin(f"the definition of {cycle[0]}"):
            reason = f"the definition is circular ({' uses '.join(reversed(cycle))})"
            hint = "add a base case with a cases environment or a pattern such as F_{0}"
            raise UnsupportedNotationError(reason, 1, hint=hint) from None


def close_definitions(definitions: dict[str, Definition]) -> dict[str, tuple[str, ...]]:
    """Make the declared variables in each body parameters, in place. Return them by pattern."""
    implicit: dict[str, tuple[str, ...]] = dict.fromkeys(definitions, ())
    is_changed = True
    while is_changed:
        is_changed = False
        for text, definition in definitions.items():
            if isinstance(definition.body, Node):
                names = find_free_variables(append_arguments(definition.body, implicit))
                added = tuple(sorted(names - {*definition.parameters, *implicit[text]}))
                implicit[text] += added
                is_changed |= bool(added)
    for text, definition in definitions.items():
        if isinstance(definition.body, Node):
            body = append_arguments(definition.body, implicit)
            definitions[text] = Definition(definition.parameters + implicit[text], body)
    return implicit


def append_arguments(node: Node, implicit: dict[str, tuple[str, ...]]) -> Node:
    """Append the variables `implicit[pattern]` to the arguments of each use of a pattern."""
    if not any(implicit.values()):
        return node
    node = map_children(node, lambda child: append_arguments(child, implicit))
    if isinstance(node, DefinedCall):
        return replace(node, arguments=(*node.arguments, *map(Variable, implicit[node.pattern])))
    return node
