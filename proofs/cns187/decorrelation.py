"""Problems 4.1.5 to 4.1.8: decorrelating transforms, noise and orthogonal memories."""

from typing import Any

import numpy as np

from exactrecall import hopfield
from exactrecall.claims import Assumption, Claim, Correction, Definition

from .checks import decorrelation as checks
from .checks.storage import estimate_basins
from .symbols import FONT, LIBRARY_CROSSTALK, LIBRARY_WEIGHTS, bind_transform

# The columns of P are the library's orthogonal patterns, at the sizes where it has them.
ORTHOGONAL_SIZES = {"N": "positive integer, tested to 8 (20 thorough)", "M": "1..N"}
ORTHOGONAL_PATTERNS: dict[str, Any] = {
    r"\operatorname{orthogonal}(M, N)": lambda M, N: hopfield.orthogonal_patterns(M, N).T,
    "P": r"\operatorname{orthogonal}(M, N)",
}

# Problem 4.1.5

input_layer = Definition(
    "input-layer",
    r"A linear layer gives the initial state: $S_i(0) = \sum_j T_{ij} P_j^{in}$.",
    formula=r"\vec{S}(0) = T\vec{P}^{in}",
    variables={"T": r"real^{N \times N}", "x": "{-1,1}^N"},
    definitions={
        r"\vec{P}^{\mathrm{in}}": "x",
        r"\vec{S}(0)": r"\sum_j x_j \operatorname{column}(T, j)",
    },
    covers=["4.1.5"],
)
rotated_start = Claim(
    "rotated-start",
    r"The sheet takes for granted that $T \vec{P}^{in}$ can be the initial activity $\vec{S}(0)$.",
    covers=["4.1.6"],
    statement=lambda transformed: transformed,
    checks=[checks.check_activity_range],
    amendment=Assumption(
        r"$T$ acts on the potentials, as it must in 4.1.7: $\vec{S}(0) = \tanh(\beta T "
        r"\vec{V}^{in})$. An entry of $T \vec{P}^{in}$ can lie outside $(-1, 1)$, where no "
        "potential gives it.",
        statement=lambda transformed: transformed.tanh(),
    ),
    mutants={r"$\sinh$": lambda transformed: transformed.sinh()},
    expect="conditional",
)
inverse = Claim(
    "4.1.5",
    r"With $P$ and $R$ padded to square matrices, $T = R P^{-1}$ maps each pattern to its code, "
    r"and $\hat{T}$ maps it back.",
    formula=r"\hat{T} = T^{-1} = P R^{-1}",
    variables={"P": r"{-1,1}^{N \times N}"},
    definitions=bind_transform("padded", "R"),
    domain="invertible $P$ and $R$",
    statement=lambda P, R: P * R**-1,
    checks=[checks.prove_inverse],
    mutants={"$R^{-1} P$": lambda P, R: R**-1 * P},
    supplementary=True,
)
padding = Claim(
    "padding",
    "The hint: padding $P$ with random patterns lets $P^{-1}$ be computed.",
    domain="linearly independent patterns; the padding is redrawn until $P$ is invertible",
    covers=["4.1.5"],
    statement=lambda rank, M, N: rank == M,
    checks=[checks.check_padding],
    mutants={
        r"any $M \le N$ patterns": lambda rank, M, N: M <= N,
        "rank $N$": lambda rank, M, N: rank == N,
    },
)
rotation = Claim(
    "rotation",
    "The sheet is right to call $T$ a rotation only roughly. An orthogonal matrix would preserve "
    "$Z$, and so decorrelate nothing; $T$ turns $Z$ into $R^T R$.",
    covers=["4.1.5"],
    statement=lambda P, R: R.T @ R,
    checks=[checks.check_transformed_products],
    mutants={"a true rotation": lambda P, R: P.T @ P, "$R^T P$": lambda P, R: R.T @ P},
    supplementary=True,
)
weakly_correlated = Claim(
    "weakly-correlated",
    "Inner products of the random codes have mean $0$ and variance $N$, so their magnitude is "
    "about 10 at $N = 100$.",
    covers=["4.1.5"],
    statement=lambda N: N,
    checks=[checks.check_product_moments, checks.estimate_code_correlation],
    mutants={r"variance $\sqrt{N}$": lambda N: int(N**0.5)},
    supplementary=True,
)
pseudo_inverse = Claim(
    "pseudo-inverse",
    "Padding is not needed: the Moore-Penrose pseudo-inverse also maps each pattern to its code.",
    formula=r"T = R (P^T P)^{-1} P^T, \quad T P = R, \quad \hat{T} = P (R^T R)^{-1} R^T",
    definitions=bind_transform("pseudo-inverse", "R"),
    domain="linearly independent patterns",
    covers=["4.1.5"],
    supplementary=True,
)
noise_gain = Claim(
    "padding-amplifies-noise",
    "In most draws the padded $T$ multiplies the power of noise by more than 10, and the "
    "pseudo-inverse $T$ reduces it.",
    domain=FONT,
    covers=["4.1.5"],
    statement={"padded": (10, np.inf), "pseudo-inverse": (0.1, 1)},
    checks=[checks.estimate_noise_gain],
    mutants={"methods exchanged": {"pseudo-inverse": (10, np.inf), "padded": (0.1, 1)}},
    supplementary=True,
)

