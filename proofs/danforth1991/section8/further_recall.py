"""The further work that section 8 leaves: when a radial memory recalls totally."""

from exactrecall.claims import Claim

from . import symbols
from .checks import recall as checks
from .unchecked import FUBINI, MEAN_VALUE

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

_MULTIPLE_INTEGRAL = (
    "it integrates an arbitrary pattern over $n$ dimensions, and the equation checker integrates "
    "only along a line"
)

total_recall_over_all_space = Claim(
    "total-recall-over-all-space",
    "Write a pattern $y$ with the truncated EQ 166, continue the contents $w$ beyond the ball by "
    r"their Bessel formula, and read over $\mathbb{R}^n$. Every address of the ball returns the "
    "projection $Py$ on the modes kept.",
    formula=r"\int_{\mathbb{R}^n} f(\|x - \dot{x}\|) w(\dot{x}) d\dot{x} = (Py)(x), \qquad"
    r" w(\dot{x}) = \int_{\|x'\| \le a} A^{-1}(\dot{x}, x') y(x') dx'",
    not_evaluated=_MULTIPLE_INTEGRAL,
    domain=r"$f$ is integrable over $\mathbb{R}^n$; the eigenvalues are the true ones, and none "
    "kept is zero",
    statement=lambda pattern, projection: projection,
    checks=[checks.read_space_with_library, checks.read_space_on_grid],
    mutants={"the whole pattern returns": lambda pattern, projection: pattern},
    rests_on=[MEAN_VALUE, FUBINI],
    supplementary=True,
)

total_recall_inside_the_ball = Claim(
    "total-recall-inside-the-ball",
    "If $f$ is zero beyond $s$, a read over the ball alone returns the projection at every address "
    "within $a - s$ of the center.",
    formula=r"\int_{\|\dot{x}\| \le a} f(\|x - \dot{x}\|) w(\dot{x}) d\dot{x} = (Py)(x)"
    r" \quad \text{for } \|x\| \le a - s",
    not_evaluated=_MULTIPLE_INTEGRAL,
    domain="as for total-recall-over-all-space",
    statement=lambda a, s: a - s,
    checks=[checks.read_ball_on_grid, checks.read_ball_with_library],
    mutants={"a margin of $s/2$ is enough": lambda a, s: a - s / 2},
    uses=["total-recall-over-all-space"],
    rests_on=[MEAN_VALUE, FUBINI],
    supplementary=True,
)

total_recall_without_truncation = Claim(
    "total-recall-without-truncation",
    r"For odd $n$, the exponential rule $e^{-\rho/s}$ has an exact inverse on $\mathbb{R}^n$, "
    "which is a differential operator.",
    formula=r"w = \frac{(1 - s^2\nabla^2)^{(n+1)/2} \, y}{2^n \pi^{(n-1)/2}"
    r" \Gamma\left(\tfrac{n+1}{2}\right) s^n}",
    not_evaluated="it applies a power of a differential operator to an arbitrary pattern. Its "
    "Fourier multiplier is the reciprocal of the formula of exponential-eigenvalue, which is "
    "evaluated",
    domain="$n$ is odd; $y$ has compact support and $n + 1$ continuous derivatives",
    statement=checks.get_local_inverse,
    checks=[checks.apply_to_plane_wave, checks.recall_polynomial_bump],
    mutants={"$+ s^2$": lambda n, s, laplacian: checks.get_local_inverse(n, s, -laplacian)},
    uses=["exponential-eigenvalue"],
    rests_on=["Fourier inversion"],
    supplementary=True,
)
