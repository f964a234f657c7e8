"""The public table readers, and the PrintedTable that they return."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from exactrecall._expressions.literals import DecimalConvention, NotANumberError, multiply_exactly
from exactrecall._expressions.numbers import parse_factor, parse_numbers
from exactrecall._io.paths import FilePath
from exactrecall._io.text import read_text
from exactrecall._numeric.exact import format_truncated
from exactrecall._tables.parsing.ambiguities import validate_readings
from exactrecall._tables.parsing.delimited import parse_csv_grids
from exactrecall._tables.parsing.document import TableSource, find_tables
from exactrecall._tables.parsing.flattener import parse_text_cell
from exactrecall._tables.parsing.grid import Entry, Grid
from exactrecall._tables.parsing.labels import IN_MEMORY_LOCATION
from exactrecall._tables.parsing.layout import Layout, infer_layout
from exactrecall._tables.parsing.markdown import parse_markdown_grids
from exactrecall._tables.parsing.markup import format_markup
from exactrecall._tex.includes import MAX_SOURCE_BYTES
from exactrecall._validation.scalars import validate_choice, validate_integer

_NOTEBOOK_SUFFIXES = (".qmd", ".rmd")  # Quarto and R Markdown, which may hold raw LaTeX
# The formats other than LaTeX. Each parser takes the text and the file name.
_GRID_PARSERS = {"markdown": parse_markdown_grids, "csv": parse_csv_grids}
_FORMAT_BY_SUFFIX = {
    **dict.fromkeys((".md", ".markdown", ".mdx", *_NOTEBOOK_SUFFIXES), "markdown"),
    **dict.fromkeys((".csv", ".tsv"), "csv"),
}
_MAX_LISTED_TABLES = 40


class Cell(NamedTuple):
    r"""A value cell of a `PrintedTable`.

    Attributes
    ----------
    text : str
        The text that the cell prints.
    value : Fraction or sympy.Expr or None
        Its exact value, including the factor of its matrix, and without its uncertainty.
        None if it is not one number.
    row, column : object
        The labels of its row and column.
    file : str
        The source file.
    line : int
        The 1-based line in `file`.

    Examples
    --------
    >>> [table] = parse_tables(r"\begin{tabular}{rr} n & a \\ 1 & 0.25 \end{tabular}")
    >>> table.cells[0], table.cells[0].value
    (<Cell '0.25': row 1, column 'a'>, Fraction(1, 4))
    """

    text: str
    value: Any
    row: Any
    column: Any
    file: str
    line: int

    def __repr__(self) -> str:
        text, row, column = map(format_truncated, (self.text, self.row, self.column))
        return f"<Cell {text}: row {row}, column {column}>"


class _ParseOptions(NamedTuple):
    decimal_comma: bool | None
    header_rows: int | None
    label_columns: int | None
    ignore_factor: bool
    units: tuple[str, ...]
    readings: frozenset[str]


@dataclass(repr=False, eq=False)
class PrintedTable:
    r"""A table as a file prints it, returned by `read_tables` and `parse_tables`.

    The cells of a LaTeX table are parsed on first access, which raises ValueError if the table
    is malformed.

    Attributes
    ----------
    file : str
        The source file.
    line : int
        The 1-based line on which the table starts.
    number : int
        Its 1-based position among the tables and matrices of the document.
    labels : tuple of str
        The keys of the `\label` commands that refer to it.
    caption : str
        Its caption, or "".

    Examples
    --------
    >>> [table] = parse_tables("n,square\n2,4\n3,9", format="csv")
    >>> table.rows, table.columns, [cell.text for cell in table.cells]
    ([2, 3], ['square'], ['4', '9'])
    """

    file: str
    line: int
    number: int
    labels: tuple[str, ...]
    caption: str
    _source: TableSource | Grid
    _options: _ParseOptions

    @cached_property
    def grid(self) -> Grid:
        """All entries, including headers and labels. For internal use."""
        if isinstance(self._source, Grid):
            return self._source
        return self._source.build_grid(self._options.ignore_factor)

    @cached_property
    def layout(self) -> Layout:
        """The division of `grid` into labels and values. For internal use."""
        options = self._options
        return infer_layout(
            self.grid,
            options.decimal_comma,
            options.header_rows,
            options.label_columns,
            options.units,
            options.readings,
        )

    @property
    def decimal_comma(self) -> bool | None:
        """The `decimal_comma` argument with which the table was read."""
        return self._options.decimal_comma

    @property
    def rows(self) -> list[Any]:
        """The row labels, each a number, a string or a tuple of those."""
        return [label.value for label in self.layout.row_labels]

    @property
    def columns(self) -> list[Any]:
        """The labels of the value columns."""
        return [label.value for label in self.layout.column_labels]

    @property
    def text(self) -> list[list[str]]:
        """The text of every cell, including headers and labels."""
        return [[format_markup(entry.markup) for entry in row] for row in self.grid.rows]

    @cached_property
    def cells(self) -> list[Cell]:
        """The value cells, in row-major order."""
        layout = self.layout
        return [
            Cell(
                format_markup(entry.markup),
                _evaluate_entry(entry, layout.convention),
                row.value,
                column.value,
                entry.location.file,
                entry.location.line,
            )
            for row, entries in zip(layout.row_labels, layout.body, strict=True)
            for column, entry in zip(layout.column_labels, entries, strict=True)
        ]

    def __repr__(self) -> str:
        return f"<PrintedTable {_describe_table(self)}>"


def extend_labels(table: PrintedTable, label_columns: int) -> PrintedTable:
    """Return a copy of `table` with `label_columns`, unless it was read with an explicit count."""
    if table._options.label_columns is not None:
        return table
    options = table._options._replace(label_columns=label_columns)
    return replace(table, _source=table.grid, _options=options)


def _describe_table(table: PrintedTable) -> str:
    parts = [f"{table.file}, line {table.line}", *table.labels[:3], table.caption[:60]]
    return f"{table.number}: " + "  ".join(parts).rstrip()


def _evaluate_entry(entry: Entry, convention: DecimalConvention) -> Any:
    """Return the value of `entry`, or None. In `a = b`, a closed form takes precedence."""
    if entry.error:
        return None
    try:
        numbers = parse_numbers(entry.value_markup or entry.markup, convention)
    except NotANumberError:
        return None
    closed_forms = [number for number in numbers if number.exponent is None]
    value = (closed_forms or numbers)[0].value
    return multiply_exactly(value, parse_factor(entry.factor).value) if entry.factor else value


def _parse_unit(unit: str) -> str:
    """Return the markup of `unit`, or raise ValueError if it starts like a number."""
    markup = parse_text_cell(str(unit).replace("^", "{}^"), IN_MEMORY_LOCATION) or str(unit).strip()
    if not markup or markup[0] in "0123456789+-.,":
        raise ValueError(
            f"a unit must start with a letter or a symbol, not {format_truncated(unit)}"
        )
    return markup


def parse_tables(
    text: str,
    name: str = "<text>",
    *,
    format: str = "latex",
    directory: FilePath | None = None,
    decimal_comma: bool | None = None,
    header_rows: int | None = None,
    label_columns: int | None = None,
    ignore_factor: bool = False,
    units: Iterable[str] = (),
    read_as: Iterable[str] = (),
) -> list[PrintedTable]:
    r"""Parse every table in LaTeX, Markdown or CSV text.

    Parameters
    ----------
    text : str
        The source text.
    name : str
        The file name to use in source locations and error messages.
    format : {"latex", "markdown", "csv"}
        The syntax of `text`.
    directory : path-like, optional
        The directory that `\input` searches. By default, no file is read.
    decimal_comma : bool, optional
        Whether a comma is the decimal marker. By default, inferred for each table.
    header_rows, label_columns : int, optional
        The number of header rows and of label columns. By default, inferred for each table.
    ignore_factor : bool
        If true, read a matrix without the formula around it.
    units : iterable of str, optional
        Units, in text or LaTeX, to ignore before or after a number. They do not scale it.
    read_as : iterable of str, optional
        The readings of ambiguous cells: "product", "decimal-point", "power", "note-mark",
        "digit-groups", "uncertainty" or "repeating". By default, a cell such as ``0.1(6)`` is
        unreadable unless other cells decide it.

    Returns
    -------
    list of PrintedTable
        The tables in source order.

    Raises
    ------
    TypeError
        If `text` is not a string, or `header_rows` or `label_columns` is not an integer.
    ValueError
        If an option is invalid, `text` is malformed or exceeds a limit, or an `\input` fails
        and no table is found.

    Examples
    --------
    >>> [table] = parse_tables(r"\begin{tabular}{rrr} n & a & b \\ 1 & \frac12 & 3 \end{tabular}")
    >>> table.rows, table.columns, table.cells[0].value
    ([1], ['a', 'b'], Fraction(1, 2))
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {format_truncated(text)}")
    options = _ParseOptions(
        decimal_comma,
        None if header_rows is None else validate_integer("header_rows", header_rows, 0),
        None if label_columns is None else validate_integer("label_columns", label_columns, 0),
        ignore_factor,
        tuple(map(_parse_unit, [units] if isinstance(units, str) else units)),
        validate_readings(read_as),
    )
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if validate_choice("format", format, ("latex", *_GRID_PARSERS)) != "latex":
        return [
            PrintedTable(name, grid.rows[0][0].location.line, number, (), "", grid, options)
            for number, grid in enumerate(_GRID_PARSERS[format](text, name), 1)
            if grid.rows
        ]
    sources, input_errors = find_tables(text, name, None if directory is None else Path(directory))
    if input_errors and not sources:
        raise ValueError(input_errors[0])
    return [
        PrintedTable(
            source.location.file,
            source.location.line,
            number,
            tuple(source.labels),
            source.caption,
            source,
            options,
        )
        for number, source in enumerate(sources, 1)
    ]


