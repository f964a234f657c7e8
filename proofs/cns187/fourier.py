"""Problem 4.3: translation invariance by Fourier transforms."""

from typing import Any

import numpy as np

from exactrecall.claims import Claim, Damage

from .checks import fourier as checks
from .symbols import FONT, evaluate_spectrum

VARIABLES = {"a": r"integer^{N \times N}", "u, v, d_x, d_y": "0..N-1"}
DEFINITIONS: dict[str, Any] = {
    "F_{a}(u, v)": evaluate_spectrum,
    r"f_{\mathrm{x}}": "u",
    r"f_{\mathrm{y}}": "v",
}

transform = Claim(
    "fourier-transform",
    "The two-dimensional discrete Fourier transform, whose values are complex in general.",
    formula=r"F_a(f_x,f_y) = rac{1}{N} \sum_{y=0}^{N-1} \sum_{x=0}^{N-1} a(x,y) "
    r"e^{rac{2\pi}{N} i x f_x} e^{rac{2\pi}{N} i y f_y}",
    damage=Damage(
        'Our copy has "rac" three times where a fraction must be meant.',
        restored=r"F_a(f_x,f_y) = \frac{1}{N} \sum_{y=0}^{N-1} \sum_{x=0}^{N-1} a(x,y) "
        r"e^{\frac{2\pi}{N} i x f_x} e^{\frac{2\pi}{N} i y f_y}",
    ),
    definitions={"a(x, y)": "a_{y+1,x+1}", "e": "euler_number", "i": "imaginary_unit"},
    covers=["4.3.1"],
    statement=lambda z, N, x_power, y_power: z**x_power * z**y_power / N,
    checks=[checks.check_float_spectrum],
    mutants={"conjugate": lambda z, N, x_power, y_power: z**-x_power * z**-y_power / N},
    expect="illegible",
)

# Problem 4.3.1

shift_theorem = Claim(
    "4.3.1",
    r"The shift theorem: a cyclic shift preserves the modulus at each frequency. It multiplies $F$ "
    r"by $e^{-2 \pi i (d_x f_x + d_y f_y) / N}$.",
    formula=r"||F_a(f_x, f_y)|| = ||F_b(f_x, f_y)||",
    definitions={
        r"\|z\|": "|z|",
        r"\operatorname{shift}(a, u, v)": lambda a, u, v: np.roll(a, (-v, -u), (0, 1)),
        "b": r"\operatorname{shift}(a, d_x, d_y)",
    },
    domain="$b(x, y) = a(x + d_x, y + d_y)$, with addition modulo $N$",
    statement=lambda d_x, d_y, f_x, f_y: -(d_x * f_x + d_y * f_y),
    checks=[checks.prove_shift_theorem, checks.check_phase_factor],
    mutants={
        "$F$ itself is invariant": lambda d_x, d_y, f_x, f_y: 0,
        "conjugate factor": lambda d_x, d_y, f_x, f_y: d_x * f_x + d_y * f_y,
    },
)

# Problem 4.3.2

converse = Claim(
    "moduli-identify",
    "The shift theorem has no converse. Two images have equal moduli if and only if their cyclic "
    "autocorrelations are equal (Wiener-Khinchin), and they need not be shifts of each other.",
    covers=["4.3.2"],
    statement=lambda a, b: checks.compute_autocorrelation(a) == checks.compute_autocorrelation(b),
    checks=[checks.check_equal_moduli],
    mutants={
        "only shifts": checks.is_shift,
        "equal sums, up to sign": lambda a, b: abs(a.sum()) == abs(b.sum()),
    },
    supplementary=True,
)
collision = Claim(
    "4.3.2",
    "The 9 is the 6 rotated by 180 degrees, so they have equal moduli. No other digits do.",
    domain=FONT,
    statement=[(6, 9, "turn")],
    checks=[checks.find_digit_collisions],
    mutants={"no collision": [], "2 and 5 too": [(2, 5, "turn"), (6, 9, "turn")]},
    supplementary=True,
)
symmetries = Claim(
    "turn-and-negation",
    "A rotation by 180 degrees and a negation each preserve the moduli.",
    covers=["4.3.2"],
    statement=lambda a: [a[::-1, ::-1], -a],
    checks=[checks.check_symmetries],
    mutants={"90 degrees": lambda a: [np.rot90(a)], "a reflection": lambda a: [a[:, ::-1]]},
    supplementary=True,
)
homometric = Claim(
    "homometric",
    r"Some $10 \times 10$ images are homometric: they have equal moduli, though no shift, rotation "
    r"by 180 degrees or negation relates them. One pair has its dark pixels at $U + V$ and at "
    r"$U - V$, for $U = \{(0, 0), (1, 0), (0, 1)\}$ and $V = 2U$.",
    covers=["4.3.2"],
    statement=lambda u, v: u - v,
    checks=[checks.check_homometric_pair],
    mutants={"$-U - V$": lambda u, v: -u - v, "$U - 2V$": lambda u, v: u - 2 * v},
    supplementary=True,
)
spectra_are_correlated = Claim(
    "spectra-are-correlated",
    "Moduli are never negative, and those of the digits are more than twice as correlated as "
    "their pixels.",
    domain=FONT,
    covers=["4.3.2"],
    statement=lambda pixel_cosine: 2 * pixel_cosine,
    checks=[checks.check_mean_cosines],
    mutants={"three times": lambda pixel_cosine: 3 * pixel_cosine},
    supplementary=True,
)
cropping = Claim(
    "cropping",
    "A shift that does not wrap around preserves the moduli of a digit only while no dark pixel "
    "leaves the image.",
    domain=f"shifts to the left; {FONT}",
    covers=["4.3.2"],
    statement=lambda is_cropped: not is_cropped,
    checks=[checks.check_cropped_digits],
    mutants={"always": lambda is_cropped: True},
    supplementary=True,
)
recognition = Claim(
    "recognition",
    "At any cyclic shift the moduli identify each digit, except that they confuse 6 and 9. With "
    "the phases, the digit and its shift are always identified.",
    domain=FONT,
    covers=["4.3.2"],
    statement=lambda digit: (6, 9) if digit in (6, 9) else (digit,),
    checks=[checks.check_shifted_digits],
    mutants={"the moduli are enough": lambda digit: (digit,)},
    uses=["4.3.1"],
    supplementary=True,
)
