"""The entry points of the parser: statements, conditions and expressions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any, Literal

from exactrecall._expressions.parsing import commands
from exactrecall._expressions.parsing.arithmetic import Parser, Scope, is_predicate
from exactrecall._expressions.parsing.array_sets import add_decodings, decode_bounds, parse_domain
from exactrecall._expressions.parsing.atoms import FormulaParser
from exactrecall._expressions.parsing.declarations import (
    Declarations,
    DefinitionBodies,
    create_declarations,
)
from exactrecall._expressions.parsing.definitions import (
    append_arguments,
    close_definitions,
    parse_definitions,
    parse_latex,
)
from exactrecall._expressions.parsing.domain_sums import check_compared_indices
from exactrecall._expressions.parsing.errors import UnsupportedNotationError, set_error_origin
from exactrecall._expressions.parsing.grouping import read_tokens
from exactrecall._expressions.parsing.nodes import (
    create_call,
    join_nodes,
    split_node,
)
from exactrecall._expressions.parsing.predicates import (
    parse_clause,
    parse_condition,
    strip_punctuation,
)
from exactrecall._expressions.parsing.tokens import (
    Spacing,
    Token,
    format_tokens,
    has_token,
    iter_tokens,
    split_tokens,
)
from exactrecall._expressions.syntax import (
    ArrayMembership,
    ArraySet,
    Call,
    Congruence,
    DefinedCall,
    Domain,
    Matrix,
    Membership,
    Node,
    Number,
    Relation,
    Statement,
    Variable,
    find_free_variables,
    iter_children,
    iter_nodes,
)

ClauseRole = Literal["equation", "condition", "ambiguous"]

_DOUBLE_SIGNS = (r"\pm", r"\mp")
_CONDITION_NODES = (Variable, Number, Relation, Congruence, Membership, ArrayMembership, ArraySet)
_CONDITION_FUNCTIONS = frozenset(
    {
        "add",
        "negate",
        "multiply",
        "divide",
        "power",
        "abs",
        "norm",
        "hamming_weight",
        "component",
        "transpose",
        "conjugate_transpose",
        "dot_product",
        "cross_product",
        "inner_product",
        "gcd",
        "min",
        "max",
        "floor",
        "real_part",
        "imaginary_part",
        "argument",
        "pi",
        "infinity",
        "imaginary_unit",
        "and",
        "or",
        "not",
        "is_prime",
        "divides",
    }
)


def parse_expression(latex: str, declarations: Declarations | None = None) -> Node:
    r"""Parse `latex` as an expression. Raise UnsupportedNotationError if it is not one.

    >>> parse_expression(r"\pi!")
    Call(function='factorial', arguments=(Call(function='pi', arguments=()),))
    """
    return parse_latex(latex, Scope(declarations or Declarations()))


def parse_conditions(where: str | Sequence[str] | None, declarations: Declarations) -> list[Node]:
    """Parse comma-separated conditions, given as one string or several."""
    texts = [where] if isinstance(where, str) else where or []
    if not isinstance(texts, Sequence) or not all(isinstance(text, str) for text in texts):
        raise TypeError(f"where must be a LaTeX string or a list of them, not {where!r}")
    parser = FormulaParser([], Scope(declarations), 1)
    with set_error_origin("where"):
        lists = filter(None, (read_tokens(text, declarations.patterns) for text in texts))
        return [
            node for tokens in lists for node in split_node("and", parse_condition(parser, tokens))
        ]


def parse_statement(
    latex: str,
    variables: Mapping[str, str] | None = None,
    where: str | Sequence[str] | None = None,
    definitions: DefinitionBodies | None = None,
) -> Statement:
    r"""Parse the formula `latex` with its declarations.

    Raise UnsupportedNotationError for unknown, undeclared or ambiguous notation, and ValueError or
    TypeError for a malformed declaration.

    >>> statement = parse_statement(r"\sum_{k=0}^n \binom nk = 2^n", {"n, m": "natural"})
    >>> list(statement.variables)
    ['n']
    """
    if not isinstance(latex, str):
        raise TypeError(f"the formula must be a LaTeX string, not {latex!r}")
    declarations = create_declarations(variables, definitions)
    tokens = strip_punctuation(read_tokens(latex, declarations.patterns))
    formula, conditions = _parse_display(tokens, declarations)
    conditions += parse_conditions(where, declarations)
    domains: dict[str, Domain] = {}
    while True:  # A bound may use a definition, whose body may use a further variable.
        roots = [
            formula,
            *conditions,
            *(node for item in domains.values() for node in _list_bounds(item)),
        ]
        used = parse_definitions(roots, declarations)
        implicit = close_definitions(used)
        names = {
            name for root in roots for name in find_free_variables(append_arguments(root, implicit))
        }
        parser = FormulaParser([], Scope(declarations), 1)
        added = {name: parse_domain(parser, name) for name in sorted(names - domains.keys())}
        domains |= added
        if not any(map(_list_bounds, added.values())):
            break
    domains = _sort_domains(
        {
            name: _map_bounds(domains[name], lambda node: append_arguments(node, implicit))
            for name in declarations.variables
            if name in domains
        }
    )

    def close_tree(node: Node) -> Node:
        return add_decodings(append_arguments(node, implicit), domains)

    match formula:  # A random array rarely satisfies a premise, so only those that do are cases.
        case Call("or", (Call("not", (premise,)), conclusion)) if any(
            domain.array_set for domain in domains.values()
        ):
            formula, conditions = conclusion, [*conditions, *split_node("and", premise)]
    return Statement(
        close_tree(formula),
        {name: decode_bounds(domain, domains) for name, domain in domains.items()},
        tuple(map(close_tree, conditions)),
        used,
    )


def _list_bounds(domain: Domain) -> list[Node]:
    return [node for node in (domain.lower, domain.upper, domain.array_set) if node]


def _map_bounds(domain: Domain, transform: Callable[[Node], Any]) -> Domain:
    lower, upper = (node and transform(node) for node in (domain.lower, domain.upper))
    array_set = transform(domain.array_set) if domain.array_set else None
    return replace(domain, lower=lower, upper=upper, array_set=array_set)


def _sort_domains(domains: dict[str, Domain]) -> dict[str, Domain]:
    """Order `domains` so that each variable follows those in its bounds."""
    sorter = TopologicalSorter[str](dict.fromkeys(domains, ()))
    for name, domain in domains.items():
        sorter.add(
            name,
            *sorted(item for node in _list_bounds(domain) for item in find_free_variables(node)),
        )
    try:
        return {name: domains[name] for name in sorter.static_order()}
    except CycleError as error:
        raise ValueError(
            f"the ranges of {', '.join(error.args[1][1:])} must not be circular"
        ) from None


def _parse_display(tokens: list[Token], declarations: Declarations) -> tuple[Node, list[Node]]:
    r"""Return the formula in both readings of `\pm`, and its trailing conditions."""
    scope = Scope(declarations, sign=1)
    parser = FormulaParser(tokens, scope, 1)
    claims = _parse_claims(parser)
    if scope.has_used_sign:
        _check_double_signs(tokens[: len(tokens) - len(parser.tokens) + parser.index])
        claims += _parse_claims(FormulaParser(tokens, Scope(declarations, sign=-1), 1))
    formula = join_nodes("and", [node for claim in claims for node in split_node("and", claim)])
    _check_column_vectors(tokens, formula, scope)
    check_compared_indices(formula, scope)
    if not (rest := parser.tokens[parser.index :]):
        return formula, []
    return formula, split_node(
        "and", parse_condition(FormulaParser([], Scope(declarations), 1), rest)
    )


def _parse_claims(parser: Parser) -> list[Node]:
    """Parse the claims of a display, and stop at its trailing conditions."""
    claims = [_parse_implication(parser)]
    while parser.peek().text:
        is_separated = parser.accept((",", ";")) or parser.peek().spacing >= Spacing.WIDE
        token = parser.peek()
        if token.text == "for" or (token.text == "()" and is_predicate(token.children)):
            break
        if not parser.accept(("and",)) and not is_separated:
            parser.expect_end()
        if token.text != "and" and _is_at_condition(parser, claims[-1]):
            break
        claims.append(_parse_implication(parser))
    return claims


def _parse_implication(parser: Parser) -> Node:
    start = parser.index
    left = parse_clause(parser)
    tokens = parser.tokens[start : parser.index]
    for comma in (token for token in tokens if token.text == ","):
        raise comma.create_error("may be a decimal marker or part of a list", "write one value")
    if not (connective := parser.accept((r"\implies", r"\iff"))):
        return left
    right = parse_clause(parser)
    forward = create_call("or", create_call("not", left), right)
    backward = create_call("or", create_call("not", right), left)
    return create_call("and", forward, backward) if connective == r"\iff" else forward


def _is_at_condition(parser: Parser, claim: Node) -> bool:
    """Return whether the clause at the cursor is a condition. Raise if it may also be a claim."""
    last = split_node("and", claim)[-1]
    follows_inequality = isinstance(last, Relation) and last.operator != "="
    tokens = parser.tokens[parser.index :]
    role = _classify_tokens(tokens, parser.scope.declarations, follows_inequality)
    if role == "ambiguous":
        hint = r"put \text{for} or \text{and} before it"
        raise parser.peek().create_error("starts a condition or a further claim", hint)
    return role == "condition"


def classify_clause(latex: str, declarations: Declarations, follows_inequality: bool) -> ClauseRole:
    """Return the role of the first clause of `latex`, which follows a claim and a separator.

    Raise UnsupportedNotationError if that clause cannot be parsed.
    """
    tokens = strip_punctuation(read_tokens(latex, declarations.patterns))
    return _classify_tokens(tokens, declarations, follows_inequality)


def _classify_tokens(
    tokens: list[Token], declarations: Declarations, follows_inequality: bool
) -> ClauseRole:
    lookahead = FormulaParser(tokens, Scope(declarations, sign=1), 1)
    clause = parse_clause(lookahead)
    tokens = lookahead.tokens[: lookahead.index]
    is_simple = all(
        node.function in _CONDITION_FUNCTIONS
        if isinstance(node, Call)
        else isinstance(node, _CONDITION_NODES)
        for node in iter_nodes(clause)
    )
    sides = [side for node in split_node("and", clause) for side in iter_children(node)]
    has_bare_variable = any(isinstance(side, Variable) for side in sides)
    if has_token(tokens, (",",)) or not has_token(tokens, ("=", r"\equiv")):
        if is_simple and (has_bare_variable or not follows_inequality):
            return "condition"
    elif not is_simple and not (has_bare_variable and isinstance(clause, Relation)):
        return "equation"
    return "ambiguous"


def _check_double_signs(tokens: list[Token]) -> None:
    r"""Refuse `x = \pm y`, which claims one of the two readings rather than both."""
    sides = [
        side
        for side in split_tokens(tokens, commands.RELATIONS)
        if any(sign in format_tokens(side).replace(r"\pmod", "") for sign in _DOUBLE_SIGNS)
    ]
    if len(sides) != 1 or not has_token(tokens, ("=", r"\equiv")):
        return
    pending = sides[0]
    while pending:
        token = pending.pop()
        if token.text in _DOUBLE_SIGNS:
            raise token.create_error(
                "is on one side only, so it may mean either sign or both", "write + or -"
            )
        if token.text in (r"\frac", "{}", "()") and not token.superscript:
            is_argument = token.text == "()" and pending and pending[-1].text in commands.FUNCTIONS
            pending += [] if is_argument else token.children


def _check_column_vectors(tokens: list[Token], formula: Node, scope: Scope) -> None:
    """Refuse a formula whose only matrices have the shape of a binomial coefficient."""
    environments = [token for token in iter_tokens(tokens) if token.text.startswith(r"\begin")]
    if environments and not _has_named_array(scope, formula):
        shapes = {
            (node.column_count, len(node.entries))
            for node in iter_nodes(formula)
            if isinstance(node, Matrix)
        }
        if shapes == {(1, 2)}:
            reason = (
                "a matrix of 2 rows and 1 column may be a binomial coefficient or a Stirling number"
            )
            raise UnsupportedNotationError(
                reason, environments[0].column, hint=r"write \binom, \brack or \brace"
            )


def _has_named_array(scope: Scope, formula: Node) -> bool:
    return any(
        (node.name if isinstance(node, Variable) else node.pattern)
        in scope.declarations.array_names
        for node in iter_nodes(formula)
        if isinstance(node, Variable | DefinedCall)
    )