def read_tables(
    path: FilePath,
    *,
    decimal_comma: bool | None = None,
    header_rows: int | None = None,
    label_columns: int | None = None,
    ignore_factor: bool = False,
    units: Iterable[str] = (),
    read_as: Iterable[str] = (),
) -> list[PrintedTable]:
    r"""Read every table in a file, and in the files that it includes with `\input`.

    Parameters
    ----------
    path : path-like
        A Markdown, Quarto, R Markdown, CSV or TSV file, by its suffix. Any other is LaTeX.
    decimal_comma, header_rows, label_columns, ignore_factor, units, read_as
        As in `parse_tables`.

    Returns
    -------
    list of PrintedTable
        The tables in source order.

    Raises
    ------
    OSError
        If the file cannot be read.
    TypeError, ValueError
        As in `parse_tables`. ValueError also if the file is not text or exceeds 200 MB.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as directory:
    ...     path = Path(directory, "matrix.tex")
    ...     _ = path.write_text(r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}")
    ...     read_tables(path)[0].text
    [['1', '2'], ['3', '4']]
    """
    path = Path(path)
    parse_file = partial(
        parse_tables,
        read_text(path, MAX_SOURCE_BYTES),
        str(path),
        directory=path.parent,
        decimal_comma=decimal_comma,
        header_rows=header_rows,
        label_columns=label_columns,
        ignore_factor=ignore_factor,
        units=units,
        read_as=read_as,
    )
    suffix = path.suffix.lower()
    tables = parse_file(format=_FORMAT_BY_SUFFIX.get(suffix, "latex"))
    return parse_file(format="latex") if not tables and suffix in _NOTEBOOK_SUFFIXES else tables


