"""The notation of vectors and matrices: components, transposes, norms and inner products."""

from dataclasses import replace

from exactrecall._expressions.parsing.arithmetic import Factor, Parser, Scope, multiply_factors
from exactrecall._expressions.parsing.bars import NORM
from exactrecall._expressions.parsing.commands import TRANSPOSES
from exactrecall._expressions.parsing.declarations import get_variable_name
from exactrecall._expressions.parsing.matching import match_pattern
from exactrecall._expressions.parsing.nodes import INFINITY, create_call, create_integer
from exactrecall._expressions.parsing.tokens import (
    Token,
    format_tokens,
    get_only_token,
    iter_tokens,
    split_tokens,
)
from exactrecall._expressions.syntax import Call, Node, Variable

_LINEAR_FUNCTIONS = ("add", "negate", "multiply", "transpose", "conjugate", "conjugate_transpose")


def is_matrix_expression(scope: Scope, node: Node) -> bool:
    """Return whether `node` is built from matrix variables and scalars, without any vector."""
    match node:
        case Variable(name) if name not in scope.bound:
            shape = scope.declarations.variables[name].shape
            return len(shape) == 2 and shape.count("1") != 1
        case Call("power" | "divide", (operand, _)):
            return is_matrix_expression(scope, operand)
        case Call(function, arguments) if function in _LINEAR_FUNCTIONS:
            arrays = list(filter(scope.may_be_array, arguments))
            return bool(arrays) and all(is_matrix_expression(scope, item) for item in arrays)
    return False


def parse_array_atom(parser: Parser) -> Node | None:
    """Parse a norm, an inner product, a component or a transpose, or else return None."""
    token, scope = parser.peek(), parser.scope
    if token.text == NORM:
        return None if match_pattern(parser) else _parse_norm(parser)
    if token.text == r"\langle\rangle" and not match_pattern(parser):
        return _parse_inner_product(parser)
    if not (token.subscript or token.superscript) or not scope.declarations.array_names:
        return None
    match = match_pattern(parser)
    if token.subscript and not match and not scope.has_variable(get_variable_name(token)):
        return _parse_component(parser, token.subscript)
    if _is_transposed(scope, token) and not (match and match[0].head.superscript):
        parser.tokens[parser.index] = replace(token, superscript=None)
        return create_call("transpose", parser.parse_atom())
    return None


def _is_transposed(scope: Scope, token: Token) -> bool:
    """Return whether `token` has the superscript T, and is not a power with a declared exponent."""
    if get_only_token(token.superscript.children if token.superscript else []).text != "T":
        return False
    if not scope.has_variable("T") and "T" not in scope.declarations.patterns:
        return token.is_name or token.text in ("()", "[]")

    def is_array(item: Token) -> bool:
        names = get_variable_name(item), f"{item.text}()"
        return not scope.declarations.array_names.isdisjoint(names)

    operand = iter_tokens([replace(token, superscript=None)])
    return is_array(Token("T", token.column)) and any(map(is_array, operand))


def _parse_norm(parser: Parser) -> Node:
    token = parser.advance()
    operand = parser.parse_tokens(token.children)
    node = create_call("norm", operand)
    label = format_tokens(token.subscript.children) if token.subscript else ""
    if label == "F" and not parser.scope.has_variable("F"):
        node = create_call("frobenius_norm", operand)
    elif token.subscript:
        order = parser.parse_tokens(token.subscript.children)
        if order == INFINITY:
            node = create_call("max_norm", operand)
        else:
            node = create_call("p_norm", order, operand)
    return parser.apply_scripts(node, replace(token, subscript=None))


def _parse_inner_product(parser: Parser) -> Node | None:
    r"""Parse `\langle x, y \rangle`. Return None unless both operands may be vectors."""
    token = parser.peek()
    parts = split_tokens(token.children, (",",))
    if len(parts) != 2 or not parser.scope.declarations.array_names:
        return None
    operands = list(map(parser.parse_tokens, parts))
    if not all(map(parser.scope.may_be_array, operands)):
        return None
    return parser.apply_scripts(create_call("inner_product", *operands), parser.advance())


