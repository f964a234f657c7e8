"""The Python checks of problems 4.1.1 to 4.1.4. Reports print each docstring."""

from fractions import Fraction
from math import comb

import numpy as np
import sympy
import z3
from flint import arb

from exactrecall import hopfield
from exactrecall.claims import (
    Scaled,
    assume,
    enclosure,
    exhaustive,
    monte_carlo,
    sampled,
    smt,
    symbolic,
    trusted,
    upto,
)

from ..symbols import build_network
from .shared import (
    EXAMPLES,
    SEEDS,
    Value,
    compare_order,
    compute_proportion,
    create_estimate,
    defer_integers,
    iter_pattern_sets,
    list_states,
)

# Recall maps one of these patterns to another, which is then both correct and confused.
MERGING_PATTERNS = np.array([[1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, -1], [1, 1, 1, -1, -1, 1]]).T


@exhaustive(N=upto(4, thorough=5, start=1), P=iter_pattern_sets)
def check_diagonal_term(support_gain: Value, N: int, P: Value) -> Value:
    """$N S_i h_i$ with the diagonal, less the library's value without it, in every state."""
    S = list_states(N)
    difference = S * (S @ P @ P.T) - S * build_network(P).fields(S)
    return difference, np.full(S.shape, N * support_gain(P.shape[1], N))


@smt(general=True, s=[1, -1])
def prove_energy_change(change: Value, s: int) -> Value:
    """For symmetric $W$, unit $i$ enters $E$ only as $-s g - d s^2/2$, where $s = S_i$, $g$ is the
    field of the other units and $d = W_{ii}$. The stated change is that of $E$, and it is negative
    if the field opposes the unit.
    """
    g, d = z3.Reals("g d")
    h = g + d * s
    before, after = (-state * g - d * state**2 / 2 for state in (s, -s))
    stated = change(s, h, d)
    return z3.Implies(z3.And(d >= 0, s * h < 0), z3.And(stated == after - before, stated < 0))


@sampled(examples=EXAMPLES, data_seed=SEEDS)
def check_lyapunov_rate(rate: Value, data_seed: int) -> Value:
    r"""A central difference of the library's $\mathcal{L}$ over its Euler step, to a relative error
    of $10^{-5}$.
    """
    memory = hopfield.Network.hebbian(hopfield.generate_random_patterns(3, 12, data_seed))
    V, step, gain = np.random.default_rng(data_seed).normal(size=12) / 3, 1e-5, 3
    move = hopfield.relax(memory, V, gain, step, max_steps=1).potentials[0] - V
    before, after = hopfield.lyapunov(memory, [V - move, V + move], gain)
    stated = rate(gain, np.tanh(gain * V), move / step).sum()
    is_close = np.isclose(stated, (after - before) / (2 * step), rtol=1e-5)
    return {"within $10^{-5}$": is_close, "expected": True}


@enclosure(digits=9, gain=[10, 3], first=[1, 3, -8], second=[-1, 2, 5])
def check_euler_descent(step: Value, gain: int, first: int, second: int) -> Value:
    """One Euler step of two units with $W_{12} = 1/2$, in ball arithmetic and by the library."""

    def compute_lyapunov(V: list[arb]) -> arb:
        S = [(gain * v).tanh() for v in V]
        return -S[0] * S[1] / 2 + sum(s * s.atanh() + (1 - s**2).log() / 2 for s in S) / gain

    memory, eta = hopfield.Network.hebbian([[1, 1]]), step(arb(gain) / 2)
    V = [arb(first) / 10, arb(second) / 10]
    after = [v + eta * ((gain * other).tanh() / 2 - v) for v, other in zip(V, V[::-1], strict=True)]
    yield compare_order(
        {"$L$ after the step": compute_lyapunov(after), "$L$ before": compute_lyapunov(V)}
    )
    yield eta, trusted(hopfield.safe_step(memory, gain), 12)
    run = hopfield.trajectory(memory, [first / 10, second / 10], gain, float(eta), max_steps=1)
    yield compute_lyapunov(after), trusted(hopfield.lyapunov(memory, run.potentials, gain)[1], 11)


