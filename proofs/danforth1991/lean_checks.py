"""The theorems in lean/, as checks that run under `verify --lean`.

Each check names a theorem, and compares the Lean definitions in it with the literal oracles or
the library. None reads the claim's `statement`. A docstring says how its theorem differs from the
printed equation.
"""

from collections.abc import Callable, Iterable, Iterator
from math import comb
from pathlib import Path
from typing import Any

from exactrecall import hamming, kanerva, parity, scd
from exactrecall.claims import Check, lean, upto

from .oracles import cube, ternary

SOURCE_DIRECTORY = Path(__file__).with_name("lean")
ROW_DIMENSIONS = upto(8, thorough=10)  # for terms whose cost is polynomial in n
CUBE_DIMENSIONS = upto(4, thorough=5)
TERNARY_DIMENSIONS = upto(3, thorough=4)

Comparisons = Iterator[tuple[str, object]]


def _cite_theorem(
    module: str, theorem: str, n: Any = CUBE_DIMENSIONS
) -> Callable[[Callable[..., Comparisons]], Check]:
    """Return the decorator for a theorem that holds for every n, with comparisons at each `n`."""
    return lean(SOURCE_DIRECTORY / f"{module}.lean", f"Danforth.{theorem}", general=True, n=n)


# The shells: EQ 33 to 57


@_cite_theorem("Shells", "shells_commute")
def prove_shells_commute(_: object, n: int) -> Comparisons:
    """On the cube, entry by entry, for every $n$ and all integer radii, by induction on $n$."""
    yield from _compare_shells(n)


@_cite_theorem("Shells", "intersection_counts")
def prove_intersection_counts(_: object, n: int) -> Comparisons:
    """On the cube, for every $n$ and all integer radii: the counts are the two sides of EQ 34."""
    yield from _compare_shells(n)


@_cite_theorem("Shells", "kanerva_shell_sum")
def prove_shell_sum(_: object, n: int) -> Comparisons:
    """Entry by entry, for every $n$ and $r$: only the shell at the points' distance contributes."""
    yield from _compare_shells(n)
    yield from _compare_balls(n)
    radii = range(n + 1)
    yield _format_table(f"upTo {n}", "step y x"), [kanerva.Rule(n, r).profile for r in radii]


@_cite_theorem("Shells", "shell_last_bit")
def prove_last_bit_split(_: object, n: int) -> Comparisons:
    """For every $n$. The sum over the first $n - 1$ bits is written as their Hamming distance."""
    yield from _compare_shells(n)


@_cite_theorem("Shells", "shell_blocks")
def prove_shell_blocks(_: object, n: int) -> Comparisons:
    r"""Entry by entry, for every $n$ and every integer $\rho$. The last bits select the block."""
    yield from _compare_shells(n)


@_cite_theorem("Shells", "extend_inner_products")
def prove_extension_inner_products(_: object, n: int) -> Comparisons:
    r"""For every $n$ and any two vectors over a commutative ring, such as the reals. The factor
    $1/\sqrt{2}$ is any $c$ with $2c^2 = 1$, and the sign is any $s$ with $s^2 = 1$.
    """
    yield from _compare_extensions(n)


@_cite_theorem("Shells", "extend_eigenvector")
def prove_extension_eigenvector(_: object, n: int) -> Comparisons:
    r"""For every $n$ and any eigenvector of the shells $\rho$ and $\rho - 1$ over a commutative
    ring, such as the reals. The factor $c$ is arbitrary: $1/\sqrt{2}$ in EQ 46, and $1$ in EQ 48.
    The sign is any $s$ with $s^2 = 1$, and the block matrix is written as $S(n, \rho)$ (EQ 45).
    """
    yield from _compare_shells(n)
    yield from _compare_extensions(n)


@_cite_theorem("Eigenvalues", "hadamard_eigenvectors")
def prove_hadamard_eigenvectors(_: object, n: int) -> Comparisons:
    r"""For every $n$, the $2^n$ Walsh-Hadamard vectors are orthogonal eigenvectors of every shell.
    They are unnormalized, with entries $\pm 1$; their squared norm $2^n$ gives EQ 57 its factor.
    """
    yield from _compare_shell_eigenvalues(n)


# The eigenvalues: EQ 61 to 71


