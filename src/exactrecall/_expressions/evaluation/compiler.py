"""Compilation of a syntax tree to closures, so that each evaluation skips the dispatch on nodes."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from exactrecall._expressions.evaluation.analysis.derivatives import compile_derivative
from exactrecall._expressions.evaluation.analysis.integrals import compile_integral
from exactrecall._expressions.evaluation.analysis.series import compile_infinite_reduction
from exactrecall._expressions.evaluation.arithmetic import add, get_infinity_sign, multiply, negate
from exactrecall._expressions.evaluation.array_sets import (
    compile_array_membership,
    compile_decoding,
)
from exactrecall._expressions.evaluation.context import Compiled, Context
from exactrecall._expressions.evaluation.definitions import compile_defined_call
from exactrecall._expressions.evaluation.elementary import PERIODIC_FUNCTIONS, apply_to_pi_multiple
from exactrecall._expressions.evaluation.errors import UndefinedError, UnsupportedOperationError
from exactrecall._expressions.evaluation.functions import BUILTINS
from exactrecall._expressions.evaluation.matrices import create_matrix
from exactrecall._expressions.evaluation.predicates import compile_condition, compile_connective
from exactrecall._expressions.evaluation.reductions import compile_finite_reduction
from exactrecall._expressions.evaluation.residues import compile_modulo
from exactrecall._expressions.evaluation.values import convert_input
from exactrecall._expressions.syntax import (
    ArrayMembership,
    Call,
    Cases,
    Congruence,
    Decoding,
    DefinedCall,
    Derivative,
    Integral,
    Matrix,
    Membership,
    Node,
    Number,
    Reduction,
    Relation,
    Variable,
)


def compile_node(node: Node) -> Compiled:
    """Return the function that evaluates `node` in a context."""
    match node:
        case Number(value):
            constant = convert_input(value)
            return lambda _: constant
        case Variable(name):
            return _compile_variable(name)
        case Call():
            return _compile_guards(node, _compile_call(node))
        case DefinedCall():
            return compile_defined_call(node, compile_node)
        case Relation() | Congruence() | Membership():
            return compile_condition(node, compile_node)
        case Decoding():
            return compile_decoding(node, compile_node)
        case ArrayMembership():
            return compile_array_membership(node, compile_node)
        case Cases():
            return _compile_cases(node)
        case Matrix(column_count, entries):
            operands = [compile_node(entry) for entry in entries]
            return lambda context: create_matrix([item(context) for item in operands], column_count)
        case Reduction() if not (get_infinity_sign(node.lower) or get_infinity_sign(node.upper)):
            return compile_finite_reduction(node, compile_node, compile_node(node.body))
        case Reduction():
            return compile_infinite_reduction(node, compile_node)
        case Integral():
            return compile_integral(node, compile_node)
        case Derivative():
            return compile_derivative(node, compile_node)
    raise UnsupportedOperationError(f"cannot evaluate a node of type {type(node).__name__}")


def _compile_variable(name: str) -> Compiled:
    def get_variable(context: Context) -> Any:
        try:
            return context.assignment[name]
        except KeyError:
            raise UnsupportedOperationError(f"the variable {name} has no value") from None

    return get_variable


def _compile_call(node: Call) -> Compiled:
    match node:
        case Call("power", (Call("euler_number"), exponent)):
            return _compile_call(Call("exp", (exponent,)))
        case Call("divide", (Call("log", (number,)), Call("log", (base,)))):
            return _compile_call(Call("log_base", (base, number)))
        case Call(name, (angle,)) if name in PERIODIC_FUNCTIONS and (
            factor := _divide_by_pi(angle)
        ):
            return _compile_application(partial(apply_to_pi_multiple, name), [compile_node(factor)])
        case Call("modulo", (dividend, modulus)):
            return compile_modulo(dividend, modulus, compile_node)
    operands = [compile_node(argument) for argument in node.arguments]
    match node.function:
        case "add":
            return _compile_sum(operands)
        case "multiply":
            return _compile_product(operands)
        case "negate":
            (operand,) = operands
            return lambda context: negate(operand(context))
        case "and" | "or":
            return compile_connective(operands, dominant=node.function == "or")
    return _compile_application(BUILTINS[node.function], operands)


def _compile_application(function: Callable[..., Any], operands: list[Compiled]) -> Compiled:
    match operands:
        case [only]:
            return lambda context: function(context, only(context))
        case [first, second]:
            return lambda context: function(context, first(context), second(context))
    return lambda context: function(context, *[operand(context) for operand in operands])


def _compile_sum(operands: list[Compiled]) -> Compiled:
    first, *others = operands

    def evaluate_sum(context: Context) -> Any:
        total = first(context)
        for operand in others:
            term = operand(context)
            if type(total) is int and type(term) is int:
                total += term
            else:
                total = add(total, term)
                context.charge_result(total)
        return total

    return evaluate_sum


def _compile_product(operands: list[Compiled]) -> Compiled:
    first, *others = operands

    def evaluate_product(context: Context) -> Any:
        product = first(context)
        for operand in others:
            product = multiply(product, operand(context))
            context.charge_result(product)
        return product

    return evaluate_product


def _compile_cases(node: Cases) -> Compiled:
    pairs = zip(node.conditions, node.values, strict=True)
    branches = [(compile_node(condition), compile_node(value)) for condition, value in pairs]
    default = compile_node(node.default) if node.default else None

    def evaluate_cases(context: Context) -> Any:
        for condition, value in branches:
            if condition(context):
                return value(context)
        if default is None:
            raise UndefinedError("no condition of the cases holds")
        return default(context)

    return evaluate_cases


def _compile_guards(node: Call, compute_value: Compiled) -> Compiled:
    """Make a product 0 if a factor is a false Iverson bracket, even if another is undefined."""
    guards = _find_guards(node) if node.function in ("multiply", "divide") else []
    if not guards:
        return compute_value
    condition = compile_connective([compile_node(guard) for guard in guards], dominant=False)
    return lambda context: compute_value(context) if condition(context) else 0


def _find_guards(node: Node) -> list[Node]:
    match node:
        case Call("iverson", (condition,)):
            return [condition]
        case Call("multiply" | "negate", factors):
            return [guard for factor in factors for guard in _find_guards(factor)]
        case Call("divide", (numerator, _)):
            return _find_guards(numerator)
    return []


def _divide_by_pi(node: Node) -> Node | None:
    """Return `node / pi` if every term of `node` has the explicit factor pi, and otherwise None."""
    match node:
        case Call("pi"):
            return Number(Fraction(1))
        case Call("add" | "negate" as name, terms):
            quotients = tuple(filter(None, map(_divide_by_pi, terms)))
            return Call(name, quotients) if len(quotients) == len(terms) else None
        case Call("multiply" | "divide" as name, operands):
            for index, operand in enumerate(operands if name == "multiply" else operands[:1]):
                if quotient := _divide_by_pi(operand):
                    return Call(name, (*operands[:index], quotient, *operands[index + 1 :]))
    return None
