"""Expected values from a LaTeX formula, whose variables are the labels of the table."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import prod
from typing import Any

from exactrecall._expressions.formula_function import FormulaFunction
from exactrecall._expressions.literals import NotANumberError
from exactrecall._expressions.markup_symbols import CLOSE, OPEN
from exactrecall._expressions.parsing.declarations import create_declarations
from exactrecall._expressions.parsing.errors import UnsupportedNotationError
from exactrecall._numeric.exact import format_exact_number
from exactrecall._tables.checking.cell_comparison import CellComparator
from exactrecall._tables.checking.formula import Formula
from exactrecall._tables.checking.polynomials import (
    get_degree,
    get_symbols,
    parse_polynomial,
)
from exactrecall._tables.checking.uncertainty import convert_real
from exactrecall._tables.checking.verdicts import ROUNDED, UNREADABLE, WRONG, Verdict
from exactrecall._tables.parsing.annotations import has_number, remove_note_marks
from exactrecall._tables.parsing.grid import Entry
from exactrecall._tables.parsing.labels import Label
from exactrecall._tables.parsing.layout import AXIS_SEPARATOR, Layout
from exactrecall._tables.parsing.reader import PrintedTable, extend_labels

_EXTRA_POINT_COUNT = 8  # of a polynomial, beyond its degree
_SYMBOL = re.compile(rf"([^\W\d_])(?:_{OPEN}(\w+){CLOSE}|_(\w))?")
_Result = tuple[Verdict, str | None]


class TableFormula:
    """A `Formula` bound to the labels of one table.

    `table` has as many label columns as the formula has row variables, and `description` says
    where each variable comes from.
    """

    def __init__(self, formula: Formula, table: PrintedTable) -> None:
        layout, given = table.layout, formula.row_variables
        row_names = [
            _normalize_name(name) for name in ([given] if isinstance(given, str) else given)
        ]
        label_names, column_name = _find_axis_names(layout)
        if formula.column_variable is not None:
            column_name = _normalize_name(formula.column_variable)
        if column_name in row_names and formula.column_variable is None:
            column_name = ""
        row_names = row_names or [name if name != column_name else "" for name in label_names]
        if len(names := list(filter(None, [*row_names, column_name]))) > len(set(names)):
            raise ValueError(
                f"the rows and columns need distinct variables, not {', '.join(names)}"
            )
        # A value column whose header is a variable of the formula holds labels.
        next_names = [] if given or not layout.corner_labels else _list_header_names(layout)
        symbol_names = _find_polynomial_variables(layout)
        declared = dict.fromkeys([*symbol_names, *next_names, *names], "real")
        hint = (
            f"the table names the variables: {', '.join(names) or 'none'}; give others with "
            "--row-variable, --column-variable or --define"
        )
        try:
            self._function = FormulaFunction(formula.latex, declared, formula.definitions)
        except UnsupportedNotationError as error:
            if "is not declared" not in error.reason:
                raise
            raise ValueError(f"in the formula, {error.text} is not declared; {hint}") from None
        used = self._function.variable_names
        while any(name in used and name not in names for name in next_names):
            row_names.append(next_names.pop(0))
        if len(row_names) > len(layout.corner_labels) and layout.corner_labels:
            table = extend_labels(table, len(row_names))
        if len(row_names) > max(1, len(table.layout.corner_labels)):
            raise ValueError(
                f"there are {len(row_names)} row variables and "
                f"{len(table.layout.corner_labels)} label columns; see --label-columns"
            )
        self.table = table
        self._row_assignments = [
            {
                name: value
                for name, value in zip(row_names, _get_label_parts(label), strict=False)
                if name in used
            }
            for label in table.layout.row_labels
        ]
        self._column_assignments = [
            {column_name: _get_label_parts(label)[-1]} if column_name in used else {}
            for label in table.layout.column_labels
        ]
        self._symbols = {
            name: symbol_names[name] for name in used if name not in (*row_names, column_name)
        }
        sources = [
            f"{', '.join(used_names)} from the {source}"
            for source, candidates in (
                ("row labels", row_names),
                ("column labels", [column_name]),
                ("polynomials in the cells", list(self._symbols)),
            )
            if (used_names := [name for name in candidates if name in used])
        ]
        self.description = f"the formula takes {'; '.join(sources) or 'no variable'}"

    def check_cell(
        self, row_index: int, column_index: int, comparator: CellComparator, is_exact_column: bool
    ) -> _Result:
        """Return the verdict of a cell that is not blank, and its expected value as text."""
        printed = self.table.layout.body[row_index][column_index]
        try:
            assignment = self._assign_labels(row_index, column_index)
            if self._symbols and not printed.error:
                return self._check_polynomial(printed, assignment)
            value = self._evaluate(assignment, len(printed.markup) + 30)
        except ValueError as error:
            return Verdict(UNREADABLE, printed.error or str(error)), None
        expected = Entry("", printed.location, payload=value)
        return comparator.compare(printed, expected, is_exact_column), _format_value(value, printed)

    def _assign_labels(self, row_index: int, column_index: int) -> dict[str, Any]:
        assignment = self._row_assignments[row_index] | self._column_assignments[column_index]
        for name, value in assignment.items():
            if not isinstance(value, (int, Fraction)):
                raise ValueError(
                    f"the label {str(value)!r} is not a rational value of {name}; see --skip-row "
                    "and --skip-column"
                )
        return assignment

    def _evaluate(self, assignment: dict[str, Any], digits: int) -> Any:
        value = self._function.evaluate(assignment, digits)
        if value is None:
            raise ValueError("the formula is undefined here")
        return value

    def _check_polynomial(self, printed: Entry, assignment: dict[str, Any]) -> _Result:
        """Compare a polynomial with the formula at more points than its degree."""
        try:
            polynomial = parse_polynomial(printed.markup)
        except NotANumberError as error:
            raise ValueError(str(error) or "it is not a polynomial") from None
        if other_symbols := get_symbols(polynomial) - set(self._symbols.values()):
            raise ValueError(f"the formula has no variable {', '.join(sorted(other_symbols))}")
        point_count = get_degree(polynomial) + _EXTRA_POINT_COUNT
        for index in range(point_count):
            point = {
                name: Fraction(pow(48271, 1 + index * len(self._symbols) + offset, 65537), 65537)
                for offset, name in enumerate(self._symbols)
            }
            values = {self._symbols[name]: value for name, value in point.items()}
            actual = sum(
                coefficient * prod(values[name] ** exponent for name, exponent in monomial)
                for monomial, coefficient in polynomial.items()
            )
            expected = convert_real(self._evaluate(assignment | point, 60))
            if abs(actual - expected.value) > expected.error:
                location = ", ".join(f"{name} = {value}" for name, value in point.items())
                if "." in printed.markup or printed.factor:
                    raise ValueError("it differs, but it has a factor or a decimal coefficient")
                return Verdict(WRONG, f"it differs from the formula at {location}"), None
            if expected.error * 10**30 > 1 or printed.factor:
                raise ValueError("it has a factor, or the formula has too few certain digits")
        return Verdict(ROUNDED, f"it agrees with the formula at {point_count} points"), None


def _get_label_parts(label: Label) -> tuple[Any, ...]:
    return label.value if isinstance(label.value, tuple) else (label.value,)


def _format_value(value: Any, printed: Entry) -> str:
    if isinstance(value, (int, Fraction)):
        return format_exact_number(value)
    return str(value.str(len(printed.markup) + 4, radius=False))


def _normalize_name(latex: str) -> str:
    """Return the name that the parser gives to the variable `latex`, or raise ValueError."""
    name, *others = create_declarations({latex.strip("$ "): "real"}).variables
    if others:
        raise ValueError(f"a variable must be one symbol, not {latex!r}")
    return name


def _convert_to_name(markup: str) -> str:
    """Return the variable that a header such as `n` or `x_1 (m)` names, or else ""."""
    markup = re.sub(r" (?:\(.*\)|\[.*\])$| ?[=:↓→]$", "", remove_note_marks(markup.strip()))
    if match := _SYMBOL.fullmatch(markup):
        subscript = match[2] or match[3]
        with suppress(ValueError):
            return _normalize_name(match[1] + (f"_{{{subscript}}}" if subscript else ""))
    return ""


def _convert_symbol_to_latex(symbol: str) -> str:
    """Return the variable for a result of `convert_to_symbol_name`, such as `x1` or `lambda`."""
    base = symbol.rstrip("0123456789")
    subscript = f"_{{{symbol[len(base) :]}}}" if base != symbol else ""
    with suppress(ValueError):
        return _normalize_name(("\\" if len(base) > 1 else "") + base + subscript)
    return _normalize_name(f"{symbol[0]}_{{{symbol[1:]}}}")


def _find_assigned_name(entries: Sequence[Entry]) -> str:
    """Return `k` if `entries` have the form `k = 3`, and no other variable is assigned."""
    names = {
        _convert_to_name(entry.markup.split("=")[0]) for entry in entries if "=" in entry.markup
    }
    return names.pop() if len(names) == 1 else ""


def _has_numeric_label(labels: Sequence[Label]) -> bool:
    return any(not isinstance(label.value, str) for label in labels)


def _find_axis_names(layout: Layout) -> tuple[list[str], str]:
    """Return the variable of each label column, and that of the header; "" if there is none."""
    label_count = len(layout.corner_labels)
    row_names, column_name = [], ""
    for index in range(label_count):
        name = _find_assigned_name([row[index] for row in layout.label_entries])
        for row in reversed(layout.header):
            first, *others = AXIS_SEPARATOR.split(row[index].markup)
            name = name or _convert_to_name(first)
            column_name = column_name or (_convert_to_name(others[0]) if others else "")
        row_names.append(name)
    if layout.kind == "triangle":
        return ["".join(row_names) or "n"], "k"
    if not _has_numeric_label(layout.column_labels):
        return row_names, ""
    for row in reversed(layout.header):
        markups = {entry.markup for entry in row[label_count:]} - {""}
        spanning_name = _convert_to_name(markups.pop()) if len(markups) == 1 else ""
        column_name = column_name or _find_assigned_name(row[label_count:]) or spanning_name
    if label_count == 1 and not column_name and not _has_numeric_label(layout.row_labels):
        return [""], row_names[0]  # the corner names the header row
    return row_names, column_name


def _list_header_names(layout: Layout) -> list[str]:
    """Return the variables that head the first value columns, other than the last column."""
    names = []
    for entry in layout.header[-1][len(layout.corner_labels) : -1] if layout.header else []:
        if not (name := _convert_to_name(entry.markup)):
            break
        names.append(name)
    return names


def _find_polynomial_variables(layout: Layout) -> dict[str, str]:
    """Map each variable of the polynomials in the cells to its symbol name."""
    variables: dict[str, str] = {}
    for markup in {entry.markup for row in layout.body for entry in row}:
        if any(map(str.isalpha, markup)) and not has_number(markup, layout.convention):
            with suppress(ValueError):
                symbols = get_symbols(parse_polynomial(markup))
                variables |= {_convert_symbol_to_latex(symbol): symbol for symbol in symbols}
    return variables
