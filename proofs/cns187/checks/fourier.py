"""The Python checks of problems 4.3.1 and 4.3.2. Reports print each docstring."""

from itertools import combinations, product

import numpy as np
import sympy
from flint import acb, arb, fmpz_poly

from exactrecall import hopfield, shift
from exactrecall.claims import Less, enclosure, exhaustive, symbolic, trusted, upto

from ..symbols import evaluate_cyclotomic
from .shared import Value, list_states


@enclosure(digits=10, N=[1, 2, 3, 4, 6])
def check_float_spectrum(kernel: Value, N: int) -> Value:
    """The double sum in ball arithmetic, against the library's floating-point spectrum."""
    a = np.random.default_rng(N).integers(-9, 10, (N, N))
    floating = shift.spectrum(a)
    pixels, z = list(product(range(N), repeat=2)), (acb(2) / N).exp_pi_i()
    for f_x, f_y in pixels:
        F = sum((int(a[y, x]) * kernel(z, N, x * f_x, y * f_y) for x, y in pixels), acb(0))
        # The offset makes the tolerance absolute, for parts that are zero.
        yield F.real + 100, trusted(floating[f_y, f_x].real + 100, 13)
        yield F.imag + 100, trusted(floating[f_y, f_x].imag + 100, 13)


@symbolic(general=True)
def prove_shift_theorem(exponent: Value) -> Value:
    """The shift permutes the pixels: $a(x, y)$ moves to $(x - d_x + j N, y - d_y + k N)$ for
    integers $j$ and $k$. Its term in $F$ gains a factor of modulus 1 that is the same for every
    pixel.
    """
    x, y, d_x, d_y, f_x, f_y, j, k = sympy.symbols("x y d_x d_y f_x f_y j k", integer=True)
    N = sympy.Symbol("N", integer=True, positive=True)

    def compute_root(power: Value) -> Value:
        return sympy.exp(sympy.expand(2 * sympy.pi * sympy.I * power / N))

    factor = compute_root(exponent(d_x, d_y, f_x, f_y))
    shifted = compute_root((x - d_x + j * N) * f_x + (y - d_y + k * N) * f_y)
    yield shifted, factor * compute_root(x * f_x + y * f_y)
    yield factor * sympy.conjugate(factor), 1


@exhaustive(N=upto(5, thorough=10, start=1), d_x=lambda N: range(N), d_y=lambda N: range(N))
def check_phase_factor(exponent: Value, N: int, d_x: int, d_y: int) -> Value:
    """Every shift of one image of each size, at every frequency, in the cyclotomic integers."""
    a = np.random.default_rng(N).integers(-9, 10, (N, N))
    b = shift.translate(a, d_x, d_y)
    before, after = shift.exact_spectrum(a).tolist(), shift.exact_spectrum(b).tolist()
    z, modulus = fmpz_poly([0, 1]), fmpz_poly.cyclotomic(N)
    for f_x, f_y in product(range(N), repeat=2):
        factor = z ** (exponent(d_x, d_y, f_x, f_y) % N)
        yield fmpz_poly(before[f_y][f_x]) * factor % modulus, fmpz_poly(after[f_y][f_x])
    yield shift.same_moduli(a, b)


def load_digit_images() -> Value:
    """Return the digits as 10 x 10 images."""
    return hopfield.as_images(hopfield.digits())


def list_shifts(a: Value) -> Value:
    """Return every cyclic shift of `a`, in one array."""
    return np.array([np.roll(a, step, (0, 1)) for step in np.ndindex(a.shape)])


def is_shift(a: Value, b: Value) -> bool:
    """Return whether `b` is a cyclic shift of `a`."""
    return bool((list_shifts(a) == b).all(axis=(1, 2)).any())


def compute_autocorrelation(a: Value) -> list[int]:
    """Return the inner product of `a` with each of its cyclic shifts."""
    return list((list_shifts(a) * a).sum(axis=(1, 2)))


