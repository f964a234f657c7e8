"""Relations, chains, congruences, set membership, properties and their connectives."""

from collections.abc import Sequence
from itertools import pairwise, product

from exactrecall._expressions.parsing import commands
from exactrecall._expressions.parsing.arithmetic import Parser, is_predicate, multiply_factors
from exactrecall._expressions.parsing.declarations import get_variable_name
from exactrecall._expressions.parsing.nodes import (
    ONE,
    TWO,
    ZERO,
    check_size,
    create_call,
    join_nodes,
    split_node,
)
from exactrecall._expressions.parsing.sets import parse_listed_values, parse_set
from exactrecall._expressions.parsing.tokens import (
    Spacing,
    Token,
    check_depth,
    has_token,
    split_tokens,
)
from exactrecall._expressions.syntax import (
    Call,
    Congruence,
    Membership,
    Node,
    Reduction,
    Relation,
    Variable,
    find_free_variables,
)

_CONGRUENCES = (r"\equiv", r"\nequiv")
_CHAIN_OPERATORS = commands.RELATIONS - {r"\in", r"\notin"}
_CLAUSE_ENDS = commands.PUNCTUATION | commands.CONNECTIVES | {""}
_MAX_SUBJECTS = 30
_MAX_SIGNED_CLAUSES = 20


def parse_condition(parser: Parser, tokens: Sequence[Token]) -> Node:
    """Parse all of `tokens` as a predicate in which a comma means "and"."""
    parser = parser.create_parser(strip_punctuation(tokens))
    if quantified := _parse_quantified_condition(parser):
        return quantified
    parser.scope.depth += 1
    check_depth(parser.scope.depth, parser.peek().column)
    for first, second in pairwise(tokens):
        if (first.text, second.text, second.column - first.column) == ("!", "=", 1):
            raise first.create_error("may be a factorial or part of !=", r"write \ne, or n! = m")
    clauses: list[Node] = []
    while not clauses or parser.peek().text:
        if clauses and not parser.accept((",", ";")) and parser.peek().spacing < Spacing.WIDE:
            parser.expect_end()
        if clauses:
            parser.accept(("and",))
        while parser.accept(("for",)):
            pass
        clauses.append(_parse_disjunction(parser))
    parser.scope.depth -= 1
    return join_nodes("and", clauses)


def _parse_quantified_condition(parser: Parser) -> Node | None:
    r"""Parse `x_i > 0, i = 1, \ldots, n` as "for all i", if `i` is not declared or bound."""
    tokens = parser.tokens
    start = max((index for index, item in enumerate(tokens) if item.text == "="), default=0) - 1
    if start < 2 or tokens[start - 1].text not in (",", "for") or tokens[start].superscript:
        return None
    name, listed = get_variable_name(tokens[start]), tokens[start + 2 :]
    if not name or parser.scope.has_variable(name) or not has_token(listed[:-1], (r"\ldots",)):
        return None
    items = split_tokens(listed, (",",))
    lower, upper = parser.parse_tokens(items[0]), parser.parse_tokens(items[-1])
    with parser.scope.bind([name], is_integer=True):
        is_listed = parse_listed_values(parser, listed, Variable(name))
        if Relation("<=", lower, Variable(name)) not in split_node("and", is_listed):
            raise tokens[start].create_error(
                "has decreasing values", "list them in increasing order"
            )
        parser.scope.depth += 1
        check_depth(parser.scope.depth, tokens[start].column)
        body = create_call("iverson", parse_condition(parser, tokens[: start - 1]))
        parser.scope.depth -= 1
    return Relation("=", Reduction("product", name, lower, upper, body, is_listed), ONE)


def strip_punctuation(tokens: Sequence[Token]) -> list[Token]:
    """Return `tokens` without trailing punctuation."""
    result = list(tokens)
    while result and result[-1].text in commands.PUNCTUATION and not result[-1].has_scripts:
        result.pop()
    return result


def _parse_disjunction(parser: Parser) -> Node:
    alternatives = [[_parse_signed_clause(parser)]]
    while connective := parser.accept(("and", "or")):
        if connective == "or":
            alternatives.append([])
        alternatives[-1].append(_parse_signed_clause(parser))
    return join_nodes("or", [join_nodes("and", clauses) for clauses in alternatives])


def _parse_signed_clause(parser: Parser) -> Node:
    r"""Parse a clause of a condition, where `x = \pm 1` is either value and `\ne` is neither."""
    scope, start, token = parser.scope, parser.index, parser.peek()
    outer_state = scope.sign, scope.has_used_sign
    tokens = list(parser.tokens)
    scope.sign, scope.has_used_sign = 1, False
    node = parse_clause(parser)
    if scope.has_used_sign:
        scope.reparse_count += 1
        if scope.reparse_count > _MAX_SIGNED_CLAUSES:
            raise token.create_error(
                rf"exceeds the limit of {_MAX_SIGNED_CLAUSES} conditions with \pm"
            )
        scope.sign, parser.index, parser.tokens = -1, start, tokens
        is_equality = isinstance(node, Congruence) or (
            isinstance(node, Relation) and node.operator == "="
        )
        node = create_call("or" if is_equality else "and", node, parse_clause(parser))
    scope.sign, scope.has_used_sign = outer_state
    return node


