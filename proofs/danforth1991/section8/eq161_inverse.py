"""Section 8.4: the inverse of a radial rule (EQ 161-166), and the remarks that follow it."""

from functools import partial
from math import inf
from typing import Any

from exactrecall.claims import Assumption, Claim, Correction, Damage

from ..oracles.radial_exact import dot, omega
from ..oracles.radial_solutions import (
    SCALE_MUTANTS,
    get_printed_shell_eigenvalue,
    get_shell_eigenvalue,
)
from . import symbols
from .checks import inverse as checks
from .unchecked import FUBINI, MEAN_VALUE

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

# The full series has no value at a point. Each formula is evaluated with its indices in these
# ranges, and compared with the library's kernel on the same modes.
_INDICES = {
    "k": f"1..{symbols.ZERO_COUNT}",
    "l": rf"0..\min({symbols.MAX_DEGREE}, n)",
    "m": "1..n^2",
}
_GAUSSIAN_EIGENVALUE = (
    rf"(2\pi ({symbols.SCALE})^2)^{{n/2}} e^{{-({symbols.SCALE})^2 \omega_{{k,l}}^2 / 2}}"
)
_SYMBOLS: dict[str, Any] = symbols.POINTS | {
    "A^{-1}(v, w)": symbols.evaluate_inverse,
    r"\Lambda_{k,l}": _GAUSSIAN_EIGENVALUE,
    r"\Psi_{k,l,m}(v)": r"R_{k,l}(\|v\|) Y_{l,m}(\frac{1}{\|v\|} v)",  # EQ 158
}

# EQ 161-165 display one series. Its statement is the radius over which the memory is read.
_SERIES: dict[str, Any] = {
    "variables": _INDICES | {"n": "positive integer, tested to 3 (8 thorough)"},
    "definitions": _SYMBOLS,
    "domain": r"$\Lambda$ is the true eigenvalue, and is not zero. The formula is evaluated on "
    "finitely many modes",
    "statement": 1,
    "checks": [checks.recall_lowest_mode],
    "mutants": {"a slightly larger ball is enough": 9 / 8},
    "rests_on": [MEAN_VALUE, FUBINI],
    "expect": "erratum",
}
_READ_OVER_ALL_SPACE = Correction(
    "The step is right on finitely many modes. The series is that of EQ 161, and needs the same "
    "correction.",
    statement=inf,
    consequence_of="complete-solution",
)

eq161 = Claim(
    "eq161",
    "The inverse of the rule in the ball is the sum over the modes, each divided by its "
    "eigenvalue.",
    formula=r"A^{-1}(\dot{x}, x) = \sum_{k, l, m} \frac{\Psi_{k, l, m}(\dot{x})"
    r" \Psi^*_{k, l, m}(x)}{\Lambda_{k, l}}",
    amendment=Correction(
        "A read over the ball does not return every pattern. Keep finitely many modes, continue "
        r"them beyond the ball and read over $\mathbb{R}^n$: that returns the pattern's projection "
        "on those modes.",
        statement=inf,
        checks=[checks.recall_lowest_mode, checks.recall_two_modes],
        consequence_of="complete-solution",
    ),
    uses=["eq18", "eq26", "eq156", "eq158", "eq160"],
    **_SERIES,
)

eq162 = Claim(
    "eq162",
    "The series of EQ 161, with each mode written as a product.",
    formula=r"A^{-1}(\dot{x}, x) = \sum_{k, l, m} \frac{[R_{k, l}(\dot{r})Y_{l, m}(\dot{\Omega})]"
    r" [R_{k, l}(r)Y_{l, m}(\Omega)]^{*}}{\Lambda_{k, l}}",
    amendment=_READ_OVER_ALL_SPACE,
    uses=["eq158", "eq161"],
    **_SERIES,
)

eq163 = Claim(
    "eq163",
    "The series of EQ 161, with the radial factors taken out of the sum over $m$.",
    formula=r"A^{-1}(\dot{x}, x) = \sum_{k, l} \left(\frac{R_{k, l}(\dot{r}) R^{*}_{k, l}(r)}"
    r"{\Lambda_{k, l}} \right) \left(\sum_{m} Y_{l, m}(\dot{\Omega}) Y^{*}_{l, m}(\Omega) \right)",
    amendment=_READ_OVER_ALL_SPACE,
    uses=["eq162"],
    **_SERIES,
)

eq164 = Claim(
    "eq164",
    "The series of EQ 161, with the sum over $m$ written as a Gegenbauer polynomial.",
    formula=r"A^{-1}(\dot{x}, x) = \sum_{k, l} \left(\frac{R_{k, l}(\dot{r}) R^{*}_{k, l}(r)}"
    r"{\Lambda_{k, l}} \right) \left(\frac{C_{l}(\dot{u} \cdot u)}{K_{l}} \right)",
    amendment=_READ_OVER_ALL_SPACE,
    uses=["eq143", "eq163"],
    **_SERIES,
)

