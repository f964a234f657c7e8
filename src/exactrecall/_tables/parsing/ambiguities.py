"""Cells that have two readings, which the other cells or the option `read_as` must decide."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from exactrecall._expressions.literals import MINUS, DecimalConvention
from exactrecall._expressions.markup_symbols import CLOSE, OPEN, OVERLINE
from exactrecall._expressions.numbers import is_number, parse_numbers
from exactrecall._tables.parsing.annotations import CENTRAL_VALUE, remove_note_marks
from exactrecall._tables.parsing.grid import Entry
from exactrecall._tables.parsing.labels import DIMENSIONS
from exactrecall._tables.parsing.markup import AMBIGUOUS_SUPERSCRIPT
from exactrecall._validation.scalars import validate_choice

AMBIGUOUS = "it has two readings"
READINGS = (
    "product",
    "decimal-point",
    "power",
    "note-mark",
    "digit-groups",
    "uncertainty",
    "repeating",
)

_MAX_SIMPLE_TERM = 1000  # of a fraction that a table would print as a repeating decimal
_SIGN = f"[{MINUS}+]?"
_TIMES = "[\N{MULTIPLICATION SIGN}·]"
_CANDIDATE = re.compile(rf"{_TIMES}|[(^]|,[0-9]{{3}},")
_CENTERED_DOT = re.compile(rf"{_SIGN}(?:[0-9]+·|0 · ?|0 ?· )[0-9]+(?: ?%)?")
_FACTOR = rf"(?!10\^)[0-9]+(?:\^{OPEN}[0-9]+{CLOSE})?"
_FACTORIZATION = re.compile(rf"(?=.*\^|.*·.*·){_FACTOR}(?: ?{_TIMES} ?{_FACTOR})+")
_POWER = re.compile(
    rf"(?:.*{_TIMES} ?)?(?P<base>[0-9.]+) ?\^{OPEN}(?P<exponent>[^{CLOSE}]*){CLOSE}"
)
_LIST = re.compile(r"[0-9]+(?:, ?[0-9]+){2,}")
_BYTE = "(?:1[0-9]{2}|2[0-4][0-9]|25[0-5])"
_COLOR = re.compile(rf"(?:[1-9][0-9]|{_BYTE})(?:,{_BYTE}){{2}}")
_DIGIT_GROUPS = re.compile(rf"{_SIGN}[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+(?:\.[0-9]+)?")
_BRACKETED_DIGITS = re.compile(rf"({_SIGN}[0-9]+[.,]([0-9]*))\(([0-9]+)\)")


class _Ambiguity(NamedTuple):
    """`markups` has the number under each reading; `inferred` is what the other cells show."""

    cause: str
    markups: dict[str, str]
    inferred: Collection[str] = ()


def validate_readings(read_as: Iterable[str]) -> frozenset[str]:
    """Return `read_as`, one name or several, as a set. Raise ValueError for an unknown name."""
    names = [read_as] if isinstance(read_as, str) else read_as
    return frozenset(validate_choice("read_as", name, READINGS) for name in names)


def resolve_ambiguities(
    body: list[list[Entry]], convention: DecimalConvention, readings: frozenset[str]
) -> None:
    """Give each ambiguous entry of the annotated `body` its one reading, or else an error."""
    columns = {
        index: column
        for index, column in enumerate(zip(*body, strict=True))
        if _CANDIDATE.search("\n".join([entry.markup for entry in column]))
    }
    if not columns:
        return
    table_readings = _infer_table_readings([entry for row in body for entry in row], convention)
    for index, column in columns.items():
        inferred = _infer_column_readings(column, table_readings)
        for row, entry in zip(body, column, strict=True):
            if ambiguity := _find_ambiguity(entry, inferred):
                row[index] = _apply_reading(entry, ambiguity, readings)


def _infer_table_readings(entries: Sequence[Entry], convention: DecimalConvention) -> set[str]:
    """Return the readings of brackets and commas that some cell requires."""
    readings = set()
    for entry in entries:
        if match := _match_bracketed_digits(entry):
            markup = _build_repeating_markup(match)
            if not match[2]:
                readings.add("repeating")
            elif is_number(markup, convention):
                value = parse_numbers(markup, convention)[0].value
                if min(abs(value.numerator), value.denominator) > _MAX_SIMPLE_TERM:
                    readings.add("uncertainty")
        elif entry.remark == CENTRAL_VALUE and re.search(r"±|[0-9]\(", entry.markup):
            readings.add("uncertainty")
        elif _DIGIT_GROUPS.fullmatch(entry.markup) and not _COLOR.fullmatch(entry.markup):
            readings.add("digit-groups")
    return readings


def _infer_column_readings(column: Sequence[Entry], table_readings: set[str]) -> set[str]:
    """Add the readings that a cell of `column` requires. A power is given as `power BASE`."""
    readings = set(table_readings)
    exponents: dict[str, set[str]] = {"2": set(), "10": set()}
    for entry in column:
        markup = entry.value_markup or entry.markup
        if _FACTORIZATION.fullmatch(markup):
            readings.add("product")
        if _LIST.fullmatch(markup) and not is_number(markup, DecimalConvention.POINT):
            readings.add("list")
        if power := _POWER.fullmatch(markup):
            exponents.get(power["base"], set()).add(power["exponent"])
            if entry.error != AMBIGUOUS_SUPERSCRIPT:
                readings.add(f"power {power['base']}")
    return readings | {f"power {base}" for base, values in exponents.items() if len(values) > 1}


def _find_ambiguity(entry: Entry, inferred: set[str]) -> _Ambiguity | None:
    markup = entry.value_markup or entry.markup
    if entry.error == AMBIGUOUS_SUPERSCRIPT:
        base = markup.partition("^")[0].rstrip()
        is_power = f"power {base.lstrip('-')}" in inferred
        return _Ambiguity(entry.error, {"power": markup, "note-mark": base}, ["power"] * is_power)
    if entry.error:
        return None
    if match := _match_bracketed_digits(entry):
        cause = "the digits in brackets may be an uncertainty, or may repeat"
        markups = {"uncertainty": markup, "repeating": _build_repeating_markup(match)}
        return _Ambiguity(cause, markups, inferred if match[2] else ["repeating"])
    if _CENTERED_DOT.fullmatch(markup):
        markups = {"product": markup, "decimal-point": re.sub(" ?· ?", ".", markup)}
        return _Ambiguity("the dot may be a decimal point or a product", markups, inferred)
    if DIMENSIONS.fullmatch(markup):
        return _Ambiguity("it may be dimensions or a product", {"product": markup}, inferred)
    has_lists = "list" in inferred
    if _COLOR.fullmatch(markup) or (
        has_lists and _LIST.fullmatch(markup) and _DIGIT_GROUPS.fullmatch(markup)
    ):
        cause = "the commas may separate a list or group digits"
        return _Ambiguity(cause, {"digit-groups": markup}, () if has_lists else inferred)
    return None


def _apply_reading(entry: Entry, ambiguity: _Ambiguity, readings: frozenset[str]) -> Entry:
    markups = ambiguity.markups
    selected = markups.keys() & readings or markups.keys() & ambiguity.inferred
    if len(selected) != 1:
        hint = " or ".join(f"--read-as {name}" for name in markups)
        error = f"{ambiguity.cause}; to check it as a number, give {hint}"
        return entry._replace(error=error, remark=AMBIGUOUS, value_markup="")
    [reading] = selected
    if markups[reading] == (entry.value_markup or entry.markup):
        return entry._replace(error="")
    remark = "" if reading == "repeating" else entry.remark
    return entry._replace(error="", value_markup=markups[reading], remark=remark)


def _match_bracketed_digits(entry: Entry) -> re.Match[str] | None:
    if entry.remark != CENTRAL_VALUE:
        return None
    return _BRACKETED_DIGITS.fullmatch(remove_note_marks(entry.markup))


def _build_repeating_markup(match: re.Match[str]) -> str:
    return f"{match[1]}{OVERLINE}{match[3]}{OVERLINE}"