def parse_clause(parser: Parser) -> Node:
    """Parse one chain, membership or property."""
    is_negated = bool(parser.accept(("not",)))
    token = parser.peek()
    if token.text == "()" and is_predicate(token.children) and not token.has_scripts:
        node = parse_condition(parser, parser.advance().children)
    else:
        node = _parse_relation(parser)
        if isinstance(node, Call):  # The links of a chain share their operands.
            check_size(node, token)
    return create_call("not", node) if is_negated else node


def _parse_relation(parser: Parser) -> Node:
    _mark_modulus(parser)
    properties = _read_properties(parser)
    subjects = [parser.parse_sum()]
    while parser.peek().text == "," and len(subjects) < _MAX_SUBJECTS:
        parser.accept((",",))
        subjects.append(parser.parse_sum())
    if not properties and _is_at_last_subject(parser):
        parser.accept(("and",))
        subjects.append(parser.parse_sum())
    nodes: list[Node] = []
    if operator := parser.accept((r"\in", r"\notin")):
        members = parse_set(parser, subjects)
        nodes = members if operator == r"\in" else [create_call("not", node) for node in members]
    elif parser.peek().text in _CHAIN_OPERATORS:
        nodes = _parse_chain(parser, subjects)
    is_negated = parser.peek(1).text in commands.PROPERTIES and bool(parser.accept(("not",)))
    has_one_subject = len(nodes) <= len(subjects) and all(map(find_free_variables, subjects))
    if nodes and parser.peek().text in commands.PROPERTIES and not has_one_subject:
        raise parser.peek().create_error("has an ambiguous subject", "write a separate condition")
    for node in _apply_properties(properties, subjects):
        nodes += split_node("and", node)
    for node in _apply_properties(_read_properties(parser), subjects):
        nodes.append(create_call("not", node) if is_negated else node)
    if not nodes:
        parser.expect_end()
        raise parser.peek(-1).create_error("ends an expression where a relation is required")
    return join_nodes("and", nodes)


def _mark_modulus(parser: Parser) -> None:
    r"""Rewrite the `\mod m` that ends a congruence as `\pmod{m}`."""
    end = parser.index
    while parser.peek(end - parser.index).text not in _CLAUSE_ENDS:
        end += 1
    clause = parser.tokens[parser.index : end]
    if has_token(clause, (r"\pmod",)):
        return
    for index in reversed(range(len(clause))):
        token = clause[index]
        if token.text in commands.MODULO_OPERATORS and not token.has_scripts:
            if has_token(clause[:index], _CONGRUENCES):
                stop = index + 2
                while stop < len(clause) and clause[stop].spacing < Spacing.WIDE:
                    stop += 1
                modulus = Token("{}", token.column, children=clause[index + 1 : stop])
                marker = Token(r"\pmod", token.column, children=[modulus])
                parser.tokens[parser.index + index : parser.index + stop] = [marker]
            elif (
                token.text == r"\mod"
                and is_predicate(clause[:index])
                and not has_token(clause[:index], (r"\mod",))
            ):
                raise token.create_error(
                    "may be a remainder or a congruence", r"write \bmod or \pmod"
                )
            return


def _is_at_last_subject(parser: Parser) -> bool:
    """Return whether the cursor is at the "and" of "m and n are odd"."""
    is_joined = parser.peek().text == "and" and parser.peek(1).is_name
    return is_joined and parser.peek(2).text in commands.PROPERTIES


def _read_properties(parser: Parser) -> list[Token]:
    properties = []
    while parser.accept(commands.PROPERTIES):
        properties.append(parser.peek(-1))
    return properties


def _apply_properties(properties: list[Token], subjects: list[Node]) -> list[Node]:
    """Return one predicate for each of `subjects`, or a single one if they are coprime."""
    names = [token.text for token in properties if token.text != "coprime"]
    nodes = [
        join_nodes("and", [_create_property(name, subject) for name in names])
        for subject in subjects
        if names
    ]
    for token in properties:
        if token.text == "coprime":
            if len(subjects) != 2:
                raise token.create_error("requires two subjects", r"write \gcd(m, n) = 1")
            return [join_nodes("and", [*nodes, _create_coprimality(*subjects)])]
    return nodes


def _create_coprimality(*operands: Node) -> Node:
    return Relation("=", create_call("gcd", *operands), ONE)


