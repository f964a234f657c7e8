"""The Python checks of problems 4.2.1 to 4.2.7. Reports print each docstring."""

from fractions import Fraction
from itertools import product

import numpy as np
import sympy
import z3
from flint import arb

from exactrecall import hopfield, winner
from exactrecall.claims import (
    Scaled,
    enclosure,
    exhaustive,
    monte_carlo,
    sampled,
    smt,
    symbolic,
    upto,
)

from .shared import (
    EXAMPLES,
    SEEDS,
    Value,
    build_inhibition,
    build_winner_state,
    compare_order,
    create_estimate,
    defer_integers,
    iter_pattern_sets,
    list_states,
)


@symbolic(general=True)
def prove_energy(lyapunov: Value) -> Value:
    """$-S^T W S / 2$ is half the number of ordered pairs of units that agree, less half the number
    that differ.
    """
    M, m, alpha = sympy.symbols("M m alpha")
    agree, differ = m * (m - 1) + (M - m) * (M - m - 1), 2 * m * (M - m)
    return {
        "stated": lyapunov(M, m, alpha),
        "counted": (agree - differ) / 2 - alpha * (m - (M - m)),
        "library": winner.energy(M, m, alpha),
    }


def is_stable(M: Value, m: Value, alpha: Value) -> Value:
    """Return the condition that the field is positive at the m active units, and only there."""
    total = 2 * m - M
    return z3.And(
        z3.Implies(m > 0, alpha - (total - 1) > 0), z3.Implies(m < M, alpha - (total + 1) < 0)
    )


@smt(general=True)
def prove_alpha_range(limits: Value) -> Value:
    """Inside the range, only $m = 1$ is strictly stable. Outside it, $m = 1$ is not."""
    (M, m), alpha = z3.Ints("M m"), z3.Real("alpha")
    low, high = limits(M)
    inside, sizes = z3.And(low < alpha, alpha < high), z3.And(M >= 2, m >= 0, m <= M)
    yield z3.Implies(z3.And(sizes, inside), is_stable(M, m, alpha) == (m == 1))
    yield z3.Implies(z3.And(M >= 2, z3.Not(inside)), z3.Not(is_stable(M, 1, alpha)))


@exhaustive(M=upto(6, thorough=11, start=2), halves=lambda M: range(-2 * M - 4, 2 * M + 5))
def enumerate_stable_states(limits: Value, M: int, halves: int) -> Value:
    r"""All $2^M$ states, for $\alpha$ from $-M - 2$ to $M + 2$ in steps of $1/2$."""
    S, alpha, (low, high) = list_states(M), Fraction(halves, 2), limits(M)
    stable = S[(S * (2 * S @ build_inhibition(M) + halves) > 0).all(axis=1)]
    counts = (stable == 1).sum(axis=1).tolist()
    yield low < alpha < high, counts == [1] * M
    yield winner.stable_counts(M, alpha), sorted(set(counts))
    yield winner.alpha_range(M), (low, high)


@smt(general=True)
def prove_input_sign(sign: Value) -> Value:
    r"""For every $M \ge 3$, and every $\alpha$ that makes the states with one unit on stable."""
    M, alpha = z3.Int("M"), z3.Real("alpha")
    return z3.Implies(z3.And(M >= 3, is_stable(M, 1, alpha)), sign(alpha))


@exhaustive(M=upto(20, start=3))
def check_default_alpha(sign: Value, M: int) -> Value:
    r"""The library's default $\alpha$."""
    return sign(Fraction(winner.Network(M).alpha))


@enclosure(M=[2, 3, 10, 100, 1000])
def check_symmetric_equilibrium(gain: Value, M: int) -> Value:
    r"""Bisection encloses the equilibrium with all $V_i$ equal, at $\alpha = 2 - M$. It is unstable
    if the slope of $\tanh(\beta V)$ there is above 1. Other equilibria are left to the simulation.
    """
    low, high = arb(-3), arb(2)
    for _ in range(60):
        middle = (low + high) / 2
        velocity = 2 - M - (M - 1) * (gain(M) * middle).tanh() - middle
        low, high = (middle if velocity > 0 else low), (middle if velocity < 0 else high)
    slope = gain(M) * (1 - (gain(M) * low.union(high)).tanh() ** 2)
    return compare_order({"threshold of instability": 1, "slope at the equilibrium": slope})


@exhaustive(M=[100, 30, 10, 3, 2], data_seed=upto(0, thorough=59))
def simulate_symmetric_starts(gain: Value, M: int, data_seed: int) -> Value:
    """From nearly equal potentials, the simulation ends with one unit on."""
    start = np.random.default_rng(data_seed).normal(size=M) / 1000
    return winner.Network(M, gain=gain(M)).relax(start).winners != [None]


@symbolic(general=True)
def prove_gap_rate(rate: Value) -> Value:
    """All the other units enter both equations through one sum, however many there are."""
    V1, V2, S1, S2, other_activities, alpha = sympy.symbols("V1 V2 S1 S2 other_activities alpha")
    first, second = -V1 - (S2 + other_activities) + alpha, -V2 - (S1 + other_activities) + alpha
    return rate(V1 - V2, S1 - S2), first - second


