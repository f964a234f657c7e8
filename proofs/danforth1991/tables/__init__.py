"""The tables that `exactrecall tables` regenerates."""

from exactrecall.latex import Table

from . import cube, example, radial, scd


def build_all_tables() -> dict[str, Table]:
    """Return every table by file name, in the report's order."""
    return example.build_tables() | cube.build_tables() | scd.build_tables() | radial.build_tables()