def choose_table(
    tables: list[PrintedTable], table: str | int | None = None, source: str = "the file"
) -> PrintedTable:
    r"""Select one table by its `\label` or its number.

    Parameters
    ----------
    tables : list of PrintedTable
        The result of `read_tables` or `parse_tables`.
    table : str or int, optional
        A label or a 1-based number. It may be omitted if there is exactly one table.
    source : str
        The name of the file, for error messages.

    Returns
    -------
    PrintedTable
        The matching table.

    Raises
    ------
    ValueError
        If no table or several tables match. The message lists the candidates.

    Examples
    --------
    >>> choose_table(parse_tables(r"\begin{matrix}1\end{matrix} \begin{matrix}2\end{matrix}"), 2)
    <PrintedTable 2: <text>, line 1>
    """
    if not tables:
        raise ValueError(f"{source} holds no table (no tabular, longtable, array or matrix)")
    if table is None:
        matches, problem = tables, f"{source} holds {len(tables)} tables"
    else:
        name = str(table).strip()
        matches = [item for item in tables if name in item.labels and isinstance(table, str)]
        matches = matches or [item for item in tables if str(item.number) == name]
        problem = f"{source} has {len(matches) or 'no'} tables called {format_truncated(name)}"
    if len(matches) == 1:
        return matches[0]
    candidates = matches or tables
    lines = [f"  {_describe_table(item)}" for item in candidates[:_MAX_LISTED_TABLES]]
    if len(candidates) > _MAX_LISTED_TABLES:
        lines.append(f"  and {len(candidates) - _MAX_LISTED_TABLES:,} more")
    raise ValueError("\n".join([f"{problem}; choose one by its label or number:", *lines]))