@sampled(examples=EXAMPLES, M=defer_integers(2, 12), data_seed=SEEDS)
def check_gap_rate(rate: Value, M: int, data_seed: int) -> Value:
    """One Euler step of the library, to $10^{-9}$."""
    V = np.random.default_rng(data_seed).normal(size=M)
    velocity = winner.Network(M, gain=2).relax(V, step=1, max_steps=1).potentials[0] - V
    S = np.tanh(2 * V)
    error = rate(V[0] - V[1], S[0] - S[1]) - (velocity[0] - velocity[1])
    return {"within $10^{-9}$": abs(error) < 1e-9, "expected": True}


@sampled(examples=EXAMPLES, M=defer_integers(3, 30), data_seed=SEEDS)
def simulate_random_starts(select_winner: Value, M: int, data_seed: int) -> Value:
    """Twenty starts of many magnitudes at the default gain, and one with a tied maximum."""
    rng, network = np.random.default_rng(data_seed), winner.Network(M)
    starts = rng.normal(size=(20, M)) * np.logspace(-3, 2, 20)[:, None]
    yield network.relax(starts).winners, [select_winner(V) for V in starts]
    tied_run = network.relax([0.5, 0.5, *rng.uniform(-1, 0, M - 2)])
    yield [tied_run.winners, tied_run.tied], [[None], [True]]


@symbolic(general=True)
def prove_equilibrium(potential: Value) -> Value:
    r"""With $S = \beta V$, an equilibrium has $V_i = b_i - \beta (\sum_j V_j - V_i)$. The formula
    is affine in $b_i$, so its sum over the $M$ units is $M$ times its value at the mean input.
    """
    b, total, M, gain = sympy.symbols("b total M beta", positive=True)
    V = potential(b, total, M, gain)
    yield V.diff(b, 2), 0
    yield V, b - gain * (M * potential(total / M, total, M, gain) - V)
    yield V.subs(gain, 0), b


@symbolic(M=[1, 2, 5])
def check_symbolic_equilibrium(potential: Value, M: int) -> Value:
    """The library's equilibrium, for symbolic inputs and gain."""
    inputs, gain = sympy.symbols(f"b:{M}"), sympy.Symbol("beta", positive=True)
    stated = [potential(b, sum(inputs), M, gain) for b in inputs]
    return stated, winner.low_gain_equilibrium(inputs, gain)


@sampled(examples=EXAMPLES, M=defer_integers(3, 10), data_seed=SEEDS)
def simulate_low_gain(potential: Value, M: int, data_seed: int) -> Value:
    r"""At gain $1/1000$, the equation with $\tanh$ converges to within $10^{-5}$ of the formula."""
    inputs = np.random.default_rng(data_seed).uniform(-1, 1, M)
    V = winner.Network(M, gain=0.001).relax(np.zeros(M), inputs).potentials[0]
    b = 2 - M + inputs
    error = abs(potential(b, b.sum(), M, 0.001) - V).max()
    return {"within $10^{-5}$": error < 1e-5, "expected": True}


@exhaustive(N=upto(4, thorough=5, start=1), P=iter_pattern_sets, c=[Fraction(1, 10), Fraction(3)])
def check_most_active_unit(weights: Value, N: int, P: Value, c: Fraction) -> Value:
    """Only unit $k$ has the highest potential at the exact equilibrium for gain $1/100$."""
    T, M = weights(P, c), P.shape[1]
    for k in range(M):
        V = np.array(winner.low_gain_equilibrium(2 - M + T @ P[:, k], Fraction(1, 100)))
        yield np.flatnonzero(max(V) == V), [k]


@smt(general=True)
def prove_single_winner(scale: Value) -> Value:
    r"""With $\alpha = 2 - M$ and $m$ units on, a unit with overlap $z$ has the field $3 - 2m + c z$
    if it is on, and $1 - 2m + c z$ if it is off. One unit on must be stable, and no other $m$.
    """
    (N, z), m = z3.Reals("N z"), z3.Int("m")
    c = scale(N)
    on, off = 3 - 2 * m + c * z, 1 - 2 * m + c * z
    return z3.Implies(
        z3.And(N >= 1, z >= -N, z <= N, m >= 0),
        z3.If(m == 1, z3.And(on > 0, off < 0), z3.If(m == 0, off > 0, on < 0)),
    )


@sampled(examples=EXAMPLES, data_seed=SEEDS)
def simulate_gain_switch(scale: Value, data_seed: int) -> Value:
    r"""A digit with four wrong pixels. The activities go from near $0$ to near $\vec{S}^k$."""
    digits, rng = hopfield.digits(), np.random.default_rng(data_seed)
    k = int(rng.integers(10))
    probe = digits[k] * np.where(rng.permutation(100) < 4, -1, 1)
    run = winner.Memory(digits, scale(Fraction(100))).switch(probe)
    yield {"units on": (run.high.activities[-1] > 0).sum(), "expected": 1}
    yield bool(abs(run.high.activities[-1] - build_winner_state(10, k)).max() < 1e-6)
    yield bool(abs(run.low.activities[-1]).max() < 0.1)


