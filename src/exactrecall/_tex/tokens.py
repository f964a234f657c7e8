"""The LaTeX tokenizer, and a token stream that reads macro arguments."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Self

from exactrecall._validation.limits import format_limit_error

MAX_NESTING_DEPTH = 100

_VERBATIM = "verbatim|Verbatim|lstlisting|minted|comment|filecontents"
_TOKEN = re.compile(
    rf"""
      [^\\{{}}&$\#%^_\[\]~\s]+
    | [ \t]+
    | %[^\n]*\n?[ \t]*
    | \\begin\{{(?P<name>(?:{_VERBATIM})\*?)\}}(?s:.*?)(?:\\end\{{(?P=name)\}}|\Z)
    | \\(?:verb\*?|lstinline)(?P<delimiter>[^A-Za-z\s*{{\[])[^\n]*?(?:(?P=delimiter)|$)
    | \\(?:url|href)\{{[^{{}}\n]*\}}
    | \\[A-Za-z@]+[ \t]*\n?[ \t]*
    | \\?\n[ \t]*
    | \\.
    | .
    """,
    re.VERBOSE | re.MULTILINE,
)
_CONTROL_WORD = re.compile(r"\\[A-Za-z@]+")


class SourceLocation(str):
    """An empty token that holds the file and line of the tokens after it."""

    __slots__ = ("file", "line")

    file: str
    line: int

    def __new__(cls, file: str, line: int) -> Self:
        location = str.__new__(cls)
        location.file, location.line = file, line
        return location

    def __getnewargs__(self) -> tuple[str, int]:  # type: ignore[override]
        return self.file, self.line

    def create_error(self, message: str) -> ValueError:
        """Return a ValueError whose message starts with this file and line."""
        return ValueError(f"{self.file}, line {self.line}: {message}")

    def check_limit(
        self, name: str, value: int, limit: int, *, unit: str = "", hint: str = ""
    ) -> None:
        """Raise the error of `limits.check_limit` at this location if `value` exceeds `limit`."""
        if value > limit:
            raise self.create_error(format_limit_error(name, value, limit, unit=unit, hint=hint))


CommentRewriter = Callable[[str, SourceLocation], list[str]]


def tokenize(
    text: str, file: str | None = None, rewrite_comment: CommentRewriter | None = None
) -> list[str]:
    r"""Split `text` into commands, special characters, spaces and runs of other characters.

    Verbatim material becomes the token `\verbatim`. If `file` is given, a SourceLocation precedes
    the tokens of each line, and `rewrite_comment` maps the text after each `%` to tokens.
    """
    tokens: list[str] = [] if file is None else [SourceLocation(file, 1)]
    line = 1
    for match in _TOKEN.finditer(text):
        token = match[0]
        first_character = token[0]
        if first_character == "\\":
            tokens.append(_normalize_command(token))
        elif first_character in " \t\n":
            tokens.append(" ")
        elif first_character != "%":
            tokens.append(token)
            continue
        elif rewrite_comment and file is not None:
            tokens += rewrite_comment(token[1:].partition("\n")[0], SourceLocation(file, line))
        if file is not None and "\n" in token:
            line += token.count("\n")
            tokens.append(SourceLocation(file, line))
    return tokens


@lru_cache(maxsize=256)
def _normalize_command(token: str) -> str:
    control_word = _CONTROL_WORD.match(token)
    if control_word is None:
        return "\\ " if token[1:2].isspace() else token
    return "\\verbatim" if token[control_word.end() :].strip() else control_word[0]


class TokenStream:
    """Unread tokens, and the source location of the next one.

    `stack` holds the tokens in reverse order, so the next token is `stack[-1]`.
    """

    def __init__(self, tokens: Iterable[str], location: SourceLocation) -> None:
        self.stack = list(tokens)
        self.stack.reverse()
        self.location = location

    def push(self, tokens: list[str]) -> None:
        """Insert `tokens` before the unread tokens."""
        self.stack += tokens[::-1]

    def peek(self) -> str:
        """Return the next non-space token without consuming it, or "" at the end."""
        for token in reversed(self.stack):
            if token and token != " ":
                return token
        return ""

    def read_token(self) -> str:
        """Consume the next command or non-space character. Return "" at the end."""
        while self.stack:
            token = self.stack.pop()
            if isinstance(token, SourceLocation):
                self.location = token
            elif token != " ":
                if len(token) > 1 and token[0] != "\\":
                    self.stack.append(token[1:])
                    return token[0]
                return token
        return ""

    def accept(self, character: str) -> bool:
        """Consume the next non-space character if it equals `character`; return whether it did."""
        return self.peek()[:1] == character and bool(self.read_token())

    def read_argument(self) -> list[str]:
        """Consume a required argument: a group, returned without its braces, or one token."""
        if self.peek() in ("}", "&", ""):
            return []
        token = self.read_token()
        return self.read_until("}") if token == "{" else [token]

    def read_optional_argument(self) -> list[str] | None:
        """Consume an argument in square brackets. Return None if there is none."""
        return self.read_until("]") if self.accept("[") else None

    def read_text_argument(self) -> str:
        """Consume a required argument and return its stripped source text."""
        return "".join(self.read_argument()).strip()

    def read_until(self, delimiter: str) -> list[str]:
        """Consume through the first `delimiter` outside braces; return the tokens before it."""
        start_location, depth = self.location, 0
        tokens: list[str] = []
        while self.stack and depth >= 0:
            token = self.stack.pop()
            if token == delimiter and not depth:
                return tokens
            if token == "{":
                depth += 1
            elif token == "}":
                depth -= 1
            elif isinstance(token, SourceLocation):
                self.location = token
            tokens.append(token)
        raise start_location.create_error(f"the closing {delimiter} is missing")

    def read_remaining(self) -> list[str]:
        """Consume and return all unread tokens."""
        tokens = self.stack[::-1]
        self.stack.clear()
        return tokens

    def skip_arguments(self, signature: str) -> None:
        """Discard arguments: in `signature`, `m` is required, `o` is optional and `s` is a star."""
        for argument_type in signature:
            if argument_type == "m":
                self.read_argument()
            elif argument_type == "o":
                self.read_optional_argument()
            else:
                self.accept("*")


def create_command_set(names: str) -> frozenset[str]:
    """Return the command tokens for the space-separated `names`, which have no backslash."""
    return frozenset("\\" + name for name in names.split())


def substitute_parameters(
    body: list[str], arguments: list[list[str]], max_tokens: int
) -> list[str]:
    """Replace `#1` to `#9` in `body` by `arguments`, stopping once past `max_tokens` tokens."""
    if "#" not in body:
        return body
    result: list[str] = []
    tokens = iter(body)
    for token in tokens:
        if token != "#":
            result.append(token)
            continue
        next_token = next(tokens, "")
        if next_token[:1] and next_token[0] in "123456789"[: len(arguments)]:
            result += arguments[int(next_token[0]) - 1]
            next_token = next_token[1:]
        if next_token:
            result.append(next_token)
        if len(result) > max_tokens:
            break
    return result
