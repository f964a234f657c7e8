"""Checking the bundled papers, which no other tool does, and symbolic checks."""

import sympy
from harness import Row, run_json_command

from exactrecall import claims


def make_command_row(*arguments):
    return Row(
        " ".join(["exactrecall", *arguments]),
        "",
        lambda rng: (),
        lambda: run_json_command(*arguments),
        compare=lambda report, _: report["ok"],
    )


def make_identities(rng, count):
    x, y = sympy.symbols("x y")
    products = [(x + rng.randint(1, 99) * y) ** 4 * (x - rng.randint(1, 99)) for _ in range(count)]
    return (
        [(product, sympy.expand(product) + index % 2) for index, product in enumerate(products)],
    )


def run_symbolic_checks(pairs):
    check = claims.symbolic()(lambda sides: sides)
    return [check.run(pair, claims.Effort()).outcome == "supported" for pair in pairs]


ROWS = [
    make_command_row("verify", "danforth1991"),
    make_command_row("verify", "cns187"),
    make_command_row("explain", "eq85"),
    make_command_row("explain", "eq161"),
    Row(
        "claims.symbolic",
        "20 identities, half false",
        lambda rng: make_identities(rng, 20),
        run_symbolic_checks,
        lambda pairs: [sympy.expand(left - right) == 0 for left, right in pairs],
        "sympy.expand",
        draw_larger=lambda rng: make_identities(rng, 200),
    ),
]
