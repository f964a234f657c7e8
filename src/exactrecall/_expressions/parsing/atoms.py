"""Operands: the dispatch on a token, and numbers, groups, fractions and roots."""

from decimal import Decimal
from fractions import Fraction

from exactrecall._expressions.parsing import commands, environments
from exactrecall._expressions.parsing.arithmetic import Factor, Parser, is_predicate
from exactrecall._expressions.parsing.arrays import (
    is_matrix_expression,
    join_vector_products,
    parse_array_atom,
)
from exactrecall._expressions.parsing.bars import ABSOLUTE_VALUE
from exactrecall._expressions.parsing.calculus import parse_derivative, parse_integral
from exactrecall._expressions.parsing.declarations import get_variable_name
from exactrecall._expressions.parsing.functions import parse_function
from exactrecall._expressions.parsing.nodes import create_call
from exactrecall._expressions.parsing.predicates import parse_condition
from exactrecall._expressions.parsing.reductions import parse_reduction
from exactrecall._expressions.parsing.symbols import (
    check_no_application,
    create_pattern_call,
    create_undeclared_error,
    parse_declared_symbol,
)
from exactrecall._expressions.parsing.tokens import Token, get_only_token, has_token
from exactrecall._expressions.syntax import Call, DefinedCall, Matrix, Node, Number

_COMMANDS = {r"\frac": "divide", r"\binom": "binomial", r"\overline": "conjugate", r"\sqrt": "sqrt"}
_DELIMITED_FUNCTIONS = {
    r"\lfloor\rfloor": "floor",
    r"\lceil\rceil": "ceiling",
    ABSOLUTE_VALUE: "abs",
}
_STACKED_FUNCTIONS = {"()": "binomial", "[]": "stirling_first_unsigned", r"\{\}": "stirling_second"}
_IVERSON_BRACKETS = ("[]", r"\llbracket\rrbracket")