eq165 = Claim(
    "eq165",
    "The series of EQ 161, with the angular factor taken out of the sum over $k$.",
    formula=r"A^{-1}(\dot{x}, x) = \sum_{l} \left(\sum_{k} \frac{R_{k, l}(\dot{r}) R^{*}_{k, l}(r)}"
    r"{\Lambda_{k, l}} \right) \left(\frac{C_{l}(\dot{u} \cdot u)}{K_{l}} \right)",
    amendment=_READ_OVER_ALL_SPACE,
    uses=["eq164"],
    **_SERIES,
)

kernel_in_bessel_functions = Claim(
    "kernel-in-bessel-functions",
    "Term by term, the sum in EQ 166 as restored is that of EQ 165 with EQ 153 and EQ 155 put in.",
    domain="$Z = J$",
    covers=["eq166"],
    statement=checks.get_bessel_term,
    checks=[checks.substitute_radial_factor],
    mutants={r"a factor $\omega$": lambda n, degree: checks.get_bessel_term(n, degree) * omega},
    uses=["eq155"],
)

_BEFORE_EIGENVALUE = (
    r"A^{-1}(\dot{x}, x) = (\dot{r}r)^{-\left(\frac{n}{2}-1\right)} \sum_{l} \left(\sum_{k}"
    r" \frac{Z_{\frac{n}{2}-1+l}(\omega_{k,l}\dot{r}) Z^{*}_{\frac{n}{2}-1+l}(\omega_{k,l}r)}{"
)
_FROM_EIGENVALUE = (
    r"\Lambda_{k,l} \int_{0}^{a} Z^{2}_{\frac{n}{2}-1+l}(\omega_{k,l}r) r dr} \right)"
    r" \left(\frac{C_{l}(\dot{u} \cdot u)}{K_{l}} \right)"
)

eq166 = Claim(
    "eq166",
    "The inverse of a radial rule in Bessel functions, with the eigenvalues of EQ 159 and EQ 160.",
    formula=r"A^{-1}(\dot{x}, x) = (\dot{r}r)^{-\binom{n}{2}-1} \sum_{l} \left(\sum_{k}"
    r" \frac{Z_{n}}{\frac{2}{2}-1+l} \frac{(\omega_{k,l}\dot{r})Z_{n-1+l}^{*}(\omega_{k,l}r)}"
    r"{\Lambda_{k,l}"
    r" \int_{0}^{2} Z_{n-1+l}^{2} (\omega_{k,l}r)r dr} \right) \left(\frac{C_{l}(\dot{u} \cdot u)}"
    r"{K_{l}} \right)",
    domain="$Z = J$; for $n = 2$, $C_l / K_l$ is its limit. The formula is evaluated on finitely "
    f"many modes, against the library's inverse of a Gaussian rule of scale ${symbols.SCALE}$, for "
    f"$a = {symbols.RADIUS}$ and two fixed points",
    variables=_INDICES | {"l": "0..1"},
    where=symbols.EVEN_DIMENSION + r", n > 2",
    definitions=_SYMBOLS
    | {
        "A^{-1}(v, w)": partial(symbols.evaluate_inverse, max_degree=1),
        r"\Lambda_{k,l}": f"{_GAUSSIAN_EIGENVALUE} / ({symbols.MISSING_FACTOR})",  # EQ 159 and 160
    },
    damage=Damage(
        "The exponent and the orders are broken up, and the upper limit $a$ reads 2. EQ 153, 155 "
        "and 165 give them.",
        restored=_BEFORE_EIGENVALUE + _FROM_EIGENVALUE,
    ),
    # A function of its own, so that other calls of the oracle are no dependency on this claim.
    statement=lambda n: get_printed_shell_eigenvalue(n),
    checks=[checks.recall_at_center],
    amendment=Correction(
        r"Multiply $\Lambda$ by $(2\pi)^{n/2} \omega_{k,l}^{1-n}$ (EQ 136), and truncate and read "
        "as for EQ 161. The full series diverges at the center, but EQ 18 asks only for a "
        "distribution: in a test of the exponential rule on an interval, its partial sums recall a "
        "smooth interior pattern with an error that falls with the number of modes. That fails "
        "for some other rules.",
        formula=_BEFORE_EIGENVALUE + symbols.MISSING_FACTOR + _FROM_EIGENVALUE,
        statement=get_shell_eigenvalue,
        checks=[checks.recall_at_center, checks.write_and_read, checks.compare_with_library],
        consequence_of="eq136",
    ),
    mutants=SCALE_MUTANTS,
    uses=["eq159", "eq165", "kernel-in-bessel-functions"],
    affects=["eq173"],
    rests_on=[MEAN_VALUE, FUBINI],
    expect="erratum",
)

