"""The points that a statement's domains and conditions allow, and moving a point into them."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import floor, isqrt
from random import Random
from typing import Any

from flint import acb, fmpq

from exactrecall._expressions.evaluation.values import Gaussian, MatrixValue
from exactrecall._expressions.parsing.array_sets import add_decodings
from exactrecall._expressions.syntax import (
    Call,
    Node,
    Relation,
    Statement,
    Variable,
    find_free_variables,
    iter_nodes,
)
from exactrecall._numeric.exact import convert_from_fmpq
from exactrecall.equations._cases.integers import iter_neighbors
from exactrecall.equations._cases.numbers import (
    EPSILON,
    INTEGER_SETS,
    ExactNumber,
    ExactValue,
    Point,
    create_number,
    is_member,
)
from exactrecall.equations._comparison import PointEvaluator, list_conjuncts

_SCAN_RADIUS = 60
_LOOKUP_WORK = 10
_APPROXIMATION_BITS = 48
_MAX_APPROXIMATED = 2**1024


def list_constraints(statement: Statement) -> list[Node]:
    """Return the conditions of `statement`, and the bounds of its ranges as relations."""
    bounds: list[Node] = []
    for name, domain in statement.variables.items():
        if domain.lower is not None:
            bounds.append(Relation("<=", domain.lower, Variable(name)))
        if domain.upper is not None:
            bounds.append(Relation("<=", Variable(name), domain.upper))
    return list_conjuncts(*bounds, *statement.conditions)


def approximate_value(value: Any) -> ExactNumber | None:
    """Return an exact value as it is, a ball's rounded midpoint, or None for anything else."""
    if type(value) is int:
        return value
    if isinstance(value, int | fmpq | Gaussian):
        parts = (value.real, value.imag) if isinstance(value, Gaussian) else (value, 0)
        return create_number(*(convert_from_fmpq(fmpq(part)) for part in parts))
    if not isinstance(value, acb) or not abs(value) < _MAX_APPROXIMATED:
        return None
    scale = 2**_APPROXIMATION_BITS
    numerators = [(part * scale).mid().floor().mid().fmpz() for part in (value.real, value.imag)]
    return create_number(*(Fraction(int(numerator), scale) for numerator in numerators))


