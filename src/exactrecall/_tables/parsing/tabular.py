"""Splitting of the body of a LaTeX table environment into a grid."""

import re

from exactrecall._tables.parsing import tex_commands
from exactrecall._tables.parsing.columns import (
    Column,
    ColumnTypes,
    parse_columns,
    parse_tabularray_columns,
)
from exactrecall._tables.parsing.deluxetable import (
    DELUXE_COLUMN_TYPES,
    extract_tabular_tokens,
    split_decimal_columns,
)
from exactrecall._tables.parsing.flattener import Flattener
from exactrecall._tables.parsing.grid import Entry, Grid, pad_rows
from exactrecall._tables.parsing.number_settings import NumberSettings
from exactrecall._tex.includes import InputFailure
from exactrecall._tex.tokens import SourceLocation, TokenStream

_LENGTH = re.compile(r"\[[-+ .,0-9]*(\\[a-zA-Z]|(pt|em|ex|mm|cm|in|bp|pc|mu|sp)\b)")
_BASE_SPAN_BUDGET = 100_000
_EXTRA_CELLS_ERROR = r"the row has more cells than the table has columns: is a \\ missing?"

_Row = list[Entry]


def parse_grid(
    environment: str,
    tokens: list[str],
    location: SourceLocation,
    column_types: ColumnTypes,
    settings: NumberSettings,
) -> Grid:
    r"""Split `tokens`, those between `\begin{environment}` and its `\end`, into a grid."""
    if is_deluxe := environment in tex_commands.DELUXE_TABLES:
        column_types = {**DELUXE_COLUMN_TYPES, **column_types}
    stream = TokenStream(
        extract_tabular_tokens(tokens, location) if is_deluxe else tokens, location
    )
    columns: list[Column] = []
    error = ""
    siunitx_letters = settings.siunitx.values["table-column-type"].replace("S", "")
    column_types = {
        **dict.fromkeys(filter(str.isalpha, siunitx_letters), (0, ["S"])),
        **column_types,
    }
    for argument_type in tex_commands.TABLE_ENVIRONMENTS[environment]:
        if argument_type == "c":
            columns = parse_columns(stream.read_argument(), column_types, location)
        elif argument_type == "m" and environment.endswith("tblr"):
            columns, error = parse_tabularray_columns(
                stream.read_argument(), column_types, location
            )
        else:
            stream.skip_arguments(argument_type)
    columns = split_decimal_columns(columns, tokens) if is_deluxe else columns
    grid = _GridBuilder(stream, columns, column_types, settings, environment).build_grid()
    if error:
        grid.rows = [[entry._replace(error=error) for entry in row] for row in grid.rows]
    grid.kind = "matrix" if environment in tex_commands.MATRICES else environment
    if environment == "bordermatrix":
        grid.header_row_count = 1
    return grid


def _get_cell_content(tokens: list[str], location: SourceLocation) -> list[str]:
    r"""Return `tokens` without the `\multicolumn` around them, if there is one."""
    if "\\multicolumn" not in tokens:
        return tokens
    index = tokens.index("\\multicolumn")
    stream = TokenStream(tokens[index + 1 :], location)
    stream.skip_arguments("mm")
    return [*tokens[:index], *stream.read_argument(), *stream.read_remaining()]


