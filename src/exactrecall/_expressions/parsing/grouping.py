"""Nesting of flat tokens into groups, command arguments, scripts and numbers, as TeX sets them."""

from collections.abc import Container
from dataclasses import replace

from exactrecall._expressions.parsing import commands
from exactrecall._expressions.parsing.bars import pair_bars
from exactrecall._expressions.parsing.lexer import scan_tokens
from exactrecall._expressions.parsing.tokens import (
    Spacing,
    Token,
    check_depth,
    format_tokens,
    has_token,
)

_CLOSERS = frozenset(commands.CLOSERS.values()) | {r"\right."}
_INFIX_COMMANDS = {
    r"\over": (r"\frac", ""),
    r"\choose": (r"\binom", ""),
    r"\atop": (r"\atop", ""),
    r"\brack": (r"\atop", "[]"),
    r"\brace": (r"\atop", r"\{\}"),
}
_ALIGNMENT_NAMES = "aligned alignedat split gathered multlined equation align multline"
_ALIGNMENTS = frozenset(rf"\begin{{{name}}}" for name in _ALIGNMENT_NAMES.split())
_DIGIT_GROUP_LENGTH = 3


def read_tokens(latex: str, defined: Container[str] = ()) -> list[Token]:
    """Return the nested tokens of `latex`. `defined` is as for `scan_tokens`."""
    return _Grouper(scan_tokens(latex, defined)).read_list(None)[0]


class _Grouper:
    def __init__(self, tokens: list[Token]) -> None:
        self._stack = tokens[::-1]
        self._depth = 0

    def _peek(self, offset: int = 0) -> str:
        return self._stack[-1 - offset].text if offset < len(self._stack) else ""

    def read_list(self, opener: Token | None, has_rows: bool = False) -> tuple[list[Token], str]:
        """Read through the next unmatched closer. Return the tokens before it, and its text."""
        tokens: list[Token] = []
        while self._stack:
            token = self._stack.pop()
            if token.text in _CLOSERS or token.text.startswith(r"\end{"):
                if opener is None:
                    raise token.create_error("has no opening delimiter")
                return _normalize_list(tokens, has_rows), token.text
            if token.text in ("^", "_", "'"):
                self._attach_script(tokens, token)
            elif token.is_number or (token.text == "." and self._is_leading_point(tokens)):
                tokens.append(self._read_number(token))
            else:
                tokens.append(self._read_item(token))
        if opener is not None:
            raise opener.create_error("has no closing delimiter")
        return _normalize_list(tokens, has_rows), ""

    def _is_leading_point(self, tokens: list[Token]) -> bool:
        is_operand_start = not tokens or tokens[-1].text in commands.OPERATORS - {"."}
        return is_operand_start and self._count_digits(0) > 0

    def _read_number(self, token: Token) -> Token:
        text, column = "0." if token.text == "." else token.text, token.column
        while True:
            if self._count_digits(0) and not self._stack[-1].spacing:
                if self._stack[-1].column != column + 1:
                    raise self._stack[-1].create_error("follows a number", r"write \cdot")
                length = 1
            elif self._peek() == "." and "." not in text and self._count_digits(1):
                length = 2
            elif self._is_digit_group(0) or (self._count_digits(0) and "." in text):
                length = self._count_digits(0)
            elif [self._peek(index) for index in range(3)] == ["{", ",", "}"]:
                if not self._is_digit_group(3) or text == "0":
                    raise token.create_error("has a decimal comma", "write a decimal point")
                del self._stack[-3:]
                length = _DIGIT_GROUP_LENGTH
            else:
                return replace(token, text=text)
            if self._stack[-1].spacing and (
                self._stack[-1].spacing == Spacing.WIDE or self._peek(length) in ("^", "!")
            ):
                return replace(token, text=text)
            for _ in range(length):
                digit = self._stack.pop()
                text, column = text + digit.text, digit.column

    def _count_digits(self, offset: int) -> int:
        """Count the digits from `offset` to the next space, up to one more than a digit group."""
        count = 0
        while count <= _DIGIT_GROUP_LENGTH and "0" <= self._peek(offset + count) <= "9":
            if count and self._stack[-1 - offset - count].spacing:
                break
            count += 1
        return count

    def _is_digit_group(self, offset: int) -> bool:
        return self._count_digits(offset) == _DIGIT_GROUP_LENGTH

    def _read_item(self, token: Token, has_rows: bool = False) -> Token:
        text = token.text
        self._depth += 1
        check_depth(self._depth, token.column)
        if text in commands.CLOSERS:
            self._read_group(token, has_rows)
        elif text.startswith(r"\begin{"):
            token.children, closer = self.read_list(token, text not in _ALIGNMENTS)
            if closer != text.replace("begin", "end", 1):
                raise Token(text, token.column).create_error(f"is closed by {closer}")
            token.text = "{}" if text in _ALIGNMENTS else text
        elif text == r"\genfrac":
            token = self._read_generalized_fraction(token)
        elif count := commands.COMMAND_ARGUMENT_COUNTS.get(text):
            has_degree = text == r"\sqrt" and self._peek() == "["
            token.children = [self._read_argument(token) for _ in range(count + has_degree)]
        self._depth -= 1
        return token

    def _read_group(self, token: Token, has_rows: bool) -> None:
        opener = token.text
        token.children, closer = self.read_list(token, has_rows)
        if (opener, closer) == (r"\{", r"\right.") and len(token.children) == 1:
            token.text, token.children = r"\begin{cases}", token.children[0].children
        elif closer == commands.CLOSERS[opener] or opener + closer in ("[)", "(]"):
            token.text = opener + closer
        else:
            raise Token(opener, token.column).create_error(f"is closed by {closer}")
        if token.text == "()" and has_token(token.children[:1], commands.MODULO_OPERATORS):
            token.text, token.children = (
                r"\pmod",
                [Token("{}", token.column, children=token.children[1:])],
            )

    def _read_argument(self, command: Token) -> Token:
        """Read a brace group or one token, and return it as a brace group."""
        if self._peek() in ("", "^", "_") or self._peek() in _CLOSERS:
            raise command.create_error("has no argument")
        token = self._read_item(self._stack.pop(), command.text == r"\substack")
        if token.text == "{}":
            return token
        if token.text in ("()", "[]") and command.text != r"\sqrt":
            raise token.create_error(f"is not an argument of {command.text}", "put it in braces")
        is_split = (
            token.is_number and self._count_digits(0) and self._stack[-1].column == token.column + 1
        )
        if is_split and command.text not in (r"\frac", r"\binom"):
            raise token.create_error("is only the first digit", "put the argument in braces")
        return Token("{}", token.column, children=[token])

    def _read_delimiter(self) -> str:
        if self._peek() != "{":
            return self._stack.pop().text if self._stack else ""
        text = "" if self._peek(1) == "}" else self._peek(1)
        del self._stack[-3 if text else -2 :]
        return text

    def _read_generalized_fraction(self, command: Token) -> Token:
        delimiters = self._read_delimiter() + self._read_delimiter()
        if delimiters not in ("", "()", "[]", r"\{\}", r"\langle\rangle"):
            raise command.create_error("has unsupported delimiters")
        thickness, _, *operands = (self._read_argument(command) for _ in range(4))
        has_rule = not thickness.children or format_tokens(thickness.children).strip("0.ptmcex")
        fraction = Token(r"\frac" if has_rule else r"\atop", command.column, children=operands)
        return replace(command, text=delimiters or "{}", children=[fraction])

    def _attach_script(self, tokens: list[Token], marker: Token) -> None:
        is_detached = len(tokens) > 1 and tokens[-1].text == "{}" and not tokens[-1].children
        if is_detached and marker.text != "_":  # A subscript may start a pattern, as in {}_1F_2.
            raise marker.create_error("is attached to an empty group")
        if not tokens:
            raise marker.create_error("has no base")
        base = tokens[-1]
        if marker.text == "'":
            base.prime_count += 1
            return
        script = self._read_argument(marker)
        if marker.text == "^" and {child.text for child in script.children} == {r"\prime"}:
            base.prime_count += len(script.children)
        elif base.superscript if marker.text == "^" else base.subscript:
            raise marker.create_error("is a second script on one base", "add braces")
        elif marker.text == "^":
            base.superscript = script
        else:
            base.subscript = script