def _parse_component(parser: Parser, subscript: Token) -> Node | None:
    """Parse the operand at the cursor without its subscript, and select the entry that it names."""
    token, scope = parser.peek(), parser.scope
    declared = scope.declarations.variables.get(get_variable_name(replace(token, subscript=None)))
    indices = _split_indices(subscript.children, bool(declared and len(declared.shape) == 2))
    superscript = format_tokens(token.superscript.children) if token.superscript else ""
    is_matrix_operation = len(indices) == 2 and superscript in ("-1", *TRANSPOSES)
    base = replace(token, subscript=None)
    base.superscript = token.superscript if is_matrix_operation else None
    parser.tokens[parser.index] = base
    name, match = get_variable_name(base), match_pattern(parser)
    names = scope.declarations.array_names
    is_array = name in names or scope.bound.get(name) is False or (match and match[0].text in names)
    if not is_array and token.text not in ("()", "[]"):
        parser.tokens[parser.index] = token
        return None
    if len(indices) > 2:
        raise token.create_error("must have one or two indices")
    if len(indices) == 2 and superscript and not is_matrix_operation:
        reason = "may be a power of an entry or an entry of a power"
        raise token.create_error(reason, "add parentheses")
    if token.text == "()" and (children := _distribute_arguments(parser, base)):
        parser.index += 2
        array = parser.parse_tokens([replace(base, children=children)])
    elif not match and parser.peek(1).text == "()":  # a factor, not an argument
        array = parser.parse_tokens([parser.advance()])
    elif superscript == "-1" and is_matrix_operation and not (match and match[0].head.superscript):
        base.superscript = None
        array = create_call("power", parser.parse_atom(), create_integer(-1))
    else:
        array = parser.parse_atom()
    if not is_array and not scope.may_be_array(array):
        parser.apply_scripts(array, token)  # Raises for the undeclared subscript.
    node = create_call("component", array, *map(parser.parse_tokens, indices))
    return node if is_matrix_operation else parser.apply_superscript(node, token)


def _distribute_arguments(parser: Parser, group: Token) -> list[Token]:
    """Read `(AB)(n)` as `(A(n) B(n))`. Return nothing if no symbol in `group` needs them."""
    arguments, children = parser.peek(1), []
    if arguments.text != "()" or arguments.has_scripts:
        return []
    for index, token in enumerate(group.children):
        is_complete = parser.scope.has_variable(get_variable_name(token)) or match_pattern(
            parser.create_parser(group.children[index:])
        )
        is_applied = not is_complete and match_pattern(parser.create_parser([token, arguments]))
        children += [token, arguments] if is_applied else [token]
    return children if len(children) > len(group.children) else []


def _split_indices(tokens: list[Token], is_matrix: bool) -> list[list[Token]]:
    """Split a subscript at its commas, or into its two symbols, as in `ij`, `i1` or `12`."""
    text = get_only_token(tokens).text
    if is_matrix and len(text) == 2 and text.isdecimal():
        return [[Token(digit, tokens[0].column)] for digit in text]
    is_pair = len(tokens) == 2 and all(token.is_name or token.is_number for token in tokens)
    if is_pair and (is_matrix or tokens[0].is_name):
        return [[token] for token in tokens]
    return split_tokens(tokens, (",",))


def join_vector_products(scope: Scope, factors: list[Factor]) -> list[Factor]:
    r"""Join the implicit products around a `\times`, then a `\cdot`, if both may be vectors."""
    if not any(factor.operator == r"\cdot" for factor in factors):
        return factors
    return _join_runs(scope, _join_runs(scope, factors, is_cross=True), is_cross=False)


def _join_runs(scope: Scope, factors: list[Factor], *, is_cross: bool) -> list[Factor]:
    runs: list[list[Factor]] = []
    for factor in factors:
        if not runs or factor.operator not in ("", "/"):
            runs.append([])
        runs[-1].append(factor)
    result = runs[:1]
    for run in runs[1:]:
        left, right = multiply_factors(result[-1]), multiply_factors(run)
        is_operator = run[0].operator == r"\cdot" and run[0].is_cross == is_cross
        if is_operator and scope.may_be_array(left) and scope.may_be_array(right):
            node = create_call("cross_product" if is_cross else "dot_product", left, right)
            result[-1] = [result[-1][0]._replace(node=node)]
        else:
            result.append(run)
    return [factor for run in result for factor in run]
