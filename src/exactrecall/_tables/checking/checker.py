"""The entry point that checks a printed table, and its loop over the cells."""

from collections.abc import Callable, Iterable
from typing import Any

from exactrecall._expressions.literals import DecimalConvention
from exactrecall._expressions.numbers import is_number
from exactrecall._io.paths import FilePath
from exactrecall._numeric.exact import format_truncated
from exactrecall._tables import checking
from exactrecall._tables.checking.cell_comparison import CellComparator, find_exact_columns
from exactrecall._tables.checking.expected import match_expected_values
from exactrecall._tables.checking.formula import Formula
from exactrecall._tables.checking.matching import Matching, has_value
from exactrecall._tables.checking.options import CheckOptions, validate_tolerance
from exactrecall._tables.checking.results import (
    CellCheck,
    TableCheck,
    UnmatchedValue,
    describe_layout,
    format_labels,
)
from exactrecall._tables.checking.text_comparison import format_expected, is_blank
from exactrecall._tables.checking.verdicts import (
    FUNCTION_RETURNED_NONE,
    NO_EXPECTED_VALUE,
    SKIPPED,
    UNREADABLE,
    Verdict,
)
from exactrecall._tables.formatting.table import Table
from exactrecall._tables.parsing.annotations import STANDARD_ERROR
from exactrecall._tables.parsing.grid import Entry
from exactrecall._tables.parsing.labels import Label, convert_to_label, match_labels
from exactrecall._tables.parsing.layout import Layout
from exactrecall._tables.parsing.markup import format_entry, format_markup
from exactrecall._tables.parsing.reader import PrintedTable, choose_table, read_tables


def check_table(
    source: FilePath | PrintedTable,
    against: Any,
    table: str | int | None = None,
    *,
    allow_truncation: bool = False,
    decimal_comma: bool | None = None,
    rounded_values: bool = False,
    partial: bool = False,
    complete: bool = False,
    by_position: bool = False,
    skip: Iterable[str] = (),
    skip_rows: Iterable[Any] = (),
    skip_columns: Iterable[Any] = (),
    header_rows: int | None = None,
    label_columns: int | None = None,
    ignore_factor: bool = False,
    units: Iterable[str] = (),
    read_as: Iterable[str] = (),
    tolerance: Any = 0,
) -> TableCheck:
    r"""Compare each cell of a table with its expected value, at the digits that it prints.

    The comparison uses exact arithmetic. A decimal passes if it is within half a unit of its last
    digit, and a fraction or a root must be exact.

    Parameters
    ----------
    source : path or PrintedTable
        A LaTeX, Markdown or CSV file, or a table from `read_tables` or `parse_tables`.
    against : path, Formula, callable, mapping, list of rows, array or Table
        The expected values. A callable receives a cell's row label and column label, and may
        return None to skip the cell. The keys of a mapping are row labels or ``(row, column)``.
    table : str or int, optional
        The LaTeX label or 1-based number of the table, if the file has several.
    allow_truncation : bool, default False
        Whether truncated digits pass without an ellipsis.
    decimal_comma : bool, optional
        Whether a comma is the decimal mark. By default it is inferred from the cells.
    rounded_values : bool, default False
        Whether expected decimals that are given as text are rounded, not exact.
    partial : bool, default False
        Whether a printed number that has no expected value passes.
    complete : bool, default False
        Whether a blank cell that has an expected value fails.
    by_position : bool, default False
        Whether to match rows and columns by index, not by label.
    skip : iterable of str, optional
        The texts of cells to skip.
    skip_rows, skip_columns : iterable, optional
        The labels of rows and columns to skip.
    header_rows, label_columns : int, optional
        The number of header rows and of label columns. By default they are inferred.
    ignore_factor : bool, default False
        Whether to compare the entries of a matrix without the formula around it.
    units : iterable of str, optional
        Units to ignore before or after a number. They do not scale it.
    read_as : iterable of str, optional
        The readings of ambiguous cells: "product", "decimal-point", "power", "note-mark",
        "digit-groups", "uncertainty" or "repeating". By default, a cell such as ``0.1(6)`` is
        unreadable unless other cells decide it.
    tolerance : real or str, default 0
        The relative error that a decimal may have in addition to its rounding. It is absolute
        where the expected value is 0.

    Returns
    -------
    TableCheck
        The result of each cell, and the expected values that match no cell.

    Raises
    ------
    ValueError
        If a file is malformed or ambiguous, `table` or a label to skip does not exist, the
        callable raises for a cell that prints a number, or `source` is a PrintedTable and an
        option for reading a file is given.
    TypeError
        If `against` has an unsupported type.
    OSError
        If a file cannot be read.

    Examples
    --------
    >>> from fractions import Fraction
    >>> from exactrecall.latex import parse_tables
    >>> [printed] = parse_tables(r'''\begin{tabular}{rrr} n & 3 & 7 \\
    ...     2 & 0.67 & 0.27 \end{tabular}''')
    >>> print(check_table(printed, Fraction))
    <text>:2: row 2, column 7: wrong: printed 0.27, expected 2/7 (about 0.28571)
    <text>:1: FAILED: 1 rounded, 1 wrong
    """
    if not isinstance(source, PrintedTable):
        tables = read_tables(
            source,
            decimal_comma=decimal_comma,
            header_rows=header_rows,
            label_columns=label_columns,
            ignore_factor=ignore_factor,
            units=units,
            read_as=read_as,
        )
        source = choose_table(tables, table, str(source))
    elif (
        ignore_factor
        or units
        or read_as
        or any(option is not None for option in (table, decimal_comma, header_rows, label_columns))
    ):
        raise ValueError(
            "table, decimal_comma, header_rows, label_columns, units, read_as and ignore_factor "
            "apply only if source is a file, not a PrintedTable"
        )
    options = CheckOptions(
        allow_truncation=allow_truncation,
        rounded_values=rounded_values,
        partial=partial,
        complete=complete,
        by_position=by_position,
        skip=skip,
        skip_rows=skip_rows,
        skip_columns=skip_columns,
        tolerance=validate_tolerance(tolerance),
    )
    return check_printed_table(source, against, options)


