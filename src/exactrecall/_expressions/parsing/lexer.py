"""Conversion of LaTeX to a flat list of tokens with one spelling for each symbol."""

import re
import unicodedata
from collections.abc import Container

from exactrecall._expressions.parsing import commands
from exactrecall._expressions.parsing.errors import UnsupportedNotationError
from exactrecall._expressions.parsing.tokens import Spacing, Token, check_depth
from exactrecall._tex.tokens import tokenize
from exactrecall._validation.limits import format_limit_error

MAX_FORMULA_LENGTH = 20_000

_COMMENT = re.compile(r"(\\.)|%[^\n]*", re.DOTALL)
_DIMENSION = re.compile(r"\[?-?[0-9.]+(?:pt|mm|cm|em|ex|mu|in)\]?")
_SCRIPT_MARKERS = dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "^") | dict.fromkeys("₀₁₂₃₄₅₆₇₈₉₊₋ₙₖ", "_")
_DIGRAPHS = {
    ("<", "="): r"\le",
    (">", "="): r"\ge",
    (":", "="): "=",
    (r"\not", "="): r"\ne",
    (r"\not", r"\in"): r"\notin",
    (r"\not", r"\equiv"): r"\nequiv",
    (r"\not", r"\mid"): r"\nmid",
    (r"\not", "|"): r"\nmid",
}


def scan_tokens(latex: str, defined: Container[str] = ()) -> list[Token]:
    r"""Return the tokens of `latex`, without sizes, styles, labels and spaces.

    An operator in `defined` loses its default meaning, as `\wedge` does that of "and".
    """
    if len(latex) > MAX_FORMULA_LENGTH:
        reason = format_limit_error("the length", len(latex), MAX_FORMULA_LENGTH, unit="characters")
        raise UnsupportedNotationError(reason, MAX_FORMULA_LENGTH + 1)
    source = _COMMENT.sub(lambda match: match[1] or " " * len(match[0]), latex)
    symbols, offset = [], 0
    for text in tokenize(source):
        if text.isspace() or (offset := source.find(text[0], offset)) < 0:
            continue
        if text[0] == "\\":
            symbols.append(Token(text, offset + 1))
        else:
            symbols += [Token(item, column) for column, item in enumerate(text, offset + 1)]
        offset += len(text)
    return _Scanner(symbols, 0, defined).scan()


