"""Inference of a grid's layout: header rows, label columns and value cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain

from exactrecall._expressions.literals import DecimalConvention
from exactrecall._expressions.markup_symbols import DECIMAL_COMMA
from exactrecall._expressions.numbers import detect_decimal_convention, is_number
from exactrecall._tables.parsing.ambiguities import resolve_ambiguities
from exactrecall._tables.parsing.annotations import annotate_entries, has_number, iter_decimal_parts
from exactrecall._tables.parsing.grid import Entry, Grid
from exactrecall._tables.parsing.labels import (
    Label,
    combine_labels,
    create_index_labels,
    is_text_label,
    parse_label,
)
from exactrecall._tables.parsing.triangles import align_triangle

_MAX_EXPONENT_SUM = 20_000_000
_MAX_HEADER_ROWS = 6
_MAX_INFERRED_LABEL_COLUMNS = 4
_MATRIX_KINDS = ("matrix", "array")
AXIS_SEPARATOR = re.compile(r" ?(?:\\(?![A-Za-z@]{2})|\N{SET MINUS}) ?")  # in a corner, `n \ k`
_STARTS_AS_VALUE = re.compile(r"[\W_]*[0-9π√]|[\W_]+$")
_NOTE_LABEL = re.compile("(?:Note|Source)s?:")
_LARGE_EXPONENT = re.compile(r"[eEdD^*][^0-9\n]{0,3}([0-9]{4,5})")

_Rows = list[list[Entry]]


@dataclass
class Layout:
    """A table's labels and values. `body[i][j]` has `row_labels[i]` and `column_labels[j]`."""

    row_labels: list[Label]
    column_labels: list[Label]
    body: _Rows
    corner_labels: list[Label]  # the headers of the label columns
    header_row_count: int
    convention: DecimalConvention
    kind: str
    header: _Rows = field(default_factory=list)  # including the cells above the label columns
    label_entries: _Rows = field(default_factory=list)  # the label cells of each row of `body`


def infer_layout(
    grid: Grid,
    decimal_comma: bool | None,
    header_rows: int | None,
    label_columns: int | None,
    units: Sequence[str] = (),
    readings: frozenset[str] = frozenset(),
) -> Layout:
    """Split `grid` into labels and values, inferring each option that is None."""
    _check_exponent_limit(grid)
    if decimal_comma is None:
        convention = (
            detect_decimal_convention(
                part
                for entry in chain(*grid.rows)
                if "," in entry.markup or DECIMAL_COMMA in entry.markup
                for part in iter_decimal_parts(entry.markup)
            )
            or DecimalConvention.POINT
        )
    else:
        convention = (
            DecimalConvention.COMMA_WITH_POINT_GROUPS if decimal_comma else DecimalConvention.POINT
        )
    is_inferred = header_rows is None and label_columns is None
    if is_inferred and (triangle_layout := _infer_triangle_layout(grid, convention)):
        return triangle_layout
    rows: _Rows = []
    ruled_rows = set()
    for index, row in enumerate(grid.rows):
        if index in grid.ruled_rows:
            ruled_rows.add(len(rows))
        if grid.kind == "matrix" or not _is_title_row(row):
            rows.append(row)
    if not rows:
        return Layout([], [], [], [], 0, convention, grid.kind)
    if header_rows is None and grid.header_row_count is not None:
        header_rows = (
            sum(not _is_title_row(row) for row in grid.rows[: grid.header_row_count]) or None
        )
    if header_rows is None:
        header_rows = _count_header_rows(rows, ruled_rows, grid.kind, convention)
    column_count = len(rows[0])
    if label_columns is None:
        label_columns = _count_label_columns(rows, header_rows, grid.kind, convention)
    if label_columns >= column_count or header_rows > len(rows):
        raise rows[0][0].location.create_error(
            f"the table has {len(rows)} rows and {column_count} columns, too few for {header_rows} "
            f"header rows and {label_columns} label columns"
        )
    header, body = merge_blocks(rows[:header_rows], rows[header_rows:])
    header_labels = parse_column_labels(header, convention)
    layout = Layout(
        row_labels=parse_row_labels(body, label_columns, convention),
        column_labels=header_labels[label_columns:]
        if header
        else create_index_labels(column_count - label_columns),
        body=[_get_value_entries(row, label_columns) for row in body],
        corner_labels=header_labels[:label_columns] if header else [Label("", "")] * label_columns,
        header_row_count=header_rows,
        convention=convention,
        kind=grid.kind,
        header=header,
        label_entries=[row[:label_columns] for row in body],
    )
    row_names = [" ".join(entry.markup for entry in row).strip() for row in layout.label_entries]
    column_names = [entry.markup for entry in header[-1][label_columns:]] if header else []
    annotate_entries(
        layout.body,
        row_names if label_columns else [label.text for label in layout.row_labels],
        column_names or [label.text for label in layout.column_labels],
        convention,
        units,
    )
    if decimal_comma is False:
        readings |= {"digit-groups"}
    resolve_ambiguities(layout.body, convention, readings)
    return layout


