"""Inputs and peers that the benchmarks of the problem sheet's three systems share."""

import csv
import io
from pathlib import Path

import numpy as np
from harness import Row, run_command
from scipy.integrate import solve_ivp


def sample_signs(rng, *shape):
    return np.random.default_rng(rng.getrandbits(32)).choice([-1, 1], shape)


def make_pattern_sampler(count, units):
    return lambda rng: (sample_signs(rng, count, units),)


def make_probe_sampler(count, units, probes):
    """Return a sampler of random patterns and of copies with a tenth of the bits flipped."""

    def draw(rng):
        patterns, numpy_rng = (
            sample_signs(rng, count, units),
            np.random.default_rng(rng.getrandbits(32)),
        )
        flips = numpy_rng.permuted(np.tile(np.arange(units) < units // 10, (probes, 1)), axis=1)
        return patterns, patterns[numpy_rng.integers(count, size=probes)] * np.where(flips, -1, 1)

    return draw


def make_potential_sampler(count, units, run_count):
    def draw(rng):
        activities = np.random.default_rng(rng.getrandbits(32)).uniform(-1, 1, (run_count, units))
        return sample_signs(rng, count, units), np.arctanh(activities) / 10

    return draw


def compute_couplings(patterns):
    floats = patterns.astype(float)
    return floats.T @ floats - len(patterns) * np.eye(len(patterns.T))


def solve_to_equilibrium(matrix, start, gain=10, drive=0):
    """Run RK45 at our tolerance, until the speed is below ten times our equilibrium threshold.

    Without max_step it oscillates near the equilibrium indefinitely. Stopping earlier, or at a
    fixed time, ends some runs in a slow transient with the wrong signs.
    """
    latest = [None, None]

    def compute_velocity(time, state):
        latest[:] = time, matrix @ np.tanh(gain * state) - state + drive
        return latest[1]

    def detect_equilibrium(time, state):
        # Each step ends by finding the velocity, so this test seldom costs an evaluation.
        return (
            np.abs(latest[1] if time == latest[0] else compute_velocity(time, state)).max() - 1e-6
        )

    detect_equilibrium.terminal = True
    return solve_ivp(
        compute_velocity, (0, 5000), start, rtol=1e-4, max_step=1.5, events=detect_equilibrium
    ).y[:, -1]


def make_tolerance_check(tolerance):
    """Return a comparison of proportions that were sampled from different random numbers."""
    return lambda actual, expected: np.abs(np.subtract(actual, expected)).max() <= tolerance


def make_file_writer(draw):
    def write_files(rng):
        for name, array in zip(("patterns.csv", "probes.csv"), draw(rng), strict=True):
            np.savetxt(name, array.reshape(len(array), -1), fmt="%d", delimiter=",")
        return ()

    return write_files


def run_probe_command(name, *arguments):
    files = ["patterns.csv", "--probes", "probes.csv", "--layout", "rows"]
    stdout = run_command(*arguments, *files, "--format", "csv")
    return [record[name] for record in csv.DictReader(io.StringIO(stdout))]


def count_figures(*arguments):
    run_command(*arguments, "--figures", "figures")
    return len(list(Path("figures").glob("*.png")))


LOAD_SCRIPT = """
import numpy as np
patterns, probes = (np.loadtxt(name, delimiter=",") for name in ("patterns.csv", "probes.csv"))
"""


def create_row(name, size, draw, function, peer, peer_name, compare=np.array_equal, **options):
    return Row(name, size, draw, function, peer, peer_name, compare, **options)
