"""Expansions and tails of random trees, against the values of the trees themselves."""

import random
from fractions import Fraction

import pytest
from flint import acb, arb

from exactrecall._expressions.evaluation import Context, EvaluationError, evaluate
from exactrecall._expressions.evaluation.analysis.elementary import (
    ELEMENTARY_RULES,
    create_power_scale,
)
from exactrecall._expressions.evaluation.analysis.expander import Expander
from exactrecall._expressions.evaluation.analysis.expansions import Frame
from exactrecall._expressions.evaluation.analysis.scales import ExpansionError
from exactrecall._expressions.evaluation.analysis.special import SPECIAL_RULES
from exactrecall._expressions.evaluation.analysis.strategy import raise_precision
from exactrecall._expressions.evaluation.analysis.tails import enclose_tail
from exactrecall._expressions.evaluation.compiler import compile_node
from exactrecall._expressions.evaluation.values import convert_to_ball
from exactrecall._expressions.parsing.statements import parse_statement
from exactrecall._expressions.signatures import ARGUMENT_COUNTS, VARIADIC
from exactrecall._expressions.syntax import Call, Number, Reduction, Variable

X = Variable("x")
LEAVES = [
    parse_statement(f"{latex} = x", {"x": "real"}, None, {"i": "imaginary_unit"}).formula.left
    for latex in r"""
        x x x 2x x+3 x-2 2x+1 -x \frac{x}{3} x^2 \frac1x -\frac2x 1-\frac1x \pi-\frac1x \sqrt{x}
        2^{-x} (-1)^x ix \frac{i}{x}-1 1 2 5 -1 -3 \frac12 -\frac13 1+i \pi
    """.split()  # noqa: SIM905
]
FUNCTIONS = [*ELEMENTARY_RULES, *SPECIAL_RULES, *["add", "multiply", "divide", "power"] * 8]


def create_tree(generator, depth):
    if depth == 0 or generator.random() < 0.2:
        return generator.choice(LEAVES)
    if generator.random() < 0.04:
        operator, upper = generator.choice(["sum", "product"]), generator.choice(LEAVES[:7])
        return Reduction(operator, "x", Number(Fraction(3)), upper, create_tree(generator, 1))
    function = generator.choice(FUNCTIONS)
    count = 2 if ARGUMENT_COUNTS[function] == VARIADIC else ARGUMENT_COUNTS[function]
    return Call(function, tuple(create_tree(generator, depth - 1) for _ in range(count)))


def expand_tree(tree, frame):
    x = frame.create_monomial(create_power_scale(1))
    return Expander(frame, Context(), compile_node).expand_node(tree, {"x": x})


def evaluate_tree(tree, x):
    return convert_to_ball(evaluate(tree, Context({"x": x}, precision=256, budget=20_000)).number)


@pytest.fixture(autouse=True)
def set_precision():
    with raise_precision(Context(), 0):
        yield


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_expansion_encloses_random_tree(seed):
    generator, checked_count = random.Random(seed), 0
    for _ in range(250):
        tree = create_tree(generator, generator.choice([1, 2, 2, 3]))
        frame = Frame(12, generator.choice([3, 6]), is_integer=generator.random() < 0.7)
        try:
            expansion = expand_tree(tree, frame)
            values = {x: evaluate_tree(tree, x) for x in (12, 13, 17, 40)}
        except (ExpansionError, EvaluationError):
            continue
        for x, value in values.items():
            assert expansion.evaluate_at(x).overlaps(value), (tree, frame, x)
        checked_count += 1
    assert checked_count > 80


@pytest.mark.parametrize("seed", range(2))
def test_tails_differ_by_the_terms_between_their_starts(seed):
    generator, checked_count = random.Random(seed), 0
    for _ in range(150):
        decay = Call("power", (generator.choice(LEAVES[-9:]), Call("negate", (X,))))
        quotient = Call("divide", (create_tree(generator, 2), generator.choice(LEAVES[:10])))
        tree = Call("multiply", (quotient, generator.choice([decay, decay, LEAVES[10]])))
        try:
            first, second = (
                enclose_tail(expand_tree(tree, Frame(start, order, is_integer=True)), arb(0))
                for start, order in [(12, 4), (40, 12)]
            )
            terms = [evaluate_tree(tree, x) for x in range(12, 40)]
        except (ExpansionError, EvaluationError):
            continue
        assert first.overlaps(sum(terms, acb(0)) + second), tree
        checked_count += 1
    assert checked_count > 20
