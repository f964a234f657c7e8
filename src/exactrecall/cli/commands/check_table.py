"""Check a table in a manuscript against a data file, a formula or a Python function.

Each cell is exact, rounded, truncated, wrong, unreadable or skipped. Reading the table executes
no code. The exit status is 1 if a cell fails or has no expected value, an expected value has no
cell, or no cell was compared. Either expected values or --list is required.
"""

import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from exactrecall._io.sources import ARRAY_SUFFIXES, split_source
from exactrecall._io.user_modules import run_with_function
from exactrecall._parallel import report_status, validate_timeout
from exactrecall._tables.checking.checker import check_printed_table
from exactrecall._tables.checking.expected_file import read_expected_file
from exactrecall._tables.checking.formula import Formula
from exactrecall._tables.checking.listing import list_cells, list_tables
from exactrecall._tables.checking.options import CheckOptions, validate_tolerance
from exactrecall._tables.checking.results import CellCheck, TableCheck
from exactrecall._tables.formatting.table import Math, Table
from exactrecall._tables.parsing.ambiguities import READINGS
from exactrecall._tables.parsing.reader import PrintedTable, choose_table, read_tables
from exactrecall.cli._options import reject_options
from exactrecall.cli._output import Format, output_table, print_diagnostic, print_text
from exactrecall.equations._documents.directives import split_definitions

_JSON_VERSION = 1
_FUNCTION_REFERENCE = re.compile(r"\.py(:[^/\\]*)?$")
_FILE_OPTIONS = ("partial", "complete", "by_position", "header", "columns")
_FORMULA_OPTIONS = ("row_variable", "column_variable", "define")
_COMPARISON_OPTIONS = (
    "allow_truncation",
    "tolerance",
    "skip",
    "skip_row",
    "skip_column",
    "rounded_values",
    "timeout",
)
_COLUMNS = ("file", "line", "row", "column", "status", "printed", "expected", "message")

_create_option = partial(typer.Option, show_default=False)


def run_command(
    context: typer.Context,
    file: Annotated[
        Path, typer.Argument(help="A .tex, .md, .qmd or .csv file.", metavar="FILE.tex")
    ],
    against: Annotated[
        str | None,
        _create_option(
            metavar="VALUES.csv|FILE.py:FUNCTION",
            help="The expected values (CSV, .xlsx, .npy or .mat), or a function of a cell's row "
            "and column labels.",
        ),
    ] = None,
    against_formula: Annotated[
        str | None,
        _create_option(metavar="LATEX", help="An expression in the table's row and column labels."),
    ] = None,
    row_variable: Annotated[
        list[str] | None,
        _create_option(metavar="SYMBOL", help="The formula's variable for a label column."),
    ] = None,
    column_variable: Annotated[
        str | None, _create_option(metavar="SYMBOL", help="The formula's variable for the header.")
    ] = None,
    define: Annotated[
        list[str] | None,
        _create_option(metavar="'F_{n}: fibonacci'", help="Define a symbol by LaTeX or a builtin."),
    ] = None,
    table: Annotated[
        str | None,
        _create_option(metavar="LABEL_OR_NUMBER", help="The table, if the file has several."),
    ] = None,
    list_contents: Annotated[
        bool,
        _create_option("--list", help="List the tables, or the cells of --table; check nothing."),
    ] = False,
    allow_truncation: Annotated[
        bool,
        _create_option("--allow-truncation", help="Accept truncated digits without an ellipsis."),
    ] = False,
    tolerance: Annotated[
        str, _create_option(metavar="NUMBER", help="The relative error allowed beyond rounding.")
    ] = "0",
    unit: Annotated[
        list[str] | None,
        _create_option(metavar="TEXT", help="A unit to ignore before or after a number."),
    ] = None,
    read_as: Annotated[
        list[str] | None,
        _create_option(
            metavar="READING", help=f"How to read ambiguous cells: {', '.join(READINGS)}."
        ),
    ] = None,
    decimal_comma: Annotated[
        bool | None, _create_option(help="Whether 1,234 is 1.234 or 1234.")
    ] = None,
    rounded_values: Annotated[
        bool,
        _create_option("--rounded-values", help="Treat expected decimals as rounded, not exact."),
    ] = False,
    partial: Annotated[
        bool, _create_option("--partial", help="Skip the cells that have no expected value.")
    ] = False,
    complete: Annotated[
        bool, _create_option("--complete", help="Fail a blank cell that has an expected value.")
    ] = False,
    by_position: Annotated[
        bool, _create_option("--by-position", help="Match rows and columns by index, not by label.")
    ] = False,
    skip: Annotated[
        list[str] | None,
        _create_option(metavar="TEXT", help="Skip the cells that print this text."),
    ] = None,
    skip_row: Annotated[
        list[str] | None, _create_option(metavar="LABEL", help="Skip a row.")
    ] = None,
    skip_column: Annotated[
        list[str] | None, _create_option(metavar="LABEL", help="Skip a column.")
    ] = None,
    header: Annotated[
        bool | None, _create_option(help="Whether the first row of VALUES.csv names its columns.")
    ] = None,
    columns: Annotated[
        str | None,
        _create_option(
            metavar="LIST",
            help="The columns of VALUES.csv to read, including its labels: n,u,v or 2-5.",
        ),
    ] = None,
    header_rows: Annotated[
        int | None, _create_option(help="The number of header rows in the printed table.")
    ] = None,
    label_columns: Annotated[
        int | None, _create_option(help="The number of label columns in the printed table.")
    ] = None,
    ignore_factor: Annotated[
        bool,
        _create_option("--ignore-factor", help="Check a matrix without the formula around it."),
    ] = False,
    timeout: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="The timeout for loading FILE.py, and for each call."),
    ] = 600.0,
    format: Annotated[
        Format | None,
        typer.Option(case_sensitive=False, help="List every cell, not only those that fail."),
    ] = None,
) -> None:
    """Run `exactrecall check-table`."""
    if list_contents:
        reject_options(context, "against", "against_formula", reason="with --list")
    elif against is None and against_formula is None:
        raise ValueError(
            "no expected values: give --against or --against-formula, or --list to see the tables"
        )
    _reject_unused_options(context, against, against_formula)
    tables = read_tables(
        file,
        decimal_comma=decimal_comma,
        header_rows=header_rows,
        label_columns=label_columns,
        ignore_factor=ignore_factor,
        units=unit or (),
        read_as=read_as or (),
    )
    if list_contents:
        is_overview = tables and table is None
        listing = (
            list_tables(tables)
            if is_overview
            else list_cells(choose_table(tables, table, str(file)))
        )
        output_table(listing, format)
        return
    printed = choose_table(tables, table, str(file))
    if not printed.grid.is_operand:
        reject_options(context, "ignore_factor", reason="on a table with no factor or operation")
    options = CheckOptions(
        tolerance=validate_tolerance(tolerance),
        allow_truncation=allow_truncation,
        rounded_values=rounded_values,
        partial=partial,
        complete=complete,
        by_position=by_position,
        skip=skip or (),
        skip_rows=skip_row or (),
        skip_columns=skip_column or (),
    )
    if against is None:
        formula = Formula(
            str(against_formula),
            definitions=split_definitions(define or []),
            row_variables=row_variable or (),
            column_variable=column_variable,
        )
        result = check_printed_table(printed, formula, options)
        print_diagnostic(result.variables)
    elif _FUNCTION_REFERENCE.search(against):
        result, has_returned_text = _check_in_worker(printed, against, options, timeout)
        if not has_returned_text:
            reject_options(context, "rounded_values", reason="unless the function returns text")
    else:
        expected_file = read_expected_file(against, header, columns)
        print_diagnostic(expected_file.description)
        result = check_printed_table(printed, expected_file, options)
    _print_result(result, format)
    if not result.ok:
        raise typer.Exit(1)


