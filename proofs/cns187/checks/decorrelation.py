"""The Python checks of problems 4.1.5 to 4.1.8. Reports print each docstring."""

from fractions import Fraction
from statistics import NormalDist

import numpy as np
import sympy
import z3
from flint import arb

from exactrecall import hopfield
from exactrecall.claims import Scaled, enclosure, exhaustive, monte_carlo, smt, symbolic, upto

from ..symbols import build_network
from .shared import (
    Value,
    compare_order,
    compute_proportion,
    create_estimate,
    iter_pattern_sets,
    list_states,
)

ORDERS = [2, 4, 8, 12, 20]


@symbolic(general=True)
def prove_inverse(backward: Value) -> Value:
    """$P$ and $R$ are noncommuting symbols, so they stand for square matrices of any size."""
    P, R = sympy.symbols("P R", commutative=False)
    T = R * P**-1
    return backward(P, R) * T, 1


@exhaustive(N=upto(3, thorough=4, start=2), P=iter_pattern_sets, opposite=[False, True])
def check_padding(can_pad: Value, N: int, P: Value, opposite: bool) -> Value:
    """Whether the library can pad $P$, with and without the negative of its first pattern. The rank
    is computed by sympy.
    """
    P = np.column_stack([P, -P[:, 0]]) if opposite else P
    try:
        transform = hopfield.decorrelate(P.T, "padded")
        padded = (transform.backward() @ transform.forward() == np.eye(N, dtype=int)).all()
    except ValueError:
        padded = False
    return {"stated": can_pad(sympy.Matrix(P).rank(), P.shape[1], N), "padded": padded}


@exhaustive(method=hopfield.DECORRELATIONS)
def check_transformed_products(gram_matrix: Value, method: str) -> Value:
    """The inner products of $T P$, for two patterns that differ in one unit."""
    P = np.array([[1] * 8, [1] * 7 + [-1]]).T
    transform = hopfield.decorrelate(P.T, method)
    image = transform.forward() @ P
    return {"stated": gram_matrix(P, transform.codes.T), "found": image.T @ image}


@exhaustive(N=upto(6, thorough=9, start=1))
def check_product_moments(variance: Value, N: int) -> Value:
    """The mean and mean square of the inner product of two independent patterns."""
    Z = hopfield.inner_products(list_states(N))
    return [Z.sum(), Fraction(int((Z**2).sum()), Z.size)], [0, variance(N)]


@monte_carlo(trials=Scaled(200, 2000))
def estimate_code_correlation(variance: Value, trials: int, seed: int) -> Value:
    """The fraction of transforms whose first two codes have an inner product within one stated
    standard deviation (0.729 for independent patterns of 100 units), with a 99% interval.
    """
    patterns = hopfield.digits()[:2]
    codes = (
        hopfield.decorrelate(patterns, "pseudo-inverse", seed + offset).codes
        for offset in range(trials)
    )
    within = [(first @ second) ** 2 <= variance(100) for first, second in codes]
    return create_estimate("within one deviation", compute_proportion(within), (0.55, 0.9))


@monte_carlo(trials=Scaled(25, 300))
def estimate_noise_gain(gains: Value, trials: int, seed: int) -> Value:
    """The fraction of draws whose noise gain is in the stated range, with 99% intervals."""
    for method, (low, high) in gains.items():
        drawn = (hopfield.decorrelate(hopfield.digits(), method, seed + n) for n in range(trials))
        inside = [low < transform.noise_gain < high for transform in drawn]
        yield create_estimate(f"{method} in range", compute_proportion(inside), (0.75, 1))


@enclosure(x=lambda: list_states(4))
def check_activity_range(activity: Value, x: Value) -> Value:
    """Each corner of the cube times $9/10$, through the exact $T$ of three close patterns."""
    T = hopfield.decorrelate([[1, 1, 1, 1], [1, 1, 1, -1], [1, 1, -1, 1]]).forward()
    for value in T @ x:
        magnitude = abs(activity(arb(9 * value.numerator) / (10 * value.denominator)))
        yield compare_order({"$|S_i(0)|$": magnitude, "bound on an activity": 1})


@exhaustive(general=True, M=range(1, 11))
def count_correct_digits(correct_count: Value, M: int) -> Value:
    """All ten values of $M$, at infinite gain: each code is fixed, and decodes to its digit."""
    digits = hopfield.digits()[:M]
    transform = hopfield.decorrelate(digits, "orthogonal")
    fixed_points = hopfield.Network.hebbian(transform.codes).recall(transform.codes)
    return correct_count(M), (transform.decode(fixed_points) == digits).all(axis=1).sum()


@monte_carlo(trials=Scaled(40, 500))
def estimate_pixel_repair(ranges: Value, trials: int, seed: int) -> Value:
    """Each trial draws its own transform, digit and pixel, so the 99% intervals cover the draws."""
    digits, rng = hopfield.digits(), np.random.default_rng(seed)
    for method, claimed in ranges.items():
        repaired = []
        for offset in range(trials):
            digit = digits[rng.integers(10)]
            probe = np.where(np.arange(100) == rng.integers(100), -digit, digit)
            transform = hopfield.decorrelate(digits, method, seed + offset)
            repaired.append(hopfield.retrieve(transform, probe).equal_to(digit)[0])
        yield create_estimate(f"repaired by {method}", compute_proportion(repaired), claimed)


