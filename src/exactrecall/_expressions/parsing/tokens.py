"""Tokens of a math list. A token holds its scripts, and a group or command holds its contents."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from exactrecall._expressions.parsing.commands import CLOSERS, DECORATIONS, LETTERS
from exactrecall._expressions.parsing.errors import UnsupportedNotationError

MAX_NESTING_DEPTH = 50
_MAX_QUOTED_LENGTH = 60
_NAME_PREFIXES = tuple(f"{name}{{" for name in (*DECORATIONS, r"\operatorname", r"\mathrm"))
_GROUP_DELIMITERS = {opener + closer: (opener, closer) for opener, closer in CLOSERS.items()}
_GROUP_DELIMITERS |= {"[)": ("[", ")"), "(]": ("(", "]")}


class Spacing(IntEnum):
    """The explicit space before a token."""

    NONE = 0
    THIN = 1
    WIDE = 2
    LINE_BREAK = 3


@dataclass(slots=True)
class Token:
    r"""A symbol, number, command or group. The text of a group is its two delimiters, as `()`.

    The children of a command are its arguments, as `{}` groups. `ends_braces` marks the last token
    of a brace group that was merged into the surrounding list. `is_cross` marks a `\cdot`
    that was written as `\times`.
    """

    text: str
    column: int
    spacing: Spacing = Spacing.NONE
    children: list["Token"] = field(default_factory=list)
    subscript: "Token | None" = None
    superscript: "Token | None" = None
    prime_count: int = 0
    ends_braces: bool = False
    is_cross: bool = False

    @property
    def is_number(self) -> bool:
        """Whether the token is a decimal literal."""
        return "0" <= self.text[:1] <= "9"

    @property
    def is_name(self) -> bool:
        """Whether the token can be the name of a variable or definition."""
        text = self.text
        return (
            (len(text) == 1 and text.isalpha())
            or text in LETTERS
            or text.startswith(_NAME_PREFIXES)
        )

    @property
    def has_scripts(self) -> bool:
        """Whether the token has a subscript, a superscript or a prime."""
        return bool(self.subscript or self.superscript or self.prime_count)

    def create_error(self, reason: str, hint: str = "") -> UnsupportedNotationError:
        """Return an error that quotes this token, followed by `reason`."""
        text = format_tokens([self])
        text = "".join(item if item.isprintable() else ascii(item)[1:-1] for item in text)
        if len(text) > _MAX_QUOTED_LENGTH:
            text = text[:_MAX_QUOTED_LENGTH] + "..."
        return UnsupportedNotationError(reason, self.column, text, hint)


def check_depth(depth: int, column: int) -> None:
    """Raise UnsupportedNotationError at `column` if `depth` exceeds MAX_NESTING_DEPTH."""
    if depth > MAX_NESTING_DEPTH:
        reason = f"the nesting depth must be at most {MAX_NESTING_DEPTH}"
        raise UnsupportedNotationError(reason, column, hint="move a part into a definition")


def format_name(token: Token) -> str:
    """Return the normalized LaTeX of `token` with its subscript and primes, as `x_{1}`."""
    subscript = f"_{format_tokens([token.subscript])}" if token.subscript else ""
    return token.text + subscript + "'" * token.prime_count


def format_tokens(tokens: Sequence[Token]) -> str:
    """Return normalized LaTeX for `tokens`."""
    result = ""
    for token in tokens:
        opener, closer = _GROUP_DELIMITERS.get(token.text, (token.text, ""))
        text = _join_latex(opener, format_tokens(token.children)) + closer + "'" * token.prime_count
        for marker, script in (("_", token.subscript), ("^", token.superscript)):
            text += marker + format_tokens([script]) if script else ""
        result = _join_latex(result, text)
    return result


def _join_latex(left: str, right: str) -> str:
    is_space_needed = right[:1].isalpha() and "\\" in left and left.rpartition("\\")[2].isalpha()
    return f"{left} {right}" if is_space_needed else left + right


def split_tokens(tokens: Sequence[Token], separators: Container[str]) -> list[list[Token]]:
    """Split `tokens` at each token whose text is in `separators`."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.text in separators and not token.has_scripts:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def get_only_token(tokens: Sequence[Token]) -> Token:
    """Return the token if `tokens` is one token without scripts, and otherwise an empty token."""
    return tokens[0] if len(tokens) == 1 and not tokens[0].has_scripts else Token("", 0)


def has_token(tokens: Sequence[Token], texts: Container[str]) -> bool:
    """Return whether the text of one of `tokens` is in `texts`, not looking into groups."""
    return any(token.text in texts for token in tokens)


def iter_tokens(tokens: Sequence[Token]) -> Iterator[Token]:
    """Yield `tokens` and the tokens in their groups, arguments and superscripts."""
    for token in tokens:
        yield token
        yield from iter_tokens(token.children)
        if token.superscript:
            yield from iter_tokens(token.superscript.children)
