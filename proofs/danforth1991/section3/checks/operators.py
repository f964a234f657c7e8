"""Python checks of section 3: arguments for every size, and the library's dense memory."""

from typing import Any

import numpy as np
import sympy

from exactrecall import memory
from exactrecall.claims import Check, Claim, Estimate, Scaled, exhaustive, monte_carlo, symbolic

from ...notation import BITS, Comparison, Comparisons, Statement, create_naturals, create_operators
from ...oracles.matrices import SIZES, Model, create_matrix, list_invertible_models, list_models


def get_sums(A: Any, P: Any, B: Any, y: Any) -> Any:
    """Return the right side of EQ 9, in which `P` is the projection."""
    return A * P * B * y


@exhaustive(repeats=range(4))
def write_repeated_input(combine: Statement, repeats: int) -> Comparison:
    """The library's memory, after several writes at one address."""
    stored, outputs = memory.DenseMemory(Model(2, 1).rule), [5, -2, 11][:repeats]
    stored.write([1, 1], 7)
    for output in outputs:
        stored.write([0, 1], output)
    return combine(outputs), stored.read([0, 1])


@symbolic(general=True, present=BITS)
def project_each_entry(equations: Statement, present: int) -> Comparisons:
    """The matrix is diagonal, so the addresses are independent. An entry is $1$, with any value
    there, or is $0$, where section 3.1 makes the value $0$.
    """
    yield from equations(present, sympy.Symbol("y") if present else 0)


@exhaustive(n=SIZES, model=list_invertible_models)
def compare_dense_contents(write: Statement, n: int, model: Model) -> Comparison:
    """The library's dense memory, with $B$ found by elimination from the literal matrix."""
    stated = write(1, model.A.inv(), model.y)
    return {"stated": stated, "library": create_matrix(model.write_data().contents)}


@exhaustive(n=SIZES, model=list_models)
def compare_dense_reads(read: Statement, n: int, model: Model) -> Comparison:
    """The reads of the library's dense memory, from its own contents and the literal matrix."""
    stored = model.write_data("write" if model.A.det() else "none")
    stated = read(model.A, create_matrix(stored.contents))
    return {"stated": stated, "library": create_matrix(stored.read(model.addresses))}


def create_substitution_check(write: Claim, read: Claim) -> Check:
    """Return a check that the statement is `read` applied to `write`."""

    @symbolic(general=True)
    def substitute_contents(sums: Statement) -> Comparison:
        """EQ 7 substituted into EQ 8, in noncommutative symbols."""
        A, P, B, y = create_operators("A P B y")
        return sums(A, P, B, y), read.statement(A, write.statement(P, B, y))

    return substitute_contents


@symbolic(general=True)
def count_memories(mean_entry: Statement) -> Comparison:
    r"""Off the diagonal the projection is $0$. Of the memories with $M$ of the $N$ locations, a
    fraction $\binom{N-1}{M-1} / \binom{N}{M}$ has a given one. That is the stated entry at
    $p = M/N$, and is linear in $M$, so it averages over any distribution of $M$.
    """
    others, absent = create_naturals("others absent")
    M, N = others + 1, others + 1 + absent
    fraction = (sympy.binomial(N - 1, M - 1) / sympy.binomial(N, M)).rewrite(sympy.factorial)
    return mean_entry(M / N), sympy.gammasimp(fraction)


@monte_carlo(trials=Scaled(20_000, 200_000))
def sample_memories(mean_entry: Statement, trials: int, seed: int) -> Comparisons:
    r"""The library's random memories on four bits, with $r = 1$ and $p = 1/4$, written by the
    inverse rule. Their mean read is $A E(\dot{\Pi}) B y$. Intervals are four standard errors each
    way, and must lie within $0.1$ of the stated multiple of $y$.
    """
    p, y, inputs = 0.25, [3, -2], [[0, 0, 0, 0], [1, 1, 0, 0]]
    average = memory.ensemble_average(Model(4, 1).rule, inputs, y, p, trials, seed)
    for datum, sums, error in zip(y, average.mean, average.standard_error, strict=True):
        stated, interval = mean_entry(p) * datum, (sums - 4 * error, sums + 4 * error)
        yield Estimate(f"mean read of {datum}", interval, trials, stated - 0.1, stated + 0.1)


@symbolic(general=True)
def substitute_mean_projection(mean: Statement) -> Comparison:
    """EQ 9 is linear in the projection, so its mean is its value at the $pI$ of EQ 10."""
    (A, B, y), p = create_operators("A B y"), sympy.Symbol("p", positive=True)
    return mean(A, B, y, p), get_sums(A, p, B, y)


@symbolic(general=True)
def substitute_identity(sums: Statement) -> Comparison:
    r"""EQ 9 with $\dot{\Pi} = I$, in noncommutative symbols."""
    A, B, y = create_operators("A B y")
    return sums(A, B, y), get_sums(A, 1, B, y)


@symbolic(general=True, present=BITS)
def cancel_rule(is_sufficient: Statement, present: int) -> Comparisons:
    r"""With $B = A^{-1}$, the error of EQ 9 on the data $Ay$ is $A (\dot{\Pi} - I) y$. So all data
    are recalled if and only if each diagonal entry of the projection is $1$.
    """
    A, P, y = create_operators("A P y")
    error = get_sums(A, P, A**-1, A * y) - A * y
    yield error, A * (P - 1) * y
    yield is_sufficient(present), error.subs(P, present) == 0


@symbolic(general=True)
def factor_error(recalled: Statement) -> Comparison:
    """The sums of a dense memory differ from the stated ones by $(AB - I) y$, which is zero."""
    A, B, y = create_operators("A B y")
    return get_sums(A, 1, B, y) - recalled(y), (A * B - 1) * y


@exhaustive(n=SIZES, model=list_invertible_models)
def recall_after_one_write(recalled: Statement, n: int, model: Model) -> Comparison:
    """The library's memory, given data at every other address and read at all of them."""
    y = np.zeros(len(model.addresses), dtype=int)
    y[::2] = range(3, 3 + len(y[::2]))
    stored = memory.DenseMemory(model.rule)
    stored.write(model.addresses[::2], y[::2])
    return {"stated": recalled(y), "library": stored.read(model.addresses)}
