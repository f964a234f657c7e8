"""Problems 4.1.1 to 4.1.4: the outer-product rule, its attractors, capacity and crosstalk."""

from fractions import Fraction

import numpy as np

from exactrecall.claims import Assumption, Claim, Definition

from .checks import storage as checks
from .symbols import (
    FONT,
    LIBRARY_CROSSTALK,
    LIBRARY_GRAM,
    LIBRARY_WEIGHTS,
    build_network,
    count_recall_changes,
    differentiate_lyapunov,
)

DEFINITIONS = {
    # The matrix of equation (1), before and after its diagonal is set to zero.
    "W": r"\frac{1}{N} \sum_{k=1}^{M} (\vec{P}^k) (\vec{P}^k)^T",
    "w_{ij}": r"[i \ne j] W_{ij}",
    r"\tanh^{-1}(x)": "atanh",
    r"1/2 \ln(x)": r"\frac{\ln x}{2}",
    r"1/2 \ln[x]": r"\frac{\ln x}{2}",
}

# Problem 4.1.1

outer_product = Definition(
    "4.1.1",
    "The outer-product (Hebb) rule, equation (1). Its diagonal, $M/N$, is then set to zero.",
    formula=r"W = \frac{1}{N} \sum_{k=1}^{M} (\vec{P}^k) (\vec{P}^k)^T",
    definitions={
        **LIBRARY_WEIGHTS,
        "W": r"\operatorname{weights}(P) + \frac{M}{N} \operatorname{identity}(N)",
    },
)
zero_diagonal = Definition(
    "zero-diagonal",
    "No unit is connected to itself.",
    formula="W_{ii} = 0",
    definitions={**LIBRARY_WEIGHTS, "W": r"\operatorname{weights}(P)"},
    covers=["4.1.1"],
)
self_coupling = Claim(
    "self-coupling",
    "The diagonal is zeroed because it would add $M/N$ to $S_i h_i$ in every state, where $h$ is "
    "the field $W S$. That stabilizes wrong units as much as right ones.",
    covers=["4.1.1"],
    statement=lambda M, N: Fraction(M, N),
    checks=[checks.check_diagonal_term],
    mutants={"$1/N$": lambda M, N: Fraction(1, N), "zero": lambda M, N: 0},
    supplementary=True,
)
diagonal_and_stability = Claim(
    "diagonal-and-stability",
    r"A zero diagonal is not required for stability. With $W_{ii} \ge 0$, flipping a unit that its "
    r"field $h_i$ opposes still lowers the energy $E = -S^T W S / 2$, by our formula.",
    formula=r"\Delta E(S, i) = 2 S_i h_i - 2 W_{ii}",
    variables={"S": "{-1,1}^N"},
    definitions={
        "h": "W S",
        # The diagonal, which the library omits, adds only a constant to the energy.
        "E(P, S)": lambda P, S: build_network(P).energies(np.ravel(S))[0],
        r"\Delta E(S, i)": "E(P, S - 2 S_i u) - E(P, S)",
        "u": r"\operatorname{column}(\operatorname{identity}(N), i)",
    },
    domain="symmetric $W$ of any size, with one unit updated at a time",
    covers=["4.1.1"],
    statement=lambda s, h, d: 2 * s * h - 2 * d,
    checks=[checks.prove_energy_change],
    mutants={"diagonal added": lambda s, h, d: 2 * s * h + 2 * d},
)
lyapunov_descends = Claim(
    "lyapunov-descends",
    "The Lyapunov function never increases along a solution of the differential equation.",
    formula=r"\dot{\mathcal{L}} = -\sum_i \beta (1 - S_i^2) \dot{V}_i^2",
    variables={"A": r"real^{N \times N}", "V": "real^N"},
    definitions={
        "W": "A + A^T",
        "S_{i}": r"\tanh(\beta V_i)",
        r"\dot{V}_{i}": r"-V_i + \sum_j W_{ij} S_j",
        r"\operatorname{rate}(W, V, b)": differentiate_lyapunov,
        r"\dot{\mathcal{L}}": r"\operatorname{rate}(W, V, \beta)",
    },
    domain="symmetric $W$; the equation of problem 4.2, since 4.1 prints none",
    covers=["4.1.1"],
    statement=lambda gain, S, velocity: -gain * (1 - S**2) * velocity**2,
    checks=[checks.check_lyapunov_rate],
    mutants={"no factor $1 - S_i^2$": lambda gain, S, velocity: -gain * velocity**2},
    uses=["integral"],
    supplementary=True,
)
always_decreasing = Claim(
    "always-decreasing",
    "In the Euler simulation, the Lyapunov function is always decreasing.",
    domain=r"the step $\eta = 1 / (1 + \beta M / N)$; the sheet asks the student to choose $\eta$",
    covers=["4.1.1"],
    statement=lambda stiffness: 1 / (1 + stiffness),
    checks=[checks.check_euler_descent],
    mutants={
        r"$\eta = 1$": lambda stiffness: 1,
        "four times the step": lambda stiffness: 4 / (1 + stiffness),
    },
)
hundred_iterations = Claim(
    "hundred-iterations",
    "For practical purposes (here, 95% of starts), 100 iterations are enough.",
    domain=r"the step $\eta = 1/2$; the sheet asks the student to choose $\eta$",
    covers=["4.1.1"],
    statement=0.5,
    checks=[checks.estimate_settled_fraction],
    mutants={r"$\eta = 1/10$": 0.1},
)
integral = Claim(
    "integral",
    "The footnote's antiderivative of the inverse hyperbolic tangent.",
    formula=r"\int_0^S \tanh^{-1}(z) dz = S \tanh^{-1}(S) + 1/2 \ln(1-S^2)",
    variables={"S": "real, tested to 1"},
    where="|S| < 1",
    covers=["4.1.1", "footnote"],
    statement=lambda S, atanh, ln: S * atanh(S) + ln(1 - S**2) / 2,
    checks=[checks.prove_antiderivative, checks.check_single_unit],
    mutants={"logarithm subtracted": lambda S, atanh, ln: S * atanh(S) - ln(1 - S**2) / 2},
)
logarithm = Claim(
    "atanh",
    "The footnote's form of the inverse hyperbolic tangent as a logarithm.",
    formula=r"\tanh^{-1}(x) = 1/2 \ln[(1+x)/(1-x)]",
    variables={"x": "real, tested to 1"},
    where="|x| < 1",
    covers=["4.1.1", "footnote"],
    statement=lambda x, ln: ln((1 + x) / (1 - x)) / 2,
    checks=[checks.prove_logarithm],
    mutants={"reciprocal argument": lambda x, ln: ln((1 - x) / (1 + x)) / 2},
)