# Problem 4.1.6

all_digits_kept = Claim(
    "all-digits-kept",
    "With orthogonal codes, every stored digit is a correct memory, up to all ten.",
    domain=f"infinite gain; the library's codes; {FONT}",
    covers=["4.1.6"],
    statement=lambda M: M,
    checks=[checks.count_correct_digits],
    mutants={"at most three": lambda M: min(M, 3)},
    supplementary=True,
)
basins = Claim(
    "4.1.6",
    "With orthogonal codes, most starts reach a correct memory for every $M$ up to ten. Hardly "
    "any reaches a confused one, and with ten digits about a fifth reach a spurious one.",
    domain=f"the library's codes; {FONT}",
    statement=(
        "orthogonal",
        {
            **{(M, "correct"): (0.6, 1) for M in range(1, 11)},
            **{(M, "confused"): (0, 0.05) for M in range(1, 11)},
            (10, "spurious"): (0.1, 0.33),
        },
    ),
    checks=[estimate_basins],
    mutants={"no improvement at $M = 4$": ("orthogonal", {(4, "correct"): (0, 0.1)})},
    supplementary=True,
)
one_wrong_pixel = Claim(
    "one-wrong-pixel",
    "The padded transform often fails to repair one wrong pixel, which the fractions do not show.",
    domain=f"all ten digits of {FONT}",
    covers=["4.1.6"],
    statement={"padded": (0, 0.7), "pseudo-inverse": (0.75, 1)},
    checks=[checks.estimate_pixel_repair],
    mutants={"the pseudo-inverse fails too": {"pseudo-inverse": (0, 0.7)}},
    supplementary=True,
)

# Problem 4.1.7

faintness = Claim(
    "faintness",
    "For $c$ times a pattern plus unit noise, the ratio of the variances is $1/c^2$, not $1/c$.",
    domain="the variance of the signal is taken about zero",
    covers=["4.1.7"],
    statement=lambda ratio: ratio**-0.5,
    checks=[checks.estimate_two_unit_retrieval],
    mutants={"standard deviations": lambda ratio: 1 / ratio},
    supplementary=True,
)
noise_threshold = Claim(
    "4.1.7",
    "The probability of retrieval falls gradually. It passes $1/2$ at a noise-to-signal ratio "
    "between 3 and 30 for three plain digits, between 2 and 15 for all ten with orthogonal codes, "
    "and below $1/2$ with the padded transform.",
    domain=f"{FONT}; one seeded draw of the padded transform",
    statement={None: (3, 30), "orthogonal": (2, 15), "padded": (0.001, 0.5)},
    checks=[checks.estimate_noise_threshold],
    mutants={"padding does as well": {"padded": (2, 15)}},
    uses=["faintness"],
    supplementary=True,
)

# Problem 4.1.8

