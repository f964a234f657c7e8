"""The table of an expression over a grid of values."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, islice
from typing import Any

from flint import arb

from exactrecall._expressions.formula_function import Assignment, FormulaFunction, format_point
from exactrecall._expressions.parsing.declarations import DefinitionBodies, create_declarations
from exactrecall._expressions.parsing.errors import set_error_origin
from exactrecall._expressions.parsing.printing import format_latex
from exactrecall._numeric.exact import format_truncated
from exactrecall._tables.formatting.model import round_cell
from exactrecall._tables.formatting.table import Caption, Math, Rounded, Table
from exactrecall._validation.limits import check_limit
from exactrecall._validation.scalars import validate_rational
from exactrecall.errors import PrecisionError

DEFAULT_DIGITS = 10
MAX_CELLS = 1_000_000

_RANGE = re.compile(r"(.+?)(?<!\.)\.\.(?!\.)(.+?)(?:\sby\s(.+))?", re.DOTALL)
_UNDEFINED = Math(r"\text{--}", "undefined")
_NEAR_ZERO = Math(r"\approx 0", "~0")

_Point = tuple[int | Fraction, ...]


def tabulate(
    formula: str,
    variables: Mapping[str, str | Iterable[Any]],
    definitions: DefinitionBodies | None = None,
    *,
    digits: int | None = None,
    places: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Table:
    r"""Tabulate a LaTeX expression, exactly or correctly rounded.

    With several variables, the last one labels the columns and the others the rows. A cell is
    blank outside a range, and a dash where the expression is undefined.

    Parameters
    ----------
    formula : str
        The expression, in the notation of `check_equation`.
    variables : mapping of str to str or iterable
        The values of each variable: a range such as ``"0..8"`` or ``"0..1 by 0.25"``, whose bounds
        may use earlier variables; a list such as ``"1, 1/2, 0.1"``; or rational numbers.
    definitions : mapping, optional
        Patterns and their meanings, as for `check_equation`.
    digits, places : int, optional
        Round every value to this many significant digits, or decimal places. By default, a value
        computed in rational arithmetic is exact, and any other has 10 digits.
    progress : callable, optional
        Called with the numbers of finished and of all cells.

    Returns
    -------
    Table
        The table, with the expression in its caption.

    Raises
    ------
    ValueError
        If the notation is unsupported, the table has no cell or more than 1,000,000, or a value is
        not real or has no proved error bound.
    PrecisionError
        If the rounding of a value cannot be decided.

    Examples
    --------
    >>> table = tabulate(r"\binom{n}{k}", {"n": "0..2", "k": "0..n"})
    >>> table.rows
    [(0, 1, None, None), (1, 1, 1, None), (2, 1, 2, 1)]
    """
    if digits is not None and places is not None:
        raise ValueError("give digits or places, not both")
    if not isinstance(variables, Mapping) or not variables:
        raise ValueError("variables must give the values of at least one variable, such as n: 0..8")
    accuracy = Rounded(0, DEFAULT_DIGITS if digits is places is None else digits, places)
    domains = dict(create_declarations(dict.fromkeys(variables, "rational")).variables)
    if len(domains) != len(variables):
        raise ValueError(f"each key of variables must be one distinct symbol: {list(variables)}")
    names = list(domains)
    points, decimal_places = _list_points(names, list(variables.values()), definitions)
    function = FormulaFunction(formula, _declare_variables(names, points), definitions)
    # The points of a row are consecutive. Grouping them avoids the slow hash of a Fraction.
    row_points = [(key, list(group)) for key, group in groupby(points, _get_row_key)]
    column_keys = _order_columns(points) if len(names) > 1 else []
    check_limit("the table", len(row_points) * len(column_keys), MAX_CELLS, unit="cells")
    cells = []
    for point in points:
        assignment = dict(zip(names, point, strict=True))
        cells.append(_compute_cell(function, assignment, accuracy, digits is places is None))
        if progress:
            progress(len(cells), len(points))
    headers: list[Any] = [Math(name, name.replace("\\", "")) for name in names]
    if column_keys:
        row_name, column_name = headers[-2:]
        corner = rf"{row_name.latex} \backslash {column_name.latex}"
        headers[-2:] = [Math(corner, rf"{row_name.text} \ {column_name.text}")]
    label_count = len(headers)
    headers += [_format_label(key, decimal_places[-1]) for key in column_keys] or ["value"]
    rows, remaining_cells = [], iter(cells)
    for key, group in row_points:
        row = list(islice(remaining_cells, len(group)))
        if column_keys and (columns := [point[-1] for point in group]) != column_keys:
            row = list(map(dict(zip(columns, row, strict=True)).get, column_keys))
        rows.append([*map(_format_label, key, decimal_places), *row])
    caption = _create_caption(formula, function, accuracy, cells)
    return Table(headers, rows, caption, label_columns=label_count)


def _get_row_key(point: _Point) -> _Point:
    return point[:-1] or point


def _declare_variables(names: Sequence[str], points: Sequence[_Point]) -> dict[str, str]:
    return {
        name: "integer" if all(point[index].denominator == 1 for point in points) else "rational"
        for index, name in enumerate(names)
    }


def _list_points(
    names: list[str], value_sets: list[Any], definitions: DefinitionBodies | None
) -> tuple[list[_Point], list[int]]:
    """Return the points in row-major order, and the decimal places typed for each variable."""
    points: list[_Point] = [()]
    decimal_places = []
    for index, (name, values) in enumerate(zip(names, value_sets, strict=True)):
        with set_error_origin(f"the values of {name}"):
            declared = _declare_variables(names[:index], points)
            list_values = _parse_values(name, values, declared, definitions)
        extended: list[_Point] = []
        point_count = 0  # with repeated values
        for point in points:
            numbers = list(list_values(dict(zip(names, point, strict=False))))
            point_count += len(numbers)
            check_limit("the table", point_count, MAX_CELLS, unit="cells")
            extended += [(*point, value) for value in dict.fromkeys(numbers)]
        if not (points := extended):
            raise ValueError(f"the variable {name} has no values in {format_truncated(values)}")
        decimals = re.findall(r"(?<!\.)\.(\d+)", values) if isinstance(values, str) else []
        decimal_places.append(max(map(len, decimals), default=0))
    return points, decimal_places


def _parse_values(
    name: str, values: Any, declared: dict[str, str], definitions: DefinitionBodies | None
) -> Callable[[Assignment], Iterable[int | Fraction]]:
    """Return the function from the earlier variables to the values of the variable `name`."""
    if not isinstance(values, str):
        numbers = [
            _simplify(validate_rational(name, str(value) if isinstance(value, float) else value))
            for value in islice(values, MAX_CELLS + 1)
        ]
        return lambda _: numbers
    if re.fullmatch(r"[a-z ]{4,}", values):
        raise ValueError(f"{name} needs a range such as 0..8 or a list of values, not {values!r}")
    match = _RANGE.fullmatch(values)
    texts = match.groups("1") if match else re.split(r",(?![^()]*\))", values)
    functions = [FormulaFunction(text, declared, definitions) for text in texts]
    is_constant = not any(function.variable_names for function in functions)
    results: list[Any] = []

    def list_values(assignment: Assignment) -> Iterable[int | Fraction]:
        if not (is_constant and results):
            results[:] = [function.evaluate(assignment) for function in functions]
        numbers = [number for number in results if isinstance(number, int | Fraction)]
        if len(numbers) < len(results):
            raise ValueError(f"the values of {name} must be rational{format_point(assignment)}")
        if not match:
            return numbers
        lower, upper, step = numbers
        if not step:
            raise ValueError(f"the step of {name} must not be 0")
        count = (upper - lower) // step + 1
        check_limit(f"the range of {name}", count, MAX_CELLS, unit="values")
        return (_simplify(lower + index * step) for index in range(count))

    return list_values


def _simplify(number: int | Fraction) -> int | Fraction:
    return number.numerator if number.denominator == 1 else number


def _order_columns(points: list[_Point]) -> list[int | Fraction]:
    """Return the values of the last variable, sorted unless the first row has all of them."""
    keys = list(dict.fromkeys(point[-1] for point in points))
    is_first_row_complete = points[len(keys) - 1][:-1] == points[0][:-1]
    return keys if is_first_row_complete else sorted(keys)


def _format_label(value: int | Fraction, decimal_places: int) -> Any:
    """Return `value` as a decimal if the variable's values were typed so, and that is exact."""
    if decimal_places and (value * 10**decimal_places).denominator == 1:
        return Rounded(value, places=decimal_places)
    return value