@_cite_theorem("Eigenvalues", "shellEigenvalue_recurrence")
def prove_eigenvalue_recurrence(_: object, n: int) -> Comparisons:
    r"""For every $n$, label and integer $\rho$. The eigenvalue is defined from the matrix, as the
    entry of $S \Psi_\alpha$ at the origin, where the unnormalized $\Psi_\alpha$ is $1$.
    """
    yield from _compare_shell_eigenvalues(n)


@_cite_theorem("Eigenvalues", "shellEigenvalue_outside")
def prove_eigenvalue_support(_: object, n: int) -> Comparisons:
    r"""For every $n$, label and integer $\rho \notin [0, n]$, since that shell is empty."""
    yield from _compare_shell_eigenvalues(n)


@_cite_theorem("Eigenvalues", "g_recurrence")
def prove_generating_recurrence(_: object, n: int) -> Comparisons:
    """For every $n$ and label, with $t$ in any commutative ring, by summing EQ 61."""
    yield from _compare_generating_functions(n)


@_cite_theorem("Eigenvalues", "g_product")
def prove_generating_product(_: object, n: int) -> Comparisons:
    """For every $n$ and label, with $t$ in any commutative ring, by induction from EQ 65."""
    yield from _compare_generating_functions(n)


@_cite_theorem("Eigenvalues", "g_powers")
def prove_generating_powers(_: object, n: int) -> Comparisons:
    """For every $n$ and label, with $t$ in any commutative ring, by induction from EQ 65."""
    yield from _compare_generating_functions(n)


@_cite_theorem("Eigenvalues", "shellEigenvalue_closed_form")
def prove_shell_eigenvalue_formula(_: object, n: int) -> Comparisons:
    r"""For every $n$, label and $\rho \ge 0$, the eigenvalue of the literal shell is the
    Krawtchouk polynomial of EQ 68, by induction on $n$.
    """
    yield from _compare_shell_eigenvalues(n)
    yield from _compare_coefficients(n)


@_cite_theorem("Eigenvalues", "ballEigenvalue_sum")
def prove_ball_eigenvalue_sum(_: object, n: int) -> Comparisons:
    """For every $n$, $r$ and label, the unnormalized Hadamard vector is an eigenvector of the
    literal rule, and its eigenvalue is the sum.
    """
    yield from _compare_shell_eigenvalues(n)
    yield from _compare_ball_eigenvalues(n)


@_cite_theorem("Eigenvalues", "ballEigenvalue_closed_form")
def prove_ball_eigenvalue_formula(_: object, n: int) -> Comparisons:
    """For every $n$, $r$ and label, with the eigenvalue defined from the literal rule."""
    yield from _compare_ball_eigenvalues(n)
    yield from _compare_coefficients(n)


# Parity: EQ 73 to 79


@_cite_theorem("EigenvalueParity", "parity_add")
def prove_parity_of_sum(_: object, n: int) -> Comparisons:
    """For all integers, by cases on their remainders modulo $2$."""
    yield from _compare_parities(n)


@_cite_theorem("EigenvalueParity", "parity_neg")
def prove_parity_of_negation(_: object, n: int) -> Comparisons:
    """For every integer, by cases on its remainder modulo $2$."""
    yield from _compare_parities(n)


@_cite_theorem("EigenvalueParity", "parity_recurrence")
def prove_parity_recurrence(_: object, n: int) -> Comparisons:
    r"""All three lines, for every $n$, label and integer $\rho$, from EQ 61, 73 and 74."""
    yield from _compare_shell_eigenvalues(n)
    yield from _compare_parities(n)


@_cite_theorem("Eigenvalues", "shellEigenvalue_zeros")
def prove_zero_label_eigenvalue(_: object, n: int) -> Comparisons:
    r"""For every $n$ and $\rho \ge 0$, from EQ 69 at weight $0$."""
    yield from _compare_shell_eigenvalues(n)
    yield from _compare_coefficients(n)


@_cite_theorem("EigenvalueParity", "parity_for_all_labels")
def prove_shell_eigenvalue_parity(_: object, n: int) -> Comparisons:
    r"""For every $n$, label and $\rho \ge 0$: modulo $2$, EQ 61 is Pascal's rule."""
    yield from _compare_shell_eigenvalues(n)
    yield from _compare_parities(n)


