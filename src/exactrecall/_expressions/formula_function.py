"""A LaTeX expression as a function from an assignment to an exact or enclosed real value."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from flint import acb, arb, fmpq

from exactrecall._expressions.evaluation import (
    Context,
    DivergentError,
    EvaluationError,
    PrecisionError,
    UndefinedError,
    UnsupportedOperationError,
    evaluate,
)
from exactrecall._expressions.parsing.declarations import DefinitionBodies, create_declarations
from exactrecall._expressions.parsing.definitions import (
    append_arguments,
    close_definitions,
    parse_definitions,
)
from exactrecall._expressions.parsing.statements import parse_expression
from exactrecall._expressions.syntax import find_free_variables
from exactrecall._numeric.exact import format_truncated
from exactrecall._numeric.precision import convert_digits_to_bits

Assignment = Mapping[str, int | Fraction]
RealValue = int | Fraction | arb

_WORK_BUDGET = 50_000_000  # for one value at one precision
_GUARD_BITS = (32, 128, 512, 2048, 8192)


class FormulaFunction:
    r"""A real-valued expression, with the declarations that `parse_statement` takes.

    `variable_names` has the normalized names of the variables on which the value depends.

    >>> FormulaFunction(r"\frac{1}{n}", {"n": "natural"}).evaluate({"n": 4})
    Fraction(1, 4)
    """

    def __init__(
        self, latex: str, variables: Mapping[str, str], definitions: DefinitionBodies | None = None
    ) -> None:
        if not isinstance(latex, str):
            raise TypeError(f"the formula must be a LaTeX string, not {format_truncated(latex)}")
        declarations = create_declarations(variables, definitions)
        tree = parse_expression(latex, declarations)
        self._definitions = parse_definitions([tree], declarations)
        self.tree = append_arguments(tree, close_definitions(self._definitions))
        self._cache: dict[Any, Any] = {}
        used_names = find_free_variables(self.tree)
        self.variable_names = tuple(name for name in declarations.variables if name in used_names)

    def evaluate(self, assignment: Assignment, digits: int = 30) -> RealValue | None:
        """Return the first of `iter_enclosures` with `digits` good digits, or else the last."""
        value = None
        for value in self.iter_enclosures(assignment, digits):
            if isinstance(value, arb) and value.rel_accuracy_bits() >= convert_digits_to_bits(
                digits
            ):
                break
        return value

    def iter_enclosures(self, assignment: Assignment, digits: int) -> Iterator[RealValue]:
        """Yield the exact value, or certified balls at increasing precisions above `digits`.

        Yield nothing where the expression is undefined or diverges. Raise ValueError, naming the
        point, if the value is not real or cannot be certified.
        """
        has_enclosure = False
        failure: EvaluationError | None = None
        for guard_bits in _GUARD_BITS:
            try:
                value = self._compute_value(assignment, convert_digits_to_bits(digits) + guard_bits)
            except (UndefinedError, DivergentError):
                return
            except EvaluationError as error:
                failure = error
                if isinstance(error, PrecisionError):
                    continue
                break
            has_enclosure = True
            yield value
            if not isinstance(value, arb):
                return
        if not has_enclosure:
            raise ValueError(f"cannot evaluate the formula{format_point(assignment)}: {failure}")

    def _compute_value(self, assignment: Assignment, precision: int) -> RealValue:
        context = Context(dict(assignment), self._definitions, precision, _WORK_BUDGET, self._cache)
        context.require_certified = True
        value = evaluate(self.tree, context)
        number = value.number
        if not value.is_certified:
            raise UnsupportedOperationError("its value is only an estimate, with no error bound")
        if isinstance(number, int):
            return number
        if isinstance(number, fmpq):
            return Fraction(int(number.p), int(number.q))
        if isinstance(number, acb) and number.imag.is_zero():
            return number.real
        raise UnsupportedOperationError("its value is not known to be a real number")


def format_point(assignment: Assignment) -> str:
    """Return ` at n = 1, k = 2` for an error message, or "" if `assignment` is empty."""
    values = ", ".join(f"{name} = {format_truncated(value)}" for name, value in assignment.items())
    return f" at {values}" if values else ""
