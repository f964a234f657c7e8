"""Python checks of EQ 30-39. `x2`, `rho2` and `S2` are the report's x', rho' and S'."""

from itertools import combinations, product
from typing import Any

import sympy
import z3

from exactrecall.claims import assume, exhaustive, smt, symbolic

from ...notation import (
    BITS,
    Comparison,
    Comparisons,
    Statement,
    create_naturals,
    create_operators,
    label_sides,
)
from ...oracles import cube

# The distances in a few spaces. The line is one coordinate of the SCD.
SPACES: dict[str, Any] = {
    "one bit": cube.build_distances(1),
    "two bits": cube.build_distances(2),
    "three points on a line": [[0, 1, 2], [1, 0, 1], [2, 1, 0]],
}


@smt(general=True)
def induct_on_radius(term: Statement) -> Comparison:
    r"""Number the distances in order, and let $f$ be any function. By induction on $\rho$ from
    $-1$, the entry at distance $d$ of the sum up to $\rho$ is $f(d)$ if $d \le \rho$, and is
    otherwise $0$.
    """
    (d, rho), f = z3.Ints("d rho"), z3.Function("f", z3.IntSort(), z3.RealSort())

    def get_partial_sum(last: Any) -> Any:
        return z3.If(d <= last, f(d), 0)

    last_term = term(lambda radius: z3.If(d == radius, 1, 0), f, rho)
    step = get_partial_sum(rho) == get_partial_sum(rho - 1) + last_term
    return z3.Implies(d >= 0, z3.And(get_partial_sum(-1) == 0, step))


@symbolic(general=True)
def apply_each_shell(term: Statement) -> Comparison:
    """On a vector that every shell multiplies by its own eigenvalue, each term of EQ 30 acts as
    the stated term does. So the sums agree, however many terms they have.
    """
    (S, Psi), rho = create_operators("S Psi"), create_naturals("rho")
    f, eigenvalue = sympy.symbols("f lambda", cls=sympy.Function)
    return term(eigenvalue, f, rho) * Psi, (S * f(rho) * Psi).subs(S * Psi, eigenvalue(rho) * Psi)


def _list_shells(space: str) -> list[Any]:
    distances = sympy.Matrix(SPACES[space])
    return [
        distances.applyfunc(lambda d, rho=rho: int(d == rho)) for rho in range(max(distances) + 1)
    ]


def _has_commuting_shells(space: str) -> bool:
    return all(S * S2 == S2 * S for S, S2 in combinations(_list_shells(space), 2))


@exhaustive(space=list(SPACES))
def count_common_eigenvectors(applies: Statement, space: str) -> Comparison:
    """Each shell is itself a radial rule. For each choice of an eigenvalue from every shell,
    count the independent vectors that have them all.
    """
    assume(applies(_has_commuting_shells(space)))
    shells, count = _list_shells(space), 0
    for values in product(*(S.eigenvals() for S in shells)):
        shifted = [S - value * S**0 for S, value in zip(shells, values, strict=True)]
        count += len(sympy.Matrix.vstack(*shifted).nullspace())
    return {"points": len(SPACES[space]), "independent common eigenvectors": count}


@symbolic(general=True, commute=[True, False])
def project_onto_eigenspaces(applies: Statement, commute: bool) -> Comparison:
    """A vector projected by $Q$ onto an eigenspace of $S'$, then by $P$ onto one of $S$, stays in
    the first if $P$ commutes with $S'$. It does if the shells commute. EQ 31 then gives every
    rule.
    """
    assume(applies(commute))
    (S2, P, Q, y), value = create_operators("S2 P Q y"), sympy.Symbol("lambda")
    Psi = P * Q * y
    image = (S2 * Psi).subs(S2 * P, P * S2) if commute else S2 * Psi
    return image.subs(S2 * Q, value * Q), value * Psi


