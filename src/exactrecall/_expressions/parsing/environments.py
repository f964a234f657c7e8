"""The `cases` and matrix environments."""

from exactrecall._expressions.parsing.arithmetic import Parser, is_predicate
from exactrecall._expressions.parsing.nodes import create_call
from exactrecall._expressions.parsing.predicates import parse_condition, strip_punctuation
from exactrecall._expressions.parsing.tokens import Token, has_token, split_tokens
from exactrecall._expressions.syntax import Cases, Matrix, Node

UNDELIMITED_MATRICES = (r"\begin{matrix}", r"\begin{smallmatrix}", r"\begin{array}")
MATRICES = tuple(rf"\begin{{{kind}{size}matrix}}" for kind in "pbv" for size in ("", "small"))
CASES = (r"\begin{cases}", r"\begin{dcases}")


def _split_cells(token: Token) -> list[list[list[Token]]]:
    rows = [split_tokens(row, ("&",)) for row in split_tokens(token.children, ("\\\\",)) if row]
    if not rows:
        raise token.create_error("is empty")
    return rows


def _is_case(row: list[list[Token]]) -> bool:
    return len(row) == 2 and (is_predicate(row[1]) or has_token(row[1], ("otherwise",)))


def parse_matrix(parser: Parser, token: Token) -> Node:
    """Parse a matrix environment. A `vmatrix` is its determinant.

    A `pmatrix` whose second column has a condition in every row is parsed as `cases`.
    """
    rows = _split_cells(token)
    if token.text == r"\begin{pmatrix}" and all(map(_is_case, rows)):
        return parse_cases(parser, token)
    if len(set(map(len, rows))) > 1:
        raise token.create_error("has rows of different lengths")
    matrix = Matrix(len(rows[0]), tuple(parser.parse_tokens(cell) for row in rows for cell in row))
    return create_call("determinant", matrix) if token.text.startswith(r"\begin{v") else matrix


def parse_cases(parser: Parser, token: Token) -> Node:
    """Parse rows of a value and a condition, of which the last may be "otherwise"."""
    conditions, values, default = [], [], None
    for value_tokens, *cells in _split_cells(token):
        condition = strip_punctuation([item for cell in cells for item in cell])
        if condition and condition[0].text == ",":
            del condition[0]
        if not condition or default is not None:
            raise token.create_error(
                "must have a value, & and a condition in each row, and 'otherwise' last"
            )
        value = parser.parse_tokens(strip_punctuation(value_tokens))
        if [item.text for item in condition] == ["otherwise"]:
            default = value
        else:
            conditions.append(parse_condition(parser, condition))
            values.append(value)
    return Cases(tuple(conditions), tuple(values), default)
