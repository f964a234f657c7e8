"""Recognition at any shift, beside SciPy, FLINT and plain NumPy."""

import numpy as np
from flint import fmpz_poly
from harness import run_script
from scipy.spatial.distance import pdist
from sheet_shared import (
    LOAD_SCRIPT,
    create_row,
    make_file_writer,
    make_pattern_sampler,
    run_probe_command,
    sample_signs,
)

from exactrecall import shift


def make_shift_sampler(count, side, probes):
    def draw(rng):
        images = sample_signs(rng, count, side, side)
        steps = ((rng.randrange(side), rng.randrange(side)) for _ in range(probes))
        return images, np.array([np.roll(rng.choice(images), step, (0, 1)) for step in steps])

    return draw


def find_nearest_moduli(images, probes):
    powers = abs(np.fft.fft2(images)) ** 2
    return [
        ((powers - abs(np.fft.fft2(probe)) ** 2) ** 2).sum(axis=(1, 2)).argmin() for probe in probes
    ]


def find_max_correlation(images, probes):
    spectra = np.fft.fft2(images)
    overlaps = (np.fft.ifft2(spectra * np.fft.fft2(probe).conj()).real for probe in probes)
    return [np.unravel_index(item.argmax(), item.shape) for item in overlaps]


def find_pairs_with_equal_moduli(images):
    moduli = abs(np.fft.fft2(images)).reshape(len(images), -1)
    first, second = np.triu_indices(len(images), 1)
    is_equal = pdist(moduli) < 1e-8
    return list(zip(first[is_equal], second[is_equal], strict=True))


def compute_polynomial_spectrum(image):
    side = len(image)
    modulus, indices = fmpz_poly.cyclotomic(side), np.arange(side)
    values = np.zeros((side, side, modulus.degree()), int)
    for f_y, f_x in np.ndindex(side, side):
        sums = np.bincount(((f_y * indices[:, None] + f_x * indices) % side).ravel(), image.ravel())
        coefficients = (fmpz_poly(sums.astype(int).tolist()) % modulus).coeffs()
        values[f_y, f_x, : len(coefficients)] = coefficients
    return values


SHIFT_SCRIPT = f"""{LOAD_SCRIPT}
spectra = np.fft.fft2(patterns.reshape(-1, 32, 32))
for probe in probes.reshape(-1, 32, 32):
    print(np.fft.ifft2(spectra * np.fft.fft2(probe).conj()).real.argmax() // 1024)
"""


ROWS = [
    *(
        item
        for count, side, probes in ((10, 10, 1000), (50, 64, 50))
        for size, draw in [
            (
                f"{probes:,} probes, {count} images of {side} x {side}",
                make_shift_sampler(count, side, probes),
            )
        ]
        for item in (
            create_row(
                "Recogniser.recognise",
                size,
                draw,
                lambda images, probes: [
                    item.pattern for item in shift.Recogniser(images).recognise(probes)
                ],
                find_nearest_moduli,
                "NumPy FFT, a probe at a time",
            ),
            create_row(
                "Recogniser.locate",
                size,
                draw,
                lambda images, probes: [
                    (item.pattern, item.dy, item.dx)
                    for (item,) in shift.Recogniser(images).locate(probes)
                ],
                find_max_correlation,
                "NumPy FFT, a probe at a time",
            ),
        )
    ),
    create_row(
        "Recogniser.ambiguities",
        "200 images of 10 x 10",
        lambda rng: make_shift_sampler(100, 10, 200)(rng)[1:],
        lambda images: [pair[:2] for pair in shift.Recogniser(images).ambiguities()],
        find_pairs_with_equal_moduli,
        "NumPy FFT and pdist",
    ),
    create_row(
        "shift.exact_spectrum",
        "60 x 60",
        make_pattern_sampler(60, 60),
        shift.exact_spectrum,
        compute_polynomial_spectrum,
        "NumPy and FLINT, by frequency",
    ),
    create_row(
        "exactrecall shift --probes",
        "500 probes, 100 images of 32 x 32",
        make_file_writer(make_shift_sampler(100, 32, 500)),
        lambda: run_probe_command("with phases", "shift"),
        lambda: run_script(SHIFT_SCRIPT).split(),
        "a NumPy FFT script",
    ),
]
