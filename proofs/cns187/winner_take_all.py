"""Problem 4.2: the winner-take-all network and the nearest-neighbour memory."""

from typing import Any

import numpy as np

from exactrecall import winner
from exactrecall.claims import Assumption, Claim, Correction

from .checks import winner_take_all as checks
from .checks.shared import build_inhibition
from .symbols import LIBRARY_GRAM, build_memory

VARIABLES = {"M": "positive integer, tested to 4 (6 thorough)", r"\alpha": "real, tested to 5"}
DEFINITIONS: dict[str, Any] = {
    r"\operatorname{inhibition}(M)": build_inhibition,
    "W": r"\operatorname{inhibition}(M)",
    r"\operatorname{ones}(M)": lambda M: [1] * M,
    r"\vec{1}": r"\operatorname{ones}(M)",
}

exactly_m_states = Claim(
    "exactly-m-states",
    "One gain is high enough for every $M$ to give exactly $M$ stable states, each with one unit "
    "on. The sheet asks only about the limit of high gain.",
    domain=r"tried at $\beta = 20$, with $\alpha = 2 - M$",
    covers=["4.2.1"],
    statement=lambda M: 20,
    checks=[checks.check_symmetric_equilibrium, checks.simulate_symmetric_starts],
    amendment=Assumption(
        r"The gain grows with $M$, as $\max(20, 2M)$ does. At $\beta = 20$, a hundred units also "
        "have a stable state with no winner.",
        statement=lambda M: max(20, 2 * M),
    ),
    mutants={"a gain of $M/4$": lambda M: max(20, M // 4)},
    expect="conditional",
    supplementary=True,
)
tonic_input = Claim(
    "tonic-input-excites",
    "The tonic input excites all units.",
    domain=r"$M \ge 3$",
    covers=["4.2.1"],
    statement=lambda alpha: alpha > 0,
    checks=[checks.prove_input_sign, checks.check_default_alpha],
    amendment=Correction(
        r"It inhibits them, since $\alpha < 3 - M$. A unit that is off has $S_j = -1$, so it "
        "already excites the others.",
        statement=lambda alpha: alpha < 0,
        kind="wording",
    ),
    mutants={r"$\alpha < -1$": lambda alpha: alpha < -1},
    expect="erratum",
)

# Problem 4.2.1

lyapunov = Claim(
    "lyapunov-in-m",
    "At high gain, the Lyapunov function depends only on the number $m$ of units that are on.",
    formula=r"\mathcal{L} = \frac{(2m - M)^2 - M}{2} - \alpha (2m - M)",
    variables={"S": "{-1,1}^M"},
    definitions={
        r"\mathcal{L}": r"-\frac{S^T W S}{2} - \alpha \sum_k S_k",
        "m": r"\sum_k [S_k = 1]",
    },
    covers=["4.2.1"],
    statement=lambda M, m, alpha: ((2 * m - M) ** 2 - M) / 2 - alpha * (2 * m - M),
    checks=[checks.prove_energy],
    mutants={"diagonal kept": lambda M, m, alpha: (2 * m - M) ** 2 / 2 - alpha * (2 * m - M)},
    supplementary=True,
)
alpha_range = Claim(
    "4.2.1",
    r"The stable states are exactly the $M$ with one unit on, written $\operatorname{WTA}(M, "
    r"\alpha) = 1$, if and only if $\alpha$ is within 1 of $2 - M$.",
    formula=r"\operatorname{WTA}(M, \alpha) = [1 - M < \alpha < 3 - M]",
    where=r"M \ge 2",
    definitions={r"\operatorname{WTA}(M, a)": lambda M, a: int(winner.stable_counts(M, a) == [1])},
    domain="high gain",
    statement=lambda M: (1 - M, 3 - M),
    checks=[checks.prove_alpha_range, checks.enumerate_stable_states],
    mutants={"too wide": lambda M: (-M, 3 - M), "too narrow": lambda M: (1 - M, 2 - M)},
    supplementary=True,
)

# Problem 4.2.2

order_is_kept = Claim(
    "order-is-kept",
    "The difference of two potentials changes at a rate that vanishes with it.",
    formula=r"\dot{V}_i - \dot{V}_j = -(V_i - V_j) + (S_i - S_j)",
    variables={"V": "real^M", "i, j": "1..M"},
    definitions={
        r"\dot{V}_{i}": r"-V_i + \sum_j W_{ij} S_j + I_i",
        "I_{i}": r"\alpha",
        "S_{j}": r"\tanh(\beta V_j)",
    },
    covers=["4.2.2"],
    statement=lambda potential_gap, activity_gap: -potential_gap + activity_gap,
    checks=[checks.prove_gap_rate, checks.check_gap_rate],
    mutants={"activities subtracted": lambda potential_gap, gap: -potential_gap - gap},
    supplementary=True,
)
basins = Claim(
    "4.2.2",
    r"The unit with the highest initial potential wins, so this is the basin of $\vec{S}^1$. A "
    "start with a tied maximum has no winner.",
    formula=r"V_1 > V_j \quad \text{for all } j \neq 1",
    not_evaluated="it describes a set of initial states, and membership of the basin is decided "
    "only by simulation",
    statement=lambda V: np.argmax(V),
    checks=[checks.simulate_random_starts],
    mutants={"the largest magnitude": lambda V: np.argmax(abs(V))},
    uses=["order-is-kept", "exactly-m-states"],
    rests_on=["solutions of the differential equation are unique, so two potentials never cross"],
    supplementary=True,
)

# Problem 4.2.3

equilibrium = Claim(
    "4.2.3",
    r"The equilibrium with $\tanh$ linearized, for the total input $b = I + T \vec{P}^{in}$. In "
    "the limit of low gain it is $V = b$.",
    formula=r"V_i = \frac{b_i - \beta (\sum_j b_j) / (1 + \beta (M - 1))}{1 - \beta}",
    variables={"b": "real^M", "i, j": "1..M", r"\beta": "positive, tested to 1"},
    where=r"\beta < 1",
    definitions={"V": r"(\operatorname{identity}(M) - \beta W)^{-1} b"},
    statement=lambda b, total, M, gain: (b - gain * total / (1 + gain * (M - 1))) / (1 - gain),
    checks=[checks.prove_equilibrium, checks.check_symbolic_equilibrium, checks.simulate_low_gain],
    mutants={"self-inhibition": lambda b, total, M, gain: b - gain * total / (1 + gain * M)},
    supplementary=True,
)

# Problem 4.2.4

norm = Claim(
    "norm",
    r"Every pattern has the norm $\sqrt{N}$.",
    formula=r"||\vec{P}^k|| = \sqrt{N}",
    covers=["4.2.4"],
)
overlap = Claim(
    "overlap-and-distance",
    "The inner product of two patterns decreases with their Hamming distance $d$, so a pattern "
    "overlaps itself more than any other.",
    formula=r"Z_{kl} = N - 2 d(\vec{P}^k, \vec{P}^l)",
    definitions={**LIBRARY_GRAM, "d(x, y)": "hamming_distance"},
    covers=["4.2.4"],
    supplementary=True,
)
input_weights = Claim(
    "4.2.4",
    "If the weights of each unit are proportional to its pattern, that pattern makes it the most "
    "active unit.",
    formula="T = c P^T",
    variables={"c": "positive, tested to 3"},
    definitions={
        r"\operatorname{weights}(P, c)": lambda P, c: build_memory(P, c).input_weights(),
        "T": r"\operatorname{weights}(P, c)",
    },
    domain="distinct patterns",
    statement=lambda P, c: c * P.T,
    checks=[checks.check_most_active_unit],
    mutants={"negated": lambda P, c: -c * P.T},
    uses=["overlap-and-distance", "4.2.3"],
    supplementary=True,
)

# Problem 4.2.5

gain_switch = Claim(
    "4.2.5",
    "With any $T$ that answers 4.2.4, raising the gain sends the most active unit to $+1$ and all "
    "others to $-1$.",
    domain="tried at $T = P^T$",
    statement=lambda N: 1,
    checks=[checks.simulate_gain_switch, checks.prove_single_winner],
    amendment=Assumption(
        r"$T$ is small, because the input stays on. $T = P^T / (2N)$ with $\alpha = 2 - M$ is "
        "small enough.",
        statement=lambda N: 1 / (2 * N),
    ),
    mutants={"$T = 2 P^T / N$": lambda N: 2 / N},
    uses=["4.2.1", "order-is-kept", "4.2.4"],
    rests_on=["a run at high gain ends in a state that is stable at infinite gain"],
    expect="conditional",
    supplementary=True,
)

# Problem 4.2.6

readout_exists = Claim(
    "readout-exists",
    r"The problem takes for granted that some $\hat{T}$ gives the output $\vec{P}^k$ in each "
    r"state $\vec{S}^k$.",
    covers=["4.2.6"],
    statement=lambda M, are_opposite: True,
    checks=[checks.solve_two_unit_readout, checks.check_readout_weights],
    amendment=Assumption(
        r"$M \ne 2$, or the two patterns are opposite. With two units, $\vec{S}^2 = -\vec{S}^1$.",
        statement=lambda M, are_opposite: M != 2 or are_opposite,
    ),
    mutants={"never at $M = 2$": lambda M, are_opposite: M != 2},
    expect="conditional",
)
readout = Claim(
    "4.2.6",
    r"The units that are off contribute too, so $\hat{T} = P$ is wrong. This $\hat{T}$ gives "
    r"$\vec{U} = \vec{P}^k$.",
    formula=r"\hat{T}_{ik} = \frac{1}{2} \left(P_i^k - \frac{\sum_l P_i^l}{M - 2}\right)",
    where=r"M \ne 2",
    definitions={
        r"\operatorname{readout}(P)": lambda P: build_memory(P).readout_without_bias(),
        r"\hat{T}": r"\operatorname{readout}(P)",
    },
    statement=lambda p, total, M: (p - total / (M - 2)) / 2,
    checks=[checks.prove_readout],
    mutants={r"$\hat{T} = P$": lambda p, total, M: p},
    supplementary=True,
)
biased_readout = Claim(
    "readout-with-bias",
    r"A bias, which the sheet's output equation lacks, gives $\vec{U} = \vec{P}^k$ for every $M$.",
    formula=r"\vec{U} = P (\vec{S} + \vec{1}) / 2",
    variables={r"\vec{S}": "{-1,1}^M"},
    definitions={
        r"\operatorname{readout}(P)": lambda P: build_memory(P).readout()[0],
        r"\operatorname{bias}(P)": lambda P: build_memory(P).readout()[1],
        r"\vec{U}": r"\operatorname{readout}(P) \vec{S} + \operatorname{bias}(P)",
    },
    covers=["4.2.6"],
    statement=lambda p, total: (p / 2, total / 2),
    checks=[checks.prove_biased_readout],
    mutants={"negative bias": lambda p, total: (p / 2, -total / 2)},
    supplementary=True,
)

# Problem 4.2.7

nearest_neighbour = Claim(
    "4.2.7",
    "The memory returns the nearest pattern in Hamming distance, if that is unique. Unlike the "
    "recurrent network, it has no mixed or negated memories.",
    statement=lambda distance, N: distance,
    checks=[checks.check_recall, checks.simulate_recall],
    mutants={"negated patterns too": lambda distance, N: np.minimum(distance, N - distance)},
    uses=["4.2.5", "readout-with-bias"],
    supplementary=True,
)
nearest_capacity = Claim(
    "nearest-capacity",
    "With one unit for each, all $2^N$ patterns can be stored, against about $0.138 N$.",
    covers=["4.2.7"],
    statement=lambda N: 2**N,
    checks=[checks.count_recalled_patterns],
    mutants={"half of them": lambda N: 2 ** (N - 1)},
    supplementary=True,
)
weights_per_bit = Claim(
    "weights-per-bit",
    "It uses $2 + (M - 1)/N$ weights for each bit, where the recurrent network uses $(N - 1)/M$.",
    covers=["4.2.7"],
    statement=lambda M, N: {"hopfield": (N - 1) / M, "nearest": 2 + (M - 1) / N},
    checks=[checks.count_weights],
    mutants={"no read-out": lambda M, N: {"hopfield": (N - 1) / M, "nearest": 1 + (M - 1) / N}},
    supplementary=True,
)
damage = Claim(
    "damage",
    "With 5% of the weights zeroed, the recurrent network recalls most patterns exactly, and this "
    "memory few. Most failures come from the read-out, where each bit depends on one weight.",
    domain="10 random patterns of 100 units",
    covers=["4.2.7"],
    statement={
        "hopfield": (0.88, 1),
        "nearest": (0, 0.2),
        "input_only": (0.97, 1),
        "inhibition_only": (0.65, 0.9),
        "readout_only": (0.03, 0.25),
    },
    checks=[checks.estimate_damage],
    mutants={"equally robust": {"nearest": (0.88, 1)}},
    supplementary=True,
)
