"""What a cell prints beside its number: uncertainties, note marks and declared units."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from exactrecall._expressions.literals import MINUS, DecimalConvention, NotANumberError
from exactrecall._expressions.markup_symbols import CLOSE, DECIMAL_COMMA, DECIMAL_POINT, OPEN
from exactrecall._expressions.numbers import is_number, parse_numbers
from exactrecall._tables.parsing.grid import Entry
from exactrecall._tables.parsing.markup import format_markup

CENTRAL_VALUE = "its uncertainty is not checked"
STANDARD_ERROR = "a standard error"

_MAX_ANNOTATED_LENGTH = 400
_TILDES = "~\N{TILDE OPERATOR}"
_LEADING_TILDE = re.compile(f"^[{_TILDES}]")
_MARKER = f"[.,{DECIMAL_POINT}{DECIMAL_COMMA}]"
_SIGN = rf"(?:--|[{MINUS}+])"
_DIGITS = rf"(?:[0-9]++(?:(?:{_MARKER}| )[0-9]++)*+\.?|{_MARKER}[0-9]++)"
_POWER = (
    rf"(?: ?[eEdD]{_SIGN}?[0-9]++| ?[x\N{{MULTIPLICATION SIGN}}·] ?10\^{OPEN}[^{CLOSE}]*+{CLOSE})"
)
_DECIMAL = rf"{_SIGN}? ?{_DIGITS}{_POWER}?(?: ?%)?"
_SOURCE = r"(?: ?(?:\([a-z. ]{3,12}\)|_?" + rf"{OPEN}?(?:stat|syst?)\.?{CLOSE}?))?"
_SCRIPT = rf" ?[_^]{OPEN} ?{_SIGN} ?{_DIGITS} ?{CLOSE}"
_ERROR = (
    rf"(?:\s*+(?:[±∓]|\+/-|\+-) ?{_DIGITS}|(?:{_SCRIPT}){{2}}"
    rf"| ?_{OPEN} ?\(?[0-9]*+\.[0-9]++\)? ?{CLOSE}| ?\\substack\{{\+{_DIGITS}\s*+-{_DIGITS}\}}"
    rf"| ?[_^]{OPEN} ?± ?{_DIGITS} ?{CLOSE}|\s?\(± ?{_DIGITS}\)){_SOURCE}"
)
# A standard error, an interval, a change such as (+1.2), or a statistic such as (df = 7; 11).
_BRACKETED_ERROR = (
    rf"(?:\s*+[(\[] ?(?:[A-Za-z]{{1,3}} ?[=<] ?|[↑↓] ?)?{_DECIMAL}(?: ?[,;] ?{_DECIMAL}| ?[↑↓])?"
    rf"|\s++[(\[]{_DECIMAL} ?(?:--|[{MINUS}]|to) ?{_DECIMAL}) ?[)\]]"
)
_LETTER_MARK = r"[a-h]\)?|\([a-h]\)"
_SYMBOL_MARK = r"[*\N{ASTERISK OPERATOR}⋆†‡§¶#↑↓]++"
_MARK = f"(?:{_LETTER_MARK}|{_SYMBOL_MARK})"
_NOTE_MARKS = re.compile(
    rf"(?: ?\^{OPEN} ?(?:{_MARK}(?:,? ?{_MARK}){{0,4}}|\+)? ?{CLOSE}| ?{_SYMBOL_MARK}"
    rf"|\\sym(?:\\undecided)?\{{[*+]*\}} ?|(?<=[0-9]):$){{1,3}}"  # estout's macro; "uncertain"
    r"(?=\s*+[(\[±]|$)"
)
_POWER_OF_SYMBOL = re.compile(rf"-?(?:[0-9]|10)\^{OPEN}[a-h+]")  # not a note mark
# The central value of each form is its group `value`, followed by its group `scale`. The long
# patterns are compiled on first use: together they take longer than checking a small table.
_UNCERTAINTY_FORMS = (
    rf"(?P<value>{_DECIMAL}):?(?:{_ERROR}|{_BRACKETED_ERROR}){{1,4}}(?P<scale>)",
    rf"\((?P<value>{_DECIMAL})(?:{_ERROR}){{1,4}} ?\)(?P<scale>{_POWER}| ?%)",
    rf"(?P<value>{_SIGN}? ?{_DIGITS})(?:\({_DIGITS}\)){{1,3}}(?P<scale>{_POWER}| ?%)",
    rf"(?P<value>{_SIGN}? ?{_DIGITS})(?:{_SCRIPT}){{2}}(?P<scale>{_POWER}| ?%)",
    rf"(?P<value>{_SIGN}? ?{_DIGITS}) ?± ?{_DIGITS}"
    rf"(?P<scale> ?%|(?= ?.? ?10\^{OPEN}\+?[0-9]){_POWER})",
    rf"(?P<value>{_SIGN}? ?{_DIGITS}(?:{_POWER}| ?%)) ?± ?{_DECIMAL}(?P<scale>)",
)
_UNCERTAINTY_SYMBOL = re.compile(r"(?<=.)[±∓+(\[_]|\^.*\^", re.DOTALL)  # every form has one
# Numerical analysts write 1.5(-3) and 1.5[-3] for 1.5e-3.
_BRACKETED_INTEGER = re.compile(rf"{_SIGN}? ?{_DIGITS} ?[(\[] ?({_SIGN})? ?[0-9]{{1,3}} ?[)\]]")
_BRACKETED = re.compile(rf"\( ?({_DECIMAL}) ?\)|\[ ?({_DECIMAL}) ?\]")
_ERROR_NAME = re.compile(
    r"(?i)\b(s\.? ?[ed]|std|stderr|standard (err|dev)\w*|[tzp][- ]?(stat|val)\w*)\b"
)
_CAUSES = (
    (
        _BRACKETED_INTEGER.pattern,
        "an integer in brackets may be an exponent, as in 1.5(-3), or an uncertainty",
    ),
    (
        rf"{_DECIMAL} ?± ?{_DECIMAL}",
        "the power of ten may apply to the value or only to its uncertainty",
    ),
    (
        rf"{_DECIMAL} ?(?:{_SIGN}|—|to|[{_TILDES}]|…|\.\.+) ?{_DECIMAL}.{{0,12}}",
        "it is a range",
    ),
    (
        rf"[(\[{{⟨]? ?{_DECIMAL}(?:(?: ?[,;/:] ?|\n){_DECIMAL})++ ?[)\]}}⟩]?",
        "it is a tuple, an interval or a list",
    ),
    (rf"[<>≤≥≲≳⩽⩾≪≫]=? ?{_DECIMAL}", "it is a bound"),
)
_QUANTITY = (
    rf"(?>{_DECIMAL})(?:{_ERROR})? ?(?P<suffix>(?:[^\W\d_]|[°℃'\"\N{{PRIME}}]).{{0,20}})"
    rf"|(?P<prefix>[$€£¥]) ?{_DECIMAL}"
)


def remove_note_marks(markup: str) -> str:
    """Return `markup` without the significance stars and note marks that follow its number."""
    if len(markup) > _MAX_ANNOTATED_LENGTH or _POWER_OF_SYMBOL.match(markup):
        return markup
    return _NOTE_MARKS.sub("", markup)


def split_annotations(markup: str, units: Sequence[str] = ()) -> tuple[str, bool]:
    """Remove note marks, `units` and uncertainties. Also return whether there was the last."""
    if len(markup) > _MAX_ANNOTATED_LENGTH:
        return markup, False
    text = _LEADING_TILDE.sub("≈", _remove_unit(remove_note_marks(markup), units))
    for form in _UNCERTAINTY_FORMS if _UNCERTAINTY_SYMBOL.search(text) else ():
        if match := re.fullmatch(form, text.lstrip("≈ ")):
            return _remove_unit(match["value"], units) + match["scale"], True
    return text, False


def iter_decimal_parts(markup: str) -> Iterator[str]:
    """Yield `markup`, and the numbers in it if it has a comma and an annotation."""
    yield markup
    if "," in markup:
        text, has_uncertainty = split_annotations(markup)
        if text != markup and "," in text:
            yield text
            if has_uncertainty:
                yield from map(str.strip, re.split(r"[±()]", markup)[1:])


def has_number(markup: str, convention: DecimalConvention) -> bool:
    """Return whether `markup` is a number, with or without annotations."""
    return is_number(markup, convention) or is_number(split_annotations(markup)[0], convention)


def annotate_entries(
    body: list[list[Entry]],
    row_names: list[str],
    column_names: list[str],
    convention: DecimalConvention,
    units: Sequence[str],
) -> None:
    """Set `value_markup` and `remark` of each entry of `body` that prints more than its number."""
    candidates = [
        (row, index)
        for row in body
        for index, entry in enumerate(row)
        if entry.markup.strip("0123456789.-")
    ]
    matches = (_BRACKETED_INTEGER.fullmatch(row[index].markup) for row, index in candidates)
    has_bracketed_exponents = any(match and match[1] for match in matches)
    for row, index in candidates:
        markup = row[index].markup
        if has_bracketed_exponents and _BRACKETED_INTEGER.fullmatch(markup):
            continue
        text, has_uncertainty = split_annotations(markup, units)
        if text != markup and is_number(text, convention):
            remark = CENTRAL_VALUE if has_uncertainty else ""
            row[index] = row[index]._replace(value_markup=text, remark=remark)
    if not any(row[index].markup[0] in "([" for row, index in candidates):
        return
    _mark_standard_errors(body, row_names)
    columns = [list(column) for column in zip(*body, strict=True)]
    _mark_standard_errors(columns, column_names)
    body[:] = map(list, zip(*columns, strict=True))


def _mark_standard_errors(lines: list[list[Entry]], names: list[str]) -> None:
    """Mark the bracketed numbers of each row, or column, that belongs to the one before it.

    Such a line has no name of its own, or one such as "SE". In any other, `(5)` may mean -5.
    """
    for index in range(1, len(lines)):
        name = names[index]
        if name and name != names[index - 1] and not _ERROR_NAME.search(name):
            continue
        line = lines[index]
        matches = [_BRACKETED.fullmatch(remove_note_marks(entry.markup)) for entry in line]
        if all(
            match or not any(map(str.isdigit, entry.markup))
            for match, entry in zip(matches, line, strict=True)
        ):
            for position, match in enumerate(matches):
                if match and _may_have_standard_error(lines[index - 1][position]):
                    line[position] = line[position]._replace(
                        value_markup=match[1] or match[2], remark=STANDARD_ERROR
                    )


def _may_have_standard_error(entry: Entry) -> bool:
    return entry.remark == STANDARD_ERROR or entry.markup[:1] not in ("", "(")


def _remove_unit(markup: str, units: Sequence[str]) -> str:
    text = _normalize_degrees(markup)
    for unit in sorted(map(_normalize_degrees, units), key=len, reverse=True):
        pattern = " ?".join(map(re.escape, unit.replace(" ", "")))
        if match := re.fullmatch(f"(.+?) ?{pattern}|({_SIGN}?){pattern} ?(.+)", text):
            return "".join(filter(None, match.groups()))
    return markup


def _normalize_degrees(markup: str) -> str:
    return markup.replace(f"^{OPEN}∘{CLOSE}", "°")


def describe_non_number(markup: str, convention: DecimalConvention) -> str:
    """Return why `markup` is not one number: a unit, a range, a tuple or a bound; or else ""."""
    if len(markup) > _MAX_ANNOTATED_LENGTH:
        return ""
    text = _normalize_degrees(remove_note_marks(markup))
    if command := re.search(r"(\\[A-Za-z@]+)(\\undecided)?", text):
        return f"{command[1]} is {'too complex a macro' if command[2] else 'not known'}"
    with suppress(StopIteration):
        return next(cause for pattern, cause in _CAUSES if re.fullmatch(pattern, text))
    if match := re.fullmatch(_QUANTITY, text):
        unit = format_markup(match["suffix"] or match["prefix"])
        return f"if {unit!r} is a unit, declare it with --unit"
    try:
        parse_numbers(text, convention)
    except NotANumberError as error:
        return str(error)
    return ""