@_cite_theorem("ParityRule", "parity_rule", n=upto(4))
def prove_binomial_parity(_: object, n: int) -> Comparisons:
    r"""Lucas' theorem modulo $2$, for every $n$, $\rho$ and padding, by induction on the digits."""
    numbers = range(2**n)  # here n is the number of binary digits
    signs = [[(-1) ** parity.binomial_is_odd(row, rho) for rho in numbers] for row in numbers]
    yield _format_table(f"List.range {2**n}", "parity (choose x y)"), signs
    yield _format_table(f"List.range {2**n}", f"parityByBits {n} x y"), signs


@_cite_theorem("EigenvalueParity", "ballEigenvalue_parity")
def prove_ball_eigenvalue_parity(_: object, n: int) -> Comparisons:
    """All four lines, for every $n$, $r$ and label, from EQ 70, 73 and 77."""
    yield from _compare_shell_eigenvalues(n)
    yield from _compare_ball_eigenvalues(n)
    yield from _compare_parities(n)


@_cite_theorem("EigenvalueParity", "cumulative_rule", n=ROW_DIMENSIONS)
def prove_cumulative_parity(_: object, n: int) -> Comparisons:
    r"""For every $n$, each eigenvalue has the parity of the cumulative binomial coefficient, which
    for $n \ge 1$ is that of $\binom{n - 1}{r}$.
    """
    signs = [[(-1) ** parity.cumulative_is_odd(n, r)] * (n + 1) for r in range(n + 1)]
    yield from _compare_coefficients(n)
    yield _format_table(f"upTo {n}", f"parity (eigenvalue {n} x y)"), signs


@_cite_theorem("PowerOfTwo", "power_of_two", n=[1, 2, 4])
def prove_power_of_two(_: object, n: int) -> Comparisons:
    """For every power of two $n$ and $r < n$, all eigenvalues are odd and EQ 86 is an inverse."""
    yield from _compare_inverses(n)


# The inverse of Kanerva's rule: EQ 80 to 88


@_cite_theorem("Invertibility", "invertible_iff")
def prove_invertibility_criterion(_: object, n: int) -> Comparisons:
    """For every $n$ and $r$, over the rationals, on the left and on the right. If no eigenvalue is
    zero, EQ 86 is an inverse. Otherwise the rule maps a Hadamard vector to zero.
    """
    yield from _compare_ball_eigenvalues(n)
    yield from _compare_inverses(n)


@_cite_theorem("Invertibility", "inverse_spectral_sum")
def prove_spectral_sum(_: object, n: int) -> Comparisons:
    """Entry by entry, for every $n$, $r$ and rational left inverse. The Hadamard vectors are
    unnormalized, so the sum has the factor $2^{-n}$.
    """
    yield from _compare_ball_eigenvalues(n)
    yield from _compare_inverses(n)


@_cite_theorem("Invertibility", "inverse_by_weight")
def prove_inverse_by_weight(_: object, n: int) -> Comparisons:
    """The second and third lines, for every $n$, $r$ and rational left inverse. The first line is
    the second with $2^{-n}$ and the sign each written as two factors.
    """
    yield from _compare_sign_sums(n)
    yield from _compare_inverses(n)


@_cite_theorem("Reciprocity", "sign_sum_factors")
def prove_sign_sum_factors(_: object, n: int) -> Comparisons:
    r"""For every $n$, weight and pair of points. The exponent $\alpha^T(\dot{x} + x)$ is
    distributed, and $(-1)^{-1}$ is written as $(-1)^1$.
    """
    yield from _compare_sign_sums(n)


@_cite_theorem("Reciprocity", "sign_sum")
def prove_sign_sum(_: object, n: int) -> Comparisons:
    """For every $n$, weight and pair of points, with $(-1)^{-1}$ written as $(-1)^1$. The middle
    member is the definition of $C$ (EQ 68).
    """
    yield from _compare_sign_sums(n)
    yield from _compare_coefficients(n)


@_cite_theorem("Reciprocity", "reciprocity", n=ROW_DIMENSIONS)
def prove_reciprocity(_: object, n: int) -> Comparisons:
    """For every $n$: both sides are one sum over pairs of strings, of weights $w$ and $d$."""
    yield from _compare_coefficients(n)


