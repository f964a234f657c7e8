"""Python checks of section 4: arguments for every size, convergence, and the library's floats."""

from itertools import pairwise
from typing import Any

import numpy as np
import sympy
import z3
from flint import arb_mat, fmpq

from exactrecall import memory
from exactrecall.claims import Induction, assume, enclosure, exhaustive, smt, symbolic, upto

from ...notation import Comparison, Comparisons, Statement, create_naturals, create_operators
from ...oracles.matrices import (
    SIZES,
    Mask,
    Model,
    create_identity,
    create_matrix,
    enclose_floats,
    list_invertible_models,
    list_masks,
    list_models,
    list_rows,
    pair_entries,
)
from .. import symbols
from ..symbols import correct_errors

SMALL_SIZES = upto(2, thorough=3, start=1)
EPOCHS = upto(3, thorough=8, start=1)
MAX_EPOCHS = 100_000
CONVERGED_SIZES = range(1, 4)  # at which MAX_EPOCHS reach the limit to 9 digits
NONEMPTY_MASKS = list_masks(3)[:-1]


def _run_epoch(A: Any, AT: Any, y: Any, ydot: Any) -> Any:
    """Return the contents after one epoch: EQ 12 with EQ 13."""
    return ydot + AT * (y - A * ydot)


# EQ 13 to 15


@enclosure(digits=9, n=SMALL_SIZES, model=list_models, t=upto(2, thorough=5))
def compare_reported_error(error: Statement, n: int, model: Model, t: int) -> Comparisons:
    """Its mean square, against the size of the error that the library reports in floats."""
    stored = correct_errors(model, list_rows(model.y), t)
    stated = np.array(list_rows(error(model.y, model.A, create_matrix(stored.contents))))
    reported = stored.correct(model.addresses, list_rows(model.y), 0).errors
    yield from pair_entries(create_matrix([[np.mean(stated**2)]]), enclose_floats([reported**2]))


@symbolic(general=True)
def regroup_epoch(regrouped: Statement) -> Comparison:
    """EQ 13 substituted into EQ 12, in noncommutative symbols."""
    A, AT, y, ydot = create_operators("A AT y ydot")
    return regrouped(A, AT, y, ydot), _run_epoch(A, AT, y, ydot)


@symbolic(general=True)
def induct_on_epochs(term: Statement) -> Comparison:
    r"""At $t = 0$ the sum is empty, as the memory is. An epoch is affine: it adds the term for
    $\tau = 0$, and maps each term to the next. So $t$ terms become $t + 1$.
    """
    (A, AT, y), tau = create_operators("A AT y"), create_naturals("tau")
    next_term = _run_epoch(A, AT, 0, term(1, A, AT, y, tau)).factor()
    return Induction(
        base=[(term(1, A, AT, y, 0), _run_epoch(A, AT, y, 0))],
        step=[(term(1, A, AT, y, tau + 1), next_term)],
    )


def _sum_terms(term: Statement, model: Model, t: int) -> Any:
    A, one = model.A, create_identity(len(model.addresses))
    AT = A.transpose() / symbols.SCALE**2
    return sum((term(one, A, AT, model.y, tau) for tau in range(t)), 0 * one)


@exhaustive(n=SMALL_SIZES, model=list_models, t=EPOCHS)
def compare_iterates(term: Statement, n: int, model: Model, t: int) -> Comparison:
    """The library's exact error correction, with step $1/100$."""
    contents = correct_errors(model, list_rows(model.y), t).contents
    return {"stated": _sum_terms(term, model, t), "library": create_matrix(contents)}


@enclosure(digits=9, n=SMALL_SIZES, model=list_models, t=EPOCHS)
def compare_float_iterates(term: Statement, n: int, model: Model, t: int) -> Comparisons:
    """The library's error correction in floats, with step $1/100$."""
    contents = correct_errors(model, list_rows(model.y), t, exact=False).contents
    yield from pair_entries(_sum_terms(term, model, t), enclose_floats(contents))


# EQ 16 and its convergence


