"""Conversion of the LaTeX tokens of a cell to markup."""

import re
import unicodedata
from contextlib import suppress
from functools import cache

from exactrecall._expressions.markup_symbols import CLOSE, OPEN, OVERLINE
from exactrecall._tables.parsing import tex_commands
from exactrecall._tables.parsing.markup import (
    build_fraction_markup,
    detect_ambiguous_superscript,
    normalize_text,
)
from exactrecall._tables.parsing.number_settings import (
    DEFAULT_SETTINGS,
    SETTING_COMMANDS,
    NumberSettings,
)
from exactrecall._tables.parsing.siunitx import (
    DEFAULT_OPTIONS,
    UnsupportedNumberError,
    format_number,
    update_options,
)
from exactrecall._tables.parsing.spacing import read_space
from exactrecall._tex.tokens import MAX_NESTING_DEPTH, SourceLocation, TokenStream, tokenize

MAX_SPAN = 1000

# In text mode `--` is one dash, which may be a minus sign. Anywhere else it is two signs.
_DASH_LIGATURE = "\ue005"
_WHITE = re.compile(r"[Ww]hite|1(?:, ?1){0,2}|255, ?255, ?255|(?i:ffffff)")
_MIXED_NUMBER = re.compile(r"(-?[0-9]+) ([0-9]{1,2})/([0-9]{1,3})")  # math mode drops the space
_SPECIAL_CHARACTERS = frozenset("\\{}$^_~")