@monte_carlo(trials=Scaled(300, 5000))
def estimate_settled_fraction(step: float, trials: int, seed: int) -> Value:
    """The fraction of random starts whose signs at step 100 are final, for 10 random patterns of
    100 units at gain 10, with a 99% interval.
    """
    memory = hopfield.Network.hebbian(hopfield.generate_random_patterns(10, 100, seed))
    starts = np.arctanh(np.random.default_rng(seed).uniform(-1, 1, (trials, 100))) / 10
    early = hopfield.relax(memory, starts, step=step, max_steps=100)
    final = hopfield.relax(memory, early.potentials, step=step)
    return create_estimate(
        "settled", compute_proportion((early.states == final.states).all(axis=1)), (0.95, 1)
    )


@symbolic(general=True)
def prove_antiderivative(integral: Value) -> Value:
    """Both sides vanish at $0$ and have the same derivative on $(-1, 1)$."""
    S = sympy.Symbol("S", real=True)
    stated = integral(S, sympy.atanh, sympy.log)
    yield stated.subs(S, 0), 0
    yield sympy.simplify(stated.diff(S) - sympy.atanh(S)), 0


@enclosure(digits=10, V=[-3, 1, 2, 10, 30])
def check_single_unit(integral: Value, V: int) -> Value:
    r"""One unit has no weights, so the library's $\mathcal{L}$ at gain 1 is the integral, also
    where $S$ rounds to $1$.
    """
    found = hopfield.lyapunov(hopfield.Network.hebbian([[1]]), [V], gain=1)[0]
    return integral(arb(V).tanh(), arb.atanh, arb.log), trusted(found, 12)


@symbolic(general=True)
def prove_logarithm(atanh: Value) -> Value:
    """Both sides vanish at $0$ and have the same derivative on $(-1, 1)$."""
    x = sympy.Symbol("x", real=True)
    yield atanh(x, sympy.log).subs(x, 0), 0
    yield atanh(x, sympy.log).diff(x), sympy.atanh(x).diff(x)


@sampled(examples=EXAMPLES, gain=defer_integers(2, 10), data_seed=SEEDS)
def check_fixed_point(read_state: Value, gain: int, data_seed: int) -> Value:
    """The fixed point that one stored pattern of four units reaches, to 12 decimals."""
    pattern = hopfield.generate_random_patterns(1, 4, data_seed)
    S = hopfield.relax(hopfield.Network.hebbian(pattern), pattern, gain).activities[0]
    return {
        "fixed point": [Fraction(f"{value:.12f}") for value in read_state(S)],
        "pattern": pattern[0],
    }


def list_classes(pattern_count: int, image_count: int) -> list[str]:
    """Return the sheet's classes of a state that equals this many patterns and pattern images."""
    names = ["correct"] * (pattern_count == 1) + ["confused"] * (image_count == 1)
    return names or ["spurious"]


def list_classified_sets(max_units: int) -> list[Value]:
    """Return MERGING_PATTERNS, and every pattern set of 2 to `max_units` units."""
    return [MERGING_PATTERNS, *(P for N in range(2, max_units + 1) for P in iter_pattern_sets(N))]


@exhaustive(P=Scaled(lambda: list_classified_sets(4), lambda: list_classified_sets(6)))
def check_classification(classify: Value, P: Value) -> Value:
    """Every fixed point of sequential recall. The library's "merged" is a kind of "spurious"."""
    network, N = build_network(P), len(P)
    images, states = network.recall(P.T), np.unique(network.recall(list_states(N)), axis=0)
    changed_images = images[(images != P.T).any(axis=1)]
    for state, name in zip(states, hopfield.classify(states, P.T, images), strict=True):
        stated = classify(*(int(sum(abs(rows @ state) == N)) for rows in (P.T, changed_images)))
        yield {"stated": " and ".join(stated), "library": name.replace("merged", "spurious")}


@monte_carlo(trials=Scaled(200, 5000))
def estimate_basins(statement: Value, trials: int, seed: int) -> Value:
    """Uniform random starts at gain 10, with 99% intervals."""
    method, ranges = statement
    digits = hopfield.digits()[: max(M for M, _ in ranges)]
    results = hopfield.basin_fractions(digits, method, trials, seed=seed)
    for (M, outcome), claimed in ranges.items():
        yield create_estimate(f"{outcome} at $M = {M}$", getattr(results[M - 1], outcome), claimed)