@symbolic(general=True)
def solve_for_fixed_point(lines: Statement) -> Comparisons:
    """A limit of the iterates is a fixed point of an epoch. In noncommutative symbols, contents
    that differ from any of the closed forms by $g$ differ from it by $(I - A^T A) g$ an epoch
    later. As $A^T A$ has an inverse, each closed form is the only fixed point.
    """
    A, AT, y, g = create_operators("A AT y g")
    for limit in lines(1, A, AT, y):
        yield _run_epoch(A, AT, y, limit + g), limit + (1 - AT * A) * g


def _get_sigma_squared(model: Model) -> Any:
    """Return the square of the largest singular value. For Kanerva's rule that is a row sum."""
    if model.r is None:
        return sympy.expand((1 + sympy.sqrt(2)) ** (2 * model.n))
    return sympy.Integer(int(sum(model.A.tolist()[0]))) ** 2


def _list_steps(model: Model) -> list[Any]:
    """Return the report's step, and the fractions 2/k on the bound or next to it."""
    k = int(_get_sigma_squared(model))
    return list(dict.fromkeys([fmpq(1), fmpq(2, k), fmpq(2, k + 1)]))


def _evaluate_condition(converges: Statement, model: Model, step: Any) -> bool:
    return bool(converges(sympy.Rational(int(step.p), int(step.q)), _get_sigma_squared(model)))


@enclosure(digits=9, n=CONVERGED_SIZES, model=list_invertible_models)
def compare_with_limit(lines: Statement, n: int, model: Model) -> Comparisons:
    r"""Each closed form, against the library's one-step write, and against its memory after
    100,000 epochs in floats at a step just below $2/\sigma_{\max}^2$.
    """
    step, one = min(_list_steps(model)), create_identity(len(model.addresses))
    contents = correct_errors(model, list_rows(model.y), MAX_EPOCHS, step, exact=False).contents
    for limit in lines(one, model.A, step * model.A.transpose(), model.y):
        yield from pair_entries(limit, enclose_floats(contents))
        yield from pair_entries(arb_mat(limit), create_matrix(model.write_data().contents))


@exhaustive(n=SIZES, model=list_invertible_models, step=_list_steps)
def iterate_literal_rule(converges: Statement, n: int, model: Model, step: Any) -> Comparison:
    r"""An epoch multiplies the difference from $A^{-1} y$ by $M = I - \eta A^T A$. The powers of
    $M$ tend to $0$ if and only if $I - M^2$ is positive definite, which the alternating signs of
    its characteristic polynomial decide exactly.
    """
    assume(_evaluate_condition(converges, model, step))
    A, AT, one = model.A, step * model.A.transpose(), create_identity(len(model.addresses))
    coefficients = (one - (one - AT * A) ** 2).charpoly().coeffs()
    limit = outcome = str(A.inv()[0, 0])
    if not all(first * second < 0 for first, second in pairwise(coefficients)):
        ydot, iterates = 0 * one, []
        for _ in range(5):
            ydot = _run_epoch(A, AT, one, ydot)
            iterates.append(str(ydot[0, 0]))
        outcome = rf"${', '.join(iterates)}, \ldots$ (no limit)"
    return {r"first entry of $A^{-1} y$ for $y = (1, 0, \ldots)$": limit, "iterates": outcome}


@smt(general=True)
def bound_each_eigenvalue(converges: Statement) -> Comparisons:
    r"""On an eigenvector of $A^T A$ with eigenvalue $s$, an epoch multiplies the difference from
    the limit by $q = 1 - \eta s$. The condition gives $|q| < 1$ for all
    $0 < s \le \sigma_{\max}^2$, and without it $|q| \ge 1$ at $s = \sigma_{\max}^2$. Step $1$
    violates it if every row of $A$ has two ones, as in both models: $A$ then at least doubles the
    vector of ones, so $\sigma_{\max}^2 \ge 4$.
    """
    step, s, square = z3.Reals("step s square")
    premise, condition = z3.And(s > 0, s <= square), converges(step, square)
    yield z3.Implies(z3.And(premise, condition), z3.Abs(1 - step * s) < 1)
    yield z3.Implies(z3.And(premise, z3.Not(condition)), z3.Abs(1 - step * square) >= 1)
    yield z3.Implies(z3.And(step == 1, square >= 4), z3.Not(condition))