@symbolic(general=True)
def project_twice(eigenvector: Statement) -> Comparisons:
    """Let $P$ and $R$ project onto two eigenspaces of $S$, and $Q$ onto one of $S'$. Each identity
    shows a multiple of the hypotheses. First $R S' P = 0$, so $S'$ commutes with each $P$. Then the
    stated vector is an eigenvector of both. The projections sum to $I$, so such vectors span the
    space.
    """
    S, S2, P, R, Q, y = create_operators("S S2 P R Q y")
    value, difference, value2 = sympy.symbols("lambda difference lambda2")
    zero_P, zero_R = S * P - value * P, R * S - (value + difference) * R
    yield difference * R * S2 * P, R * (S * S2 - S2 * S) * P + R * S2 * zero_P - zero_R * S2 * P
    Psi = eigenvector(P, Q, y)
    yield S * Psi - value * Psi, zero_P * Q * y
    yield S2 * Psi - value2 * Psi, (S2 * P - P * S2) * Q * y + P * (S2 * Q - value2 * Q) * y


def _build_generating_function(t: Any) -> Any:
    """Return the sum of t^rho S(1, rho). For n bits it is the n-th Kronecker power of this."""
    return sympy.Matrix(cube.build_shell(1, 0)) + t * sympy.Matrix(cube.build_shell(1, 1))


@symbolic(general=True)
def commute_generating_functions(sides: Statement) -> Comparisons:
    r"""Distance adds over the bits, so $G(t) = \sum_\rho t^\rho S(n, \rho)$ is the $n$-th Kronecker
    power of its one-bit case. There $G(s)$ and $G(t)$ commute, hence so do their powers, and so do
    the coefficients of $s^\rho t^{\rho'}$.
    """
    s, t = sympy.symbols("s t")
    G = _build_generating_function(t)
    yield sympy.kronecker_product(G, G), t ** cube.build_distances(2)
    yield sides(_build_generating_function(s), G)


@smt(general=True)
def pair_terms(right_condition: Statement) -> Comparison:
    """EQ 36 pairs each $u$ with one $v$, at the distances of EQ 37 and 38. Then the two terms are
    equal, for any points, distances and radii.
    """
    point = z3.DeclareSort("Point")
    (x, x2, u, v), (rho, rho2) = z3.Consts("x x2 u v", point), z3.Ints("rho rho2")
    d = z3.Function("d", point, point, z3.IntSort())
    left, right = z3.And(d(x, u) == rho, d(u, x2) == rho2), right_condition(d, x, x2, v, rho, rho2)
    return z3.Implies(z3.And(d(x, v) == d(u, x2), d(v, x2) == d(x, u)), left == right)


@symbolic(general=True)
def reflect_differences(reflect: Statement) -> Comparisons:
    """In any abelian group, the map exchanges the differences from $x$ and $x'$, of which the
    distance is a function. It is its own inverse, so it is one-to-one.
    """
    x, x2, u = sympy.symbols("x x2 u")
    v = reflect(x, x2, u)
    yield (x - v, v - x2), (u - x2, x - u)
    yield reflect(x, x2, v), u


@exhaustive(general=True)
def find_noncommuting_shells(space: str) -> Comparison:
    """One such space is enough. Its shells do not commute, which by the argument of EQ 35 no map
    with the property of EQ 36 would allow.
    """
    return {"its shells commute": _has_commuting_shells(space), "claimed": False}


@symbolic(general=True)
def compare_norm_arguments(arguments: Statement) -> Comparison:
    """The distance is the norm of the difference, and the arguments of the three norms are equal
    in any abelian group. That includes the cube with addition modulo $2$.
    """
    x, x2, u = sympy.symbols("x x2 u")
    return label_sides(arguments(x, x2, u, x + x2 - u))


@symbolic(general=True, bit=BITS)
def diagonalize_generating_function(sides: Statement, bit: int) -> Comparison:
    r"""$\sum_\rho t^\rho S(n, \rho)$ is the $n$-th Kronecker power of its one-bit case, whose two
    eigenvectors do not depend on $t$. Their $2^n$ Kronecker products are then a basis of
    eigenvectors for every $t$, and so for the coefficient of each $t^\rho$.
    """
    t, Psi = sympy.Symbol("t"), sympy.Matrix(cube.build_hadamard(1)[bit])
    return sides(_build_generating_function(t), 1 + (-1) ** bit * t, Psi)