class Flattener:
    r"""A converter from the tokens of one cell to markup.

    `flatten_cell` sets `column_span` and `row_span` from `\multicolumn` and `\multirow`, and sets
    `error` to the cause if the printed number cannot be determined.
    """

    def __init__(
        self,
        location: SourceLocation,
        settings: NumberSettings = DEFAULT_SETTINGS,
        in_math: bool = False,
    ) -> None:
        self.column_span = self.row_span = 1
        self.error = ""
        self._location = location
        self._settings = settings
        self._in_math = in_math
        self._styled_digit_count = 0  # digits that are white or raised

    def flatten_cell(self, tokens: list[str]) -> str:
        """Return the markup that `tokens` print."""
        markup = normalize_text(self._flatten(tokens, 0)).replace(_DASH_LIGATURE, "--")
        mixed_number = "/" in markup and _MIXED_NUMBER.fullmatch(markup)
        if mixed_number and not self._in_math and "".join(tokens).strip() == markup:
            markup = mixed_number[1] + build_fraction_markup(*mixed_number.group(2, 3))
        self.error = self.error or detect_ambiguous_superscript(markup, tokens)
        if self._styled_digit_count and self._styled_digit_count < _count_digits(markup):
            self.error = "some of its digits are white or raised, and others are not"
        return markup

    def _flatten_group(self, tokens: list[str], depth: int, in_math: bool | None = None) -> str:
        """Flatten `tokens`, then restore the mode and the siunitx options."""
        saved_state = self._settings, self._in_math
        self._in_math = self._in_math if in_math is None else in_math
        markup = self._flatten(tokens, depth)
        self._settings, self._in_math = saved_state
        return markup

    def _mark_ligatures(self, text: str) -> str:
        return text if self._in_math else text.replace("--", _DASH_LIGATURE)

    def _flatten(self, tokens: list[str], depth: int) -> str:
        if depth:
            self._location.check_limit("nesting depth", depth, MAX_NESTING_DEPTH)
        if _SPECIAL_CHARACTERS.isdisjoint(text := "".join(tokens)) and "--" not in text:
            return text
        stream = TokenStream(tokens, self._location)
        stack, parts = stream.stack, []
        while stack:
            token = stack.pop()
            if token[:1] not in _SPECIAL_CHARACTERS:
                parts.append(self._mark_ligatures(token))
            elif token in ("\\over", "\\choose"):
                denominator = self._flatten(stream.read_remaining(), depth + 1)
                return (build_fraction_markup if token == "\\over" else _build_binomial_markup)(
                    "".join(parts), denominator
                )
            elif token in ("$", "\\(", "\\)"):
                self._in_math = not self._in_math
            else:
                parts.append(self._flatten_command(token, stream, depth + 1))
        return "".join(parts)

    def _flatten_command(self, name: str, stream: TokenStream, depth: int) -> str:
        def flatten_argument(in_math: bool | None = None) -> str:
            return self._flatten_group(stream.read_argument(), depth, in_math)

        if name == "{":
            return self._flatten_group(stream.read_until("}"), depth)
        if name in ("^", "_"):
            return f"{name}{OPEN}{flatten_argument()}{CLOSE}"
        if name in tex_commands.SYMBOLS:
            return tex_commands.SYMBOLS[name]
        if name in tex_commands.COLORS:
            stream.read_optional_argument()
            is_white = _WHITE.fullmatch(stream.read_text_argument())
            text = (
                flatten_argument()
                if name == "\\textcolor"
                else self._flatten(stream.read_remaining(), depth)
            )
            self._styled_digit_count += _count_digits(text) if is_white else 0
            # A white sign only aligns, like a phantom; white digits may be on a dark cell.
            return " " if is_white and text.strip() in ("-", "+") else text
        if name in tex_commands.WRAPPERS:
            stream.skip_arguments(tex_commands.WRAPPERS[name])
            is_text_box = name.startswith("\\text") or name in tex_commands.TEXT_BOXES
            # Like math mode, \texttt has no ligatures.
            text = flatten_argument(name == "\\texttt" if is_text_box else None)
            self._styled_digit_count += _count_digits(text) if name == "\\raisebox" else 0
            return text
        if name == "\\ensuremath":
            return flatten_argument(True)
        if name in SETTING_COMMANDS:
            self._settings = self._settings.apply_command(name, stream)
            return ""
        if name in tex_commands.SIUNITX_NUMBERS or name in tex_commands.NUMPRINT_NUMBERS:
            return self._format_number(name, stream, depth)
        if name in tex_commands.IGNORED_COMMANDS:
            stream.skip_arguments(tex_commands.IGNORED_COMMANDS[name])
            if name in ("\\left", "\\right"):
                stream.accept(".")  # no delimiter
            elif name == "\\!" and self._in_math:
                stream.push([stream.read_token()])  # math mode drops the space in `16,\! 777`
            return ""
        if (space := read_space(name, stream)) is not None:
            return space
        if name in tex_commands.FRACTIONS:
            stream.read_optional_argument()
            return build_fraction_markup(flatten_argument(), flatten_argument())
        if name in tex_commands.BINOMIALS:
            return _build_binomial_markup(flatten_argument(), flatten_argument())
        if name in tex_commands.DIAGONAL_BOXES:
            stream.read_optional_argument()
            return f"{flatten_argument()} \\ {flatten_argument()}"
        if name == "\\sqrt":
            degree = self._flatten(stream.read_optional_argument() or [], depth)
            return f"√{f'[{degree}]' if degree else ''}{OPEN}{flatten_argument()}{CLOSE}"
        if name in ("\\textsuperscript", "\\textsubscript"):
            return f"{'^' if 'super' in name else '_'}{OPEN}{flatten_argument()}{CLOSE}"
        if name == "\\multicolumn":
            self.column_span = max(1, self._read_span(name, stream))
            stream.skip_arguments("m")
            return flatten_argument()
        if name == "\\multirow":
            stream.read_optional_argument()
            self.row_span = self._read_span(name, stream) or 1
            stream.skip_arguments("omo")
            return flatten_argument()
        if name.startswith(("\\begin{", "\\end{")):
            signature = tex_commands.TABLE_ENVIRONMENTS.get(name[7:-1], "")
            stream.skip_arguments(signature.partition("c")[0])
            if "c" in signature and re.search(r"(?<![\\a-zA-Z])[SD]", stream.read_text_argument()):
                self.error = "an S or D column in a nested table is not supported"
            stream.skip_arguments(signature.partition("c")[2])
            return "" if "tabular" in name else name
        if name == "\\char" and stream.peek() == "34":  # how `escape` writes a straight quote
            stream.skip_arguments("mm")
            return '"'
        if name in tex_commands.REPETEND_MARKS or name[1:] in _load_accents():
            text = flatten_argument()
            if name in tex_commands.REPETEND_MARKS and text.isdigit():
                return f"{OVERLINE}{text}{OVERLINE}"
            return text + _load_accents().get(name[1:], "\N{COMBINING OVERLINE}")
        return _load_symbols().get(name[1:]) or self._flatten_unknown_command(name, stream, depth)

    def _format_number(self, name: str, stream: TokenStream, depth: int) -> str:
        r"""Return what `\num` or a similar command prints, with the unit if there is one."""
        optional = stream.read_optional_argument() or []
        text = normalize_text(self._flatten_group(stream.read_argument(), depth, in_math=True))
        unit: list[str] = []
        options = DEFAULT_OPTIONS
        if name in tex_commands.NUMPRINT_NUMBERS:  # its input syntax is siunitx's default
            unit = optional
            if self._settings.is_numprint_rounding:
                self.error = r"rounding by \nprounddigits is not supported"
        else:
            options = update_options(self._settings.siunitx, tuple(optional))
            unit = stream.read_argument() if name in ("\\SI", "\\qty") else []
        try:
            text = format_number(text, options, in_table=name == "\\tablenum")
        except UnsupportedNumberError as error:
            self.error = str(error)
        return f"{text} {self._flatten_group(unit, depth)}" if unit else text

    def _flatten_unknown_command(self, name: str, stream: TokenStream, depth: int) -> str:
        parts = [name]
        while stream.peek() == "{":
            parts.append(f"{{{self._flatten(stream.read_argument(), depth)}}}")
        return "".join(parts) + " "

    def _read_span(self, name: str, stream: TokenStream) -> int:
        count = re.fullmatch(r"([-+]?[0-9]{1,9})(\.[0-9]*)?", stream.read_text_argument())
        if count is None:
            raise self._location.create_error(f"the span of {name} must be an integer literal")
        self._location.check_limit(f"span of {name}", abs(int(count[1])), MAX_SPAN, unit="cells")
        return int(count[1])


