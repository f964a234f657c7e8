"""Validity of a z3 formula, including the definedness of its operations.

z3 gives a value to every division and power, so it proves `Sqrt(x) >= 0` for a negative `x` too.
"""

from collections.abc import Callable
from typing import Any

import z3

from exactrecall.claims._checks.solver.terms import find_model, format_model, split_formula
from exactrecall.claims._checks.trust import record_trust
from exactrecall.claims._model.witness import Witness, format_witness
from exactrecall.errors import UndecidedError

# Returns the condition that one operation imposes on its operands, or None.
Requirement = Callable[[Any], Any]

_DIVISION_KINDS = [
    getattr(z3, f"Z3_OP_{name}")
    for name in ("DIV", "IDIV", "MOD", "REM", "BSDIV", "BUDIV", "BSREM", "BUREM", "BSMOD")
]


def find_countermodel(formula: Any) -> Witness | None:
    """Return a model in which `formula` is defined and false, or None if it is defined and true."""
    record_trust("z3's answer")
    hypotheses, goal, definedness = _analyze_formula(formula, _require_defined_value)
    conditions = [] if definedness is None else [definedness]
    if (model := find_model([*hypotheses, z3.Not(goal), *conditions])) is not None:
        return format_model(model) or {"holds": "False"}
    if (location := _find_violation(definedness)) is not None:
        raise UndecidedError(
            f"the formula has a division by zero or an undefined power or root{location}, to which "
            "z3 assigns an arbitrary value: exclude that case in the hypotheses"
        )
    if hypotheses and find_model(hypotheses) is None:
        raise UndecidedError("the hypotheses contradict each other, so the domain has no cases")
    return None


def reject_rounding_division(formula: Any) -> None:
    """Raise TypeError if a `/` on integers has a remainder where it affects `formula`."""
    if _build_condition(formula, _require_exact_quotient, {}) is None:
        return  # creating a context takes longer than most proofs
    *_, exactness = _analyze_formula(formula, _require_exact_quotient)
    if (location := _find_violation(exactness)) is not None:
        raise TypeError(
            f"`/` on z3 integers rounds{location}: write z3.ToReal(a) / b for the exact quotient, "
            "or (a - a % b) / b for the rounded one"
        )


def _analyze_formula(formula: Any, require: Requirement) -> tuple[list[Any], Any, Any]:
    """Return the hypotheses, the goal, and the condition that the operations meet `require`."""
    # A new context makes the model independent of earlier checks.
    hypotheses, goal = split_formula(formula.translate(z3.Context()))
    implication = z3.Implies(z3.And(*hypotheses), goal) if hypotheses else goal
    return hypotheses, goal, _build_condition(implication, require, {})


def _find_violation(condition: Any) -> str | None:
    """Return " at x = 1" for a model in which `condition` is false, or None if it is valid."""
    if condition is None or (model := find_model([z3.Not(condition)])) is None:
        return None
    values = format_witness(format_model(model))
    return f" at {values}" if values else ""


def _require_defined_value(term: Any) -> Any:
    if term.decl().kind() in _DIVISION_KINDS:
        return term.arg(1) != 0
    if term.decl().kind() != z3.Z3_OP_POWER:
        return None
    base, exponent = term.children()
    if term.is_int():  # z3 leaves a negative power of an integer unspecified
        return z3.Or(exponent > 0, z3.And(exponent == 0, base != 0))
    is_integer = exponent.is_int() or z3.IsInt(exponent)
    return z3.Or(base > 0, z3.And(base == 0, exponent > 0), z3.And(base < 0, is_integer))


def _require_exact_quotient(term: Any) -> Any:
    if not z3.is_idiv(term):
        return None
    dividend, divisor = term.children()
    if z3.is_sub(dividend) and dividend.arg(1).eq(dividend.arg(0) % divisor):
        return None  # exact by definition, which z3 may not prove for a variable divisor
    return z3.Or(divisor == 0, dividend % divisor == 0)


def _build_condition(term: Any, require: Requirement, cache: dict[int, Any]) -> Any:
    """Return the condition that the operations that affect `term` meet `require`; None if true."""
    if term.get_id() not in cache:  # the entry keeps the term alive, so its id is not reused
        cache[term.get_id()] = term, _derive_condition(term, require, cache)
    return cache[term.get_id()][1]


def _derive_condition(term: Any, require: Requirement, cache: dict[int, Any]) -> Any:
    if z3.is_quantifier(term):
        constants = [z3.FreshConst(term.var_sort(index)) for index in range(term.num_vars())]
        body = z3.substitute_vars(term.body(), *reversed(constants))
        if (condition := _build_condition(body, require, cache)) is None:
            return None
        if term.is_lambda():
            return z3.ForAll(constants, condition)
        is_decisive = z3.Not(body) if term.is_forall() else body
        return z3.Or(z3.ForAll(constants, condition), z3.Exists(constants, condition & is_decisive))
    operands = term.children()
    conditions = [_build_condition(operand, require, cache) for operand in operands]
    requirement = require(term)
    if requirement is not None and not z3.is_true(z3.simplify(requirement)):
        return z3.And(*(x for x in [*conditions, requirement] if x is not None))
    if all(condition is None for condition in conditions):
        return None
    conditions = [z3.BoolVal(True, term.ctx) if x is None else x for x in conditions]
    if z3.is_app_of(term, z3.Z3_OP_ITE):
        return z3.And(conditions[0], z3.If(operands[0], *conditions[1:]))
    # One operand can decide a connective, and the others then have no effect.
    if z3.is_implies(term):
        decisive = [z3.Not(operands[0]), operands[1]]
    elif z3.is_or(term) or z3.is_and(term):
        decisive = operands if z3.is_or(term) else [z3.Not(operand) for operand in operands]
    else:
        return z3.And(*conditions)
    return z3.Or(z3.And(*conditions), *map(z3.And, conditions, decisive))
