"""Sections 5.2 to 5.4: radial rules, their shells, and why those commute (EQ 28-39).

In Python statements, `x2`, `rho2` and `S2` are the report's x', rho' and S'.
"""

from typing import Any

from exactrecall.claims import Claim, Damage, Definition

from .. import lean_checks
from ..section6 import symbols as cube_symbols
from . import symbols
from .checks import shells as checks

# The cube and its literal shells. The rule f is any list of values w. Its matrix A(n), the
# eigenvalue of that, and the eigenvectors are the library's.
VARIABLES = cube_symbols.VARIABLES | {
    r"x', u, v, \mu, \nu": "{0,1}^n",
    r"\rho'": "0..n",
    "w": "real^{n+1}",
}
DEFINITIONS: dict[str, Any] = cube_symbols.DEFINITIONS | {
    r"f(\rho)": r"w_{\rho+1}",
    r"\operatorname{rule}(w)": symbols.build_library_rule,
    "A(n)": r"\operatorname{rule}(w)",
    r"\operatorname{eigenvalue}(w, a)": symbols.get_eigenvalue,
    r"\Lambda(n)": r"\operatorname{eigenvalue}(w, \alpha)",
    r"\operatorname{vector}(a)": cube_symbols.get_library_signs,
    r"\Psi(n)": r"\operatorname{vector}(\alpha)",
    r"\operatorname{krawtchouk}(n, \rho, k)": symbols.get_shell_eigenvalue,
    r"\lambda(n, \rho)": r"\operatorname{krawtchouk}(n, \rho, \|\alpha\|)",
}

# The integer lattice, which has no boundary (footnote 6). On the cube its norm is Hamming's.
LATTICE_VARIABLES = {"n": "positive integer, tested to 3 (5 thorough)", "x, x', u": "integer^n"}
LATTICE: dict[str, Any] = {
    r"\|x\|": r"\sum_{i=1}^{n} |x_i|",
    "d_{n}(x, y)": r"\sum_{i=1}^{n} |x_i - y_i|",
    r"\operatorname{partner}(x, y, u)": symbols.find_exchanged_point,
    "v": r"\operatorname{partner}(x, x', u)",
}

CUBE = "the cube, for every $n$; footnote 6 sets aside spaces with a boundary"
NO_BOUNDARY = (
    "a space that is closed under this map, as footnote 6 assumes: a normed space, the integer "
    "lattice, or the cube with addition modulo $2$"
)
DOT_LOST = "The address has lost its dot."
SMALL_CUBES = {"n": "natural, tested to 2 (4 thorough)"}

eq28 = Definition(
    "eq28",
    "A radial kernel is a function of the distance between input and address.",
    formula=r"A_{x,x}(n) = f(d_n(x, \dot{x}))",
    damage=Damage(DOT_LOST, restored=r"A_{x,\dot{x}}(n) = f(d_n(x, \dot{x}))"),
    mutants={"the bits that agree": r"A_{x,\dot{x}}(n) = f(n - d_n(x, \dot{x}))"},
)

eq29 = Definition(
    "eq29",
    r"The shell of radius $\rho$ is $1$ between points at exactly that distance.",
    formula=r"S_{x,x}(n,\rho) = \begin{cases} 1 & d_n(x,x) = \rho, \\ "
    r"0 & \text{otherwise.} \end{cases}",
    damage=Damage(
        DOT_LOST,
        restored=r"S_{x,\dot{x}}(n,\rho) = \begin{cases} 1 & d_n(x,\dot{x}) = \rho, \\ "
        r"0 & \text{otherwise.} \end{cases}",
    ),
    definitions={r"S(n, \rho)": symbols.build_library_shell},
)

eq30 = Claim(
    "eq30",
    "A radial kernel is the sum of the shells, each weighted by the rule at its radius.",
    formula=r"A(n) = \sum_{\rho} S(n, \rho) f(\rho)",
    domain="finite spaces",
    statement=lambda S, f, rho: S(rho) * f(rho),  # a term of the sum
    checks=[checks.induct_on_radius],
    mutants={r"$f(\rho + 1)$": lambda S, f, rho: S(rho) * f(rho + 1)},
    uses=["eq28", "eq29"],
)

eq31 = Claim(
    "eq31",
    "On an eigenvector of every shell, a radial kernel has the sum of the shells' eigenvalues, "
    "weighted as in EQ 30.",
    formula=r"\Lambda(n) = \sum_{\rho} \lambda(n, \rho) f(\rho)",
    domain="finite spaces; a vector that is an eigenvector of every shell, as the report requires",
    definitions={r"\lambda(n, \rho)": r"\lambda_{\alpha}(n, \rho)"},
    statement=lambda eigenvalue, f, rho: eigenvalue(rho) * f(rho),  # a term of the sum
    checks=[checks.apply_each_shell],
    mutants={r"$f(\rho + 1)$": lambda eigenvalue, f, rho: eigenvalue(rho) * f(rho + 1)},
    uses=["eq30"],
)

one_basis = Claim(
    "one-basis-for-radial-rules",
    "In all memories with radial rules, the eigenvectors of the shells are one basis that serves "
    "every rule (section 5.2).",
    domain="finite spaces whose shells commute, as footnote 6 assumes",
    statement=lambda commute: commute,  # the spaces to which it applies
    checks=[checks.count_common_eigenvectors, checks.project_onto_eigenspaces],
    mutants={"the shells do not commute": lambda commute: not commute},
    uses=["commuting-operators", "eq31"],
)

eq32 = Definition(
    "eq32",
    "The eigenvalue problem for one shell.",
    formula=r"S(n, \rho)\Psi(n, \rho) = \lambda(n, \rho)\Psi(n, \rho)",
    definitions={r"\Psi(n, \rho)": r"\operatorname{signs}(\alpha)"},
)