# Problem 4.1.2

fixed_point_equals_pattern = Claim(
    "fixed-point-equals-pattern",
    "The definition of a correct memory takes for granted that a fixed point can equal a pattern.",
    formula=r"\pm f(\vec{S}) = \vec{P}^k",
    not_evaluated="it is the condition that defines a correct memory, and $f$ is the limit of a "
    "differential equation that is solved only in floating point",
    domain="finite gain",
    covers=["4.1.2"],
    statement=lambda S: S,
    checks=[checks.check_fixed_point],
    amendment=Assumption(
        "Only signs are compared, because $|S_i| < 1$ at finite gain.", statement=np.sign
    ),
    mutants={"rounded down": np.floor},
    expect="conditional",
)
three_classes = Claim(
    "three-classes",
    "Every fixed point is exactly one of correct, confused and spurious.",
    covers=["4.1.2"],
    statement=checks.list_classes,
    checks=[checks.check_classification],
    amendment=Assumption(
        r"A pattern that is also $\pm f(\vec{P}^k)$ for another pattern counts only as correct.",
        statement=lambda patterns, images: checks.list_classes(patterns, images)[:1],
    ),
    mutants={"only as confused": lambda *counts: checks.list_classes(*counts)[-1:]},
    expect="conditional",
)
basins = Claim(
    "4.1.2",
    "With one or two digits, nearly every start reaches a correct memory. With three, most reach "
    "a spurious one. From four on, nearly all reach an attractor that several digits share.",
    domain=FONT,
    statement=(
        None,
        {
            (1, "correct"): (0.95, 1),
            (2, "correct"): (0.95, 1),
            (3, "correct"): (0.1, 0.4),
            (3, "spurious"): (0.6, 0.9),
            **{(M, "correct"): (0, 0.1) for M in range(4, 11)},
            **{(M, "merged"): (0.9, 1) for M in range(4, 11)},
        },
    ),
    checks=[checks.estimate_basins],
    mutants={"mostly correct at $M = 3$": (None, {(3, "correct"): (0.6, 1)})},
    supplementary=True,
)
error_bars = Claim(
    "error-bars",
    "Our error bars are Clopper-Pearson intervals, which contain the true fraction with a "
    "probability of at least 95%. They replace the standard deviation of the sample, which does "
    "not shrink as the sample grows.",
    covers=["4.1.2"],
    statement=Fraction(95, 100),
    checks=[checks.check_interval_coverage],
    mutants={"99%": Fraction(99, 100)},
    supplementary=True,
)

# Problem 4.1.3