@exhaustive(n=upto(12, thorough=40, start=1))
def check_interval_coverage(level: Fraction, n: int) -> Value:
    r"""The exact probability that the interval from $n$ trials contains $p$, for each multiple
    $p$ of $1/20$.
    """
    intervals = [hopfield.Proportion(k, n).interval() for k in range(n + 1)]
    for p in (Fraction(step, 20) for step in range(1, 20)):
        covering_counts = (k for k, (low, high) in enumerate(intervals) if low <= p <= high)
        yield sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in covering_counts) >= level


@exhaustive(general=True, M=range(1, 11))
def check_first_failure(first_failure: int, M: int) -> Value:
    """All ten values of $M$, by the integer matrix $N W$ and by the library."""
    P = hopfield.digits()[:M].T
    couplings = P @ P.T - M * np.eye(100, dtype=int)
    yield {
        "stated": first_failure > M,
        "literal": (P * (couplings @ P) > 0).all(),
        "library": all(
            item.verdict == "stable" for item in hopfield.Network.hebbian(P.T).stability()
        ),
    }
    yield hopfield.first_failure(P.T), first_failure if first_failure <= M else None


@monte_carlo(trials=Scaled(2000, 20_000))
def estimate_capacity(ranges: Value, trials: int, seed: int) -> Value:
    """The probability that all $M$ patterns are strictly stable, with 99% intervals."""
    for found in hopfield.random_capacity(100, list(ranges), trials, seed):
        yield create_estimate(f"all of {found.count} stable", found.all_stable, ranges[found.count])


def compute_tail_probability(terms: int, limit: int) -> Fraction:
    """Return the probability that a sum of `terms` independent signs is below `-limit`."""
    return Fraction(
        sum(comb(terms, j) for j in range(terms + 1) if 2 * j - terms < -limit), 2**terms
    )


@exhaustive(N=upto(4, start=1), M=upto(3, thorough=4, start=1))
def count_unstable_units(probability: Value, N: int, M: int) -> Value:
    """A count of the sets in which the first unit of the first pattern is opposed by its field."""
    P = list_states(N * M).reshape(-1, N, M)
    support = P[:, 0, 0] * np.einsum("sk,sjk,sj->s", P[:, 0], P[:, 1:], P[:, 1:, 0])
    counted = Fraction(int((support < 0).sum()), len(P))
    return {
        "stated": probability(M, N),
        "counted": counted,
        "library": hopfield.unit_error_probability(M, N),
    }


@monte_carlo(trials=Scaled(500, 5000))
def estimate_mixture_fraction(mixture: Value, trials: int, seed: int) -> Value:
    """Of the random starts that reach no digit at gain 10, the fraction that reach a stated
    mixture, with a 99% interval.
    """
    digits = hopfield.digits()[:3]
    starts = np.arctanh(np.random.default_rng(seed).uniform(-1, 1, (trials, 100))) / 10
    fixed_points = hopfield.relax(hopfield.Network.hebbian(digits), starts).states
    spurious = fixed_points[abs(fixed_points @ digits.T).max(axis=1) < 100]
    mixtures = np.array([mixture(*(signs[:, None] * digits)) for signs in list_states(3)])
    return create_estimate(
        "mixtures", compute_proportion((spurious @ mixtures.T == 100).any(axis=1)), (0.97, 1)
    )


@exhaustive(general=True)
def check_digit_correlation(min_mean: int) -> Value:
    """The ten digits are the whole domain."""
    Z, images = hopfield.inner_products(hopfield.digits()), hopfield.as_images(hopfield.digits())
    yield images[:, :, [0, 9]], np.ones((10, 10, 2), int)
    yield Z.sum() - Z.trace() > 90 * min_mean


@exhaustive(N=upto(6, thorough=9, start=1))
def check_inner_product_range(limits: Value, N: int) -> Value:
    """The least and the greatest inner product of two patterns."""
    Z = hopfield.inner_products(list_states(N))
    return limits(N), (Z.min(), Z.max())


@exhaustive(N=upto(4, thorough=5, start=2), P=iter_pattern_sets, ties=["keep", "up"])
def check_stability_criterion(is_stable: Value, N: int, P: Value, ties: str) -> Value:
    """Whether recall fixes each pattern that has no zero field, under both rules for ties."""
    C, fixed_points = build_network(P).crosstalk(), build_network(P).recall(P.T, ties)
    assume((C != 1).all())
    stated = [is_stable(pattern, C[k]) for k, pattern in enumerate(P.T)]
    return {"stated": stated, "fixed": (fixed_points == P.T).all(axis=1)}
