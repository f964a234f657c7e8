"""Separation of the values in a sheet from its titles, header and index column."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from exactrecall._io.cells import Row, drop_empty_columns, is_row_counter
from exactrecall._io.number_cells import is_name
from exactrecall._numeric.exact import format_truncated

_INDEX_NAME = re.compile(
    r"(.*[ _.])?(id|index|idx)|row([ _.]?(names?|number))?|n[or]\.?|#|unnamed: 0|\.\.\.1",
    re.IGNORECASE,
)
_COORDINATE_NAME = re.compile(r"[^\W\d_]|\D*\d+")
_TRUTH_WORD = re.compile(r"[tfyn]|yes|no|on|off", re.IGNORECASE)
_BRACKETED_UNIT = re.compile(r"\(.+\)|\[.+\]")
_MAX_LISTED = 8


class UnknownColumnsError(ValueError):
    """The file has none of the column names that `columns` lists."""


@dataclass(frozen=True)
class ReadOptions:
    """The user's answers about a file, and what the caller expects of it.

    Attributes
    ----------
    header : bool, optional
        Whether the first row after any titles names the columns. By default it is detected.
    columns : str, optional
        The columns to read: names, 1-based numbers and ranges, such as `u,v` or `2-5,7`.
    decimal_comma : bool, optional
        Whether a comma in a number is the decimal mark. By default it is detected.
    binary : bool
        The values can be only -1, 0 and 1, so a row or column that counts past 1 is not data.
    accepts_row_count : callable, optional
        Whether the caller can use this many rows. A single column that starts with 0 is read
        without a header if its row count is accepted, and one row fewer is not.
    allow_missing : bool
        Whether an empty cell, NaN, NA or ? is read as NaN, and not refused.
    row_length : int, optional
        The expected length of a row. In a text file that is too narrow without its empty columns,
        they are missing values.
    """

    header: bool | None = None
    columns: str | None = None
    decimal_comma: bool | None = None
    binary: bool = False
    accepts_row_count: Callable[[int], bool] | None = None
    allow_missing: bool = False
    row_length: int | None = None


@dataclass
class TableStructure:
    """The rows of a sheet that hold values, their header, and a record of what was skipped."""

    name: str
    rows: list[Row]
    details: list[str]
    header: Row | None = None
    header_end_line: int = 0

    def create_error(self, line: int, message: str) -> ValueError:
        """Return an error that names the file and `line`."""
        return ValueError(f"{self.name}, line {line}: {message}")

    def get_column(self, index: int) -> list[str]:
        """Return the cells of one column, without its header."""
        return [row.cells[index] for row in self.rows]


def format_list(items: list[str]) -> str:
    """Join the first few `items` with commas."""
    return ", ".join(
        [" ".join(item[:40].split()) for item in items[:_MAX_LISTED]]
        + ["..."][: len(items) > _MAX_LISTED]
    )


def split_header(table: TableStructure, options: ReadOptions) -> None:
    """Remove titles, footers and header rows from `table.rows`, and set `table.header`."""
    rows = table.rows
    start, end = _find_body(table)
    is_single_column = len(rows[0].cells) == 1
    headers = [row for row in rows[:start] if not _is_title(row)]
    headers = headers[-1:] if is_single_column else headers
    if start and not headers and options.header is not False:
        # One name can head a single column, or, as R writes it, a column beside row names.
        labels = [row.cells[0] for row in rows[start:end]]
        is_one_word = " " not in rows[start - 1].cells[0]
        if not any(any(row.cells[1:]) for row in rows[start:end]) or (
            is_one_word
            and len(rows[0].cells) == 2
            and len(labels) > 2
            and is_row_counter(labels, (1,))
        ):
            headers = [rows[start - 1]]
    if headers and options.header is False:
        raise table.create_error(
            headers[0].line,
            f"--no-header was given, but {format_truncated(headers[0].cells)} are not numbers",
        )
    if headers and is_single_column and options.header is None:
        (name,) = headers[0].cells
        if re.search(r"(?<![\w(])\d|^[OolI][\d.,]+$", name):
            raise table.create_error(
                headers[0].line,
                f"{format_truncated(name)} may be a header or a mistyped value; "
                "correct it, or give --header",
            )
    for line, names in headers if options.header is None else ():
        if len(set(names)) < len(names) and all(map(_TRUTH_WORD.fullmatch, names)):
            raise table.create_error(
                line, f"{format_list(names)} may be a header or data; use 0 and 1, or give --header"
            )
    if options.header is None:
        _check_second_header(table, rows[:start] if is_single_column else headers)
    if not headers and end - start > 1:
        is_header = options.header
        if is_header is None:
            is_header = _is_numbered_header(table, rows[start:end], options)
        if is_header:
            headers, start = [rows[start]], start + 1
    elif not headers and options.header:
        raise table.create_error(rows[start].line, "--header was given, but this is the only row")
    skipped = [str(row.line) for row in rows[:start] + rows[end:] if row not in headers]
    if skipped:
        table.details.append(f"titles skipped on line {format_list(skipped)}")
    kept = drop_empty_columns(headers + rows[start:end])[0]  # those that only a title used
    headers, table.rows = kept[: len(headers)], kept[len(headers) :]
    if not headers:
        table.details.append("no header")
        return
    table.header = max(headers, key=lambda row: sum(map(bool, row.cells)))
    # A quoted name may span several lines.
    table.header_end_line = headers[-1].line + "".join(headers[-1].cells).count("\n")
    lines = format_list([str(row.line) for row in headers])
    table.details.append(f"header on line {lines} ({format_list(table.header.cells).strip(', ')})")


def select_columns(table: TableStructure, options: ReadOptions, is_vector: bool) -> list[int]:
    """Return the indices of the columns that hold values."""
    width = len(table.rows[0].cells)
    names = table.header.cells if table.header else [""] * width
    if options.columns is not None:
        selected = parse_columns(table.name, options.columns, names)
        labels = [names[index] or str(index + 1) for index in selected]
        table.details.append(f"columns {format_list(labels)} selected of {width}")
        return selected
    named_counters = [
        index
        for index, name in enumerate(names)
        if _INDEX_NAME.fullmatch(name) and is_row_counter(table.get_column(index))
    ]
    index_columns = sorted(
        {*_find_index_columns(table, names, options.binary, is_vector), *named_counters}
    )
    index_columns = index_columns[: width - 1]
    for index in index_columns:
        label = f" ({names[index]})" if names[index] else ""
        table.details.append(f"index column {index + 1}{label} skipped")
    if not index_columns:
        table.details.append("no index column")
    return [index for index in range(width) if index not in index_columns]


def parse_columns(name: str, specification: str, names: list[str]) -> list[int]:
    """Convert names, 1-based numbers and ranges to column indices.

    >>> parse_columns("a.csv", "v,1-2", ["id", "u", "v"])
    [2, 0, 1]
    """
    items = [specification] if specification in names else specification.split(",")
    items = [item.strip() for item in items]
    ranges = [re.fullmatch(r"(\d{1,9})(-(\d{1,9})?)?", item) for item in items]
    selected: list[int] = []
    for item, match in zip(items, ranges, strict=True):
        if match:
            first, last = int(match[1]), int(match[3] or (len(names) if match[2] else match[1]))
            if not 1 <= first <= last <= len(names):
                raise ValueError(f"--columns must be in 1-{len(names)} for {name}, not {item}")
            selected.extend(range(first - 1, last))
        elif item and names.count(item) == 1:
            selected.append(names.index(item))
        else:
            is_related = any(ranges) or not set(items).isdisjoint(names)
            raise (ValueError if is_related else UnknownColumnsError)(
                f"--columns: {name} must have one column named {item!r}; its column names are: "
                f"{format_list(list(filter(None, names))) or 'none'}"
            )
    if len(set(selected)) < len(selected):
        raise ValueError(
            f"--columns must list each column once, not {format_truncated(specification)}"
        )
    return selected


def check_row_gaps(table: TableStructure, comment_lines: set[int], is_positional: bool) -> None:
    """Record empty rows between values, or refuse them if `is_positional`."""
    lines = [row.line for row in table.rows]
    if table.header:
        lines.insert(0, table.header_end_line or table.header.line)
    if lines[-1] - lines[0] < len(lines):
        return
    gaps = (range(above + 1, below) for above, below in pairwise(lines))
    empty_lines = [line for gap in gaps for line in gap if line not in comment_lines]
    if empty_lines and is_positional:
        raise create_gap_error(table, empty_lines[0])
    if empty_lines:
        table.details.append(f"empty rows skipped on line {format_list([*map(str, empty_lines)])}")


def create_gap_error(table: TableStructure, line: int) -> ValueError:
    """Return the error for an empty cell in a single row or column."""
    return table.create_error(line, "an empty cell may be a missing value; fill it in or remove it")


def _find_body(table: TableStructure) -> tuple[int, int]:
    """Return the range of rows between the leading rows of names and the footers."""
    rows = table.rows
    start = next((i for i, row in enumerate(rows) if not _has_only_names(row)), len(rows))
    end = len(rows)
    while end > start and _is_title(rows[end - 1]):
        end -= 1
    if start == end:
        raise ValueError(f"{table.name} must hold at least one number, but has none")
    header_index = next((i for i in range(start) if not _is_title(rows[i])), start)
    if all(is_name(row.cells[0]) for row in rows[start:end]):
        # Among labeled rows, a label without numbers is a row of missing values.
        return min(start, header_index + 1), len(rows)
    return start, end


def _has_only_names(row: Row) -> bool:
    """In a row of units, a dash marks a column that has none."""
    cells = [cell for cell in row.cells if cell not in ("", "-")]
    return bool(cells) and all(map(is_name, cells))


def _check_second_header(table: TableStructure, rows: list[Row]) -> None:
    """Raise ValueError if a row of words, other than units, follows a name for every column.

    A row that names groups of columns does not name every column. Above a single column, a title
    has several words or is followed by an empty line.
    """
    for (header_line, names), (line, cells) in pairwise(rows):
        is_title = len(names) == 1 and (" " in names[0] or line > header_line + 1)
        is_complete = all(names[1:]) and len(set(names)) == len(names) and not is_title
        if is_complete and not any(map(_BRACKETED_UNIT.fullmatch, cells)):
            raise table.create_error(
                line,
                f"{format_list(cells)} may be a second header row, or data that is not numeric; "
                "correct it, or give --header",
            )


def _is_title(row: Row) -> bool:
    return len(row.cells) > 1 and not any(row.cells[1:]) and is_name(row.cells[0])


def _is_numbered_header(table: TableStructure, rows: list[Row], options: ReadOptions) -> bool:
    """Return whether the first row numbers the columns, as in pandas; raise if ambiguous."""
    (line, first), *body = rows
    numbers = [str(index) for index in range(len(first) + 1)]
    if len(first) > 1 and first[1:] == numbers[:-2] and (not first[0] or is_name(first[0])):
        return len({row.cells[0] for row in body}) == len(body)
    if options.binary and first[-1] not in ("-1", "0", "1"):
        return first in (numbers[:-1], numbers[1:]) or (not first[0] and first[1:] == numbers[1:-1])
    if first != numbers[:-1]:
        return False
    accepts = options.accepts_row_count
    if len(first) == 1 and accepts and accepts(len(rows)) and not accepts(len(body)):
        # A program that writes 1 as 1.0 would write a value of 0 as 0.0.
        cells = [row.cells[0] for row in body]
        if any(map(str.isdigit, cells)) or not any(cell.endswith(".0") for cell in cells):
            return False
    raise table.create_error(
        line,
        f"{format_list(first)} may be data, or the header of column numbers that pandas writes; "
        "give --no-header or --header",
    )


def _find_index_columns(
    table: TableStructure, names: list[str], is_binary: bool, is_vector: bool
) -> list[int]:
    width, row_count = len(names), len(table.rows)
    if width == 1:
        return []
    first = table.get_column(0)
    is_counter = is_row_counter(first)
    if is_binary and is_counter and not is_row_counter(first[-1:]):
        return [0]
    if table.header is None:
        return []
    has_index_name = _INDEX_NAME.fullmatch(names[0]) is not None
    if all(map(is_name, first)) or (is_counter and has_index_name):
        return [0]
    if not names[0] and (is_counter or not is_vector):
        return list(range(next(index for index, name in enumerate(names) if name)))
    if is_vector and width == 2 and row_count > 1 and names[0]:
        if is_row_counter(first, (0,)):
            return [0]
        if not (is_counter or has_index_name) and is_row_counter(table.get_column(1), (0,)):
            return [1]
    is_suspect = (
        (has_index_name and len(set(first)) == row_count > 2)
        or (is_counter and row_count > 2 and not _COORDINATE_NAME.fullmatch(names[0]))
        or (all(names[:-1]) and not names[-1] and len(set(first)) == row_count)
    )
    if is_suspect and not is_vector and not is_binary:
        raise table.create_error(
            table.header.line,
            f"column 1 ({format_list(first[:3])}) may be an index or data; "
            f"give --columns 2-{width} to skip it, or --columns 1-{width} to read it",
        )
    return []