def _infer_triangle_layout(grid: Grid, convention: DecimalConvention) -> Layout | None:
    """Return the layout of a centered triangle, or None. Its positions count from 0."""
    for label_count in (0, 1):
        if body := align_triangle([row[label_count:] for row in grid.rows], convention):
            break
    else:
        return None
    positions = [Label(str(index), index) for index in range(len(body[-1]))]
    label_entries = [
        [entry._replace(markup=entry.markup.rstrip(": ")) for entry in row[:label_count]]
        for row in grid.rows
    ]
    rows = (
        parse_row_labels(label_entries, 1, convention) if label_count else positions[-len(body) :]
    )
    corner_labels = [Label("", "")] * label_count
    return Layout(
        rows, positions, body, corner_labels, 0, convention, "triangle", [], label_entries
    )


def _count_label_columns(
    rows: _Rows, header_rows: int, kind: str, convention: DecimalConvention
) -> int:
    r"""Count the columns up to a corner `n \ k`, or the columns of text that identify a row."""
    if len(rows[0]) == 1 or not (header_rows or _has_row_labels(rows, kind, convention)):
        return 0
    header, body = rows[:header_rows], rows[header_rows:]
    counts = range(1, min(len(rows[0]), _MAX_INFERRED_LABEL_COLUMNS + 1))
    for count in counts:
        if (
            header
            and AXIS_SEPARATOR.search(header[-1][count - 1].markup)
            and all(is_number(entry.markup, convention) for entry in header[-1][count:])
        ):
            return count
    for count in counts:
        markups = [row[count - 1].markup for row in body]
        if count > 1 and any(not text or _STARTS_AS_VALUE.match(text) for text in markups):
            break
        keys, previous = set(), ("",) * count
        for row in body:
            previous = tuple(
                entry.markup or text for entry, text in zip(row, previous, strict=False)
            )
            keys.add(previous)
        if len(keys) == len(body):
            return count
    return 1


def _check_exponent_limit(grid: Grid) -> None:
    """Raise ValueError if expanding the exponents in `grid` would need too many digits."""
    text = "\n".join([entry.markup for entry in chain(*grid.rows)])
    if exponent_sum := sum(map(int, _LARGE_EXPONENT.findall(text))):
        grid.rows[0][0].location.check_limit(
            "sum of the table's exponents",
            exponent_sum,
            _MAX_EXPONENT_SUM + len(text),
            unit="digits",
        )


def _is_title_row(row: list[Entry]) -> bool:
    """Return whether `row` is a title or note: one spanning cell, alone or after "Note:"."""
    if len(row) > 1 and _NOTE_LABEL.fullmatch(row[0].markup):
        return not any(entry.markup for entry in row[1 + row[1].column_span :])
    return row[0].column_span > 1 and not any(entry.markup for entry in row[row[0].column_span :])