def _compute_cell(
    function: FormulaFunction, assignment: Assignment, accuracy: Rounded, keep_exact: bool
) -> Any:
    """Return the cell at `assignment`, raising the precision until its rounding is decided."""
    value = None
    for value in function.iter_enclosures(assignment, accuracy.digits or accuracy.places or 1):
        if keep_exact and not isinstance(value, arb):
            return value
        cell = Rounded(value, accuracy.digits, accuracy.places)
        try:
            round_cell(cell)
        except PrecisionError:
            continue
        return cell
    if not isinstance(value, arb):
        return _UNDEFINED
    if value.contains(0) and value.rad() < arb(10) ** -100:
        return _NEAR_ZERO
    raise PrecisionError(
        f"cannot decide the rounding{format_point(assignment)} of {format_truncated(value)}; "
        "request another number of digits"
    )


def _create_caption(
    formula: str, function: FormulaFunction, accuracy: Rounded, cells: Iterable[Any]
) -> Caption:
    source = " ".join(formula.split()).strip("$ ")
    if not source.isascii() or re.search(r"[%$#]|\\[][()]|\\(label|tag)", source):
        source = format_latex(function.tree)
    sentences = [f"Values of ${source}$"]
    if any(isinstance(cell, Rounded) for cell in cells):
        count = accuracy.digits or accuracy.places
        unit = "significant digit" if accuracy.digits else "decimal place"
        sentences[0] += f", correctly rounded to {count} {unit}{'s' * (count != 1)}"
    if any(cell is _NEAR_ZERO for cell in cells):
        sentences.append(r"$\approx 0$ marks a magnitude below $10^{-99}$")
    text = ". ".join(sentences) + "."
    legend = " A dash marks an undefined value." * any(cell is _UNDEFINED for cell in cells)
    return Caption(text + legend, text.replace("$", ""))
