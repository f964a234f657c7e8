"""Markup: the text that a cell prints, with markers for the structure that plain text loses.

OPEN and CLOSE delimit the operands of a fraction bar, a radical or a script. An unknown command
stays in the markup, so that the cell is not parsed as a number. A newline stands for a line break,
or for wide space between two numbers.
"""

import re
import unicodedata
from collections.abc import Iterable

from exactrecall._expressions.markup_symbols import CLOSE, OPEN, OVERLINE, replace_decimal_markers
from exactrecall._tables.parsing.grid import Entry

AMBIGUOUS_SUPERSCRIPT = "its superscript may be a note mark or an exponent"

_NUMBER_WITH_SUPERSCRIPT = re.compile(
    rf"-?(?:[0-9][0-9,]*+(?! ?\^{OPEN}-)|[0-9,]*+\.[0-9]++) ?\^{OPEN}(\+)?-?[0-9.,]+{CLOSE}"
)
# In the source of a cell, a superscript that is not in one formula with its base.
_DETACHED_SUPERSCRIPT = re.compile(
    r"(?:\$|\\\(|\{\}|\\ensuremath\{) ?\^|\\textsuperscript|<sup>|[⁰¹²³⁴-⁹]"
)
_TWO_MINUS_SIGNS = re.compile(r"(?<![0-9-])--(?= ?[.,]?[0-9])")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_UNICODE_FORMS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺]+|[¼-¾⅐-⅞]")
# The operands on the two sides of a line break or wide space must not merge into one number.
_SPACE_BETWEEN_OPERANDS = re.compile(rf"(?<=[0-9π{CLOSE}])\s++(?=[0-9π√{OPEN}])")
_WIDE_SPACE = re.compile(r"[\n\u2000-\u2003\u3000]|\xa0 ?\xa0")
_SPACE = re.compile(r"[^\S\n]+")
_CHARACTER_REPLACEMENTS = {
    **dict.fromkeys([0x2212, 0x2010, 0x2011, 0x2012], "-"),
    **dict.fromkeys([0x200B, 0x2060, 0xFEFF, 0xAD], ""),
    0x22C5: "·",
    0x22EF: "…",
    0x2044: "/",
    0x2019: "'",
}
_ATOM = re.compile(rf"{OPEN}([\w.]*){CLOSE}(?![0-9])")  # 2^{1}0 must not show as 2^10
_FRACTION = re.compile(rf"{OPEN}(-?[\w.]+/[\w.]+){CLOSE}")


def build_fraction_markup(numerator: str, denominator: str) -> str:
    """Return the markup of `numerator` over `denominator`."""
    return f"{OPEN}{OPEN}{numerator.strip()}{CLOSE}/{OPEN}{denominator.strip()}{CLOSE}{CLOSE}"


def normalize_text(text: str) -> str:
    """Convert plain text to markup, normalizing spaces, minus signs, scripts and fractions."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_CHARACTER_REPLACEMENTS)
        text = _UNICODE_FORMS.sub(_expand_unicode_form, text)
    if "--" in text:
        text = _TWO_MINUS_SIGNS.sub("- -", text)
    if text.isprintable() and "  " not in text:
        return text.strip()
    text = _SPACE_BETWEEN_OPERANDS.sub(_normalize_operand_space, text)
    return _SPACE.sub(" ", text).strip()


def _normalize_operand_space(match: re.Match[str]) -> str:
    return "\n" if _WIDE_SPACE.search(match[0]) else " "


def _expand_unicode_form(match: re.Match[str]) -> str:
    numerator, slash, denominator = unicodedata.normalize("NFKC", match[0]).partition(
        "\N{FRACTION SLASH}"
    )
    if slash:
        return build_fraction_markup(numerator, denominator)
    return f"^{OPEN}{match[0].translate(_SUPERSCRIPTS)}{CLOSE}"


def detect_ambiguous_superscript(markup: str, source: Iterable[str]) -> str:
    """Return AMBIGUOUS_SUPERSCRIPT for a cell such as `45$^2$`, and "" for one such as `$45^2$`."""
    match = "^" in markup and _NUMBER_WITH_SUPERSCRIPT.fullmatch(markup)
    is_ambiguous = match and (match[1] or _DETACHED_SUPERSCRIPT.search("".join(source)))
    return AMBIGUOUS_SUPERSCRIPT if is_ambiguous else ""


def format_markup(markup: str) -> str:
    """Format `markup` for display, as in `-1/3`, `2^10` or `(1+√5)/2`."""
    text = markup.replace("\n", " ")
    if text.isascii():
        return text
    text = replace_decimal_markers(text)
    for _ in range(2):
        text = _ATOM.sub(r"\1", text)
    if fraction := _FRACTION.fullmatch(text.removeprefix("-")):
        return text[: text.index(OPEN)] + fraction[1]
    text = re.sub(f"{OVERLINE}([^{OVERLINE}]*){OVERLINE}", r"(\1)", text)
    return text.replace(OPEN, "(").replace(CLOSE, ")")


def format_entry(entry: Entry) -> str:
    """Return the text of a cell, after the factor of its matrix if there is one."""
    text = format_markup(entry.markup)
    return (
        f"{format_markup(entry.factor)} \N{MULTIPLICATION SIGN} {text}"
        if entry.factor and text
        else text
    )