class _GridBuilder:
    def __init__(
        self,
        stream: TokenStream,
        columns: list[Column],
        column_types: ColumnTypes,
        settings: NumberSettings,
        environment: str,
    ) -> None:
        self._column_types = column_types
        self._settings = settings
        self._in_math = environment in tex_commands.MATH_ARRAYS
        self._adds_columns = environment.endswith("tblr")
        self._stream = stream
        self._columns = columns
        self._span_area = 0
        self._max_span_area = _BASE_SPAN_BUDGET + 10 * len(stream.stack)
        self._row: _Row = []
        self._rows: list[_Row] = []
        self._ruled_row_ids: set[int] = set()
        self._has_pending_rule = False
        self._spans: list[tuple[int, int, int, int]] = []  # row, column, column span, row span
        self._sections: dict[str, list[_Row]] = {}  # longtable headers and footers

    def build_grid(self) -> Grid:
        self._split_cells()
        sections = self._sections
        body = self._end_section()
        header = sections.get("\\endfirsthead") or sections.get("\\endhead", [])
        rows = [*header, *body, *sections.get("\\endlastfoot", [])]
        ruled_rows = {index for index, row in enumerate(rows) if id(row) in self._ruled_row_ids}
        if any(column.joining_text for column in self._columns):
            rows = [self._join_columns(row) for row in rows]
        pad_rows(rows)
        return Grid(rows, ruled_rows, len(header) or None)

    def _split_cells(self) -> None:
        stream = self._stream
        stack = stream.stack
        cell_tokens: list[str] = []
        cell_location, depth = stream.location, 0
        while stack:
            token = stack.pop()
            if not token:
                assert isinstance(token, SourceLocation)
                stream.location = token
            elif token == "&" and not depth:
                self._append_cell(cell_tokens, cell_location if cell_tokens else stream.location)
                cell_tokens = []
            elif token[0] == "\\" and not depth and token in tex_commands.ROW_COMMANDS:
                if self._consume_row_command(token):
                    if cell_tokens or self._row or token in tex_commands.ROW_ENDS:
                        self._end_row(
                            cell_tokens, cell_location if cell_tokens else stream.location, token
                        )
                    cell_tokens = []
                    if token in tex_commands.SECTION_ENDS:
                        self._sections[token] = self._end_section()
            elif cell_tokens or token != " ":
                if isinstance(token, InputFailure):
                    raise stream.location.create_error(token)
                if not cell_tokens:
                    cell_location = stream.location
                cell_tokens.append(token)
                if token[0] not in "\\{}":
                    continue
                if token == "{" or token.startswith("\\begin{"):
                    depth += 1
                elif token == "}" or token.startswith("\\end{"):
                    depth -= 1
                    if depth < 0:
                        raise stream.location.create_error(f"{token} has no matching opening token")
        if depth:
            raise cell_location.create_error("the closing } is missing")
        if cell_tokens or self._row:
            self._end_row(cell_tokens, cell_location if cell_tokens else stream.location, "")

    def _consume_row_command(self, name: str) -> bool:
        """Consume the arguments of one of ROW_COMMANDS. Return whether it ends a row."""
        stream = self._stream
        if name in tex_commands.RULES:
            self._has_pending_rule = True
            if tex_commands.RULES[name] == "o":
                self._skip_length()
            else:
                stream.skip_arguments(tex_commands.RULES[name])
        elif name == "\\noalign":
            self._has_pending_rule |= "\\hrule" in stream.read_argument()
        elif name == "\\cmidrule":
            stream.read_optional_argument()
            if stream.peek().startswith("("):
                while stream.read_token() not in (")", ""):
                    pass
            stream.read_argument()
        elif name in tex_commands.INTER_ROW_COMMANDS:
            stream.skip_arguments(tex_commands.INTER_ROW_COMMANDS[name])
        else:
            if stream.stack and stream.stack[-1][:1] == "*":
                stream.read_token()
            self._skip_length()
            return True
        return False

    def _skip_length(self) -> None:
        """Discard an optional length such as `[2pt]`, but not a cell such as `[0, 1]`."""
        if _LENGTH.match("".join(self._stream.stack[:-12:-1]).lstrip()):
            self._stream.read_optional_argument()

    def _find_column(self, tokens: list[str], location: SourceLocation) -> Column | None:
        r"""Return the column that formats the next cell: its own, if it has `\multicolumn`."""
        if "\\multicolumn" in tokens:
            stream = TokenStream(tokens[tokens.index("\\multicolumn") + 1 :], location)
            stream.skip_arguments("m")
            return next(
                iter(parse_columns(stream.read_argument(), self._column_types, location)), None
            )
        return self._columns[len(self._row)] if len(self._row) < len(self._columns) else None

    def _apply_column(
        self, column: Column, tokens: list[str], location: SourceLocation
    ) -> tuple[str, str]:
        """Return the markup and the error message of a cell as `column` formats it."""
        content, options = _get_cell_content(tokens, location), self._settings.siunitx
        if markup := column.format_bare_number(content, options):
            return markup, ""
        flattener = Flattener(location, self._settings, self._in_math)
        return flattener.flatten_cell(column.format_cell(content, options)), flattener.error

    def _append_cell(self, tokens: list[str], location: SourceLocation) -> None:
        flattener = Flattener(location, self._settings, self._in_math)
        markup, index = flattener.flatten_cell(tokens), len(self._row)
        column_span, error = flattener.column_span, flattener.error
        if markup and (column := self._find_column(tokens, location)) and column.modifies_cells:
            markup, error = self._apply_column(column, tokens, location)
        self._row.append(Entry(markup, location, column_span, error=error))
        if index < len(self._columns) and self._columns[index].splits_cell and column_span == 1:
            self._row.append(Entry("", location))
        if column_span > 1 or flattener.row_span != 1:
            self._span_area += column_span * abs(flattener.row_span)
            location.check_limit(
                "area of all spans", self._span_area, self._max_span_area, unit="cells"
            )
            self._row += [Entry(markup, location, column_span, True, error)] * (column_span - 1)
            self._spans.append((len(self._rows), index, column_span, flattener.row_span))

    def _end_row(self, tokens: list[str], location: SourceLocation, terminator: str) -> None:
        self._append_cell(tokens, location)
        if (
            self._columns
            and not self._adds_columns
            and any(
                entry.markup and not entry.is_continuation
                for entry in self._row[len(self._columns) :]
            )
        ):
            self._row = [entry._replace(error=_EXTRA_CELLS_ERROR) for entry in self._row]
        if terminator != "\\kill":
            self._rows.append(self._row)
            if self._has_pending_rule and any(entry.markup for entry in self._row):
                self._ruled_row_ids.add(id(self._row))
                self._has_pending_rule = False
        else:
            while self._spans and self._spans[-1][0] == len(self._rows):
                self._spans.pop()
        self._row = []

    def _end_section(self) -> list[_Row]:
        """Fill in the row spans, and remove and return the non-blank rows collected so far."""
        rows = self._rows
        for index, first_column, column_span, row_span in self._spans:
            covered_rows = (
                rows[index + 1 : index + row_span]
                if row_span > 0
                else rows[max(0, index + row_span + 1) : index]
            )
            entry = rows[index][first_column]._replace(is_continuation=row_span > 0)
            for row in covered_rows:
                row += [Entry("", row[-1].location)] * (first_column + column_span - len(row))
                for column in range(first_column, first_column + column_span):
                    if not row[column].markup:
                        row[column] = entry
        self._rows, self._spans = [], []
        return [row for row in rows if any(entry.markup for entry in row)]

    def _join_columns(self, row: _Row) -> _Row:
        """Merge each run of columns that prints one number, such as `r@{.}l`, into one entry."""
        joined_row: _Row = []
        joining_text = ""
        for index, entry in enumerate(row):
            if not joining_text:
                joined_row.append(entry)
            elif entry.is_continuation:
                joined_row[-1] = joined_row[-1]._replace(
                    column_span=max(1, joined_row[-1].column_span - 1)
                )
            elif entry.markup:
                joined_row[-1] = joined_row[-1]._replace(
                    markup=joined_row[-1].markup + joining_text + entry.markup,
                    error=joined_row[-1].error or entry.error,
                )
            joining_text = self._columns[index].joining_text if index < len(self._columns) else ""
        return joined_row