def _reject_unused_options(
    context: typer.Context, against: str | None, formula: str | None
) -> None:
    """Raise ValueError for an option that has no effect with this source of expected values."""
    if formula is not None:
        unused = ("against", "rounded_values", "timeout", *_FILE_OPTIONS)
        reject_options(context, *unused, reason="with --against-formula")
        return
    reject_options(context, *_FORMULA_OPTIONS, reason="without --against-formula")
    if against is None:
        reject_options(
            context,
            *_FILE_OPTIONS,
            *_COMPARISON_OPTIONS,
            reason="with --list",
        )
    elif _FUNCTION_REFERENCE.search(against):
        reject_options(context, *_FILE_OPTIONS, reason="with a function")
    else:
        reject_options(context, "timeout", reason="without --against FILE.py:FUNCTION")
        if split_source(against)[0].suffix.lower() in ARRAY_SUFFIXES:
            reject_options(
                context, "rounded_values", "header", reason="with a binary file of values"
            )


def _check_in_worker(
    printed: PrintedTable, reference: str, options: CheckOptions, timeout: float
) -> tuple[TableCheck, bool]:
    """Check `printed` against `FILE.py:FUNCTION`; also return whether a call returned text."""

    def check_cells(function: Callable[..., Any]) -> tuple[list[CellCheck], bool]:
        has_returned_text = False

        def call_function(row: Any, column: Any) -> Any:
            nonlocal has_returned_text
            report_status(None)  # restarts the timeout
            value = function(row, column)
            has_returned_text |= isinstance(value, str | Math)
            return value

        call_function.__name__ = reference.rpartition(":")[2]
        return check_printed_table(printed, call_function, options).cells, has_returned_text

    seconds = validate_timeout(timeout)
    cells, has_returned_text = run_with_function(reference, check_cells, timeout=seconds)
    return TableCheck(printed, cells, []), has_returned_text


def _print_result(result: TableCheck, format: Format | None) -> None:
    if format is None:
        if not result.unmatched:  # otherwise the report lists the labels
            print_text(result.reading)
        print_text(str(result))
    elif format is Format.json:
        print(_render_json(result))
    else:
        rows = [[getattr(cell, name) for name in _COLUMNS] for cell in result.cells]
        rows += [
            [value.file, value.line, value.row, value.column, "unmatched", "", value.expected, ""]
            for value in result.unmatched
        ]
        output_table(Table(_COLUMNS, rows, facts={"result": result.summary}), format)


def _render_json(result: TableCheck) -> str:
    table = result.table
    return json.dumps(
        {
            "version": _JSON_VERSION,
            "ok": result.ok,
            "summary": result.summary,
            "table": {
                "file": table.file,
                "line": table.line,
                "number": table.number,
                "labels": table.labels,
            },
            "counts": result.counts,
            "cells": [cell._asdict() for cell in result.cells],
            "unmatched": [value._asdict() for value in result.unmatched],
        }
    )