@_cite_theorem("Invertibility", "inverse_closed_form")
def prove_kanerva_inverse(_: object, n: int) -> Comparisons:
    """For every $n$ and $r$, any rational left inverse has the entries of EQ 86, and that matrix is
    a two-sided inverse.
    """
    yield from _compare_inverses(n)


@_cite_theorem("Invertibility", "inverse_diagonal")
def prove_inverse_diagonal(_: object, n: int) -> Comparisons:
    """Every line, for every $n$ and $r$ with an inverse. Where $x'$ stands outside its sum, the
    entries of EQ 86 and EQ 41 are taken at the distance $d$.
    """
    yield from _compare_inverses(n)


# The Selected-Coordinate Design: EQ 90 to 108, and 171


@_cite_theorem("ScdInverse", "scd_product", n=TERNARY_DIMENSIONS)
def prove_scd_product(_: object, n: int) -> Comparisons:
    """For every $n$, with the rule defined by EQ 89, by induction on the coordinates."""
    yield from _compare_scd(n)


@_cite_theorem("ScdInverse", "scd_inverse_factors", n=TERNARY_DIMENSIONS)
def prove_scd_inverse_factors(_: object, n: int) -> Comparisons:
    """The matrix of EQ 105 is the two-sided inverse of $A(1)$, and for every $n$ its Kronecker
    power is that of $A(n)$. Factor $i$ is taken at coordinate $i$ of the two points.
    """
    yield from _compare_scd(n)
    product = "(∏ (a, b) ∈ x.zip y, oneBitInverse a b : Int)"
    yield _format_table(f"ternary {n}", product), ternary.build_matrix(n, scd.inverse).tolist()


@_cite_theorem("ScdInverse", "scd_inverse", n=TERNARY_DIMENSIONS)
def prove_scd_inverse(_: object, n: int) -> Comparisons:
    """For every $n$, EQ 106 is a two-sided inverse of the rule of EQ 89, with $0^0 = 1$."""
    yield from _compare_scd(n)


@_cite_theorem("ScdInverse", "counts_sum", n=TERNARY_DIMENSIONS)
def prove_scd_counts_sum(_: object, n: int) -> Comparisons:
    """For every $n$: each coordinate adds $1$ to exactly one of the three counts."""
    yield from _compare_scd(n)


@_cite_theorem("ScdInverse", "scd_inverse_corrected", n=TERNARY_DIMENSIONS)
def prove_corrected_scd_inverse(_: object, n: int) -> Comparisons:
    """For every $n$, EQ 171 with $k_0$ for $k_3$ is a two-sided inverse, with $0^0 = 1$."""
    yield from _compare_scd(n)


# Comparisons of the definitions in Definitions.lean


def _compare_shells(n: int) -> Comparisons:
    radii = range(-1, n + 2)
    yield _format_table(f"cube {n}", "distance x y"), cube.build_distances(n).tolist()
    shell = _format_table(f"cube {n}", "shell i x y")
    yield _format_map(radii, shell), [cube.build_shell(n, rho).tolist() for rho in radii]


def _compare_balls(n: int) -> Comparisons:
    ball = _format_table(f"cube {n}", "kanerva i x y")
    yield _format_map(range(n + 1), ball), [cube.build_ball(n, r).tolist() for r in range(n + 1)]


def _compare_extensions(n: int) -> Comparisons:
    extension = f"(cube {n}).map fun x => (cube {n + 1}).map (extend 3 i (hadamard x))"
    yield (
        _format_map([1, -1], extension),
        (3 * cube.build_hadamard(n + 1)).reshape(2, 2**n, -1).tolist(),
    )


def _compare_shell_eigenvalues(n: int) -> Comparisons:
    radii, labels = range(-1, n + 2), cube.list_points(n)
    yield from _compare_shells(n)
    vectors = [hamming.hadamard_vector(n, label) for label in labels]
    yield _format_table(f"cube {n}", "hadamard x y"), vectors
    yield (
        _format_map(radii, f"(cube {n}).map (shellEigenvalue {n} i)"),
        [[cube.get_shell_eigenvalue(n, rho, label) for label in labels] for rho in radii],
    )


