"""The census of singular pairs."""

import inspect

import numpy as np
from harness import Row, run_command, run_script

from exactrecall import kanerva


def is_listed(n, r):
    return r < n and not (n % 2 and (r % 2 or 2 * r == n - 1))


def run_numpy_census(max_n):
    """Multiply by 1 + t modulo 2^31 - 1, 32 values of x at a time, and confirm each candidate."""
    prime, width, max_x = np.uint32(2**31 - 1), 32, max_n // 2
    central_row = np.zeros(max_x + 1, np.int64)
    central_row[0] = 1
    candidates = []
    for first in range(0, max_x, width):
        xs = range(first, min(first + width, max_x))
        block = np.empty((xs.stop, len(xs)), np.uint32)
        for column in block.T:
            column[:] = central_row[: xs.stop]
            central_row[2:] = (central_row[2:] - central_row[:-2]) % prime
        total, reduced = np.empty_like(block[1:]), np.empty_like(block[1:])
        for step in range(1, max_n - 2 * first):
            np.add(block[1:], block[:-1], out=total)
            np.subtract(total, prime, out=reduced)
            np.minimum(total, reduced, out=block[1:])
            if not block.min():
                positions = (
                    divmod(index, len(xs)) for index in np.flatnonzero(block == 0).tolist()
                )
                candidates += [(2 * xs[i] + step, k, xs[i]) for k, i in positions if k <= xs[i]]
    pairs = {
        (length + 1, r)
        for length, k, x in candidates
        if length < max_n and not evaluate_recurrence(length, k, x)
        for r in (k, x, length - k, length - x)
    }
    return sorted(pair for pair in pairs if is_listed(*pair))


def evaluate_recurrence(length, k, x):
    previous, value = 0, 1
    for i in range(k):
        previous, value = value, ((length - 2 * x) * value - (length - i + 1) * previous) // (i + 1)
    return value


def make_size_sampler(n):
    return lambda rng: (n + rng.randint(-(n // 100), n // 100),)


def run_sieve_script(max_n):
    source = "".join(map(inspect.getsource, (is_listed, run_numpy_census, evaluate_recurrence)))
    return run_script(f"import numpy as np\n{source}\nprint(run_numpy_census({max_n}))")


def run_census_command(max_n):
    lines = run_command("census", max_n, "--format", "csv").splitlines()[1:]
    return f"{[tuple(map(int, line.split(',')[:2])) for line in lines]}\n"


NUMPY_SIEVE_LABEL = "a NumPy sieve modulo 2^31 - 1"

ROWS = [
    Row(
        "kanerva.census",
        "to n = 320",
        make_size_sampler(320),
        kanerva.census,
        run_numpy_census,
        NUMPY_SIEVE_LABEL,
        draw_larger=make_size_sampler(3200),
    ),
    Row(
        "kanerva.take_census",
        "to n = 4,000, one core",
        make_size_sampler(4000),
        lambda n: kanerva.take_census(n, jobs=1).pairs,
        run_numpy_census,
        NUMPY_SIEVE_LABEL,
    ),
    Row(
        "kanerva.census",
        "to n = 10^4",
        make_size_sampler(10_000),
        kanerva.census,
        run_numpy_census,
        NUMPY_SIEVE_LABEL,
    ),
    Row(
        "exactrecall census",
        "to n = 4,000",
        make_size_sampler(4000),
        run_census_command,
        run_sieve_script,
        NUMPY_SIEVE_LABEL,
    ),
]