def _create_property(name: str, subject: Node) -> Node:
    predicates: dict[str, Node] = {
        "odd": Congruence(subject, ONE, TWO),
        "even": Congruence(subject, ZERO, TWO),
        "prime": create_call("is_prime", subject),
        "integer": Membership(subject, "integer"),
        "real": Membership(subject, "real"),
        "complex": Membership(subject, "complex"),
        "positive": Relation(">", subject, ZERO),
        "negative": Relation("<", subject, ZERO),
        "nonnegative": Relation(">=", subject, ZERO),
        "nonpositive": Relation("<=", subject, ZERO),
        "nonzero": Relation("!=", subject, ZERO),
        "natural": Membership(subject, "natural"),
    }
    if name == "composite":
        is_not_prime = create_call("not", predicates["prime"])
        return create_call("and", predicates["integer"], Relation(">", subject, ONE), is_not_prime)
    return predicates[name]


def _count_listed_tokens(parser: Parser) -> int:
    """Count the tokens of the further list items at the cursor, up to the next clause."""
    count = 0
    while parser.peek(count).text == ",":
        end = count + 1
        while (token := parser.peek(end)).text not in commands.SEPARATORS and token.text:
            end += 1
        if (
            end == count + 1
            or token.text not in _CLAUSE_ENDS
            or is_predicate(parser.peek(end - 1).children)
        ):
            break
        count = end
    return count


def _parse_chain(parser: Parser, subjects: list[Node]) -> list[Node]:
    operands, operators = [subjects], []
    while parser.peek().text in _CHAIN_OPERATORS:
        operators.append(parser.peek())
        operator, start = parser.accept(_CHAIN_OPERATORS), parser.index
        operands.append([parser.parse_sum()])
        _check_detached_minus(parser, start)
        count = _count_listed_tokens(parser)
        is_last = parser.peek(count).text != "," or not parser.peek(count - 1).is_name
        if count and is_last and operator in ("=", r"\ne") and len(operators) == 1:
            parser.index += count
            values = parser.tokens[start : parser.index]
            nodes = [parse_listed_values(parser, values, subject) for subject in subjects]
            return nodes if operator == "=" else [create_call("not", node) for node in nodes]
        while _is_at_shared_operand(parser, operands) and len(operands[-1]) < _MAX_SUBJECTS:
            parser.accept((",",))
            operands[-1].append(multiply_factors(parser.parse_factors()))
    modulus = None
    if parser.accept((r"\pmod",)):
        modulus = parser.parse_tokens(parser.peek(-1).children[0].children)
    has_congruence = has_token(operators, _CONGRUENCES)
    return [
        _create_link(
            operator,
            left,
            right,
            modulus if operator.text in _CONGRUENCES or not has_congruence else None,
        )
        for operator, (lefts, rights) in zip(operators, pairwise(operands), strict=True)
        for left, right in product(lefts, rights)
    ]


def _check_detached_minus(parser: Parser, start: int) -> None:
    r"""Refuse `a = b \quad -1 < x`, where the minus sign may start another relation."""
    if parser.peek().text not in _CHAIN_OPERATORS:
        return
    for token in reversed(parser.tokens[start + 1 : parser.index + 1]):
        if token.text == "-" and token.spacing >= Spacing.WIDE:
            raise token.create_error("may subtract or start a relation", "put a comma before it")
        if token.spacing == Spacing.LINE_BREAK:
            return


def _is_at_shared_operand(parser: Parser, operands: list[list[Node]]) -> bool:
    r"""Return whether the cursor is at the comma of `1 \le i, j \le n`, with `j` an index."""
    first, previous, following = parser.peek(-3), parser.peek(-1), parser.peek(1)
    if len(operands) != 2 or parser.peek().text != "," or not (first.is_number or operands[-1][1:]):
        return False
    is_ascending = {parser.peek(-2).text, parser.peek(2).text} <= {"<", r"\le", ","}
    name = get_variable_name(following)
    if not (is_ascending and previous.is_name and name) or name == get_variable_name(previous):
        return False
    is_chain = parser.peek(4).text in commands.COMPARISONS
    if name not in parser.scope.bound and not (is_chain or following.spacing):
        hint = "write a chain for each variable, or separate the conditions with a semicolon"
        raise parser.peek().create_error("may separate two conditions or two variables", hint)
    return name in parser.scope.bound and not is_chain


def _create_link(operator: Token, left: Node, right: Node, modulus: Node | None) -> Node:
    text = operator.text
    node: Node
    if modulus is not None:
        if text not in (*_CONGRUENCES, "=", r"\ne"):
            raise operator.create_error("cannot have a modulus")
        node = Congruence(left, right, modulus)
    elif text in commands.COMPARISONS:
        return Relation(commands.COMPARISONS[text], left, right)
    elif text == r"\perp":
        return _create_coprimality(left, right)
    elif text in _CONGRUENCES:
        raise operator.create_error("has no modulus", r"add \pmod{m}, or write =")
    else:
        node = create_call("divides", left, right)
    return create_call("not", node) if text in (r"\nequiv", r"\ne", r"\nmid") else node
