"""Print C_rho(a, b), the coefficient of t^rho in (1 + t)^a (1 - t)^b.

This is EQ 68 of Danforth's report. If an argument is a name, such as n, the result is a formula.
"""

from typing import Annotated, Any

import typer

from exactrecall import hamming
from exactrecall._numeric.exact import format_exact_number
from exactrecall.cli._numbers import parse_exact_number


def run_command(
    rho: Annotated[str, typer.Argument(metavar="RHO", help="The power of t.")],
    a: Annotated[str, typer.Argument(metavar="A", help="The power of 1 + t.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The power of 1 - t.")],
) -> None:
    """Run `exactrecall coefficient`."""
    value = hamming.coefficient(*map(_parse_number_or_symbol, ("rho", "a", "b"), (rho, a, b)))
    print(format_exact_number(value) if isinstance(value, int) else value)


def _parse_number_or_symbol(name: str, text: str) -> Any:
    if not text.isidentifier():
        return parse_exact_number(name, text)
    from sympy import Symbol

    return Symbol(text, integer=True)