class Region:
    """The domain of a statement."""

    def __init__(self, evaluator: PointEvaluator) -> None:
        self._evaluator = evaluator
        self.number_sets = {
            name: domain.number_set for name, domain in evaluator.statement.variables.items()
        }
        self._constraints = list_constraints(evaluator.statement)
        self._constrained_names = [sorted(find_free_variables(item)) for item in self._constraints]
        self._truths: dict[tuple[ExactNumber, ...], bool] = {}
        self._differences: dict[Node, list[Node]] = {}

    def contains(self, point: Point) -> bool:
        """Return whether `point` is certainly in the domain."""
        for name, kind in self.number_sets.items():
            if not is_member(point[name], kind):
                return False
        return self.satisfies_constraints(range(len(self._constraints)), point)

    def satisfies_constraints(self, indices: Iterable[int], point: Point) -> bool:
        """Return whether the constraints with these `indices` certainly hold at `point`."""
        return all(self._is_satisfied(index, point) for index in indices)

    def find_unenforced_constraints(self, enumeration_order: Sequence[str]) -> list[int]:
        """Return the indices of the constraints that a point of `list_points` may violate.

        The others are inclusive bounds of a variable in those before it in `enumeration_order`,
        and `list_points` takes the range of each variable from them.
        """

        def is_bound(variable: Node, bound: Node) -> bool:
            return isinstance(variable, Variable) and find_free_variables(bound) <= set(
                enumeration_order[: enumeration_order.index(variable.name)]
            )

        return [
            index
            for index, item in enumerate(self._constraints)
            if not (
                isinstance(item, Relation)
                and item.operator in ("<=", ">=")
                and (is_bound(item.left, item.right) or is_bound(item.right, item.left))
            )
        ]

    def excludes(self, point: Point) -> bool:
        """Return whether a constraint is certainly false or undefined at `point`."""
        return any(self._evaluator.decide_condition(x, point) is False for x in self._constraints)

    def decode_point(self, point: Point) -> dict[str, ExactValue]:
        """Return `point` with the vector or the matrix in place of each code."""
        values: dict[str, Any] = dict(point)
        for name, domain in self._evaluator.statement.variables.items():
            if domain.array_set:
                node = add_decodings(Variable(name), self._evaluator.statement.variables)
                value = self._evaluator.compute_value(node, point)
                if isinstance(value, MatrixValue):
                    rows = tuple(tuple(map(approximate_value, row)) for row in value.rows)
                    value = rows if value.is_nested else tuple(row[0] for row in rows)
                values[name] = () if value is None else value
        return values

    def project_point(self, proposal: Point, random: Random) -> Point | None:
        """Return a point of the domain that keeps the earliest values of `proposal`, or None.

        Each variable in turn is moved until the constraints on it and its predecessors hold.
        """
        point: dict[str, ExactNumber] = {}
        for name, proposed in proposal.items():
            point[name] = proposed
            indices = [
                index
                for index, names in enumerate(self._constrained_names)
                if name in names and point.keys() >= set(names)
            ]
            constraints = [self._constraints[index] for index in indices]
            for value in self._iter_candidates(name, dict(point), constraints, random):
                point[name] = value
                if is_member(value, self.number_sets[name]) and self.satisfies_constraints(
                    indices, point
                ):
                    break
            else:
                return None
        return {name: point[name] for name in self.number_sets}

    def find_boundaries(self, name: str, point: Point, predicates: list[Node]) -> list[Fraction]:
        """Return real values of `name` at which a relation in `predicates` may change its truth.

        The difference of its sides is interpolated by a quadratic, so the result is only a guess.
        """
        roots: set[Fraction] = set()
        for predicate in predicates:
            if predicate not in self._differences:
                self._differences[predicate] = [
                    Call("add", (node.left, Call("negate", (node.right,))))
                    for node in iter_nodes(predicate)
                    if isinstance(node, Relation)
                    and find_free_variables(node) <= self.number_sets.keys()
                ]
            for difference in self._differences[predicate]:
                samples = [
                    approximate_value(self._evaluator.compute_value(difference, {**point, name: x}))
                    for x in (1, 2, 3)
                ]
                values = [Fraction(y) for y in samples if isinstance(y, int | Fraction)]
                if len(values) == len(samples):
                    roots.update(_solve_interpolant(*values))
        return sorted(roots)

    def _is_satisfied(self, index: int, point: Point) -> bool:
        key = index, *(point[name] for name in self._constrained_names[index])
        self._evaluator.work += _LOOKUP_WORK
        if key not in self._truths:
            truth = self._evaluator.decide_condition(self._constraints[index], point)
            self._truths[key] = bool(truth)
        return self._truths[key]

    def _iter_candidates(
        self, name: str, point: Point, constraints: list[Node], random: Random
    ) -> Iterator[ExactNumber]:
        proposed = point[name]
        yield proposed
        roots = self.find_boundaries(name, point, constraints)
        is_integer = self.number_sets[name] in INTEGER_SETS
        # Between two roots, at a root, and as far beyond a root as the proposal is from 0.
        anchors = sorted({*roots, Fraction(0)})
        weight = Fraction(random.randrange(1, 64), 64)
        centers = [low + weight * (high - low) for low, high in pairwise(anchors)]
        centers += [root + sign * proposed.real for root in roots for sign in (1, -1)]
        random.shuffle(centers)
        centers = [*roots, *centers] if random.random() < 0.25 else [*centers, *roots]
        if is_integer:
            integers = [floor(center) for center in centers]
            yield from (value for center in integers for value in iter_neighbors(center, 1))
            if any(isinstance(item, Relation) and item.operator == "=" for item in constraints):
                return
            for center in [int(proposed.real), *integers[:4]]:
                yield from iter_neighbors(center, _SCAN_RADIUS)
        else:
            if proposed.imag:
                yield from _iter_rescaled(proposed, range(-1, -5, -1))
            yield from (create_number(center, proposed.imag) for center in centers)
            yield from (create_number(center) for center in centers)
            yield from (create_number(proposed.real, center) for center in centers)
            yield from (
                create_number(root + step) for root in roots for step in (EPSILON, -EPSILON)
            )
            yield from _iter_rescaled(proposed, range(-1, -12, -1))
            yield from (
                create_number(-proposed.real, -proposed.imag),
                create_number(proposed.real, 1),
            )
            yield from iter_neighbors(floor(proposed.real), 2)
        yield from _iter_rescaled(proposed, range(1, 12))


def _iter_rescaled(value: ExactNumber, exponents: range) -> Iterator[ExactNumber]:
    for exponent in exponents:
        scale = Fraction(2) ** exponent
        yield create_number(value.real * scale, value.imag * scale)


def _solve_interpolant(first: Fraction, second: Fraction, third: Fraction) -> list[Fraction]:
    """Return the real roots of the quadratic with these values at 1, 2 and 3; exact if rational."""
    a, b, c = (first + third) / 2 - second, (third - first) / 2, second  # in powers of x - 2
    if abs(a) * 2 ** (_APPROXIMATION_BITS - 4) <= abs(b):
        return [2 - c / b] if b else []
    discriminant = b * b - 4 * a * c
    if discriminant < 0:
        return []
    scale = discriminant.denominator << _APPROXIMATION_BITS
    root = Fraction(isqrt(int(discriminant * scale**2)), scale)
    return [2 + (sign * root - b) / (2 * a) for sign in (1, -1)]
