"""Conversion of CSV and spreadsheet cells to a grid."""

from exactrecall._expressions.literals import DecimalConvention
from exactrecall._expressions.numbers import is_number
from exactrecall._io.cells import Sheet, parse_sheet, strip_title_rows
from exactrecall._tables.formatting.escaping import unescape_csv
from exactrecall._tables.parsing.flattener import parse_text_cell
from exactrecall._tables.parsing.grid import MAX_CELLS, Entry, Grid
from exactrecall._tables.parsing.markup import detect_ambiguous_superscript
from exactrecall._tex.tokens import SourceLocation


def parse_csv_grids(text: str, file: str) -> list[Grid]:
    """Return the one grid of the delimited text `text`."""
    sheet = parse_sheet(text, file, MAX_CELLS)
    grid = build_csv_grid(sheet, file)
    if grid.rows:
        corner = grid.rows[0][0]
        # A header that is blank after its first cell looks like a title, so data may come first.
        is_below_title = corner.location.line > sheet.rows[0].line
        if is_below_title or is_number(corner.markup, DecimalConvention.POINT):
            grid.header_row_count = None
    return [grid]


def build_csv_grid(sheet: Sheet, file: str) -> Grid:
    """Return the grid of `sheet`, without its title rows and blank columns."""
    rows = strip_title_rows(sheet.rows)
    column_count = len(rows[0].cells) if rows else 0
    column_indices = [
        index for index in range(column_count) if any(row.cells[index] for row in rows)
    ]
    entries = []
    for line, cells in rows:
        location = SourceLocation(file, line)
        entries.append([_create_entry(cells[index], location) for index in column_indices])
    return Grid(entries, header_row_count=1, kind="csv")


def _create_entry(text: str, location: SourceLocation) -> Entry:
    markup = parse_text_cell(unescape_csv(text), location)
    return Entry(markup, location, error=detect_ambiguous_superscript(markup, text))
