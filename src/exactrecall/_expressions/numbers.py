"""Parsing of the number that a cell prints. A cell is parsed entirely or rejected."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from exactrecall import _expressions
from exactrecall._expressions.literals import (
    LITERAL,
    MINUS,
    TIMES,
    DecimalConvention,
    NotANumberError,
    PrintedNumber,
    compute_power_of_ten,
    create_fraction,
    split_literal,
)
from exactrecall._expressions.markup_symbols import (
    CLOSE,
    DECIMAL_COMMA,
    DECIMAL_POINT,
    OPEN,
    OVERLINE,
    replace_decimal_markers,
)
from exactrecall._numeric.exact import parse_digits
from exactrecall._validation.scalars import MAX_DECIMAL_EXPONENT

_SIGN = rf"(?:--|[{MINUS}+])?"
_DECIMAL = re.compile(
    rf"""(?P<sign>{_SIGN})\ ?
    (?P<literal>{LITERAL}(?:[.,](?={OVERLINE})|\.(?!\ ?\.))?)
    (?P<repeat>(?:{OVERLINE}[0-9]+{OVERLINE})+|{OVERLINE}[0-9]{OVERLINE}[0-9]+{OVERLINE}[0-9]{OVERLINE})?
    (?P<dots>\ ?(?:…|\.\ ?\.\ ?\.))?
    (?:\ ?[eEdD](?P<short>{_SIGN}[0-9]+)
      |\ ?[x{TIMES}]\ ?10\ ?(?:\^|\*\*)[{OPEN}(]?\ ?(?P<long>{_SIGN}\ ?[0-9]+)\ ?[{CLOSE})]?)?
    (?P<percent>\ ?%)?""",
    re.VERBOSE,
)
_KEYWORDS = re.compile(r"binomial|sqrt|exp|ln|pi|e(?= ?\^)")
_INVALID_CHARACTER = re.compile(rf"[^0-9 .,'+{TIMES}/^!;√π()\[\]{OPEN}{CLOSE}{MINUS[::-1]}]")
_FRACTION = rf"{OPEN}{OPEN}([0-9]+){CLOSE}/{OPEN}([0-9]+){CLOSE}{CLOSE}"
_SIMPLE_FRACTION = re.compile(rf"(-?) ?(?:([0-9]+) ?/ ?([0-9]+)|([0-9]*) ?{_FRACTION})")
_FOOTNOTE = re.compile(rf" ?(?:\^{OPEN}[*†‡§ ]+{CLOSE}|[*†‡]{{1,3}})$")
_RELATION = re.compile(" ?[=≈] ?")
_SCRIPT = rf"(?:[_^] ?(?:{OPEN}[^{CLOSE}]*{CLOSE}|[^\W_]++))"
_NAME = re.compile(
    rf"[^\W\d_](?:[^\W_]|['\u0300-\u036f\u20d7]| (?=[^\W\d_]))*+{_SCRIPT}{{0,3}} ?(?:\([^()]*\))?"
)


def parse_numbers(markup: str, convention: DecimalConvention) -> tuple[PrintedNumber, ...]:
    """Return the number in a cell, or one number for each side of `a = b` that is not a name.

    Raises NotANumberError if `markup` has any other form.
    """
    if markup.isascii() and markup.isdigit():
        return (_create_decimal(1, markup, 0),)
    if DECIMAL_POINT in markup or DECIMAL_COMMA in markup:
        convention = (
            DecimalConvention.POINT
            if DECIMAL_POINT in markup
            else DecimalConvention.COMMA_WITH_POINT_GROUPS
        )
        markup = replace_decimal_markers(markup)
    if not markup[-1:].isdigit():
        markup = markup[:-20] + _FOOTNOTE.sub("", markup[-20:])
    if "=" not in markup and "≈" not in markup:
        return (_parse_side(markup, convention),)
    left_side, *other_sides = _RELATION.split(markup)
    numbers = tuple(_parse_side(side, convention) for side in other_sides)
    try:
        return (_parse_side(left_side, convention), *numbers)
    except NotANumberError:
        if left_side and not _NAME.fullmatch(left_side):
            raise
        return numbers


def parse_factor(markup: str) -> PrintedNumber:
    """Return the number that `Entry.factor` holds."""
    return parse_numbers(markup, DecimalConvention.POINT)[0]


def get_last_side(markup: str) -> str:
    """Return the markup after the last `=` or `≈`, or all of it if there is none."""
    return _RELATION.split(markup)[-1]


@lru_cache(maxsize=2)  # a cell and its expected value are often the same text
def _parse_side(text: str, convention: DecimalConvention) -> PrintedNumber:
    match = _DECIMAL.fullmatch(text)
    if match is None:
        return _parse_closed_form(text, convention)
    integer_part, fraction = split_literal(match["literal"], convention)
    sign = -1 if match["sign"] not in ("", "+") else 1
    exponent = (
        _parse_exponent(match["short"] or match["long"])
        - len(fraction)
        - 2 * bool(match["percent"])
    )
    number = _create_decimal(sign, integer_part + fraction, exponent, bool(match["dots"]))
    if not match["repeat"]:
        return number
    if not fraction and match["literal"][-1] not in ".,":
        raise NotANumberError
    repetend = match["repeat"].replace(OVERLINE, "")
    repeating_part = create_fraction(parse_digits(repetend), 10 ** len(repetend) - 1)
    return PrintedNumber(number.value + sign * repeating_part * compute_power_of_ten(exponent))


def _parse_closed_form(text: str, convention: DecimalConvention) -> PrintedNumber:
    if match := _SIMPLE_FRACTION.fullmatch(text):
        return PrintedNumber(_parse_simple_fraction(match))
    if not text or _INVALID_CHARACTER.search(_KEYWORDS.sub("", text.replace("_", "", "^" in text))):
        raise NotANumberError
    return _expressions.formulas.parse_formula(text, convention)


def _parse_simple_fraction(match: re.Match[str]) -> Fraction:
    numerator = parse_digits(match[2] or match[5])
    denominator = parse_digits(match[3] or match[6])
    if not denominator:
        raise NotANumberError("it divides by zero")
    if match[4]:
        if numerator >= denominator:
            raise NotANumberError("it may be a mixed number or a product")
        numerator += denominator * parse_digits(match[4])
    return create_fraction(-numerator if match[1] else numerator, denominator)


def _create_decimal(
    sign: int, digits: str, exponent: int, has_ellipsis: bool = False
) -> PrintedNumber:
    coefficient = sign * parse_digits(digits)
    value = (
        Fraction(coefficient * 10**exponent)
        if exponent >= 0
        else create_fraction(coefficient, 10**-exponent)
    )
    return PrintedNumber(value, exponent, sign, has_ellipsis, len(digits.lstrip("0")))


def _parse_exponent(text: str | None) -> int:
    if not text:
        return 0
    digits = text.lstrip(f"+ 0{MINUS}") or "0"
    if len(digits) > 9 or int(digits) > MAX_DECIMAL_EXPONENT:
        raise NotANumberError(f"an exponent must be at most {MAX_DECIMAL_EXPONENT:,}")
    return -int(digits) if text[0] in MINUS else int(digits)


def detect_decimal_convention(cells: Iterable[str]) -> DecimalConvention | None:
    """Return a decimal-comma convention if some cell requires one, and otherwise None."""
    convention = None
    for markup in cells:
        if DECIMAL_COMMA in markup:
            convention = DecimalConvention.COMMA
        elif "," in markup and (convention is None or "." in markup):
            needs_decimal_comma = not is_number(markup, DecimalConvention.POINT) and is_number(
                markup, DecimalConvention.COMMA
            )
            if needs_decimal_comma and "." in markup.replace("...", ""):
                return DecimalConvention.COMMA_WITH_POINT_GROUPS
            convention = DecimalConvention.COMMA if needs_decimal_comma else convention
    return convention


def is_number(markup: str, convention: DecimalConvention) -> bool:
    """Return whether `parse_numbers` accepts `markup`."""
    try:
        parse_numbers(markup, convention)
    except NotANumberError:
        return False
    return True