@exhaustive(n=CONVERGED_SIZES, model=list_invertible_models, step=_list_steps)
def validate_steps(converges: Statement, n: int, model: Model, step: Any) -> Comparison:
    """The library accepts exactly the steps that converge."""
    is_accepted = True
    try:
        correct_errors(model, list_rows(model.y), 0, step, exact=False)
    except ValueError:
        is_accepted = False
    return {"converges": _evaluate_condition(converges, model, step), "accepted": is_accepted}


# Singular rules


@exhaustive(n=CONVERGED_SIZES, model=list_models)
def write_pseudo_inverse(equations: Statement, n: int, model: Model) -> Comparisons:
    """$X$ is the matrix by which the library's memory writes with the pseudo-inverse."""
    stored = memory.DenseMemory(model.rule, pseudo_inverse=True)
    stored.write(model.addresses, np.eye(len(model.addresses), dtype=int))
    yield from equations(model.A, create_matrix(stored.contents))


@enclosure(digits=9, n=CONVERGED_SIZES, model=list_models)
def correct_singular_rule(equations: Statement, n: int, model: Model) -> Comparisons:
    """$X$ is the library's memory after 100,000 epochs at its default step, in floats."""
    y = np.eye(len(model.addresses), dtype=int)
    X = enclose_floats(correct_errors(model, y, MAX_EPOCHS, None, exact=False).contents)
    for left, right in equations(arb_mat(model.A), X):
        yield from pair_entries(right, left)


@symbolic(general=True, is_singular=[False, True])
def induct_on_component(equations: Statement, is_singular: bool) -> Comparisons:
    r"""By induction on $t$, a component with eigenvalue $\Lambda$ holds $X (1 - q^t)$, where
    $q = 1 - \eta \Lambda^2$ and $X = 1/\Lambda$, or $X = 0$ if $\Lambda = 0$. If that converges,
    its limit is $X$.
    """
    step, L, power = sympy.symbols("eta Lambda power", nonzero=True)  # `power` is q^t
    L, X = (0, 0) if is_singular else (L, 1 / L)
    contents = _run_epoch(L, step * L, 1, X * (1 - power))
    yield Induction(
        base=[((X * (1 - power)).subs(power, 1), 0)],
        step=[(contents, X * (1 - (1 - step * L**2) * power))],
    )
    yield from equations(L, X)


# Footnote 4


@enclosure(digits=9, observed=NONEMPTY_MASKS, present=NONEMPTY_MASKS)
def correct_sparse_memory(limit: Statement, observed: Mask, present: Mask) -> Comparisons:
    """The library's sparse memory, after 100,000 epochs in floats."""
    S = symbols.build_sparse_rule(observed, present)
    assume(S.rank() == S.nrows())
    stored, y = symbols.create_sparse_memory(present), np.tri(S.nrows(), dtype=int)
    stored.correct(symbols.select_values(symbols.ONE_TRIT.addresses, observed), y, MAX_EPOCHS)
    stated = limit(S.transpose(), (S * S.transpose()).inv(), create_matrix(y))
    yield from pair_entries(stated, enclose_floats(stored.contents))


@symbolic(general=True)
def induct_on_sparse_error(stated: Statement) -> Comparisons:
    r"""Let $K$ invert $G = S S^T$, so that $(GK - I) y = 0$. The limit then reads $y$. The
    difference from it is $S^T u$, where $u$ starts as $Ky$ and each epoch multiplies it by
    $I - \eta G$. As $G$ is positive definite, $u$ tends to $0$ at a small enough step.
    """
    (S, ST, K, y, u), step = create_operators("S ST K y u"), sympy.Symbol("eta", positive=True)
    limit, zero = stated(ST, K, y), (S * ST * K - 1) * y
    contents = _run_epoch(S, step * ST, y, limit - ST * u) + step * ST * zero
    yield S * limit - y, zero
    yield Induction(
        base=[(limit - ST * K * y, 0)], step=[(contents, limit - ST * (1 - step * S * ST) * u)]
    )
