"""Section 4: error correction as a series for the inverse (EQ 12-16, footnote 4).

In a Python statement, a step of size eta is part of the write operator `AT`, which is then
eta A^T. The report has eta = 1.
"""

from typing import Any

from exactrecall.claims import Assumption, Claim, Definition

from . import symbols
from .checks import series as checks

# Any operator on m addresses, symmetric or not.
VARIABLES = {
    "m": "positive integer, tested to 3",
    "A": r"real^{m \times m}",
    "y": "real^m",
    "t": "positive integer, tested to 3 (6 thorough)",
}
DEFINITIONS: dict[str, Any] = {
    "I_{k}": "identity_matrix",
    "I": "I_{m}",
    r"\dot{y}(0)": "0 y",
    r"\dot{y}(t)": r"\dot{y}(t-1) + A^{T} e(t-1)",  # EQ 12
    "e(t)": r"y - A\dot{y}(t)",  # EQ 13
}

# The library's memory. A is a tenth of Kanerva's rule, so that the report's step converges.
LIBRARY_VARIABLES = {
    "n": "positive integer, tested to 2 (3 thorough)",
    "r": "0..n",
    "y": "real^{2^n}",
}
LIBRARY: dict[str, Any] = {
    "m": "2^n",
    r"\operatorname{rule}(n, r)": symbols.build_scaled_rule,
    "A": r"\operatorname{rule}(n, r)",
    r"\operatorname{contents}(n, r, y, t)": symbols.get_contents,
    r"\dot{y}(t)": r"\operatorname{contents}(n, r, y, t)",
    r"\operatorname{reads}(n, r, y, t)": symbols.read_every_address,
    "e(t)": r"y - \operatorname{reads}(n, r, y, t)",
}

COMPLETE = "a finite space, and a symmetric rule whose eigenvectors are complete as in EQ 21"

eq12 = Definition(
    "eq12",
    "An epoch of error correction writes the errors into the memory by the transposed rule. With "
    "EQ 13 this is Landweber iteration, at step size $1$.",
    formula=r"\dot{y}(t) = \dot{y}(t-1) + A^{T} e(t-1)",
    variables=LIBRARY_VARIABLES,
    definitions=LIBRARY,
)

eq13 = Definition(
    "eq13",
    "The error is the data less the sums that are read.",
    formula=r"e(t-1) = y - A\dot{y}(t-1)",
    variables=LIBRARY_VARIABLES,
    definitions=LIBRARY,
    statement=lambda y, A, ydot: y - A * ydot,
    checks=[checks.compare_reported_error],
    mutants={"contents not read": lambda y, A, ydot: y - ydot},
)

eq14 = Claim(
    "eq14",
    "An epoch multiplies the contents by $I - A^T A$, and adds $A^T y$.",
    formula=r"\dot{y}(t) = A^T y + (I - A^T A) \dot{y}(t - 1)",
    statement=lambda A, AT, y, ydot: AT * y + (1 - AT * A) * ydot,
    checks=[checks.regroup_epoch],
    mutants={"$A A^T$": lambda A, AT, y, ydot: AT * y + (1 - A * AT) * ydot},
    uses=["eq12", "eq13"],
)

eq15 = Claim(
    "eq15",
    "From an empty memory, $t$ epochs leave a partial sum of the Neumann series of $I - A^T A$.",
    formula=r"\dot{y}(t) = \sum_{\tau=0}^{t-1} (I - A^T A)^{\tau} A^T y",
    statement=lambda one, A, AT, y, tau: (one - AT * A) ** tau * AT * y,  # a term of the sum
    checks=[checks.compare_iterates, checks.compare_float_iterates, checks.induct_on_epochs],
    mutants={r"from $\tau = 1$": lambda one, A, AT, y, tau: (one - AT * A) ** (tau + 1) * AT * y},
    uses=["eq12", "eq13"],
)

_CLOSED_FORMS = r"[I - (I - A^{T}A)]^{-1} A^{T}y, \\ &= [A^{T}A]^{-1} A^{T}y, \\ &= A^{-1}y"

eq16 = Claim(
    "eq16",
    "If the Neumann series converges, error correction tends to the inverse of the rule applied to "
    "the data. At the report's step size it diverges for the Selected-Coordinate Design, and for "
    r"Kanerva's rule with $r \ge 1$.",
    formula=r"\begin{aligned} \dot{y} &= \lim_{t \to \infty} \dot{y}(t), \\ "
    r"&= \sum_{\tau=0}^{\infty} (I - A^{T}A)^{\tau} A^{T}y, \\ &= "
    + _CLOSED_FORMS
    + r" \end{aligned}",
    not_evaluated="it has a limit and an infinite series of matrices; eq16-closed-forms evaluates "
    "its last three lines",
    domain="a finite space; the rule has an inverse; the series converges, as the report requires",
    statement=lambda one, A, AT, y: [
        (one - (one - AT * A)) ** -1 * AT * y,
        (AT * A) ** -1 * AT * y,
        A**-1 * y,
    ],
    checks=[checks.solve_for_fixed_point, checks.compare_with_limit],
    mutants={"the rule for its inverse": lambda one, A, AT, y: [A * y]},
    uses=["eq15"],
)

