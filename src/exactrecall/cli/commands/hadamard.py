"""Print the signs of the Hadamard eigenvector with this label.

Divide by sqrt(2^n) for the unit vector of EQ 57 in Danforth's report.
"""

import re
from typing import Annotated

import typer

from exactrecall import hamming
from exactrecall._numeric.exact import format_truncated
from exactrecall._tables.formatting.table import Math
from exactrecall.cli._output import FormatOption, OutOption
from exactrecall.cli._vector_input import MAX_VALUES
from exactrecall.cli._vector_output import output_vector

_MAX_LABEL_BITS = MAX_VALUES.bit_length() - 1


def run_command(
    label: Annotated[str, typer.Argument(metavar="LABEL", help="A bit string, such as 0110.")],
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """Run `exactrecall hadamard`."""
    if not re.fullmatch(f"[01]{{1,{_MAX_LABEL_BITS}}}", label):
        requirement = f"1 to {_MAX_LABEL_BITS} bits, such as 0110"
        raise ValueError(f"label must be {requirement}, not {format_truncated(label)}")
    signs = hamming.hadamard_vector(len(label), int(label, 2))
    caption = f"Signs of the Hadamard eigenvector with label ${label}$"
    output_vector(Math("x", "x"), signs, caption, format, out)