class FormulaParser(Parser):
    """The parser of all supported notation."""

    def parse_atom(self) -> Node:
        """Parse an operand, with its scripts."""
        token = self.peek()
        if node := parse_array_atom(self) or parse_derivative(self) or parse_declared_symbol(self):
            return node
        if token.text in commands.FUNCTIONS:
            return parse_function(self)
        if token.text in commands.BIG_OPERATORS:
            return parse_integral(self) if token.text == r"\int" else parse_reduction(self)
        self.advance()
        if node := self._parse_base(token):
            return self.apply_scripts(node, token)
        self.index -= 1
        raise create_undeclared_error(self)

    def parse_sum(self) -> Node:
        r"""Parse terms joined by signs, or two operands of a defined operator such as `\oplus`."""
        start = self.index
        left = super().parse_sum()
        if (operator := self.peek()).text not in commands.DEFINABLE_OPERATORS:
            return left
        patterns = self.scope.declarations.patterns.get(operator.text, [])
        if len(patterns) != 1:
            hint = f"define one pattern such as 'a {operator.text} b'"
            raise operator.create_error("must have exactly one definition", hint)
        is_in_chain = is_predicate([self.peek(start - self.index - 1)])
        self._check_operand(left, start, operator)
        self.accept(commands.DEFINABLE_OPERATORS)
        start = self.index
        right = super().parse_sum()
        self._check_operand(right, start, operator)
        if self.peek().text in commands.DEFINABLE_OPERATORS:
            raise self.peek().create_error("has no standard precedence", "add parentheses")
        if is_in_chain and operator.text in commands.ALIASES and is_predicate([self.peek()]):
            hint = r"write \land or \lor, or add parentheses"
            raise operator.create_error("may be an operator or a connective", hint)
        arguments = dict(zip(patterns[0].parameters, (left, right), strict=True))
        return create_pattern_call(patterns[0], arguments)

    def _check_operand(self, node: Node, start: int, operator: Token) -> None:
        """Require that `node`, parsed from index `start` on, is one token or a use of a pattern."""
        if self.index > start + 1 and not isinstance(node, DefinedCall):
            raise operator.create_error("has no standard precedence", "add parentheses")

    def parse_factors(self) -> list[Factor]:
        """Parse the factors of one term, in which a product of vectors is one factor."""
        return join_vector_products(self.scope, super().parse_factors())

    def _parse_base(self, token: Token) -> Node | None:
        text, children = token.text, token.children
        if token.is_number:
            if text[0] == "0" and text[1:2].isdecimal():
                raise token.create_error("has a leading zero", "write digit groups as 1{,}000")
            return Number(Fraction(Decimal(text)))
        if text in commands.CONSTANTS:
            check_no_application(self, token)
            return Call(commands.CONSTANTS[text])
        if text == r"\sqrt" and len(children) == 2:
            degree = children[0].children[0].children
            return create_call(
                "root", self.parse_tokens(degree), self.parse_tokens(children[1].children)
            )
        if text in _COMMANDS:
            if text == r"\frac" and token.superscript:
                raise token.create_error("has an exponent but no parentheses", "add parentheses")
            if text == r"\overline":
                self._check_conjugate(token)
            return self._parse_command(_COMMANDS[text], token)
        if text in environments.CASES:
            return environments.parse_cases(self, token)
        if text in environments.MATRICES:
            return environments.parse_matrix(self, token)
        if text == "{}":
            return self._parse_braced_base(token)
        if text in _IVERSON_BRACKETS and is_predicate(children):
            return create_call("iverson", parse_condition(self, children))
        if text in _STACKED_FUNCTIONS or text in _DELIMITED_FUNCTIONS:
            return self._parse_group(token)
        return None

    def _check_conjugate(self, token: Token) -> None:
        """Refuse a bar on a bit or a real array, where a conjugate would have no effect."""
        name = get_variable_name(get_only_token(token.children[0].children))
        domain = self.scope.declarations.variables.get(name)
        if not domain or name in self.scope.bound or domain.number_set == "complex":
            return
        if domain.shape or domain.bounds == ("0", "1"):
            hint = rf"define the pattern '\bar{{{name}}}'"
            raise token.create_error("may be a mean, a complement or a conjugate", hint)

    def _parse_command(self, function: str, token: Token) -> Node:
        return Call(function, tuple(self.parse_tokens(part.children) for part in token.children))

    def _parse_braced_base(self, token: Token) -> Node:
        """Parse braces that carry a script. They print nothing, so they must hold one factor."""
        if not token.children:
            raise token.create_error("has a script on an empty group")
        parser = self.create_parser(token.children)
        node = parser.parse_factor()
        is_open = token.children[0].text in commands.BIG_OPERATORS or (
            token.children[0].text in commands.FUNCTIONS and token.children[-1].text != "()"
        )
        if parser.peek().text or is_open:
            raise token.create_error("is grouped by braces, which print nothing", "add parentheses")
        return node

    def _parse_group(self, token: Token) -> Node:
        text, children = token.text, token.children
        only = get_only_token(children)
        if only.text == r"\atop" and text in _STACKED_FUNCTIONS:
            return self._parse_command(_STACKED_FUNCTIONS[text], only)
        is_matrix = only.text in environments.UNDELIMITED_MATRICES
        node = environments.parse_matrix(self, only) if is_matrix else self.parse_tokens(children)
        if text == ABSOLUTE_VALUE and isinstance(node, Matrix):
            return create_call("determinant", node)
        if text == ABSOLUTE_VALUE and is_matrix_expression(self.scope, node):
            reason = "may be a determinant, a norm or the absolute values of the entries"
            raise token.create_error(reason, r"write \det, or a norm")
        if text in _DELIMITED_FUNCTIONS:
            return create_call(_DELIMITED_FUNCTIONS[text], node)
        is_redundant = len(children) == 1 or (
            has_token(children, ("/",)) and not has_token(children, commands.SIGNS)
        )
        if (
            text != "()"
            and is_redundant
            and not is_matrix
            and not (token.superscript and children[0].children)
        ):
            raise token.create_error(
                "may be a group, an integer part or a fractional part",
                r"write parentheses or \lfloor, or define a pattern such as '[x]: floor'",
            )
        return node