def _get_value_entries(row: list[Entry], label_columns: int) -> list[Entry]:
    values = row[label_columns:]
    for index in range(
        min(len(values), row[0].column_span - label_columns) if label_columns else 0
    ):
        values[index] = values[index]._replace(markup="")  # covered by the label's span
    return values


def _has_row_labels(rows: _Rows, kind: str, convention: DecimalConvention) -> bool:
    """Return whether the first column of a table without a header contains row labels."""
    if kind not in _MATRIX_KINDS or "=" in rows[0][0].markup:
        return True
    return not any(is_number(row[0].markup, convention) for row in rows)


def _is_header(rows: _Rows, ruled_rows: set[int], kind: str, convention: DecimalConvention) -> bool:
    """Return whether the first row is a header.

    Header cells are not checked, so a numeric row needs a rule, a corner name or monotonic values.
    """
    corner, *header_cells = (entry.markup for entry in rows[0])
    is_fully_ruled = len(rows) > 2 and ruled_rows >= set(range(1, len(rows)))
    is_separated = 1 in ruled_rows and not is_fully_ruled
    if is_number(corner, convention):
        return is_separated and (kind not in _MATRIX_KINDS or _is_axis(header_cells, convention))
    if (
        is_separated
        or not header_cells
        or "=" in header_cells[0]
        or not all(has_number(cell, convention) for cell in header_cells)
    ):
        return True
    is_row_axis_name = not corner or (len(rows) > 1 and is_number(rows[1][0].markup, convention))
    return (is_row_axis_name and kind != "matrix") or _is_axis(header_cells, convention)


def _is_axis(header_cells: list[str], convention: DecimalConvention) -> bool:
    """Return whether there are several labels, and the numeric ones are strictly monotonic."""
    labels = [parse_label(cell, convention) for cell in header_cells]
    values = [label.value for label in labels if isinstance(label.value, int | Fraction)]
    return len(labels) > 1 and sorted(set(values)) in (values, values[::-1])


def _count_header_rows(
    rows: _Rows, ruled_rows: set[int], kind: str, convention: DecimalConvention
) -> int:
    def flag_numeric_cells(index: int) -> list[bool]:
        return [has_number(entry.markup, convention) for entry in rows[index]]

    def has_spanning_cell(index: int) -> bool:
        return any(entry.column_span > 1 for entry in rows[index][1:])

    def is_header_continuation(index: int) -> bool:
        first, (has_numeric_label, *is_numeric) = rows[index][0], flag_numeric_cells(index)
        if first.is_continuation or (
            index not in ruled_rows and not has_numeric_label and not any(is_numeric)
        ):
            return first.is_continuation or index + 1 in ruled_rows or has_spanning_cell(index - 1)
        if not (
            has_spanning_cell(index - 1) or not all(entry.markup for entry in rows[index - 1][1:])
        ):
            return False
        if index not in ruled_rows and index + 1 in ruled_rows:
            return not has_numeric_label
        return (
            has_spanning_cell(index - 1)
            and not has_numeric_label
            and (not first.markup or flag_numeric_cells(index + 1)[0])
        )

    if not (has_spanning_cell(0) or _is_header(rows, ruled_rows, kind, convention)):
        return 0
    row_count = 1
    first_rule = min(ruled_rows - {0}, default=0)
    if (
        1 < first_rule <= min(len(rows) - 1, _MAX_HEADER_ROWS)
        and not any(any(flag_numeric_cells(index)) for index in range(first_rule))
        and any(flag_numeric_cells(first_rule)[1:])
    ):
        row_count = first_rule
    while row_count < min(len(rows) - 1, _MAX_HEADER_ROWS) and is_header_continuation(row_count):
        row_count += 1
    return row_count