def check_printed_table(table: PrintedTable, against: Any, options: CheckOptions) -> TableCheck:
    """Check a parsed table: match the expected values, compare each cell, collect the result."""
    formula = (
        checking.table_formula.TableFormula(against, table)
        if isinstance(against, Formula)
        else None
    )
    table = formula.table if formula else table
    layout = table.layout
    function = against if callable(against) else None
    matching = Matching(DecimalConvention.POINT)
    if function is None and formula is None and layout.column_labels:
        matching = match_expected_values(table, against, options)
    digits = against.digits if isinstance(against, Table) else None
    comparator = CellComparator(options, layout.convention, matching.convention, digits)
    # In a Table, the type of each value determines whether it is rounded.
    exact_columns = set() if isinstance(against, Table) else find_exact_columns(layout)
    skips = _SkipFilter(options, layout, matching)

    def check_cell(row_index: int, column_index: int, printed: Entry) -> CellCheck:
        row, column = layout.row_labels[row_index], layout.column_labels[column_index]
        expected, expected_text = matching.values.get((row_index, column_index)), None
        if skips.includes_labels(row, column) or skips.includes_text(printed):
            verdict = Verdict(SKIPPED, "declared", is_allowed=True)
        elif (
            printed.remark == STANDARD_ERROR
            and not (function and _has_own_labels(layout, row_index, column_index))
            and not (expected and has_value(expected))
        ):
            verdict = Verdict(SKIPPED, STANDARD_ERROR, is_allowed=True)
        elif formula and not is_blank(printed.markup):
            verdict, expected_text = formula.check_cell(
                row_index, column_index, comparator, column_index in exact_columns
            )
        else:
            if function is not None and not is_blank(printed.markup):
                expected = _call_function(function, row, column, printed, layout)
            if expected is not None and has_value(expected):
                verdict = comparator.compare(printed, expected, column_index in exact_columns)
                expected_text = format_expected(expected, printed, digits)
            elif function is None or expected is None:
                verdict = _classify_without_value(printed, layout.convention, options)
            elif error := printed.error or expected.error:
                verdict = Verdict(UNREADABLE, error)
            else:
                verdict = Verdict(SKIPPED, FUNCTION_RETURNED_NONE, is_allowed=True)
        return CellCheck(
            row.text,
            column.text,
            printed.location.file,
            printed.location.line,
            verdict.status,
            verdict.ok,
            format_entry(printed),
            expected_text,
            verdict.message,
        )

    cells = [
        check_cell(row_index, column_index, printed)
        for row_index, entries in enumerate(layout.body)
        for column_index, printed in enumerate(entries)
    ]
    unmatched = [
        UnmatchedValue(
            row.text,
            column.text,
            format_expected(entry, entry, digits),
            entry.location.file,
            entry.location.line,
        )
        for row, column, entry in matching.unmatched
        if not skips.includes_labels(row, column)
    ]
    return TableCheck(table, cells, unmatched, formula.description if formula else "")


