"""Kanerva's read statistics, beside the heteroassociative formulas in SciPy's floats."""

import numpy as np
from harness import Row, run_function_script, run_json_command
from scipy import special

from exactrecall import kanerva, memory

MODEL = "heteroassociative"


def compute_binomial_probabilities(n, log_factorials):
    terms = log_factorials[: n + 1]
    return np.exp(terms[n] - n * np.log(2) - terms - terms[::-1])


def predict_with_scipy(n, r, location_count, pattern_count):
    """Return the critical distance, the capacity, and the SNR at every 20th of the distances."""
    overlaps, distances = np.empty(n + 1), np.arange(n + 1)
    log_factorials = special.gammaln(distances + 1)
    for d in range(n + 1):  # a point has i of the d differing bits, and at most `limits` others
        i = np.arange(d + 1)
        limits = r - np.maximum(i, d - i)
        tails = np.cumsum(compute_binomial_probabilities(n - d, log_factorials))[
            limits.clip(0, n - d)
        ]
        overlaps[d] = compute_binomial_probabilities(d, log_factorials) @ (tails * (limits >= 0))
    signals = location_count * overlaps
    crosstalk = location_count * overlaps[0] ** 2
    crosstalk += (
        location_count
        * (location_count - 1)
        * compute_binomial_probabilities(n, log_factorials)
        @ overlaps**2
    )

    def compute_ratios(count):
        return signals / np.sqrt(signals * (1 - overlaps) + (count - 1) * crosstalk)

    is_worse = n * special.ndtr(-compute_ratios(pattern_count)) >= distances
    critical_distance = int(is_worse[1:].argmax())
    allowed_crosstalk = (signals[1] / special.ndtri(1 / n)) ** 2 - signals[1] * (1 - overlaps[1])
    capacity = 1 + int(allowed_crosstalk / crosstalk)
    return [critical_distance, capacity, *compute_ratios(pattern_count)[:: n // 20].tolist()]


def predict(n, r, location_count, pattern_count):
    reads = kanerva.predict_reads(n, r, location_count, pattern_count, model=MODEL)
    return [
        kanerva.find_critical_distance(n, r, location_count, pattern_count, model=MODEL),
        kanerva.find_capacity(n, r, location_count, model=MODEL),
        *(read.signal_to_noise for read in reads[:: n // 20]),
    ]


def run_theory_command(n, r, location_count, pattern_count):
    options = ["--locations", location_count, "--patterns", pattern_count, "--model", MODEL]
    table = run_json_command("kanerva-theory", n, r, *options)
    ratios = (row[table["columns"].index("SNR")] for row in table["rows"])
    return list(map(float, [table["critical_distance"], table["capacity"], *ratios]))


def run_theory_script(*arguments):
    imports = "import numpy as np\nfrom scipy import special"
    return run_function_script(
        imports, [compute_binomial_probabilities, predict_with_scipy], *arguments
    )


def make_memory_sampler(n):
    def draw(rng):
        r = memory.radius_for(n, rng.uniform(5e-4, 2e-3))
        return n, r, 10**6, rng.randrange(5000, 15_000)

    return draw


ROWS = [
    Row(
        name,
        f"n = {n:,}, 10^6 locations",
        make_memory_sampler(n),
        subject,
        peer,
        peer_name,
        lambda actual, expected: np.allclose(actual, expected, rtol=1e-4),
        draw_larger,
    )
    for name, subject, peer, peer_name in [
        (
            "predict_reads, critical distance and capacity",
            predict,
            predict_with_scipy,
            "SciPy, in floats",
        ),
        ("exactrecall kanerva-theory", run_theory_command, run_theory_script, "a SciPy script"),
    ]
    for n, draw_larger in ((1000, make_memory_sampler(10_000)), (10_000, None))
]
