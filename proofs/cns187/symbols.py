"""The symbols that all problems share, and the functions to which formulas bind the others.

As on the sheet, P is N x M, with a pattern in each column. The library takes its transpose.
"""

from typing import Any

import numpy as np
from flint import acb, arb, arb_series

from exactrecall import hopfield, shift, winner

FONT = "the model-made font that replaces pat.mat"

VARIABLES = {
    "N": "positive integer, tested to 4 (5 thorough)",
    "M": "positive integer, tested to 3 (4 thorough)",
    "P": r"{-1,1}^{N \times M}",
    "i, j": "1..N",
    "k, l": "1..M",
    r"\beta": "positive, tested to 3",
}
DEFINITIONS: dict[str, Any] = {
    "P_{i}^{k}": "P_{i,k}",
    r"\operatorname{column}(P, k)": lambda P, k: transpose_patterns(P)[k - 1],
    r"\vec{P}^{k}": r"\operatorname{column}(P, k)",
    "Z": "P^T P",
    r"\operatorname{identity}(n)": "identity_matrix",
}
LIBRARY_WEIGHTS: dict[str, Any] = {
    r"\operatorname{weights}(P)": lambda P: build_network(P).weights()
}
LIBRARY_CROSSTALK: dict[str, Any] = {
    r"\operatorname{crosstalk}(P)": lambda P: build_network(P).crosstalk(),
    "C_{i}^{k}": r"(\operatorname{crosstalk}(P))_{k,i}",
}
LIBRARY_GRAM: dict[str, Any] = {
    r"\operatorname{gram}(P)": lambda P: hopfield.inner_products(transpose_patterns(P)),
    "Z": r"\operatorname{gram}(P)",
}


def transpose_patterns(P: Any) -> Any:
    """Return the columns of P as the rows of an array. A 1 x 1 matrix may arrive as a scalar."""
    return np.atleast_2d(P).T


def build_network(P: Any) -> hopfield.Network:
    """Return the library's network that stores the columns of P."""
    return hopfield.Network.hebbian(transpose_patterns(P))


def build_memory(P: Any, scale: Any = None) -> winner.Memory:
    """Return the library's nearest-neighbour memory that stores the columns of P."""
    return winner.Memory(transpose_patterns(P), scale)


def count_recall_changes(P: Any, k: int) -> int:
    """Return the number of units of pattern k, counted from 1, that recall changes."""
    pattern = transpose_patterns(P)[k - 1]
    return int((build_network(P).recall(pattern) != pattern).sum())


def convert_to_ball(value: Any) -> arb:
    """Return an int or a Fraction as a ball."""
    return arb(int(value.numerator)) / int(value.denominator)


def differentiate_lyapunov(W: Any, V: Any, gain: Any) -> Any:
    """Return the derivative of the Lyapunov function along the flow, by power series in time."""
    convert_array = np.vectorize(convert_to_ball, otypes=[object])
    W, V, gain = convert_array(np.atleast_2d(W)), convert_array(V), convert_to_ball(gain)
    velocity = W @ [(gain * value).tanh() for value in V] - V
    scaled = [gain * arb_series(list(terms), prec=2) for terms in zip(V, velocity, strict=True)]
    S = [1 - 2 / ((2 * x).exp() + 1) for x in scaled]
    integrals = sum(s * x + (1 - s * s).log() / 2 for s, x in zip(S, scaled, strict=True))
    quadratic_form = sum(weight * S[i] * S[j] for (i, j), weight in np.ndenumerate(W))
    return (integrals / gain - quadratic_form / 2)[1]


def evaluate_cyclotomic(coefficients: list[int], N: int) -> acb:
    """Return the polynomial with these `coefficients` at exp(2 pi i / N)."""
    root = (acb(2) / N).exp_pi_i()
    return sum((value * root**power for power, value in enumerate(coefficients)), acb(0))


def bind_transform(method: str, codes_symbol: str) -> dict[str, Any]:
    """Return definitions of T, T-hat and the codes as those of the library's transform of P."""

    def create_transform(P: Any) -> hopfield.Transform:
        return hopfield.decorrelate(transpose_patterns(P), method)

    return {
        r"\operatorname{codes}(P)": lambda P: create_transform(P).codes.T,
        r"\operatorname{forward}(P)": lambda P: create_transform(P).forward(),
        r"\operatorname{backward}(P)": lambda P: create_transform(P).backward(),
        codes_symbol: r"\operatorname{codes}(P)",
        "T": r"\operatorname{forward}(P)",
        r"\hat{T}": r"\operatorname{backward}(P)",
    }


def evaluate_spectrum(a: Any, f_x: int, f_y: int) -> acb:
    """Return the library's exact F_a(f_x, f_y) as a ball. The image `a` is indexed [y, x]."""
    spectrum = shift.exact_spectrum(np.atleast_2d(a))
    return evaluate_cyclotomic(spectrum[f_y, f_x].tolist(), len(spectrum)) / len(spectrum)
