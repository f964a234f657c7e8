"""The entry points, which set the precision and cache the compiled trees."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from flint import arb

from exactrecall._expressions.evaluation.arithmetic import subtract
from exactrecall._expressions.evaluation.comparisons import bound_magnitude
from exactrecall._expressions.evaluation.compiler import compile_node
from exactrecall._expressions.evaluation.context import Compiled, Context
from exactrecall._expressions.evaluation.errors import BudgetError, EvaluationError
from exactrecall._expressions.evaluation.predicates import Comparison, compile_comparison
from exactrecall._expressions.evaluation.reductions import count_nodes
from exactrecall._expressions.evaluation.values import Value, convert_input
from exactrecall._expressions.syntax import Node, Relation
from exactrecall._numeric.precision import working_precision


@dataclass(frozen=True, slots=True)
class Decision:
    """The truth of a predicate, which is None if the balls of a comparison overlap.

    `sides` has the operands of a relation or a congruence; those of a congruence may be residues.
    `residual` is an upper bound of their distance if a relation is undecided.
    """

    truth: bool | None
    is_certified: bool = True
    sides: tuple[Any, ...] = ()
    residual: arb | None = None


def evaluate(node: Node, context: Context) -> Value:
    """Return the value of the expression `node`, or raise an `EvaluationError`.

    >>> from fractions import Fraction
    >>> from exactrecall._expressions.syntax import Call, Variable
    >>> evaluate(Call("sqrt", (Variable("x"),)), Context({"x": Fraction(9, 4)})).number
    3/2
    """
    number = _run_compiled(node, context, compile_node)
    return Value(number, context.is_certified)


def decide(predicate: Node, context: Context) -> Decision:
    """Return the truth of `predicate`, or raise an `EvaluationError`.

    Only a single comparison gives the truth None. An undecided connective raises `PrecisionError`.
    An uncertified False is decided again with `require_certified`, which may certify it.
    """
    decision = _decide_once(predicate, context)
    if decision.truth is False and not decision.is_certified and not context.require_certified:
        strict_context = replace(context, is_certified=True, require_certified=True)
        with suppress(EvaluationError):
            strict_decision = _decide_once(predicate, strict_context)
            if strict_decision.truth is False and strict_decision.is_certified:
                decision = strict_decision
        context.budget = strict_context.budget
    return decision


def _decide_once(predicate: Node, context: Context) -> Decision:
    if isinstance(predicate, Comparison):
        decision: Decision = _run_compiled(predicate, context, _compile_decision)
        return decision
    truth = _run_compiled(predicate, context, compile_node)
    return Decision(truth, context.is_certified)


def _compile_decision(node: Comparison) -> Compiled:
    compute_operands, decide_operands = compile_comparison(node, compile_node)

    def evaluate_decision(context: Context) -> Decision:
        operands = compute_operands(context)
        truth, residual = decide_operands(*operands), None
        if truth is None and isinstance(node, Relation):
            residual = bound_magnitude(subtract(*operands))
        return Decision(truth, context.is_certified, tuple(operands[:2]), residual)

    return evaluate_decision


def _run_compiled(node: Node, context: Context, compile_tree: Callable[[Any], Compiled]) -> Any:
    key = id(node), compile_tree
    for value in context.assignment.values():
        if type(value) is not int:
            assignment = context.assignment
            context.assignment = {name: convert_input(item) for name, item in assignment.items()}
            break
    try:
        if (entry := context.cache.get(key)) is None:
            # The entry keeps `node` alive, so its id is not reused.
            entry = context.cache[key] = compile_tree(node), count_nodes(node), node
        compiled, work, _ = entry
        context.charge_work(work)
        with working_precision(context.precision):
            return compiled(context)
    except RecursionError:
        raise BudgetError("the expression is nested too deeply to evaluate") from None
