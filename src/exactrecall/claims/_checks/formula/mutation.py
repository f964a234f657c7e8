"""Automatic mutants of a formula: plausible misprints, made from its syntax tree."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, count, pairwise, zip_longest
from random import Random

from exactrecall._expressions.parsing.patterns import parse_pattern_syntax
from exactrecall._expressions.syntax import (
    ArraySet,
    Call,
    Congruence,
    Decoding,
    DefinedCall,
    Integral,
    Matrix,
    Node,
    Number,
    Reduction,
    Relation,
    Variable,
    iter_children,
    iter_nodes,
    map_children,
)

Path = tuple[int, ...]  # the index of the child at each level

_ONE = Number(Fraction(1))
_INFINITY = Call("infinity")
_COMMUTATIVE_FUNCTIONS = {
    "add",
    "multiply",
    "gcd",
    "lcm",
    "bitwise_and",
    "bitwise_or",
    "bitwise_xor",
    "min",
    "max",
    "and",
    "or",
    "dot_product",
    "hamming_distance",
}


def iter_mutants(formula: Node) -> Iterator[tuple[str, Node]]:
    """Yield the kind and the tree of each distinct mutant, alternating between the kinds."""
    decodings = (node for node in iter_nodes(formula) if isinstance(node, Decoding))
    array_names = {node.variable.name for node in decodings if node.array_set.shape}
    edits_by_kind = defaultdict(list)
    for path, node in _iter_subtrees(formula, ()):
        for kind, replacement in _mutate_node(node, array_names):
            edits_by_kind[kind].append((kind, path, replacement))
    for edits in edits_by_kind.values():
        Random(0).shuffle(edits)  # so that the first few mutants are spread over a long formula
    seen = {formula}
    for kind, path, replacement in filter(None, chain(*zip_longest(*edits_by_kind.values()))):
        if (mutant := _replace_subtree(formula, path, replacement)) not in seen:
            seen.add(mutant)
            yield kind, mutant


def _iter_subtrees(node: Node, path: Path) -> Iterator[tuple[Path, Node]]:
    yield path, node
    for index, child in enumerate(iter_children(node)):
        is_declared = _is_array_sum(node) and not isinstance(child, Decoding)
        if not is_declared and not isinstance(child, ArraySet):
            yield from _iter_subtrees(child, (*path, index))


def _is_array_sum(node: Node) -> bool:
    """Return whether the limits of `node` are the codes of a declared set, which is not printed."""
    return isinstance(node, Reduction) and isinstance(node.body, Decoding)


def _replace_subtree(node: Node, path: Path, replacement: Node) -> Node:
    if not path:
        return replacement
    indices = count()
    return map_children(
        node,
        lambda child: (
            _replace_subtree(child, path[1:], replacement) if next(indices) == path[0] else child
        ),
    )


def _mutate_node(node: Node, array_names: Container[str]) -> Iterator[tuple[str, Node]]:
    """Yield the kind and the result of each edit at the root of `node`."""
    match node:
        case Number(value):
            yield "constant", Number(value + 1)
        case Call("negate") if _is_finite(node):
            yield "sign", _negate(node)
        case Call("add", terms):
            for index, term in enumerate(terms[1:], 1):
                yield "sign", Call("add", (*terms[:index], _negate(term), *terms[index + 1 :]))
        case Call("transpose", (operand,)):
            yield "transpose", operand
        case Call("component", (array, row, column)):
            yield "swap", Call("component", (array, column, row))
        case Call("component", (array, index)):
            yield "constant", Call("component", (array, _add_one(index) if index == _ONE else _ONE))
        case Call("multiply", factors):
            arrays = [
                index for index, factor in enumerate(factors) if _is_array(factor, array_names)
            ]
            for i, j in pairwise(arrays):
                swapped = (*factors[:i], factors[j], *factors[i + 1 : j], factors[i])
                yield "order", Call("multiply", (*swapped, *factors[j + 1 :]))
        case Call(name, (first, second, *rest)) | DefinedCall(name, (first, second, *rest)):
            # A definition also has the variables of its body as arguments, which are not printed.
            is_printed = isinstance(node, Call) or len(parse_pattern_syntax(name).parameters) > 1
            is_alike = _is_array(first, array_names) == _is_array(second, array_names)
            if is_printed and is_alike and name not in _COMMUTATIVE_FUNCTIONS:
                yield "swap", replace(node, arguments=(second, first, *rest))
        case Reduction() | Integral() if not _is_array_sum(node):
            if _is_finite(node.lower):
                yield "limit", replace(node, lower=_add_one(node.lower))
            if _is_finite(node.upper):
                yield "limit", replace(node, upper=Call("add", (node.upper, _negate(_ONE))))
        case Relation() | Congruence():
            if node.right != Number(Fraction(0)):
                yield "sign", replace(node, right=_negate(node.right))
            if isinstance(node, Congruence):  # a sign has no effect modulo 2
                yield "constant", replace(node, right=_add_one(node.right))
            elif node.operator not in ("=", "!="):
                yield "swap", replace(node, left=node.right, right=node.left)


def _is_array(node: Node, array_names: Container[str]) -> bool:
    """Return whether `node` is certainly a vector or a matrix."""
    match node:
        case Variable(name):
            return name in array_names
        case Call("add" | "negate" | "power", operands):
            return _is_array(operands[0], array_names)
    return isinstance(node, Matrix) or (isinstance(node, Call) and node.function == "transpose")


def _negate(node: Node) -> Node:
    is_negated = isinstance(node, Call) and node.function == "negate"
    return next(iter_children(node)) if is_negated else Call("negate", (node,))


def _add_one(node: Node) -> Node:
    return Number(node.value + 1) if isinstance(node, Number) else Call("add", (node, _ONE))


def _is_finite(limit: Node) -> bool:
    return _INFINITY not in (limit, _negate(limit))