hundred_orthogonal = Claim(
    "hundred-orthogonal",
    "At $N = 100$ the orthogonal vectors that the sheet assumes exist: there are 100 of them.",
    covers=["4.1.8"],
    statement=100,
    checks=[checks.check_hadamard_matrix],
    mutants={"only 99": 99},
    supplementary=True,
)
even_size = Claim(
    "even-size",
    r"The sheet assumes that $N$ is even and that orthogonal $\pm 1$ vectors are known. Three "
    "such vectors exist if and only if $N$ is a multiple of 4, as its 100 is.",
    domain="$N > 2$",
    covers=["4.1.8"],
    statement=lambda N: N % 4 == 0,
    checks=[checks.prove_divisibility, checks.check_three_patterns],
    mutants={"any even $N$": lambda N: N % 2 == 0, "a multiple of 8": lambda N: N % 8 == 0},
    supplementary=True,
)
perfect_decorrelation = Claim(
    "perfect-decorrelation",
    "Given orthogonal codes in the columns of $H$, these matrices map the patterns to the codes "
    "and back.",
    formula=r"T = H Z^{-1} P^T, \quad \hat{T} = P H^T / N",
    definitions=bind_transform("orthogonal", "H"),
    domain="linearly independent patterns",
    covers=["4.1.8"],
    statement=lambda P, Pt, H, Ht, Z, N: (H * Z**-1 * Pt, P * Ht / N),
    checks=[checks.prove_decorrelation],
    mutants={"$N$ for $Z$": lambda P, Pt, H, Ht, Z, N: (H * Pt / N, P * Ht / N)},
    supplementary=True,
)
orthogonality = Claim(
    "orthogonality",
    r"Orthogonal patterns, as the columns of the $N \times M$ matrix $P$, satisfy $P P^T = N I$.",
    formula="PP^T = NI",
    variables=ORTHOGONAL_SIZES,
    definitions={**ORTHOGONAL_PATTERNS, "I": r"\operatorname{identity}(N)"},
    covers=["4.1.8"],
    amendment=Correction(
        "The factors are in the wrong order. $P P^T$ has rank $M$, so the printed equation "
        "requires $M = N$.",
        formula="P^T P = N I",
        definitions={"I": r"\operatorname{identity}(M)"},
    ),
    expect="erratum",
)
crosstalk = Claim(
    "4.1.8",
    "For orthogonal patterns the crosstalk is not zero: the zeroed diagonal leaves $M/N$.",
    formula="C_i^k = M/N",
    variables=ORTHOGONAL_SIZES,
    definitions=ORTHOGONAL_PATTERNS | LIBRARY_CROSSTALK,
    statement=lambda M, N: M / N,
    checks=[checks.prove_crosstalk],
    mutants={"zero": lambda M, N: 0},
    supplementary=True,
)
stable_count = Claim(
    "up-to-n-minus-1",
    "Up to $N - 1$ orthogonal patterns are stable.",
    domain="infinite gain",
    covers=["4.1.8"],
    statement=lambda N: N - 1,
    checks=[checks.prove_stable_count, checks.check_stable_count],
    mutants={"$N$": lambda N: N, "$N - 2$": lambda N: N - 2},
    uses=["4.1.8"],
)
enough_gain = Claim(
    "enough-gain",
    r"At finite gain, $M$ orthogonal patterns are retained only if $\beta > N/(N - M)$. That bound "
    "is 100 for 99 patterns of 100 units.",
    covers=["4.1.8"],
    statement=lambda gain, M, N: gain * (N - M) > N,
    checks=[checks.simulate_finite_gain],
    mutants={
        r"$\beta > 1$": lambda gain, M, N: gain > 1,
        r"$\beta > N/M$": lambda gain, M, N: gain * M > N,
    },
    supplementary=True,
)
full_load = Claim(
    "n-memories",
    "With $N$ orthogonal patterns stored, the weight matrix is zero, so nothing is remembered.",
    formula="W_{ij} = 0",
    variables={"N": ORTHOGONAL_SIZES["N"]},
    definitions={
        **ORTHOGONAL_PATTERNS,
        **LIBRARY_WEIGHTS,
        "W": r"\operatorname{weights}(\operatorname{orthogonal}(N, N))",
    },
    covers=["4.1.8"],
    statement=0,
    checks=[checks.prove_zero_weights, checks.check_hadamard_weights],
    mutants={"the identity": 1},
    supplementary=True,
)