def _count_digits(markup: str) -> int:
    return sum(map(str.isdigit, markup))


def _build_binomial_markup(upper: str, lower: str) -> str:
    return f"binomial({upper.strip()}; {lower.strip()})"


@cache
def _load_accents() -> dict[str, str]:
    """Map the name of each accent command to its combining character."""
    from pylatexenc.latex2text import LatexNodes2Text

    convert = LatexNodes2Text().latex_to_text
    return {
        name[1:]: unicodedata.normalize("NFD", convert(name + "{q}")).removeprefix("q")
        for name in tex_commands.ACCENTS
    }


@cache
def _load_symbols() -> dict[str, str]:
    """Map the name of each argument-free command in pylatexenc's database to its text."""
    from pylatexenc.latex2text import get_default_latex_context_db

    return {
        spec.macroname: spec.simplify_repl
        for spec in reversed(list(get_default_latex_context_db().iter_macro_specs()))
        if isinstance(spec.simplify_repl, str)
        and not re.search(r"[%\s\d]|<.*>", spec.simplify_repl)
    }


def parse_latex_cell(source: str, location: SourceLocation) -> str:
    """Return the markup of the LaTeX text `source`, without expanding macros."""
    return Flattener(location).flatten_cell(tokenize(source))


def parse_text_cell(text: str, location: SourceLocation) -> str:
    """Return the markup of a spreadsheet cell or Python string, which may contain LaTeX."""
    if "\\" in text or "$" in text or "{" in text:
        with suppress(ValueError):
            return parse_latex_cell(re.sub(r"(?<!\\)%", r"\\%", text), location)
    return normalize_text(text)
