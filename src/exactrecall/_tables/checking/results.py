"""The result of checking a table, and its text report."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from exactrecall._tables.checking.verdicts import (
    AGREES_WITH_ESTIMATE,
    BLANK_WITH_EXPECTED_VALUE,
    FUNCTION_RETURNED_NONE,
    NO_EXPECTED_VALUE,
    SKIPPED,
    STATUSES,
    UNREADABLE,
    WITHIN_TOLERANCE,
)
from exactrecall._tables.parsing.annotations import CENTRAL_VALUE, STANDARD_ERROR
from exactrecall._tables.parsing.labels import Label
from exactrecall._tables.parsing.layout import Layout
from exactrecall._tables.parsing.reader import PrintedTable

_SKIP_REASONS = {
    NO_EXPECTED_VALUE: "without an expected value",
    FUNCTION_RETURNED_NONE: "by the function",
    BLANK_WITH_EXPECTED_VALUE: BLANK_WITH_EXPECTED_VALUE,
    STANDARD_ERROR: "as standard errors",
}
_QUALIFICATIONS = {
    WITHIN_TOLERANCE: "within the tolerance",
    CENTRAL_VALUE: "on the central value",
    AGREES_WITH_ESTIMATE: "against an estimate",
}
_REPORTED_UNMATCHED_COUNT = 10  # of the cells without a value, and of the values without a cell
_REPORTED_LABEL_COUNT = 12


class CellCheck(NamedTuple):
    r"""The result of checking one cell.

    Attributes
    ----------
    row, column : str
        The labels of the cell.
    file : str
        The file that contains the cell.
    line : int
        Its 1-based line number.
    status : {"exact", "rounded", "truncated", "wrong", "unreadable", "skipped"}
        The relation of the printed value to the expected value.
    ok : bool
        Whether the cell passes under the options of the check.
    printed : str
        The text of the cell.
    expected : str or None
        The expected value as text, or None if the cell has none.
    message : str
        The reason for the status, and hints for a failed cell. It may be empty.

    Examples
    --------
    >>> from exactrecall.latex import check_table, parse_tables
    >>> [table] = parse_tables(r"\begin{matrix} 0.33 \end{matrix}")
    >>> check_table(table, [["1/3"]]).cells[0]
    <CellCheck <text>:1: row 1, column 1: rounded: printed 0.33, expected 1/3>
    """

    row: str
    column: str
    file: str
    line: int
    status: str
    ok: bool
    printed: str
    expected: str | None
    message: str

    def __str__(self) -> str:
        text = f"{self.file}:{self.line}: {_format_position(self.row, self.column)}: "
        text += f"{self.status}: printed {_abbreviate_text(self.printed)}"
        if self.expected is not None:
            text += f", expected {_abbreviate_text(self.expected)}"
        return text + f" ({self.message})" * bool(self.message)

    def __repr__(self) -> str:
        return f"<CellCheck {self}>"


class UnmatchedValue(NamedTuple):
    r"""An expected value for which the table has no cell.

    Attributes
    ----------
    row, column : str
        The labels of the value.
    expected : str
        The value as text.
    file : str
        The file that contains the value.
    line : int
        Its 1-based line number, or 0 if the value is not from a text file or workbook.

    Examples
    --------
    >>> from exactrecall.latex import check_table, parse_tables
    >>> [table] = parse_tables(r"\begin{matrix} 5 \end{matrix}")
    >>> print(*check_table(table, {(1, 1): 5, (2, 1): 6}).unmatched)
    the expected values: row 2, column 1: unmatched: the table has no cell for 6
    """

    row: str
    column: str
    expected: str
    file: str
    line: int

    def __str__(self) -> str:
        location = f"{self.file}:{self.line}" if self.line else self.file
        return (
            f"{location}: {_format_position(self.row, self.column)}: unmatched: "
            f"the table has no cell for {_abbreviate_text(self.expected)}"
        )


@dataclass(frozen=True, repr=False)
class TableCheck:
    r"""The result of `check_table`. Its truth value is `ok`, and its `str` is the report.

    Attributes
    ----------
    table : PrintedTable
        The table that was checked.
    cells : list of CellCheck
        The result of each value cell, in row-major order.
    unmatched : list of UnmatchedValue
        The expected values that match no cell.
    variables : str
        For a `Formula`, one line that says which labels gave which variables.

    Examples
    --------
    >>> from exactrecall.latex import check_table, parse_tables
    >>> [table] = parse_tables(r"\begin{matrix} 0.5 & 0.33 \end{matrix}")
    >>> result = check_table(table, [["1/2", "1/3"]])
    >>> result.ok, result.summary
    (True, 'passed: 1 exact, 1 rounded')
    """

    table: PrintedTable
    cells: list[CellCheck]
    unmatched: list[UnmatchedValue]
    variables: str = ""

    @property
    def counts(self) -> dict[str, int]:
        """The number of cells with each status."""
        counts = Counter(cell.status for cell in self.cells)
        return {status: counts[status] for status in STATUSES}

    @property
    def compared_count(self) -> int:
        """The number of cells that are neither skipped nor unreadable."""
        return sum(cell.status not in (SKIPPED, UNREADABLE) for cell in self.cells)

    @property
    def failures(self) -> list[CellCheck]:
        """The cells that do not pass."""
        return [cell for cell in self.cells if not cell.ok]

    @property
    def unchecked_cells(self) -> list[CellCheck]:
        """The cells that print a number or a digit, and for which the function returned None."""
        return [
            check
            for check, cell in zip(self.cells, self.table.cells, strict=True)
            if check.message == FUNCTION_RETURNED_NONE
            and (cell.value is not None or any(map(str.isdigit, cell.text)))
        ]

    @property
    def ok(self) -> bool:
        """Whether no cell failed, no expected value is unmatched, and some cell was compared."""
        return not self.failures and not self.unmatched and self.compared_count > 0

    @property
    def summary(self) -> str:
        """One line with the overall result and the number of cells with each status."""
        parts = [f"{count:,} {status}" for status, count in self.counts.items() if count]
        message_counts = Counter(cell.message for cell in self.cells)
        if reasons := [
            f"{message_counts[message]:,} {reason}"
            for message, reason in _SKIP_REASONS.items()
            if message_counts[message]
        ]:
            parts[-1] += f" ({'; '.join(reasons)})"
        for remark, phrase in _QUALIFICATIONS.items():
            if count := sum(n for message, n in message_counts.items() if remark in message):
                parts[-1] += f"; {count:,} passed {phrase}"
        if self.unmatched:
            parts.append(f"{len(self.unmatched):,} expected values unmatched")
        if not self.compared_count:
            parts.append("nothing was compared")
        return f"{'passed' if self.ok else 'FAILED'}: {', '.join(parts)}"

    @property
    def reading(self) -> str:
        """One line that lists the row and column labels, which are not checked."""
        return describe_layout(self.table.layout)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        lines = [str(cell) for cell in self.failures if cell.message != NO_EXPECTED_VALUE]
        without_value = [cell for cell in self.failures if cell.message == NO_EXPECTED_VALUE]
        lines += map(str, without_value[:_REPORTED_UNMATCHED_COUNT])
        lines += map(str, self.unmatched[:_REPORTED_UNMATCHED_COUNT])
        if self.unmatched:
            lines.append(self.reading)
        elif without_value:
            lines.append("to leave cells unchecked, use --skip-row, --skip-column or --partial")
        return "\n".join([*lines, f"{self.table.file}:{self.table.line}: {self.summary}"])

    def __repr__(self) -> str:
        return f"<TableCheck {self.summary}>"


def describe_layout(layout: Layout) -> str:
    """Return one line that lists the row and column labels, and warns if they repeat."""
    rows, columns = layout.row_labels, layout.column_labels
    text = f"the table's rows are {format_labels(rows)}; its columns are {format_labels(columns)}"
    if len({label.value for label in rows}) < len(rows):
        text += "; row labels repeat (see --label-columns)"
    if len({label.value for label in columns}) < len(columns):
        text += "; column labels repeat (see --header-rows)"
    return text


def format_labels(labels: list[Label]) -> str:
    """Join the first few `labels` with commas, or with bars if a label contains a comma."""
    texts = [_abbreviate_text(label.text) for label in labels[:_REPORTED_LABEL_COUNT]]
    texts += ["..."] * (len(labels) > _REPORTED_LABEL_COUNT)
    return " | ".join(texts) if any("," in text for text in texts) else ", ".join(texts) or "none"


def _format_position(row: str, column: str) -> str:
    return f"row {_abbreviate_text(row)}, column {_abbreviate_text(column)}"


def _abbreviate_text(text: str) -> str:
    """Return printable text of bounded length."""
    if len(text) <= 80:
        return "".join(c if c.isprintable() else "?" for c in text) or "(blank)"
    start, end = _abbreviate_text(text[:40]), _abbreviate_text(text[-20:])
    return f"{start}...{end} ({len(text):,} characters)"