first_failure = Claim(
    "4.1.3",
    "The first three digits are stable together, but the first four or more are not. That is far "
    "below the theoretical capacity $0.138 N = 13.8$.",
    domain=f"infinite gain; {FONT}",
    statement=4,
    checks=[checks.check_first_failure],
    mutants={"$M = 3$": 3, "the theoretical capacity": 14},
    supplementary=True,
)
random_capacity = Claim(
    "random-capacity",
    "100 units nearly always store 5 random patterns without error, usually 10, and seldom 14. "
    "The capacity $0.138 N$ allows some wrong units.",
    covers=["4.1.3"],
    statement={5: (0.99, 1), 10: (0.6, 0.8), 14: (0.03, 0.12)},
    checks=[checks.estimate_capacity],
    mutants={"$0.138 N$ without error": {14: (0.5, 1)}},
    supplementary=True,
)
unit_error = Claim(
    "unit-error",
    "A unit of a random pattern is unstable if a sum of $(N - 1)(M - 1)$ independent signs is "
    "below $-(N - 1)$.",
    covers=["4.1.3"],
    statement=lambda M, N: checks.compute_tail_probability((N - 1) * (M - 1), N - 1),
    checks=[checks.count_unstable_units],
    mutants={"$N (M - 1)$ signs": lambda M, N: checks.compute_tail_probability(N * (M - 1), N - 1)},
    supplementary=True,
)
spurious_states = Claim(
    "spurious-states",
    "With three digits stored, nearly every spurious attractor that a start reaches is a mixture "
    "state: a majority vote of the digits, up to sign.",
    formula=r"\mathrm{sgn}(\pm\vec{P}^1 \pm \vec{P}^2 \pm \vec{P}^3)",
    not_evaluated="it is an expression for eight states, and states no relation",
    domain=FONT,
    covers=["4.1.3"],
    statement=lambda first, second, third: np.sign(first + second + third),
    checks=[checks.estimate_mixture_fraction],
    mutants={"their product": lambda first, second, third: first * second * third},
    supplementary=True,
)

# Problem 4.1.4

inner_products = Claim(
    "inner-products",
    "The matrix of inner products is the Gram matrix of the patterns.",
    formula="Z = P^T P",
    definitions=LIBRARY_GRAM,
    covers=["4.1.4"],
    supplementary=True,
)
digits_are_correlated = Claim(
    "digits-are-correlated",
    "The outer columns of every digit are $+1$, and the mean inner product of two digits is above "
    "30. Random patterns give 0, with a standard deviation of 10.",
    domain=FONT,
    covers=["4.1.4"],
    statement=30,
    checks=[checks.check_digit_correlation],
    mutants={"above 50": 50},
    supplementary=True,
)
grey_scale = Claim(
    "grey-scale",
    "Inner products range from $-N$ to $N$. The sheet's grey scale, from $0$ to $N$, suits "
    "correlated digits but shows a negative entry as zero, so our figures start at $-N$.",
    covers=["4.1.4"],
    statement=lambda N: (-N, N),
    checks=[checks.check_inner_product_range],
    mutants={"from $0$ to $N$": lambda N: (0, N)},
    supplementary=True,
)
stability = Claim(
    "stable-iff",
    r"A pattern $\vec{P}^k$ is stable if and only if this holds for every unit $i$.",
    formula=r"P_i^k = sgn\left(\sum_j w_{ij}P_j^k\right) = sgn\left(P_i^k(1-C_i^k)\right)",
    where=r"\operatorname{changes}(P, k) = 0, C_i^k \ne 1",
    definitions={
        **LIBRARY_CROSSTALK,
        "sgn(x)": "sign",
        r"\operatorname{changes}(P, k)": count_recall_changes,
    },
    domain=r"no field is zero, since the sheet does not define $\operatorname{sgn}(0)$",
    covers=["4.1.4"],
    statement=lambda pattern, C: (pattern == np.sign(pattern * (1 - C))).all(),
    checks=[checks.check_stability_criterion],
    mutants={"$1 + C$": lambda pattern, C: (pattern == np.sign(pattern * (1 + C))).all()},
)
crosstalk = Claim(
    "4.1.4",
    "The crosstalk sums the inner products with the other patterns. The term $M/N$ comes from the "
    "zeroed diagonal.",
    formula=r"C_i^k = 1 - P_i^k \sum_j w_{ij} P_j^k "
    r"= \frac{M}{N} - \frac{1}{N} \sum_{l \neq k} P_i^k P_i^l Z_{lk}",
    definitions=LIBRARY_CROSSTALK,
    uses=["4.1.1", "inner-products"],
    supplementary=True,
)