def merge_blocks(header: _Rows, body: _Rows) -> tuple[_Rows, _Rows]:
    """Merge side-by-side or stacked blocks that repeat the header. Return (header, body)."""
    if (
        not header
        or len(header[0]) == 1
        or is_number(header[-1][0].markup, DecimalConvention.POINT)
    ):
        return header, body
    texts = _get_markups(header[-1])
    period = texts.index(texts[0], 1) if texts[0] in texts[1:] else 0
    is_side_by_side = period > 1 and texts[0] and texts == texts[:period] * (len(texts) // period)
    if is_side_by_side and len(header) == 1:
        starts = range(0, len(texts), period)
        blocks = (row[start : start + period] for start in starts for row in body)
        return [header[0][:period]], [row for row in blocks if any(_get_markups(row))]
    header_markups = {_get_markups(row) for row in header}
    first_header_cells = {row[0].markup for row in header}
    body = [
        row
        for row in body
        if row[0].markup not in first_header_cells or _get_markups(row) not in header_markups
    ]
    block_starts = [index for index, row in enumerate(body) if row[0].markup == texts[0]]
    block_height = block_starts[0] if block_starts else 0
    if (
        len(header) > 1
        or not block_height
        or block_starts != list(range(block_height, len(body), block_height + 1))
    ):
        return header, body
    rows = [*header, *body]
    labels = [row[0].markup for row in rows]
    if labels != labels[: block_height + 1] * (len(block_starts) + 1):
        return header, body
    merged_rows = [
        [rows[index][0], *(entry for row in rows[index :: block_height + 1] for entry in row[1:])]
        for index in range(block_height + 1)
    ]
    return merged_rows[:1], merged_rows[1:]


def _get_markups(row: list[Entry]) -> tuple[str, ...]:
    return tuple(entry.markup for entry in row)


def parse_row_labels(
    body: _Rows, label_column_count: int, convention: DecimalConvention
) -> list[Label]:
    """Return the label of each row, or its 1-based index if `label_column_count` is 0."""
    if not label_column_count:
        return create_index_labels(len(body))
    labels, previous_markups = [], [""] * label_column_count
    for row in body:
        # A blank cell repeats the one above it, except in the last label column.
        outer_markups = [
            entry.markup or previous
            for entry, previous in zip(row, previous_markups[:-1], strict=False)
        ]
        previous_markups = [*outer_markups, row[label_column_count - 1].markup]
        labels.append(
            combine_labels([parse_label(markup, convention) for markup in previous_markups])
        )
    return labels


def parse_column_labels(header: _Rows, convention: DecimalConvention) -> list[Label]:
    """Return each column's lowest header cell, combined with those above if it is not unique."""
    header_columns = [
        [
            entry
            for entry, above in zip(column, [None, *column], strict=False)
            if entry.markup and (above is None or above.markup != entry.markup)
        ]
        for column in zip(*header, strict=True)
    ]
    parts = [
        [parse_label(entry.markup, convention) for entry in column_cells]
        for column_cells in header_columns
    ]
    bottom_values = [column_cells[-1].value for column_cells in parts[1:] if column_cells]
    are_distinct = len(set(bottom_values)) == len(bottom_values)
    labels = []
    for column_cells, names in zip(header_columns, parts, strict=True):
        if len(names) < 2:
            labels.append(names[0] if names else Label("", ""))
            continue
        texts = [name.text for name in names]
        aliases = (" ".join(texts), ", ".join(texts), texts[-1], texts[0])
        if all(map(is_text_label, names)) and all(entry.column_span == 1 for entry in column_cells):
            labels.append(
                Label(aliases[0], aliases[0], (*aliases, " ".join(texts[:-1])))
            )  # a name over its unit
        else:
            own_texts = [
                text
                for text, entry in zip(texts[:-1], column_cells, strict=False)
                if entry.column_span == 1
            ]
            label = names[-1] if are_distinct else combine_labels(names)
            labels.append(label._replace(aliases=(*aliases[:3], *own_texts)))
    return labels