def _normalize_list(tokens: list[Token], has_rows: bool) -> list[Token]:
    for index, token in enumerate(tokens):
        if token.text in _INFIX_COMMANDS and not token.children:
            text, delimiters = _INFIX_COMMANDS[token.text]
            parts = tokens[:index], tokens[index + 1 :]
            if token.has_scripts or any(
                i.text in _INFIX_COMMANDS and not i.children for i in parts[1]
            ):
                raise token.create_error("is ambiguous", "add braces")
            operands = [
                Token("{}", token.column, children=_normalize_list(part, False)) for part in parts
            ]
            result = Token(text, token.column, children=operands)
            return [Token(delimiters, token.column, children=[result]) if delimiters else result]
    return pair_bars(_merge_braces(tokens if has_rows else _join_lines(tokens)))


def _join_lines(tokens: list[Token]) -> list[Token]:
    """Remove alignment marks and line breaks, and an operator that is repeated after a break."""
    result: list[Token] = []
    is_line_start, spacing = False, Spacing.NONE
    for token in tokens:
        if token.text in ("&", "\\\\") and not token.has_scripts:
            is_line_start |= token.text != "&"
            spacing = Spacing.LINE_BREAK if is_line_start else Spacing.WIDE
        elif token.text != "{}" or token.children or token.has_scripts:
            is_continued = is_line_start and token.text in commands.COMPARISONS
            if is_continued and result and result[-1].text == "," and not result[-1].has_scripts:
                result.pop()  # A row of a chain may end with a comma.
            is_repeated = is_line_start and result and result[-1].text == token.text
            if not (is_repeated and token.text in commands.OPERATORS):
                token.spacing = max(token.spacing, spacing)
                result.append(token)
            is_line_start, spacing = False, Spacing.NONE
    return result


def _merge_braces(tokens: list[Token]) -> list[Token]:
    """Merge brace groups, which print nothing, into `tokens`."""
    result: list[Token] = []
    for index, token in enumerate(tokens):
        children = token.children
        if token.text != "{}":
            result.append(token)
        elif not token.has_scripts:
            if has_token(children[1:], commands.SIGNS):
                _check_braced_sum(token, result[-1:], tokens[index + 1 : index + 2])
            if children:
                children[0].spacing = max(children[0].spacing, token.spacing)
                children[-1].ends_braces = True
            result += children
        elif len(children) == 1 and not children[0].has_scripts:
            child = children[0]
            result.append(
                replace(token, text=child.text, children=child.children, ends_braces=True)
            )
        else:
            result.append(token)
    return result


def _check_braced_sum(group: Token, before: list[Token], after: list[Token]) -> None:
    if any(token.text not in commands.SEPARATORS | {"+"} for token in before) or any(
        token.text not in commands.SEPARATORS | commands.SIGNS and token.spacing < Spacing.WIDE
        for token in after
    ):
        raise group.create_error("is grouped by braces, which print nothing", "add parentheses")