@smt(U_1=[1, -1], U_2=[1, -1])
def solve_two_unit_readout(exists: Value, U_1: int, U_2: int) -> Value:
    r"""Whether any weights give one output the signs $U_1$ in $\vec{S}^1$ and $U_2$ in
    $\vec{S}^2$.
    """
    t1, t2 = z3.Reals("t1 t2")
    possible = z3.Exists([t1, t2], z3.And(U_1 * (t1 - t2) > 0, U_2 * (t2 - t1) > 0))
    return possible == exists(2, U_1 == -U_2)


@exhaustive(M=upto(4, thorough=5, start=1), bits=lambda M: product([1, -1], repeat=M))
def check_readout_weights(exists: Value, M: int, bits: Value) -> Value:
    """Whether the library finds weights, for every choice of the $M$ values of one output."""
    try:
        (weights,) = winner.Memory(np.array([bits]).T).readout_without_bias()
        found = tuple(weights @ build_winner_state(M, k) for k in range(M)) == bits
    except ValueError:
        found = False
    return exists(M, sum(bits) == 0), found


@symbolic(general=True)
def prove_readout(weight: Value) -> Value:
    r"""In state $\vec{S}^k$ an output receives twice its weight $k$, less the sum of all $M$
    weights. A weight is affine in $P_i^k$, so that sum is $M$ times its value at the mean.
    """
    p, total, M = sympy.symbols("p total M")
    yield sympy.diff(weight(p, total, M), p, 2), 0
    yield 2 * weight(p, total, M) - M * weight(total / M, total, M), p


@symbolic(general=True)
def prove_biased_readout(layer: Value) -> Value:
    r"""In state $\vec{S}^k$ an output receives its bias and twice its weight $k$, less the sum of
    all $M$ weights, which is $M$ times the weight at the mean.
    """
    p, total, M = sympy.symbols("p total M")
    (weight, bias), (mean_weight, _) = layer(p, total), layer(total / M, total)
    yield [sympy.diff(weight, p, 2), sympy.diff(bias, p)], [0, 0]
    yield 2 * weight - M * mean_weight + bias, p


def find_nearest(distance: Value, P: Value, probes: Value) -> list[int | None]:
    """Return the index of the unique nearest pattern for each probe, or None."""
    table = distance((probes[:, :, None] != P).sum(axis=1), len(P))
    return [int(row.argmin()) if sum(row == row.min()) == 1 else None for row in table]


@exhaustive(N=upto(4, thorough=5, start=1), P=iter_pattern_sets)
def check_recall(distance: Value, N: int, P: Value) -> Value:
    """Recall of every input at infinite gain."""
    probes = list_states(N)
    return find_nearest(distance, P, probes), winner.Memory(P.T).recall(probes).winners


@sampled(examples=EXAMPLES, M=defer_integers(2, 12), data_seed=SEEDS)
def simulate_recall(distance: Value, M: int, data_seed: int) -> Value:
    """Ten random inputs of 15 bits, through the gain switch and the output units."""
    patterns, probes = np.split(hopfield.generate_random_patterns(M + 10, 15, data_seed), [M])
    stated = find_nearest(distance, patterns.T, probes)
    result = winner.Memory(patterns).simulate(probes)
    yield stated, result.winners
    yield [[0] * 15 if k is None else patterns[k] for k in stated], result.outputs


@exhaustive(N=upto(8, thorough=11, start=1))
def count_recalled_patterns(max_count: Value, N: int) -> Value:
    """The number of patterns that recall themselves when all are stored."""
    result = winner.Memory(list_states(N)).recall(list_states(N))
    return max_count(N), (result.outputs == list_states(N)).all(axis=1).sum()


@exhaustive(M=upto(6, start=1), N=upto(6, start=1))
def count_weights(per_bit: Value, M: int, N: int) -> Value:
    r"""The entries of $T$ and $\hat{T}$, and those of $W$ off its diagonal."""
    memory = winner.Memory(hopfield.generate_random_patterns(M, N))
    layers = (
        memory.input_weights().size
        + memory.readout()[0].size
        + np.count_nonzero(build_inhibition(M))
    )
    counted = {"hopfield": Fraction(N * N - N, M * N), "nearest": Fraction(int(layers), M * N)}
    return {
        "stated": per_bit(Fraction(M), Fraction(N)),
        "counted": counted,
        "library": winner.weights_per_bit(M, N),
    }


@monte_carlo(trials=Scaled(500, 5000))
def estimate_damage(ranges: Value, trials: int, seed: int) -> Value:
    """New patterns and new damage in each trial, with 99% intervals."""
    (found,) = winner.damage(10, 100, [0.05], trials, seed)
    for name, claimed in ranges.items():
        yield create_estimate(name, getattr(found, name), claimed)