class _Scanner:
    """Normalizes single characters and commands. `_stack` has the unread ones in reverse order."""

    def __init__(self, symbols: list[Token], depth: int, defined: Container[str]) -> None:
        self._stack = symbols[::-1]
        self._defined = defined
        self._depth = depth
        self._tokens: list[Token] = []
        self._spacing = Spacing.NONE

    def scan(self) -> list[Token]:
        while self._stack:
            self._scan_symbol(self._stack.pop())
        return self._tokens

    def _emit(self, text: str, column: int) -> None:
        previous = self._tokens[-1].text if self._tokens else ""
        if digraph := _DIGRAPHS.get((previous, text)):
            self._tokens[-1].text = digraph
        elif text == "." == previous and len(self._tokens) > 1 and self._tokens[-2].text == ".":
            self._tokens[-2:] = [Token(r"\ldots", column - 2)]
        else:
            self._tokens.append(Token(text, column, self._spacing))
        self._spacing = Spacing.NONE

    def _add_spacing(self, spacing: Spacing) -> None:
        self._spacing = max(self._spacing, spacing)

    def _accept(self, text: str) -> bool:
        return bool(self._stack and self._stack[-1].text == text and self._stack.pop())

    def _read_argument(self, command: Token) -> list[Token]:
        if self._stack and self._stack[-1].text != "{":
            return [self._stack.pop()]
        return self._read_group(command, int(self._accept("{")))

    def _read_group(self, command: Token, depth: int) -> list[Token]:
        symbols = []
        while self._stack:
            symbols.append(self._stack.pop())
            depth += (symbols[-1].text == "{") - (symbols[-1].text == "}")
            if not depth:
                return symbols[:-1]
            check_depth(depth, command.column)
        raise command.create_error("has no complete argument")

    def _read_text(self, command: Token) -> str:
        symbols = self._read_argument(command)
        return "".join(commands.ALIASES.get(symbol.text, symbol.text) for symbol in symbols)

    def _scan_symbol(self, symbol: Token) -> None:
        text, column = commands.ALIASES.get(symbol.text, symbol.text), symbol.column
        if text in commands.IGNORED or text.isspace():
            return
        if symbol.text in commands.DEFINABLE_OPERATORS and symbol.text in self._defined:
            self._emit(symbol.text, column)
        elif symbol.text in commands.CROSSES:
            self._emit(text, column)
            self._tokens[-1].is_cross = True
        elif len(text) == 1 and text in _SCRIPT_MARKERS:
            self._scan_unicode_script(symbol)
        elif text in commands.THIN_SPACES:
            self._add_spacing(Spacing.THIN)
        elif text[0] != "\\":
            self._emit(text, column)
        elif text in commands.WIDE_SPACES:
            self._add_spacing(Spacing.WIDE)
        elif text in commands.LEFT_SIZES or text in commands.RIGHT_SIZES:
            self._scan_delimiter(symbol)
        elif text in commands.IGNORED_WITH_ARGUMENT or text == r"\hspace":
            self._accept("*")
            self._read_argument(symbol)
            self._add_spacing(Spacing.WIDE if text == r"\hspace" else Spacing.NONE)
        elif text in commands.TEXT_COMMANDS or text in commands.UPRIGHT_COMMANDS:
            self._accept("*")
            self._scan_words(self._read_argument(symbol), symbol)
        elif text in (r"\overset", r"\stackrel"):  # A note above an equals sign.
            self._read_argument(symbol)
            self._emit("=" if self._read_text(symbol) == "=" else text, column)
        elif text == r"\rm":
            symbols = self._read_group(symbol, 1)
            self._stack.append(Token("}", column))
            self._scan_words(symbols, symbol)
        elif text in commands.DECORATIONS:
            self._scan_decoration(symbol, text)
        elif text in (r"\begin", r"\end"):
            name = self._read_text(symbol).rstrip("*")
            if text == r"\begin" and name in ("array", "subarray", "alignedat"):
                self._read_argument(symbol)
            self._emit(f"{text}{{{name}}}", column)
        else:
            self._emit(text, column)
            if text in ("\\\\", r"\kern", r"\mkern"):
                self._skip_dimension(text)

    def _scan_decoration(self, command: Token, text: str) -> None:
        r"""Scan an accent or font as part of a name. `\dot{x_i}` is `\dot{x}_i`."""
        symbols = self._read_argument(command)
        texts = [commands.ALIASES.get(symbol.text, symbol.text) for symbol in symbols]
        if texts[1:2] == ["_"] and (len(texts) == 3 or texts[2::2] == ["{", "}"]):
            self._stack += symbols[:0:-1]
            del texts[1:]
        self._emit(f"{text}{{{''.join(texts)}}}", command.column)

    def _skip_dimension(self, command: str) -> None:
        match = _DIMENSION.match("".join(symbol.text for symbol in self._stack[:-12:-1]))
        if match and (command == "\\\\") == match[0].startswith("["):
            del self._stack[-len(match[0]) :]
            if command != "\\\\":
                self._spacing = max(self._tokens.pop().spacing, Spacing.THIN)

    def _scan_delimiter(self, size: Token) -> None:
        is_left = size.text in commands.LEFT_SIZES
        if not (text := self._read_text(size)):
            raise size.create_error("has no delimiter")
        text = {"<": r"\langle", ">": r"\rangle"}.get(text, text)
        if text == "|":
            is_evaluation = self._stack and self._stack[-1].text == "_"
            text = r"\lvert" if is_left else "|" if is_evaluation else r"\rvert"
        if text != ".":
            self._emit(text, size.column)
        elif not is_left and self._tokens and self._tokens[-1].text.startswith(r"\end"):
            self._emit(r"\right.", size.column)

    def _scan_unicode_script(self, symbol: Token) -> None:
        marker, script = _SCRIPT_MARKERS[symbol.text], symbol.text
        while self._stack and _SCRIPT_MARKERS.get(self._stack[-1].text) == marker:
            script += self._stack.pop().text
        for text in f"{marker}{{{unicodedata.normalize('NFKC', script)}}}":
            self._emit(commands.ALIASES.get(text, text), symbol.column)

    def _scan_words(self, symbols: list[Token], command: Token) -> None:
        """Scan upright text. Its words are keywords or names, and the rest is mathematics."""
        check_depth(self._depth, command.column)
        result: list[Token] = []
        is_math, word_end = False, -1
        for symbol in symbols:
            is_math ^= symbol.text in ("$", r"\(", r"\)")
            if is_math or not (symbol.text.isascii() and symbol.text.isalpha()):
                result.append(symbol)
                continue
            if symbol.column != word_end:
                result.append(Token("", symbol.column, children=[command]))
            result[-1].text += symbol.text
            word_end = symbol.column + 1
        words = []
        for symbol in _merge_phrases(result):
            texts = _convert_word(symbol.text) if symbol.children else [symbol.text]
            words += [Token(text, symbol.column) for text in texts]
        for token in _Scanner(words, self._depth + 1, self._defined).scan():
            self._add_spacing(token.spacing)
            self._emit(token.text, token.column)


def _merge_phrases(symbols: list[Token]) -> list[Token]:
    """Merge `commands.PHRASES` and remove the article "a". Only word tokens have children."""
    result: list[Token] = []
    for symbol in symbols:
        previous = result[-1].text if result and result[-1].children else ""
        if phrase := commands.PHRASES.get((previous, symbol.text)):
            result[-1] = Token(phrase, result[-1].column, children=result[-1].children)
        elif not (symbol.children and (previous, symbol.text) == ("is", "a")):
            result.append(symbol)
        if len(result) > 1 and result[-2].children and result[-2].text == "a":
            word = result[-1].text
            if word in commands.PROPERTIES and word[0] not in "aeiou":
                del result[-2]
    return result


def _convert_word(word: str) -> list[str]:
    """Return the token texts for an upright `word`."""
    if word[0] == "\\":
        return [word]
    if word in ("For", "If", "When", "Where", "Otherwise"):
        word = word.lower()
    if word in commands.FILLER_WORDS:
        return []
    if word in commands.KEYWORDS:
        return [commands.KEYWORDS[word]]
    if word in ("d", "e", "i"):
        return [rf"\mathrm{{{word}}}"]
    if len(word) == 2 and word[0] == "d":
        return [r"\mathrm{d}", word[1]]
    if word in commands.WORD_SYMBOLS:
        return commands.WORD_SYMBOLS[word].split()
    if "\\" + word in commands.FUNCTIONS:
        return ["\\" + word]
    return [word if len(word) == 1 else rf"\operatorname{{{word}}}"]
