"""Expansion of a LaTeX polynomial with rational coefficients."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exactrecall._expressions.closed_forms import evaluate_closed_form
from exactrecall._expressions.literals import NotANumberError
from exactrecall._expressions.parsing.declarations import create_declarations
from exactrecall._expressions.parsing.statements import parse_expression
from exactrecall._expressions.syntax import Call, Node, Number, Variable, find_free_variables

_MAX_DEGREE = 1000
_MAX_TERM_PRODUCTS = 20_000
_MAX_COEFFICIENT_BITS = 10_000


def expand_polynomial(latex: str, names: Sequence[str]) -> list[tuple[Sequence[int], Any]]:
    """Return the (exponents of `names`, coefficient) pairs of `latex`, or raise NotANumberError."""
    try:
        node = parse_expression(latex, create_declarations(dict.fromkeys(names, "real")))
    except ValueError:  # its message is about `latex`, which the user has not seen
        raise NotANumberError from None
    from flint import fmpq_mpoly_ctx

    ring = fmpq_mpoly_ctx.get(("x", len(names)))
    generators = dict(zip(names, ring.gens(), strict=True))
    return list(_expand_node(node, generators, ring, len(latex)).terms())


def _expand_node(node: Node, generators: dict[str, Any], ring: Any, character_count: int) -> Any:
    """Return `node` as an element of the FLINT polynomial ring `ring`."""

    def expand(node: Node) -> Any:
        if not find_free_variables(node):
            value = evaluate_closed_form(node, character_count)
            if not isinstance(value, Fraction):
                raise NotANumberError
            return ring.constant(value.numerator) / value.denominator
        match node:
            case Variable(name):
                return generators[name]
            case Call("add", terms):
                return sum(map(expand, terms))
            case Call("negate", (argument,)):
                return -expand(argument)
            case Call("multiply", factors):
                return _multiply_polynomials(list(map(expand, factors)), ring)
            case Call("divide", (numerator, divisor)) if not find_free_variables(divisor):
                return expand(numerator) * expand(Call("divide", (Number(Fraction(1)), divisor)))
            case Call("power", (base, Number(exponent))) if exponent in range(_MAX_DEGREE + 1):
                return _multiply_polynomials([expand(base)] * int(exponent), ring)
        raise NotANumberError

    return expand(node)


def _multiply_polynomials(factors: list[Any], ring: Any) -> Any:
    product = ring.constant(1)
    for factor in factors:
        bit_count = max((number.height_bits() for number in factor.coeffs()), default=0)
        if (
            len(product) * len(factor) > _MAX_TERM_PRODUCTS
            or product.total_degree() + factor.total_degree() > _MAX_DEGREE
            or bit_count * len(factors) > _MAX_COEFFICIENT_BITS
        ):
            raise NotANumberError("the polynomial is too large to expand")
        product *= factor
    return product