@monte_carlo(trials=Scaled(5000, 50_000))
def estimate_two_unit_retrieval(strength: Value, trials: int, seed: int) -> Value:
    r"""Two units that store $(1, 1)$ retrieve it if and only if $V_1 + V_2 > 0$, which has the
    probability $\Phi(c \sqrt{2})$. The 99% intervals must lie within 0.04 of that.
    """
    curve = hopfield.noise_curve([[1, 1]], ratios=[1, 4, 16], trials=trials, seed=seed)
    for ratio, proportion in zip(curve.ratios, curve.retrieved, strict=True):
        probability = NormalDist().cdf(strength(ratio) * 2**0.5)
        yield create_estimate(
            f"retrieved at {ratio:g}", proportion, (probability - 0.04, probability + 0.04)
        )


@monte_carlo(trials=Scaled(200, 3000))
def estimate_noise_threshold(ratio_bounds: Value, trials: int, seed: int) -> Value:
    """The digit 0 at gain 10, with the most digits that are all correct memories. Retrieval must
    be above one half at the lower ratio and below it at the higher, with 99% intervals.
    """
    for method, ratios in ratio_bounds.items():
        digits = hopfield.digits()[: hopfield.largest_stored(hopfield.digits(), method, seed=seed)]
        low, high = hopfield.noise_curve(digits, 0, method, ratios, trials, seed=seed).retrieved
        yield create_estimate(f"{method or 'plain'} at {ratios[0]}", low, (0.5, 1))
        yield create_estimate(f"{method or 'plain'} at {ratios[1]}", high, (0, 0.5))


@exhaustive(general=True)
def check_hadamard_matrix(count: int) -> Value:
    """Paley's Hadamard matrix of order 100. No more than 100 vectors can be independent."""
    H = hopfield.hadamard_matrix(100)
    yield abs(H), np.ones((count, 100), int)
    yield H @ H.T, 100 * np.eye(count, dtype=int)


@smt(general=True)
def prove_divisibility(exists: Value) -> Value:
    """Take the first vector as all $+1$. Let $a$, $b$, $c$ and $d$ count the units at which the
    other two have the signs $++$, $+-$, $-+$ and $--$. Orthogonality implies the statement, and
    $N/4$ units of each kind realise it.
    """
    N, *counts = z3.Ints("N a b c d")

    def are_orthogonal(a: Value, b: Value, c: Value, d: Value) -> Value:
        return z3.And(a + b + c + d == N, a + b == c + d, a + c == b + d, a + d == b + c)

    yield z3.Implies(z3.And(N > 2, are_orthogonal(*counts)), exists(N))
    yield z3.Implies(z3.And(N > 2, exists(N)), are_orthogonal(N / 4, N / 4, N / 4, N / 4))


@exhaustive(N=upto(120, thorough=1000, start=3))
def check_three_patterns(exists: Value, N: int) -> Value:
    """Whether the library constructs three orthogonal patterns."""
    try:
        P = hopfield.orthogonal_patterns(3, N).T
    except ValueError:
        return exists(N), False
    return exists(N), (N * np.eye(3, dtype=int) == P.T @ P).all()


@symbolic(general=True)
def prove_decorrelation(maps: Value) -> Value:
    """In noncommuting symbols, using only $P^T P = Z$ and $H^T H = N I$."""
    P, Pt, H, Ht, Z = sympy.symbols("P Pt H Ht Z", commutative=False)
    N = sympy.Symbol("N", positive=True)
    T, T_hat = maps(P, Pt, H, Ht, Z, N)
    yield (T * P).subs(Pt * P, Z), H
    yield (T_hat * H).subs(Ht * H, N), P


@symbolic(general=True)
def prove_crosstalk(crosstalk: Value) -> Value:
    """$W P = P (1 - C)$, for $W = (P P^T - M I)/N$ with $P$ of any shape and $P^T P = N I$."""
    P, Pt = sympy.symbols("P Pt", commutative=False)
    M, N = sympy.symbols("M N", positive=True)
    field = sympy.expand((P * Pt - M) / N * P).subs(Pt * P, N)
    return field, P * (1 - crosstalk(M, N))


@smt(general=True)
def prove_stable_count(max_count: Value) -> Value:
    """A pattern is strictly stable if and only if $C = M/N$ is below 1."""
    M, N = z3.Ints("M N")
    return z3.Implies(
        z3.And(M >= 1, N >= 1), (z3.ToReal(M) / z3.ToReal(N) < 1) == (max_count(N) >= M)
    )


@exhaustive(N=ORDERS, M=lambda N: range(1, N + 1))
def check_stable_count(max_count: Value, N: int, M: int) -> Value:
    """The library's verdict on every pattern."""
    network = hopfield.Network.hebbian(hopfield.orthogonal_patterns(M, N))
    verdicts = {result.verdict for result in network.stability()}
    return verdicts, {"stable" if max_count(N) >= M else "tied"}


@exhaustive(M=[11, 9, 6], gain=[10, 14, 3, 5, 1.5])
def simulate_finite_gain(is_retained: Value, M: int, gain: float) -> Value:
    """Whether a pattern of 12 units keeps its signs, or decays to zero."""
    P = hopfield.orthogonal_patterns(M, 12).T
    kept = hopfield.retrieve(build_network(P), P.T[0], gain).equal_to(P.T[0])[0]
    return {"stated": is_retained(gain, M, 12), "simulated": kept}


@symbolic(general=True)
def prove_zero_weights(diagonal: Value) -> Value:
    """For square $P$, $P^T P = N I$ gives $P^T = N P^{-1}$. Zeroing subtracts $M/N = 1$ from the
    diagonal.
    """
    P, N = sympy.Symbol("P", commutative=False), sympy.Symbol("N", positive=True)
    return P * (N * P**-1) / N - 1, diagonal


@exhaustive(N=[*ORDERS, 100])
def check_hadamard_weights(diagonal: int, N: int) -> Value:
    """The library's $N W$ for a whole Hadamard matrix."""
    network = build_network(hopfield.hadamard_matrix(N))
    return network.couplings(), diagonal * N * np.eye(N, dtype=int)