inverse_series_diverges = Claim(
    "inverse-series-diverges",
    "At the center, the terms of EQ 166 do not tend to zero, so the series is not a function. "
    r"This is no error: the series of the $\delta$ in EQ 18 diverges there too.",
    domain=r"$f$ is integrable over $\mathbb{R}^n$; the eigenvalues are the true ones",
    covers=["eq166"],
    statement=lambda R, eigenvalue: R * R / eigenvalue,
    checks=[checks.compare_terms_at_center],
    mutants={r"times $\Lambda$": lambda R, eigenvalue: R * R * eigenvalue},
    rests_on=[
        r"the Riemann-Lebesgue lemma, by which $\Lambda$ tends to zero",
        "the size of $J$ at large arguments, by which $R(0)$ does not",
    ],
    supplementary=True,
)

inverse_series_recalls = Claim(
    "inverse-series-recalls",
    "As a distribution, EQ 166 can be the inverse in the ball. A smooth pattern that vanishes near "
    "the boundary is recalled with an error that falls from 10 to 40, 160 and 320 modes, to below "
    "$10^{-5}$. Not every rule has this property.",
    domain=r"$n = 1$, $a = 1$, $f = e^{-\rho}$ with its true eigenvalues, and one pattern",
    covers=["eq166"],
    statement=checks.EXPONENTIAL_RULE,
    checks=[checks.measure_recall_error],
    mutants={r"$f = (5 + 3\rho) e^{-\rho}$, whose inverse is not local": checks.NONLOCAL_RULE},
    rests_on=["the decrease of the error beyond the numbers of modes tried"],
    supplementary=True,
)

inverse_depends_on_distance = Claim(
    "inverse-depends-on-distance",
    "By symmetry, the inverse of EQ 166 depends only on the distance between its arguments.",
    domain="the full series with the true eigenvalues, as a distribution",
    covers=["eq166"],
    statement=checks.compute_squared_distance,
    checks=[checks.compare_off_diagonal],
    amendment=Correction(
        "In general it also depends on the distance of each point from the center. Translation is "
        r"a symmetry of $\mathbb{R}^n$, but not of the ball.",
        formula=r"A^{-1}(\dot{x}, x) = g(\|\dot{x}\|, \|x\|, \|x - \dot{x}\|)",
        statement=lambda p, q: (dot(p, p), dot(q, q), checks.compute_squared_distance(p, q)),
        checks=[checks.recover_inner_product, checks.compare_lattice_pairs],
        consequence_of="complete-solution",
    ),
    mutants={"one norm is enough": lambda p, q: (dot(q, q), checks.compute_squared_distance(p, q))},
    uses=["inverse-is-rotation-invariant"],
    expect="erratum",
)

inverse_is_rotation_invariant = Claim(
    "inverse-is-rotation-invariant",
    "EQ 166 depends on two norms and an inner product, which no orthogonal map changes.",
    covers=["eq166"],
    statement=lambda x_dot, x: [dot(x_dot, x_dot), dot(x, x), dot(x_dot, x)],
    checks=[checks.transform_coordinate_plane, checks.reflect_library_kernel],
    mutants={"first coordinates only": lambda p, q: [dot(p, p), dot(q, q), p[0] * q[0]]},
    uses=["kernel-in-bessel-functions"],
)

inverse_for_every_rule = Claim(
    "inverse-for-every-rule",
    "EQ 166 gives an inverse for each rule $f$.",
    domain="$f$ is integrable; finitely many modes",
    covers=["eq166"],
    statement=lambda eigenvalues: True,
    checks=[checks.invert_spherical_rule],
    amendment=Assumption(
        "No eigenvalue is zero. The spherical rule whose radius is $a$ fails this condition in "
        "every dimension, on each mode with $l = 1$.",
        statement=lambda eigenvalues: 0 not in eigenvalues,
    ),
    mutants={"the first eigenvalue decides": lambda eigenvalues: eigenvalues[0] != 0},
    uses=["eq166", "singular-spherical-rule"],
    rests_on=[MEAN_VALUE, FUBINI],
    expect="conditional",
)

singular_spherical_rule = Claim(
    "singular-spherical-rule",
    "In every dimension, the spherical rule whose radius is $a$ has the eigenvalue zero on every "
    "mode with $l = 1$.",
    statement=1,
    checks=[checks.factor_spherical_eigenvalue],
    mutants={"$l = 0$": 0},
    uses=["eq151", "spherical-eigenvalue"],
    supplementary=True,
)