class _SkipFilter:
    """The cell texts, rows and columns that the options exclude from the check."""

    def __init__(self, options: CheckOptions, layout: Layout, matching: Matching) -> None:
        rows = [*layout.row_labels, *(value.row for value in matching.unmatched)]
        columns = [*layout.column_labels, *(value.column for value in matching.unmatched)]
        self._texts = {label.value for label in _convert_to_labels(options.skip)}
        self._rows = _resolve_labels("row", options.skip_rows, rows)
        self._columns = _resolve_labels("column", options.skip_columns, columns)

    def includes_labels(self, row: Label, column: Label) -> bool:
        return row.value in self._rows or column.value in self._columns

    def includes_text(self, printed: Entry) -> bool:
        return bool(self._texts) and (
            convert_to_label(format_markup(printed.markup)).value in self._texts
        )


def _has_own_labels(layout: Layout, row_index: int, column_index: int) -> bool:
    """Return whether the labels of a cell are not blank and differ from those before them."""
    return all(
        labels[index].text and (not index or labels[index] != labels[index - 1])
        for labels, index in ((layout.row_labels, row_index), (layout.column_labels, column_index))
    )


def _convert_to_labels(names: Iterable[Any]) -> list[Label]:
    """Convert an iterable of names, or a single name."""
    return list(map(convert_to_label, [names] if isinstance(names, str | int) else names))


def _resolve_labels(axis: str, names: Iterable[Any], labels: list[Label]) -> set[Any]:
    """Return the values of the `labels` that `names` select, or raise ValueError."""
    values = set()
    distinct_labels = list({label.value: label for label in labels}.values())
    for name in _convert_to_labels(names):
        [index] = match_labels(distinct_labels, [name])
        if index is None:
            raise ValueError(
                f"there is no {axis} {name.text!r} to skip, only {format_labels(labels)}"
            )
        values.add(distinct_labels[index].value)
        # A header that occurs under several groups is skipped in each of them.
        values.update(label.value for label in labels if name.text in label.aliases)
    return values


def _classify_without_value(
    printed: Entry, convention: DecimalConvention, options: CheckOptions
) -> Verdict:
    """Return the verdict of a cell with no expected value, which only blanks and words may lack."""
    if is_blank(printed.markup):
        return Verdict(SKIPPED, "blank", is_allowed=True)
    if printed.error:
        return Verdict(UNREADABLE, printed.error)
    if any(map(str.isdigit, printed.markup)) or is_number(printed.markup, convention):
        return Verdict(SKIPPED, NO_EXPECTED_VALUE, is_allowed=options.partial)
    return Verdict(SKIPPED, "text", is_allowed=True)


def _call_function(
    function: Callable[[Any, Any], Any], row: Label, column: Label, printed: Entry, layout: Layout
) -> Entry:
    """Return the function's value as an entry; raise ValueError if it fails for a number."""
    try:
        return Entry("", printed.location, payload=function(row.value, column.value))
    except (Exception, SystemExit) as error:
        name = getattr(function, "__name__", "the function")
        call = f"{name}({format_truncated(row.value)}, {format_truncated(column.value)})"
        message = f"{call} raised {type(error).__name__}: {error}"
        if printed.error or not is_number(
            printed.value_markup or printed.markup, layout.convention
        ):
            return Entry("", printed.location, error=f"it is not one number, and {message}")
        raise printed.location.create_error(f"{message}; {describe_layout(layout)}") from error
