"""The token cursor, and the precedence levels: sums, `mod`, products, powers and factorials."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from exactrecall._expressions.parsing import commands
from exactrecall._expressions.parsing.declarations import INTEGER_SETS, Declarations
from exactrecall._expressions.parsing.errors import UnsupportedNotationError
from exactrecall._expressions.parsing.nodes import (
    create_call,
    create_integer,
    get_integer,
    has_variable,
    join_nodes,
)
from exactrecall._expressions.parsing.tokens import (
    Spacing,
    Token,
    check_depth,
    get_only_token,
    has_token,
)
from exactrecall._expressions.signatures import ARRAY_FUNCTIONS
from exactrecall._expressions.syntax import (
    Call,
    DefinedCall,
    Matrix,
    Node,
    Number,
    Variable,
    find_free_variables,
    iter_children,
    iter_nodes,
)

_PREDICATE_TOKENS = commands.RELATIONS | commands.PROPERTIES | {"not", "and", "or"}
_NO_FACTOR = commands.OPERATORS | {"", "|", "!", r"\setminus"}

_INTEGER_FUNCTIONS = ("add", "negate", "multiply", "min", "max", "abs")
_SCALAR_FUNCTIONS = (
    *("component", "determinant", "trace", "matrix_rank", "inner_product", "iverson"),
    *("norm", "p_norm", "max_norm", "frobenius_norm"),
)


@dataclass
class Scope:
    r"""The state that the parsers of one formula share.

    `bound` maps each bound variable to whether it is an integer. `sign` is the reading of `\pm`,
    or 0 where it has none.
    """

    declarations: Declarations
    bound: dict[str, bool] = field(default_factory=dict)
    sign: int = 0
    has_used_sign: bool = False
    reparse_count: int = 0
    depth: int = 0

    def has_variable(self, name: str) -> bool:
        """Return whether `name` is a bound or declared variable."""
        return name in self.bound or name in self.declarations.variables

    def is_integer(self, node: Node) -> bool:
        """Return whether the declarations show that the value of `node` is an integer."""
        match node:
            case Variable(name) if name in self.bound:
                return self.bound[name]
            case Variable(name):
                return self.declarations.variables[name].number_set in INTEGER_SETS
            case Call(function, arguments) if function in _INTEGER_FUNCTIONS:
                return all(map(self.is_integer, arguments))
            case Call("floor" | "ceiling"):
                return True
        return get_integer(node) is not None

    def may_be_complex(self, node: Node) -> bool:
        """Return whether `node` uses the imaginary unit or a variable that is declared complex."""
        names = find_free_variables(node) - self.bound.keys()
        return Call("imaginary_unit") in iter_nodes(node) or any(
            self.declarations.variables[name].number_set == "complex" for name in names
        )

    def may_be_array(self, node: Node) -> bool:
        """Return whether the declarations allow the value of `node` to be a vector or a matrix."""
        match node:
            case Variable(name) | DefinedCall(name) if name in self.declarations.array_names:
                return True
            case Call(function) if function in _SCALAR_FUNCTIONS + ARRAY_FUNCTIONS:
                return function in ARRAY_FUNCTIONS
        return isinstance(node, Matrix) or any(map(self.may_be_array, iter_children(node)))

    @contextmanager
    def bind(self, names: Sequence[str], *, is_integer: bool) -> Iterator[None]:
        """Bind `names` in the block."""
        outer = self.bound
        self.bound = outer | dict.fromkeys(names, is_integer)
        self.depth += len(names) - 1
        yield
        self.depth -= len(names) - 1
        self.bound = outer


class Factor(NamedTuple):
    """A factor with its first token, and the operator before it, which is empty if implicit."""

    operator: str
    token: Token
    node: Node
    is_cross: bool = False


def is_predicate(tokens: Sequence[Token]) -> bool:
    """Return whether `tokens` hold a relation or a property outside all groups."""
    return has_token(tokens, _PREDICATE_TOKENS)


def multiply_factors(factors: Sequence[Factor]) -> Node:
    """Return the product of `factors`. A slash divides the factors since the last operator."""
    operands: list[Node] = []
    start = 0
    for operator, _, node, _ in factors:
        if operator == "/":
            operands[start:] = [
                create_call("divide", join_nodes("multiply", operands[start:]), node)
            ]
        else:
            start = len(operands) if operator else start
            operands.append(node)
    return join_nodes("multiply", operands)


class Parser(ABC):
    """A cursor over one list of tokens. `column` locates errors in an empty list."""

    def __init__(self, tokens: Sequence[Token], scope: Scope, column: int) -> None:
        self.tokens = list(tokens)
        self.scope = scope
        self.index = 0
        self._end = Token("", tokens[-1].column if tokens else column)
        self.open_variables: list[str] = []  # bound by operators whose body has no delimiter

    @abstractmethod
    def parse_atom(self) -> Node:
        """Parse an operand, with its scripts."""

    def create_parser(self, tokens: Sequence[Token]) -> Self:
        """Return a parser for `tokens` in the same scope."""
        return type(self)(tokens, self.scope, self.peek(-1).column)

    def parse_tokens(self, tokens: Sequence[Token]) -> Node:
        """Parse all of `tokens` as an expression."""
        parser = self.create_parser(tokens)
        node = parser.parse_sum()
        parser.expect_end()
        return node

    def peek(self, offset: int = 0) -> Token:
        """Return the token at `offset` from the cursor, or an empty token outside the list."""
        index = self.index + offset
        return self.tokens[index] if 0 <= index < len(self.tokens) else self._end

    def advance(self) -> Token:
        """Consume and return the next token."""
        self.index += 1
        return self.peek(-1)

    def accept(self, texts: Container[str]) -> str:
        """Consume the next token if it is one of `texts`. Return its text, or an empty string."""
        token = self.peek()
        if token.text not in texts:
            return ""
        if token.has_scripts:
            raise token.create_error("must not have a script")
        self.index += 1
        return token.text

    def expect_end(self) -> None:
        """Raise UnsupportedNotationError if a token remains."""
        if self.peek().text:
            raise self.create_unexpected_error()

    def create_unexpected_error(self) -> UnsupportedNotationError:
        """Return the error for the next token."""
        if self.peek().text:
            return self.peek().create_error("is not expected here")
        return UnsupportedNotationError("an operand is missing", self._end.column)

    def is_at_factor(self) -> bool:
        """Return whether the next token continues an implicit product."""
        token = self.peek()
        is_condition = token.text == "()" and is_predicate(token.children)
        return not (token.text in _NO_FACTOR or token.spacing >= Spacing.WIDE or is_condition)

    def parse_sum(self) -> Node:
        """Parse terms joined by signs."""
        terms: list[Node] = []
        open_variables: list[str] = []
        has_plain_term = False
        while not terms or self.peek().text in commands.SIGNS:
            is_negative = self._parse_sign()
            token = self.peek()
            self.open_variables = []
            term = multiply_factors(self.parse_factors())
            if open_variables and has_variable(term, open_variables):
                reason = "starts a term that uses the variable of an earlier sum or integral"
                raise token.create_error(reason, "put the body of that operator in parentheses")
            open_variables += self.open_variables
            if self.peek().text not in commands.MODULO_OPERATORS:
                has_plain_term = True
            elif has_plain_term or self.open_variables:
                raise self.peek().create_error("has an ambiguous left operand", "add parentheses")
            else:
                self.accept(commands.MODULO_OPERATORS)
                if is_negative and not terms:
                    term, is_negative = create_call("negate", term), False
                term = create_call("modulo", term, multiply_factors(self.parse_factors()))
            terms.append(create_call("negate", term) if is_negative else term)
        return join_nodes("add", terms)

    def _parse_sign(self) -> bool:
        """Consume the signs before a term, and return whether they negate it."""
        is_negative = False
        while sign := self.accept(commands.SIGNS):
            if sign in ("+", "-"):
                is_negative ^= sign == "-"
            elif self.scope.sign:
                is_negative ^= (sign == r"\pm") == (self.scope.sign < 0)
                self.scope.has_used_sign = True
            else:
                raise self.peek(-1).create_error("has two values", "write + or -")
        return is_negative

    def parse_factors(self) -> list[Factor]:
        """Parse the factors of one term."""
        factors = [Factor("", self.peek(), self.parse_factor())]
        while (operator := self.accept(commands.PRODUCT_OPERATORS)) or self.is_at_factor():
            token = self.peek()
            if factors[-1].operator == "/" and operator in ("", "/"):
                hint = r"write \frac, or put the denominator in parentheses"
                raise token.create_error("may or may not be part of the denominator", hint)
            if not operator:
                self._check_juxtaposition(token)
            is_cross = bool(operator) and self.peek(-1).is_cross
            is_negative = bool(operator) and self._parse_sign()
            node = self.parse_factor()
            node = create_call("negate", node) if is_negative else node
            factors.append(Factor(operator, token, node, is_cross))
        return factors

    def _check_juxtaposition(self, token: Token) -> None:
        previous = self.peek(-1)
        if not previous.is_number or previous.has_scripts:
            return
        if token.is_number and not (
            token.spacing and (token.superscript or self.peek(1).text == "!")
        ):
            raise token.create_error("follows a number", r"write \cdot")
        if token.text == r"\frac" and all(
            item.is_number and not item.has_scripts
            for part in token.children
            for item in part.children
        ):
            raise token.create_error(
                "may be a factor or part of a mixed number", r"write \cdot or +"
            )

    def parse_factor(self) -> Node:
        """Parse an operand with its factorial."""
        self.scope.depth += 1
        check_depth(self.scope.depth, self.peek().column)
        node = self._parse_factorial(self.parse_atom())
        self.scope.depth -= 1
        return node

    def _parse_factorial(self, node: Node) -> Node:
        if self.peek().text != "!":
            return node
        if self.peek(-1).text == "!":
            raise self.peek().create_error("is a repeated factorial", "add parentheses")
        function, token = "factorial", self.advance()
        if self.peek().text == "!" and not token.has_scripts:
            function, token = "double_factorial", self.advance()
        return self.apply_scripts(create_call(function, node), token)

    def apply_scripts(self, base: Node, token: Token) -> Node:
        """Apply the superscript of `token`, which must have no subscript or prime, to `base`."""
        if token.subscript or token.prime_count:
            hint = "define its pattern, such as '(x)_{n}: rising_factorial'"
            raise token.create_error("has an undeclared subscript or prime", hint)
        return self.apply_superscript(base, token)

    def apply_superscript(self, base: Node, token: Token) -> Node:
        """Apply the superscript of `token`, if it has one, to `base`."""
        if token.superscript is None:
            return base
        exponent = token.superscript.children
        only = get_only_token(exponent)
        if node := self._apply_transpose(base, exponent):
            return node
        if only.text == "*":
            is_defined = any(isinstance(node, DefinedCall) for node in iter_nodes(base))
            if token.text in commands.FUNCTIONS or not (
                is_defined or self.scope.may_be_complex(base)
            ):
                hint = r"write \overline, or define a pattern of this form"
                if self.scope.may_be_array(base):
                    hint = "write ^T, or define a pattern such as 'A^{*}: conjugate_transpose'"
                raise token.create_error("may be a conjugate or another symbol", hint)
            is_array = self.scope.may_be_array(base)
            return create_call("scalar_conjugate" if is_array else "conjugate", base)
        if only.text == r"\dagger" and self.scope.may_be_array(base):
            hint = r"write ^H, or define a pattern such as 'A^{\dagger}: conjugate_transpose'"
            raise token.create_error("may be a conjugate transpose or a pseudoinverse", hint)
        if only.text in (r"\underline", r"\overline"):
            count = self.parse_tokens(only.children[0].children)
            if only.text == r"\underline":
                return create_call("falling_factorial", base, count)
            if base == Call("euler_number") or self.scope.may_be_complex(count):
                return create_call("power", base, create_call("conjugate", count))
            return create_call("rising_factorial", base, count)
        if only.text == "()" and len(only.children) == 1 and not isinstance(base, Number):
            raise token.create_error(
                "may be a power, a derivative or a rising factorial",
                "remove the parentheses, or define a pattern such as 'x^{(n)}: rising_factorial'",
            )
        return create_call("power", base, self.parse_tokens(exponent))

    def _apply_transpose(self, base: Node, exponent: Sequence[Token]) -> Node | None:
        """Apply a superscript `T`, `H`, `-T` or `-H`. Return None for any other `exponent`."""
        is_inverse = get_only_token(exponent[:1]).text == "-"
        text = get_only_token(exponent[is_inverse:]).text
        if text not in (r"\top", "T", "H") or not self._is_transposed(base, exponent[-1]):
            return None
        node = create_call("conjugate_transpose" if text == "H" else "transpose", base)
        return create_call("power", node, create_integer(-1)) if is_inverse else node

    def _is_transposed(self, base: Node, token: Token) -> bool:
        exponent, variables = token.text, self.scope.declarations.variables
        shapes = [variables[name].shape for name in find_free_variables(base) if name in variables]
        if exponent in variables and any(shapes) and self.scope.may_be_array(base):
            if variables[exponent].shape:  # An array is never an exponent.
                return True
            hint = rf"rename the variable {exponent}, or write ^\top for a transpose"
            raise token.create_error("may be an exponent or denote a transpose", hint)
        if self.scope.has_variable(exponent) or exponent in self.scope.declarations.patterns:
            return False
        is_matrix = any(isinstance(node, Matrix | DefinedCall) for node in iter_nodes(base))
        return (
            exponent == r"\top" or (is_matrix and exponent == "T") or self.scope.may_be_array(base)
        )