common_eigenvectors = Claim(
    "commuting-operators",
    "Shells that commute have a common set of eigenvectors (section 5.3): project any vector onto "
    "an eigenspace of each in turn.",
    domain="finite spaces, and shells whose orthonormal eigenvectors are complete, as in EQ 22",
    statement=lambda P, Q, y: P * Q * y,
    checks=[checks.project_twice],
    mutants={"projected once": lambda P, Q, y: P * y},
    uses=["eq22", "eq24"],
)

eq33 = Claim(
    "eq33",
    "Any two shells commute. On the cube they generate the Bose-Mesner algebra of the Hamming "
    "scheme.",
    formula="SS' = S'S",
    domain=CUBE,
    variables={"n": "natural, tested to 4 (6 thorough)"},
    definitions={"S": r"S(n, \rho)", "S'": r"S(n, \rho')"},
    statement=lambda S, S2: (S * S2, S2 * S),
    checks=[checks.commute_generating_functions, lean_checks.prove_shells_commute],
    mutants={"they anticommute": lambda S, S2: (S * S2, -S2 * S)},
    uses=["eq29"],
)

eq34 = Claim(
    "eq34",
    "The two products of two shells agree entry by entry.",
    formula=r"\sum_{\mu} S_{x,\mu}(n,\rho) S_{\mu,x'}(n,\rho') = "
    r"\sum_{\nu} S_{x,\nu}(n,\rho') S_{\nu,x'}(n,\rho)",
    domain=CUBE,
    variables=SMALL_CUBES,
    statement=lambda S, S2: (list(S * S2), list(S2 * S)),
    checks=[checks.commute_generating_functions, lean_checks.prove_shells_commute],
    mutants={r"$\rho'$ twice": lambda S, S2: (list(S * S2), list(S2 * S2))},
    uses=["eq29"],
)

eq35 = Claim(
    "eq35",
    r"As many points lie $\rho$ from $x$ and $\rho'$ from $x'$ as lie $\rho'$ from $x$ and $\rho$ "
    "from $x'$.",
    formula=r"\begin{gathered} \sum_{u} I \left[ d_n(x, u) = \rho \& d_n(u, x') = \rho' \right] \\ "
    r"= \sum_{v} I \left[ d_n(x, v) = \rho' \& d_n(v, x') = \rho \right] \end{gathered}",
    domain=CUBE,
    variables=SMALL_CUBES,
    statement=lambda d, x, x2, v, rho, rho2: (d(x, v) == rho2) & (d(v, x2) == rho),
    checks=[checks.pair_terms, lean_checks.prove_intersection_counts],
    mutants={"or for and": lambda d, x, x2, v, rho, rho2: (d(x, v) == rho2) | (d(v, x2) == rho)},
    uses=["eq36", "eq37", "eq38"],
)

eq36 = Claim(
    "eq36",
    "This one-to-one map pairs each point $u$ with a point $v$ whose distances from $x$ and $x'$ "
    "are exchanged.",
    formula="u + v = x + x'",
    domain=NO_BOUNDARY,
    variables=LATTICE_VARIABLES,
    definitions=LATTICE,
    statement=lambda x, x2, u: x + x2 - u,
    checks=[checks.reflect_differences],
    mutants={"$x'$ left out": lambda x, x2, u: x - u},
)

footnote6 = Claim(
    "footnote6",
    "A boundary can make the map of EQ 36 impossible. The line of three points is an example.",
    statement="three points on a line",
    checks=[checks.find_noncommuting_shells],
    mutants={"the cube is an example": "two bits"},
)

eq37 = Claim(
    "eq37",
    "The point $v$ of EQ 36 is as far from $x$ as $u$ is from $x'$.",
    formula=r"d_n(x, v) = ||x - v|| = ||x - (x + x' - u)|| = ||u - x'|| = d_n(u, x')",
    domain=NO_BOUNDARY,
    variables=LATTICE_VARIABLES,
    definitions=LATTICE,
    statement=lambda x, x2, u, v: [x - v, x - (x + x2 - u), u - x2],
    checks=[checks.compare_norm_arguments],
    mutants={"as far as $u$ is from $x$": lambda x, x2, u, v: [x - v, u - x]},
    uses=["eq36"],
)

eq38 = Claim(
    "eq38",
    "The point $v$ of EQ 36 is as far from $x'$ as $u$ is from $x$.",
    formula=r"d_n(v, x') = ||v - x'|| = ||(x + x' - u) - x'|| = ||x - u|| = d_n(x, u)",
    domain=NO_BOUNDARY,
    variables=LATTICE_VARIABLES,
    definitions=LATTICE,
    statement=lambda x, x2, u, v: [v - x2, (x + x2 - u) - x2, x - u],
    checks=[checks.compare_norm_arguments],
    mutants={"as far as $u$ is from $x'$": lambda x, x2, u, v: [v - x2, x2 - u]},
    uses=["eq36"],
)

eq39 = Claim(
    "eq39",
    "One set of eigenvectors serves the shells of every radius. On the cube these are the "
    "Walsh-Hadamard vectors, and the eigenvalues are Krawtchouk polynomials.",
    formula=r"S(n, \rho)\Psi(n) = \lambda(n, \rho)\Psi(n)",
    domain=CUBE,
    statement=lambda S, eigenvalue, Psi: (S * Psi, eigenvalue * Psi),
    checks=[checks.diagonalize_generating_function, lean_checks.prove_hadamard_eigenvectors],
    mutants={r"$\lambda^2$": lambda S, eigenvalue, Psi: (S * Psi, eigenvalue**2 * Psi)},
    uses=["eq29"],
)
