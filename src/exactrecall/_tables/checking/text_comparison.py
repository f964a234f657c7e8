"""Comparison of a cell with an expected value as text."""

import math
import re
from fractions import Fraction
from typing import Any

from exactrecall._numeric.binary_floats import is_multiprecision_float, split_float
from exactrecall._numeric.exact import format_exact_number, format_truncated
from exactrecall._tables.checking.verdicts import EXACT, UNREADABLE, WRONG, Verdict
from exactrecall._tables.formatting.formats.latex import LatexFormatter
from exactrecall._tables.formatting.formatters import CellFormatter
from exactrecall._tables.formatting.model import Math, Rounded
from exactrecall._tables.formatting.rounding import DEFAULT_DIGITS
from exactrecall._tables.formatting.value_types import (
    is_ball,
    is_boolean,
    is_expression,
    is_finite_real,
)
from exactrecall._tables.parsing.flattener import parse_latex_cell, parse_text_cell
from exactrecall._tables.parsing.grid import Entry
from exactrecall._tables.parsing.labels import normalize_label
from exactrecall._tables.parsing.markup import format_markup, normalize_text
from exactrecall._tex.tokens import SourceLocation

_PLACEHOLDER = re.compile("[-\N{EN DASH}\N{EM DASH}·.…⋮⋱ ]*")
_WORDS = re.compile(r"[^\W\d_]{2,}(?:[ -][^\W\d_]+)*")
_TRUE_TEXTS, _FALSE_TEXTS = ("yes", "true", "✓"), ("no", "false", "\N{MULTIPLICATION SIGN}")
_INTEGER_PAIR = re.compile("([0-9]{1,18}) ?([/\N{MULTIPLICATION SIGN}]) ?([0-9]{1,18})")


def is_blank(markup: str) -> bool:
    """Return whether a cell is empty, or has only dashes or dots."""
    return _PLACEHOLDER.fullmatch(markup) is not None


def unwrap_payload(expected: Entry) -> Any:
    """Return the Python value of an entry without its `Rounded` wrapper; None if it is text."""
    return expected.payload.value if isinstance(expected.payload, Rounded) else expected.payload


def is_same_text(printed: Entry, value: Any, digits: int | None) -> bool:
    """Return whether a cell prints `value`, which is text, a boolean or a formula."""
    if value is None or type(value) is int or printed.factor:
        return False
    if is_boolean(value):
        return printed.markup.casefold() in (_TRUE_TEXTS if value else _FALSE_TEXTS)
    if isinstance(value, (int, Rounded)) or is_ball(value):
        return False
    if not is_expression(value) and is_finite_real(value):
        return False
    markups = list_markups(value, printed.location, digits)
    return _remove_spaces(printed.markup) in map(_remove_spaces, markups)


def is_same_markup(printed: Entry, expected: Entry) -> bool:
    """Return whether `expected` is text from a file that equals the cell, apart from spaces."""
    return expected.payload is None and _remove_spaces(printed.markup) == _remove_spaces(
        expected.markup
    )


def compare_text(printed: Entry, expected: Entry, digits: int | None, reason: str) -> Verdict:
    """Compare a cell that is not a number. `reason` says why it is not."""
    markup, value = printed.markup, expected.payload
    if is_same_markup(printed, expected):
        return Verdict(EXACT)
    text = expected.markup if value is None else format_expected(expected, printed, digits)
    if markup.lstrip("+- ") in ("∞", "inf") and normalize_label(text) == normalize_label(markup):
        return Verdict(EXACT)
    if _WORDS.fullmatch(markup) and _WORDS.fullmatch(text) and not is_expression(value):
        return Verdict(EXACT if text.casefold() == markup.casefold() else WRONG)
    return Verdict(UNREADABLE, "it is not one number" + f": {reason}" * bool(reason))


def are_different_pairs(printed: Entry, expected: Entry) -> bool:
    """Return whether both are unreduced integer pairs that differ, such as 10/20 and 25/50."""
    text = expected.payload if isinstance(expected.payload, str) else expected.markup
    second = _INTEGER_PAIR.fullmatch(text)
    first = second and _INTEGER_PAIR.fullmatch(printed.markup)
    if not (first and second) or first.groups() == second.groups():
        return False
    return all(
        pair[2] != "/" or math.gcd(int(pair[1]), int(pair[3])) > 1 for pair in (first, second)
    )


def format_expected(expected: Entry, printed: Entry, digits: int | None) -> str:
    """Format an expected value for a report, with enough digits to correct the printed cell."""
    value = unwrap_payload(expected)
    if value is None:
        return format_markup(expected.markup)
    if isinstance(value, (int, Fraction)) and not isinstance(value, bool):
        return format_exact_number(value)
    if isinstance(value, (str, float)) or is_ball(value):
        return str(value)
    if is_multiprecision_float(value) and (parts := split_float(value)):
        available_digits = parts[0].bit_length() * 3 // 10
        digits = max(DEFAULT_DIGITS, min(len(printed.markup) + 2, available_digits))
    return CellFormatter(digits).format_cell(value)


def list_markups(value: Any, location: SourceLocation, digits: int | None = None) -> list[str]:
    """Return the markup that `value` has in each output format, the most faithful first."""
    try:
        formatted = CellFormatter(digits).format_cell(value)
    except TypeError:
        raise location.create_error(
            f"an expected value must be a number, text or None, not {format_truncated(value)}"
        ) from None
    text = value if isinstance(value, str) else formatted
    latex_markup = parse_latex_cell(LatexFormatter(digits).format_cell(value), location)
    markups = [parse_text_cell(text, location), normalize_text(text), normalize_text(formatted)]
    return [latex_markup, *markups] if isinstance(value, Math) else [*markups, latex_markup]


def _remove_spaces(markup: str) -> str:
    """Return the text of `markup` without its spaces, except those between digits."""
    return re.sub(r"\s(?![0-9])|(?<![0-9])\s", "", format_markup(markup))