@exhaustive(a=lambda: list_states(4).reshape(-1, 2, 2), b=lambda: list_states(4).reshape(-1, 2, 2))
def check_equal_moduli(are_equivalent: Value, a: Value, b: Value) -> Value:
    """At $N = 2$ the transform is the Walsh-Hadamard transform, so the moduli are compared
    directly.
    """
    H = np.array([[1, 1], [1, -1]])
    direct = (abs(H @ a @ H) == abs(H @ b @ H)).all()
    return {"stated": are_equivalent(a, b), "direct": direct, "library": shift.same_moduli(a, b)}


@exhaustive(general=True)
def find_digit_collisions(pairs: Value) -> Value:
    """All 45 pairs, by direct sums and by the recogniser."""
    digits = load_digit_images()
    sums = [compute_autocorrelation(digit) for digit in digits]
    equal = [pair for pair in combinations(range(10), 2) if sums[pair[0]] == sums[pair[1]]]
    yield [(first, second) for first, second, _ in pairs], equal
    yield pairs, shift.Recogniser(digits).ambiguities()


@exhaustive(digit=range(10))
def check_symmetries(list_variants: Value, digit: int) -> Value:
    """The autocorrelation of each digit, by direct sums and by the library."""
    a = load_digit_images()[digit]
    for b in list_variants(a):
        yield compute_autocorrelation(a), compute_autocorrelation(b)
        yield shift.autocorrelation(a).ravel(), compute_autocorrelation(b)


@exhaustive(general=True)
def check_homometric_pair(combine: Value) -> Value:
    """One pair shows that such pairs exist."""
    U = [(0, 0), (1, 0), (0, 1)]
    a, b = np.ones((2, 10, 10), int)
    for u, v in product(np.array(U), 2 * np.array(U)):
        a[tuple(u + v)] = b[tuple(combine(u, v))] = -1
    yield compute_autocorrelation(a), compute_autocorrelation(b)
    yield not any(is_shift(a, other) for other in (b, -b, b[::-1, ::-1], -b[::-1, ::-1]))
    yield shift.Recogniser([a, b]).ambiguities(), [(0, 1, "homometric")]


@enclosure(digits=10)
def check_mean_cosines(lower_bound: Value) -> Value:
    """Over all pairs of digits. Images and spectra alike have the norm 10."""
    digits = load_digit_images()
    moduli: Value = [
        [abs(evaluate_cyclotomic(value, 10)) / 10 for value in exact.reshape(100, -1).tolist()]
        for exact in map(shift.exact_spectrum, digits)
    ]
    pairs = list(combinations(range(10), 2))
    spectra = sum(
        (x * y for j, k in pairs for x, y in zip(moduli[j], moduli[k], strict=True)), arb(0)
    )
    pixels = sum(int((digits[j] * digits[k]).sum()) for j, k in pairs)
    yield Less(lower_bound(arb(pixels) / 4500), spectra / 4500)
    floating = [abs(shift.spectrum(digit)) for digit in digits]
    yield spectra, trusted(sum((floating[j] * floating[k]).sum() for j, k in pairs), 12)


@exhaustive(general=True, digit=range(10), d_x=range(11))
def check_cropped_digits(keeps_moduli: Value, digit: int, d_x: int) -> Value:
    """Every digit and every shift to the left, with background pixels entering on the right."""
    a = load_digit_images()[digit]
    shifted = np.hstack([a[:, d_x:], np.ones((10, d_x), int)])
    return keeps_moduli(is_cropped=(a[:, :d_x] == -1).any()), shift.same_moduli(a, shifted)


@exhaustive(general=True, digit=range(10))
def check_shifted_digits(candidates: Value, digit: int) -> Value:
    """All 100 shifts of each digit."""
    recogniser, steps = shift.Recogniser(load_digit_images()), list(np.ndindex(10, 10))
    probes = [np.roll(load_digit_images()[digit], (-d_y, -d_x), (0, 1)) for d_x, d_y in steps]
    yield set(recogniser.recognise(probes)), {shift.Match(candidates(digit), exact=True)}
    yield recogniser.locate(probes), [[(digit, d_x, d_y, 0)] for d_x, d_y in steps]
