"""The state of one evaluation."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from flint import fmpq

from exactrecall._expressions.evaluation.errors import BudgetError, PrecisionError
from exactrecall._expressions.evaluation.values import Gaussian, MatrixValue, is_exact
from exactrecall._expressions.syntax import Definition, Node


@dataclass(slots=True)
class Context:
    """The inputs of an evaluation, and the work and certification that it accumulates.

    Attributes
    ----------
    assignment
        The value of each variable. Binding a variable modifies it temporarily.
    definitions
        The definitions by pattern.
    precision
        The working precision of balls, in bits.
    budget
        The remaining work. One unit is about one operation on small numbers.
    cache
        Compiled trees and memoized calls. Share it between contexts with the same `definitions`.
    is_certified
        Set to False by any step whose error is not bounded rigorously.
    require_analytic
        If True, a function that may not be holomorphic on its ball argument raises
        `PrecisionError`, as rigorous quadrature requires.
    require_certified
        If True, a series or an integral prefers a wide certified ball to a narrow estimate.
    call_depth
        The number of active calls of definitions.
    """

    assignment: dict[str, Any] = field(default_factory=dict)
    definitions: Mapping[str, Definition] = field(default_factory=dict)
    precision: int = 128
    budget: int = 2_000_000
    cache: dict[Any, Any] = field(default_factory=dict)
    is_certified: bool = True
    require_analytic: bool = False
    require_certified: bool = False
    call_depth: int = 0

    def charge_work(self, units: int) -> None:
        """Subtract `units` from the budget, or raise `BudgetError` if it does not suffice."""
        if units > self.budget:
            raise BudgetError("the evaluation exceeds the work budget")
        self.budget -= units

    def charge_bits(self, bit_count: int) -> None:
        """Charge for computing an integer of `bit_count` bits by Karatsuba multiplication."""
        word_count = min(bit_count >> 6, 1 << 40)
        self.charge_work(int(word_count**1.585) >> 4)

    def charge_result(self, number: Any) -> None:
        """Charge for the arithmetic operation that produced `number`, by its type and size."""
        kind = type(number)
        if kind is int:
            if number.bit_length() > 512:
                self.charge_bits(number.bit_length())
        elif kind is fmpq:
            self.charge_work(3)
            if number.height_bits() > 512:
                self.charge_bits(number.height_bits())
        elif kind is Gaussian:
            self.charge_work(20)
            parts = fmpq(number.real), fmpq(number.imag)
            self.charge_bits(parts[0].height_bits() + parts[1].height_bits())
        elif kind is MatrixValue:
            entries = number.entries
            self.charge_work(10 + len(entries) * (1 + len(number.rows) // 8))
            for entry in entries:
                self.charge_result(entry)
        else:
            self.charge_work(3 + (self.precision >> 7))

    def charge_transcendental(self, weight: int = 1) -> None:
        """Charge for `weight` elementary functions of a ball at the working precision."""
        self.charge_work(weight * (10 + (self.precision >> 7) ** 2 // 2))

    def reject_nonanalytic(self, *operands: Any) -> None:
        """Raise `PrecisionError` if `require_analytic` is set and one of `operands` is a ball."""
        if self.require_analytic and not all(map(is_exact, operands)):
            raise PrecisionError("a function may not be holomorphic on its ball argument")

    @contextmanager
    def bind_variables(self, values: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
        """Yield the assignment extended by `values`, and restore the previous one on exit."""
        outer = self.assignment
        self.assignment = {**outer, **values}
        try:
            yield self.assignment
        finally:
            self.assignment = outer


Compiled = Callable[[Context], Any]
"""A compiled tree. It returns a scalar or a matrix, or a bool if the tree is a predicate."""

Compiler = Callable[[Node], Compiled]
