"""Discovery of the tables in a LaTeX document, with their labels and captions."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from exactrecall._tables.parsing import tex_commands
from exactrecall._tables.parsing.columns import ColumnTypes
from exactrecall._tables.parsing.dialect import TABLE_DIALECT
from exactrecall._tables.parsing.flattener import Flattener
from exactrecall._tables.parsing.grid import Grid
from exactrecall._tables.parsing.markup import format_markup
from exactrecall._tables.parsing.matrix_factor import (
    CONTEXT_TOKENS,
    MatrixContext,
    MatrixOperation,
    parse_operation,
)
from exactrecall._tables.parsing.number_settings import (
    DEFAULT_SETTINGS,
    SETTING_COMMANDS,
    NumberSettings,
)
from exactrecall._tables.parsing.table_parts import SPLIT_ENVIRONMENT, join_parts
from exactrecall._tables.parsing.tabular import parse_grid
from exactrecall._tex.expander import expand_document
from exactrecall._tex.includes import InputFailure
from exactrecall._tex.tokens import (
    MAX_NESTING_DEPTH,
    SourceLocation,
    TokenStream,
    create_command_set,
)

_MAX_ARGUMENT_TOKENS = 2000  # of a label, caption, column type or setting
_MAX_SHARED_LABELS = 20
_CITATIONS = create_command_set("cite citep citet")
_DECLARATIONS = create_command_set("label caption captionof tablecaption newcolumntype")


@dataclass(eq=False)
class TableSource:
    """The tokens of one table. They are parsed on demand, so an error affects no other table."""

    environment: str
    location: SourceLocation
    column_types: ColumnTypes
    settings: NumberSettings
    parent: "TableSource | None"  # the innermost table that contains this one
    tokens: list[str] | None = None  # None if the environment has no \end
    context: MatrixContext | None = None
    labels: list[str] = field(default_factory=list)
    caption: str = ""
    is_listed: bool = True  # False if it only arranges other tables, or the lines of one cell
    further_parts: list["TableSource"] = field(default_factory=list)  # of a split table
    repeated_column_count: int = 0  # the label columns that each part repeats

    def build_grid(self, ignore_factor: bool) -> Grid:
        """Parse the tokens, and apply the surrounding formula unless `ignore_factor` is set."""
        if self.tokens is None:
            raise _create_unclosed_error(self.environment, self.location)
        grid = parse_grid(
            self.environment, self.tokens, self.location, self.column_types, self.settings
        )
        if self.further_parts:
            parts = [part.build_grid(ignore_factor) for part in self.further_parts]
            grid = join_parts(grid, parts, self.repeated_column_count)
        result = self._find_operation().apply(grid)
        return replace(grid, is_operand=result.is_operand) if ignore_factor else result

    def _find_operation(self) -> MatrixOperation:
        """Compose the operations on this table and on every table that contains it."""
        if self.context is None:
            return MatrixOperation()
        operation = parse_operation(self.environment, self.context, self.settings, self.location)
        return operation.compose(self.parent._find_operation()) if self.parent else operation


@dataclass
class _Scope:
    """An open environment, and the tables, labels and captions found in it so far."""

    name: str
    begin_index: int = 0
    group_depth: int = 0
    table: TableSource | None = None  # if the environment itself is a table
    tables: list[TableSource] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    captions: list[str] = field(default_factory=list)
    ampersand_count: int = 0


def find_tables(
    text: str, file: str, directory: Path | None
) -> tuple[list[TableSource], list[str]]:
    r"""Return the tables in source order, and an error message for each `\input` that failed."""
    scanner = _Scanner(expand_document(text, file, directory, TABLE_DIALECT), file)
    scanner.scan_tokens()
    return [table for table in scanner.tables if table.is_listed], scanner.input_errors


class _Scanner:
    def __init__(self, tokens: list[str], file: str) -> None:
        self.tables: list[TableSource] = []
        self.input_errors: list[str] = []
        self._tokens = tokens
        self._location = SourceLocation(file, 1)
        self._column_types: ColumnTypes = {}
        self._scopes = [_Scope("")]
        self._settings = [DEFAULT_SETTINGS]  # one for each open group

    def scan_tokens(self) -> None:
        scopes, settings = self._scopes, self._settings
        for index, token in enumerate(self._tokens):
            if token == " ":
                continue
            if isinstance(token, SourceLocation):
                self._location = token
            elif token == "&":
                scopes[-1].ampersand_count += 1
            elif token in ("{", "\\begingroup", "\\bgroup"):
                settings.append(settings[-1])
            elif token in ("}", "\\endgroup", "\\egroup"):
                del settings[max(len(settings) - 1, scopes[-1].group_depth + 1) :]
            elif token[0] != "\\":
                continue
            elif isinstance(token, InputFailure):
                self.input_errors.append(str(self._location.create_error(token)))
            elif token.startswith("\\begin{"):
                self._open_scope(token[7:-1], index)
            elif token.startswith("\\end{"):
                self._close_scope(token[5:-1], index)
            elif token in SETTING_COMMANDS:
                settings[-1] = settings[-1].apply_command(token, self._create_stream(index))
            elif token in _DECLARATIONS:
                with suppress(ValueError):  # a malformed declaration is omitted
                    self._record_declaration(token, self._create_stream(index))

    def _create_stream(self, index: int) -> TokenStream:
        """Return a stream of the arguments of the command at `index`."""
        return TokenStream(self._tokens[index + 1 : index + _MAX_ARGUMENT_TOKENS], self._location)

    def _open_scope(self, name: str, index: int) -> None:
        scope = _Scope(name, index, len(self._settings))
        self._scopes.append(scope)
        self._settings.append(self._settings[-1])
        if len(self._scopes) > 2 * MAX_NESTING_DEPTH:
            raise _create_unclosed_error(self._scopes[1 + MAX_NESTING_DEPTH].name, self._location)
        if name in tex_commands.TABLE_ENVIRONMENTS:
            parent = next((outer.table for outer in reversed(self._scopes) if outer.table), None)
            scope.table = TableSource(
                name, self._location, self._column_types, self._settings[-1], parent
            )
            self.tables.append(scope.table)

    def _close_scope(self, name: str, index: int) -> None:
        """Close the innermost environment called `name`, and any left open inside it."""
        scopes, tokens = self._scopes, self._tokens
        if not any(scope.name == name for scope in scopes[1:]):
            return
        while (scope := scopes.pop()).name != name:
            scopes[-1].tables += scope.tables
        del self._settings[scope.group_depth :]
        if (table := scope.table) is not None:
            table.tokens = tokens[scope.begin_index + 1 : index]
            table.context = MatrixContext(
                tokens[max(0, scope.begin_index - CONTEXT_TOKENS) : scope.begin_index],
                tokens[index + 1 : index + 1 + CONTEXT_TOKENS],
                # An array may align one formula, which then continues across its cells.
                is_block=scopes[-1].table is not None and scopes[-1].name != "array",
            )
            is_multiline_cell = not scope.ampersand_count and scopes[-1].table is not None
            table.is_listed = not (is_multiline_cell or _is_table_container(scope))
            if table.is_listed:
                scope.tables.insert(0, table)
        elif name == SPLIT_ENVIRONMENT and scope.tables:
            self._merge_parts(scope)
        _assign_labels_and_captions(scope)
        scopes[-1].tables += scope.tables

    def _merge_parts(self, scope: _Scope) -> None:
        """Make the tables of `scope` parts of the first one."""
        count = self._create_stream(scope.begin_index).read_text_argument()
        if count.isdecimal():
            first = scope.tables[0]
            first.further_parts, first.repeated_column_count = scope.tables[1:], int(count)
            for part in first.further_parts:
                part.is_listed = False
            del scope.tables[1:]

    def _record_declaration(self, command: str, stream: TokenStream) -> None:
        if command == "\\label":
            self._scopes[-1].labels.append(stream.read_text_argument())
        elif command == "\\newcolumntype":
            name = stream.read_text_argument()
            parameter_count = "".join(stream.read_optional_argument() or "0")
            if len(name) == 1:  # copied, because earlier tables keep the earlier types
                definition = (min(int(parameter_count), 9), stream.read_argument())
                self._column_types = {**self._column_types, name: definition}
        else:
            stream.skip_arguments("smo" if command == "\\captionof" else "so")
            tokens = ["\\ref" if token in _CITATIONS else token for token in stream.read_argument()]
            markup = Flattener(stream.location).flatten_cell(tokens)
            self._scopes[-1].captions.append(_format_caption(markup))


def _format_caption(markup: str) -> str:
    r"""Return the text of a caption, with `[ref]` for a reference and no unknown command."""
    text = re.sub(r"\\[A-Za-z]*(?:ref|cite[a-z]*)(?:\{[^{}]*\})+", "[ref]", format_markup(markup))
    text = re.sub(r"\\[A-Za-z@]+\{([^{}]*)\}", r"\1", text)
    return re.sub(r" +(?=[ .,;])", "", text)


def _create_unclosed_error(environment: str, location: SourceLocation) -> ValueError:
    return location.create_error(f"\\begin{{{environment}}} has no matching \\end")


def _is_table_container(scope: _Scope) -> bool:
    """Return whether the table of `scope` only arranges other tables side by side."""
    inner_count = sum(table.environment not in tex_commands.MATRICES for table in scope.tables)
    return inner_count > scope.ampersand_count


def _assign_labels_and_captions(scope: _Scope) -> None:
    """Assign the labels and captions of `scope` to its tables, one each if the counts are equal."""
    if scope.name in ("document", "appendices", "proof"):
        return
    # The other tables of a deluxetable are in its notes.
    tables = scope.tables[:1] if scope.name in tex_commands.DELUXE_TABLES else scope.tables
    for index, table in enumerate(tables):
        if len(scope.labels) == len(tables):
            table.labels.append(scope.labels[index])
        else:
            table.labels += scope.labels[:_MAX_SHARED_LABELS]
        if scope.captions and not table.caption:
            table.caption = scope.captions[index if len(scope.captions) == len(tables) else 0]