def _compare_ball_eigenvalues(n: int) -> Comparisons:
    radii, labels = range(n + 1), cube.list_points(n)
    yield from _compare_balls(n)
    yield (
        _format_map(radii, f"(cube {n}).map (ballEigenvalue {n} i)"),
        [[cube.get_ball_eigenvalue(n, r, label) for label in labels] for r in radii],
    )


def _compare_generating_functions(n: int) -> Comparisons:
    arguments = range(-1, n + 1)  # enough to determine a polynomial of degree n
    rows = [cube.list_shell_eigenvalues(n, label) for label in cube.list_points(n)]
    yield f"(cube {n}).map weight", [cube.count_ones(label) for label in cube.list_points(n)]
    yield (
        _format_map(arguments, f"(cube {n}).map fun x => g {n} x (i : Int)"),
        [[sum(c * t**rho for rho, c in enumerate(row)) for row in rows] for t in arguments],
    )


def _compare_coefficients(n: int) -> Comparisons:
    indices = range(n + 1)
    coefficients = [[hamming.coefficient(d, n - w, w) for d in indices] for w in indices]
    eigenvalues = [kanerva.eigenvalues(n, r) for r in indices]
    yield f"(upTo {n}).map (choose {n})", [comb(n, w) for w in indices]
    yield _format_table(f"upTo {n}", f"C y ({n} - x) x"), coefficients
    yield _format_table(f"upTo {n}", f"krawtchouk {n} y x"), hamming.shell_table(n)
    yield _format_table(f"upTo {n}", f"eigenvalue {n} x y"), eigenvalues


def _compare_parities(n: int) -> Comparisons:
    signs = [(-1) ** parity.binomial_is_odd(n, rho) for rho in range(n + 1)]
    yield _format_map([n, -n], "parity i"), [(-1) ** n] * 2
    yield _format_map(range(n + 1), f"parity (choose {n} i)"), signs


def _compare_sign_sums(n: int) -> Comparisons:
    weights, points = range(n + 1), cube.list_points(n)
    sums = [[[cube.sum_signs(n, w, x, y) for y in points] for x in points] for w in weights]
    for sign in ("signProduct a x y", "(-1 : Int) ^ (dot a x + dot a y)"):
        yield _format_map(weights, _format_table(f"cube {n}", f"∑ a ∈ labels {n} i, {sign}")), sums


def _compare_inverses(n: int) -> Comparisons:
    radii = range(n + 1)
    invertible_radii = [r for r in radii if r not in kanerva.singular_radii(n)]
    yield from _compare_balls(n)
    yield from _compare_coefficients(n)
    yield (
        _format_map(invertible_radii, _format_table(f"cube {n}", f"kanervaInverse {n} i x y")),
        [cube.build_radial_matrix(kanerva.inverse(n, r)).tolist() for r in invertible_radii],
    )
    if n <= 3:  # the matrix products are slow in Lean's interpreter
        for predicate in ("AreInverse", "ProductIsIdentity"):
            term = f"decide ({predicate} (cube {n}) (kanerva i) (kanervaInverse {n} i))"
            yield _format_map(radii, term), [cube.compute_ball_rank(n, r) == 2**n for r in radii]


def _compare_scd(n: int) -> Comparisons:
    points = ternary.list_points(n)
    counts = [[[ternary.count_sums(x, y)[t] for y in points] for x in points] for t in range(4)]
    yield _format_map(range(4), _format_table(f"ternary {n}", "k i x y")), counts
    for name, entry in (("scd", scd.activation), ("scdInverse", scd.inverse)):
        yield _format_table(f"ternary {n}", f"{name} x y"), ternary.build_matrix(n, entry).tolist()
    if n <= 2:  # `AreInverse` can be false: the rule is its own inverse only for n = 0
        yield f"decide (AreInverse (ternary {n}) scd scd)", n == 0


def _format_table(indices: str, entry: str) -> str:
    """Return the Lean term for the square table of `entry`, with row index x and column index y."""
    return f"({indices}).map fun x => ({indices}).map fun y => {entry}"


def _format_map(values: Iterable[int], term: str) -> str:
    """Return the Lean term for the list of `term` at each i in `values`."""
    return f"{list(values)}.map fun i => {term}"