closed_forms = Claim(
    "eq16-closed-forms",
    "The last three lines of EQ 16 are equal.",
    formula=r"\begin{aligned} & " + _CLOSED_FORMS + r" \end{aligned}",
    domain="rules with an inverse, on a finite space",
    covers=["eq16"],
    statement=lambda one, A, AT, y: eq16.statement(one, A, AT, y),
    checks=[checks.solve_for_fixed_point],
    mutants=eq16.mutants,
)

equivalence = Claim(
    "error-correction-is-the-inverse",
    "Iterated error correction in a memory with every location is equivalent to one step of the "
    "inverse rule. EQ 16 supposes convergence, but the abstract and sections 2 and 9.4 do not.",
    domain=f"all data; {COMPLETE}; the rule has an inverse",
    covers=["eq16"],
    statement=lambda step, sigma_squared: step == 1,  # the steps that are said to converge
    checks=[checks.iterate_literal_rule],
    amendment=Assumption(
        r"The errors are written with a step $0 < \eta < 2/\sigma_{\max}^2$, where $\sigma_{\max}$ "
        r"is the largest singular value of $A$. At the report's $\eta = 1$ the series of EQ 16 "
        "diverges on almost all data, for the Selected-Coordinate Design and for Kanerva's rule "
        r"with $r \ge 1$.",
        formula=r"\dot{y}(t) = \dot{y}(t-1) + \eta A^T e(t-1), \qquad 0 < \eta < 2/\sigma_{\max}^2",
        statement=lambda step, sigma_squared: (step > 0) & (step * sigma_squared < 2),
        checks=[checks.iterate_literal_rule, checks.bound_each_eigenvalue, checks.validate_steps],
    ),
    mutants={"the bound included": lambda step, square: (step > 0) & (step * square <= 2)},
    uses=["eq16"],
    expect="conditional",
)

pseudo_inverse_limit = Claim(
    "limit-is-the-inverse",
    "EQ 16 extends to singular rules: if the series converges, its limit is $Xy$, where $X$ is the "
    "Moore-Penrose pseudo-inverse. That is the inverse if there is one.",
    formula=r"AXA = A, \qquad XAX = X, \qquad AX = XA",
    domain=f"{COMPLETE}; any positive step",
    variables=LIBRARY_VARIABLES | {"n": "positive integer, tested to 3"},
    definitions=LIBRARY
    | {
        r"\operatorname{pinv}(n, r)": symbols.build_pseudo_inverse,
        "X": r"\operatorname{pinv}(n, r)",
    },
    statement=lambda A, X: [(A * X * A, A), (X * A * X, X), (A * X, X * A)],
    checks=[checks.write_pseudo_inverse, checks.correct_singular_rule, checks.induct_on_component],
    mutants={"$AXA = X$": lambda A, X: [(A * X * A, X)]},
    uses=["eq15"],
    supplementary=True,
)

footnote4 = Claim(
    "footnote4",
    "Sparse data and a sparse memory have a counterpart of EQ 16. The footnote does not give it. "
    "Ours is that, if the observed points have independent rows of activations, error correction "
    "with a small step tends to a one-step rule that recalls them.",
    formula=r"\dot{y} = S^T (S S^T)^{-1} y",
    domain="$S$ has a row of activations for each observed point, and those rows are independent; "
    r"$0 < \eta < 2/\sigma_{\max}^2$; the eigenvectors of $S S^T$ are complete as in EQ 21",
    # One coordinate of the SCD: p marks the observed points, and q the locations.
    variables={"p, q": "{0,1}^3", "z": "real^3"},
    definitions={
        r"\operatorname{rule}(p, q)": symbols.build_sparse_rule,
        "S": r"\operatorname{rule}(p, q)",
        r"\operatorname{select}(z, p)": symbols.select_values,
        "y": r"\operatorname{select}(z, p)",
        r"\operatorname{fit}(p, q, z)": symbols.fit_data,
        r"\dot{y}": r"\operatorname{fit}(p, q, z)",
    },
    statement=lambda ST, gram_inverse, y: ST * gram_inverse * y,
    checks=[checks.correct_sparse_memory, checks.induct_on_sparse_error],
    mutants={"no inverse": lambda ST, gram_inverse, y: ST * y},
    uses=["error-correction-is-the-inverse"],
    supplementary=True,
)
