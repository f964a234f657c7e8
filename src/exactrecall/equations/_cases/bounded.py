"""The cases of a statement that has arrays, or bounds such as "tested to 5"."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, cycle
from math import ceil, floor
from random import Random

from exactrecall._expressions.evaluation.array_sets import SEED_BITS, SIMPLE_SEED_COUNT
from exactrecall._expressions.evaluation.structures import STRUCTURES
from exactrecall._expressions.syntax import (
    Call,
    Domain,
    Node,
    Number,
    Relation,
    Statement,
    Variable,
)
from exactrecall.equations._cases.numbers import (
    INTEGER_SETS,
    ExactNumber,
    Point,
    create_number,
    draw_value,
    list_small_values,
)
from exactrecall.equations._cases.region import approximate_value
from exactrecall.equations._comparison import PointEvaluator

_DEFAULT_LEVEL = 5  # for an integer without a test limit
_STRUCTURE_ROUND_COUNT = 24
_SHARED_ROUND_COUNT = 4


def restrict_cases(statement: Statement, thorough: bool) -> tuple[Statement, str]:
    """Return `statement` with its test limits as conditions, and a description of them."""
    variables, conditions, texts = dict(statement.variables), list(statement.conditions), []
    for name, domain in statement.variables.items():
        if domain.test_limits:
            limit = domain.test_limits[thorough]
            variables[name] = replace(domain, test_limits=(limit, limit))
            magnitude = Call("abs", (Variable(name),))
            conditions.append(Relation("<=", magnitude, Number(Fraction(limit))))
            is_signed = domain.number_set in ("integer", "rational", "real", "complex")
            is_signed &= not isinstance(domain.lower, Number)
            texts.append(f"|{name}| <= {limit}" if is_signed else f"{name} <= {limit}")
    return replace(statement, variables=variables, conditions=tuple(conditions)), ", ".join(texts)


def is_sampled(statement: Statement) -> bool:
    """Return whether a variable of `statement` has a test limit or is an array."""
    return any(item.test_limits or item.array_set for item in statement.variables.values())


def is_bounded(statement: Statement) -> bool:
    """Return whether each variable of `statement` is an array, or has a range or a test limit."""
    return all(
        item.test_limits or item.array_set or (item.lower and item.upper)
        for item in statement.variables.values()
    )


class PointSampler:
    """Draws each variable within its bounds. A level limits the integers that may be sizes."""

    def __init__(self, evaluator: PointEvaluator, seed: int) -> None:
        self._evaluator = evaluator
        self._random = Random(seed)
        self._domains = evaluator.statement.variables

    def iter_points(self) -> Iterator[Point | None]:
        """Yield points of the levels at which a misprint shows cheaply, then of every level."""
        limits = (item.test_limits[0] for item in self._domains.values() if item.test_limits)
        top = max(limits, default=_DEFAULT_LEVEL)
        levels = [*range(min(top, 8)), top, top // 2, top]
        return map(self.draw_point, chain((2, 3, top), cycle(levels)))

    def iter_structured_points(self) -> Iterator[Point | None]:
        """Yield points whose arrays are symmetric, unitary and so on: all alike, then mixed."""
        names = [
            name
            for name, item in self._domains.items()
            if item.array_set and item.array_set.shape and not item.upper
        ]
        for round_index in range(_STRUCTURE_ROUND_COUNT if names else 0):
            for shared in range(1, len(STRUCTURES) + 1):
                point = dict(self.draw_point(3 - round_index % 2) or {})
                for name in names if point else ():
                    is_shared = round_index < _SHARED_ROUND_COUNT
                    index = shared if is_shared else self._random.randint(0, len(STRUCTURES))
                    point[name] = index << SEED_BITS | self._random.getrandbits(SEED_BITS)
                yield point or None

    def draw_point(self, level: int, is_simple: bool = False) -> Point | None:
        """Return a point that may violate the conditions, or None if a range is empty."""
        point: dict[str, ExactNumber] = {}
        for name, domain in self._domains.items():
            if domain.number_set not in INTEGER_SETS:
                value: ExactNumber | None = self._draw_continuous(domain, is_simple)
            elif domain.array_set and not domain.upper:
                is_small = is_simple or self._random.random() < 0.2
                value = self._random.randrange(SIMPLE_SEED_COUNT if is_small else 2**SEED_BITS)
            else:
                value = self._draw_integer(domain, point, level)
            if value is None:
                return None
            point[name] = value
        return point

    def _draw_continuous(self, domain: Domain, is_simple: bool) -> ExactNumber:
        if is_simple or self._random.random() < 0.15:
            value = self._random.choice(list_small_values(domain.number_set)[:5])
        else:
            value = draw_value(self._random, domain.number_set, 0)
        while domain.test_limits and abs(complex(value)) > domain.test_limits[0] > 0:
            value = create_number(Fraction(value.real, 2), Fraction(value.imag, 2))
        return value

    def _draw_integer(self, domain: Domain, point: Point, level: int) -> int | None:
        lower, upper = (self._compute_bound(node, point) for node in (domain.lower, domain.upper))
        if (domain.lower and lower is None) or (domain.upper and upper is None):
            return None
        minimum = {"natural": 0, "positive integer": 1}.get(domain.number_set, -level)
        first = minimum if lower is None else ceil(lower)
        if upper is not None and lower is not None and not domain.test_limits:
            return self._random.randint(first, floor(upper)) if first <= upper else None
        limit = domain.test_limits[0] if domain.test_limits else None
        last = min(floor(x) for x in (max(first, level), upper, limit) if x is not None)
        first = first if limit is None else max(first, -limit)
        if first > last:
            return None
        return last if self._random.random() < 0.6 else self._random.randint(first, last)

    def _compute_bound(self, node: Node | None, point: Point) -> int | Fraction | None:
        value = node and approximate_value(self._evaluator.compute_value(node, point))
        return value if isinstance(value, int | Fraction) else None
