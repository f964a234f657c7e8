"""Storage capacity: for given patterns, for random patterns and in theory (problem 4.1.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import log

import numpy as np
from numpy.typing import ArrayLike

from exactrecall._dynamics.arithmetic import select_exact_dtype
from exactrecall._dynamics.blas_threads import limit_blas_threads
from exactrecall._dynamics.inputs import (
    MAX_ARRAY_SIZE,
    MAX_PRODUCTS,
    check_batch_size,
    convert_to_list,
    convert_to_sign_rows,
)
from exactrecall._dynamics.sampling import (
    MAX_TRIALS,
    ProgressCallback,
    Proportion,
    create_generator,
)
from exactrecall._numeric.exact import convert_from_fmpq
from exactrecall._validation.limits import check_limit
from exactrecall._validation.scalars import validate_integer
from exactrecall.hopfield._network import MAX_UNITS

MAX_CROSSTALK_TERMS = 4_000_000
"""(N - 1)(M - 1), in `unit_error_probability`."""
MAX_SAMPLED_BITS = 10**10
"""Trials x patterns x units, in `random_capacity`."""

_CHUNK_ENTRIES = 2**18
_CHUNK_PATTERNS = 16


@dataclass(frozen=True)
class Capacity:
    """The sampled stability of M random patterns.

    Attributes
    ----------
    count : int
        The number of patterns, M.
    one_stable : Proportion
        The trials in which the first pattern is strictly stable.
    all_stable : Proportion
        The trials in which every pattern is strictly stable.

    Examples
    --------
    >>> random_capacity(100, [1], trials=10)[0].all_stable
    10/10
    """

    count: int
    one_stable: Proportion
    all_stable: Proportion


def theoretical_capacity(units: int) -> dict[str, float]:
    """Evaluate three published capacity estimates for random patterns (problem 4.1.3).

    They are asymptotic in N, and are quoted without being checked. 0.138 N allows a few unit
    errors, N / (2 ln N) none in a typical pattern, and N / (4 ln N) none in any pattern.

    Parameters
    ----------
    units : int
        The number of units in a pattern, N.

    Returns
    -------
    dict of str to float
        The value of each formula.

    Raises
    ------
    ValueError
        If `units` is not from 2 to 262,144.

    Examples
    --------
    >>> {name: round(count, 1) for name, count in theoretical_capacity(100).items()}
    {'0.138 N': 13.8, 'N / (2 ln N)': 10.9, 'N / (4 ln N)': 5.4}
    """
    units = validate_integer("units", units, 2, MAX_UNITS)
    return {
        "0.138 N": 0.138 * units,
        "N / (2 ln N)": units / (2 * log(units)),
        "N / (4 ln N)": units / (4 * log(units)),
    }


def unit_error_probability(count: int, units: int) -> Fraction:
    """Compute the exact probability that a given unit of a random pattern is unstable.

    This is P(C_i^k > 1), where N (1 - C) is N - 1 plus a sum of (N - 1)(M - 1) independent signs
    (problem 4.1.3).

    Parameters
    ----------
    count : int
        The number of patterns, M.
    units : int
        The number of units in a pattern, N.

    Returns
    -------
    Fraction
        The probability.

    Raises
    ------
    ValueError
        If an argument is below 1, or (N - 1)(M - 1) exceeds 4,000,000.

    Examples
    --------
    >>> unit_error_probability(3, 2)
    Fraction(1, 4)
    """
    from flint import fmpq, fmpz

    units, count = validate_integer("units", units, 1), validate_integer("count", count, 1)
    term_count = (units - 1) * (count - 1)
    check_limit("(units - 1) x (count - 1)", term_count, MAX_CROSSTALK_TERMS)
    # By symmetry, the tail is (1 - the sum of the few central terms) / 2.
    central_start = max(-((units - 1 - term_count) // 2), 0)

    def sum_ratios(start: int, stop: int) -> tuple[fmpz, fmpz, fmpz]:
        """Sum binomial(term_count, j) / binomial(term_count, start) by binary splitting."""
        if stop - start == 1:
            return fmpz(term_count - start), fmpz(start + 1), fmpz(start + 1)
        middle = (start + stop) // 2
        numerator, denominator, partial_sum = sum_ratios(start, middle)
        right_numerator, right_denominator, right_sum = sum_ratios(middle, stop)
        return (
            numerator * right_numerator,
            denominator * right_denominator,
            partial_sum * right_denominator + numerator * right_sum,
        )

    _, denominator, partial_sum = sum_ratios(central_start, term_count - central_start + 1)
    central_sum = fmpz.bin_uiui(term_count, central_start) * partial_sum // denominator
    return convert_from_fmpq((1 - fmpq(central_sum, fmpz(2) ** term_count)) / 2)


def first_failure(patterns: ArrayLike) -> int | None:
    """Find the least M at which one of the first M patterns is not strictly stable.

    Parameters
    ----------
    patterns : array_like
        M rows of N entries, all +-1 or all 0/1.

    Returns
    -------
    int or None
        That M, or None if the patterns are strictly stable for every M.

    Raises
    ------
    ValueError
        If `patterns` is not binary or exceeds a size limit.

    Examples
    --------
    >>> first_failure([[1, 1, 1], [1, 1, -1]])
    2
    """
    stored = convert_to_sign_rows("patterns", patterns)
    check_batch_size(len(stored), *stored.shape)
    signs = stored.astype(select_exact_dtype(2 * stored.size))
    fields = np.zeros_like(signs)
    for start in range(0, len(signs), _CHUNK_PATTERNS):
        added = signs[start : start + _CHUNK_PATTERNS]
        prefix = signs[: (count := start + len(added))]
        overlaps = prefix @ added.T
        fields[:start] += overlaps[:start] @ added
        fields[start:count] = overlaps.T @ prefix
        margins = fields[:count] * prefix - count
        # A unit can have become unstable within this chunk only if its margin is at most
        # max_change. For those units, reconstruct the margin after each added pattern.
        np.fill_diagonal(overlaps[start:], 0)
        max_change = np.abs(overlaps).sum(axis=1, keepdims=True) + len(added)
        pattern, unit = np.nonzero(margins <= max_change)
        terms = overlaps[pattern] * added.T[unit] * prefix[pattern, unit, None] - 1
        prefix_margins = (
            margins[pattern, unit, None] - terms.sum(axis=1, keepdims=True) + terms.cumsum(1)
        )
        is_stored = pattern[:, None] <= np.arange(start, count)
        is_unstable = ((prefix_margins <= 0) & is_stored).any(axis=0)
        if is_unstable.any():
            return start + int(is_unstable.argmax()) + 1
    return None


def random_capacity(
    units: int,
    counts: Sequence[int],
    trials: int = 1000,
    seed: int = 0,
    progress: ProgressCallback | None = None,
) -> list[Capacity]:
    """Estimate the probability that random patterns are strictly stable (problem 4.1.3).

    Each trial stores new random patterns and tests their stability exactly.

    Parameters
    ----------
    units : int
        The number of units in a pattern, N.
    counts : sequence of int
        The numbers of patterns M to test.
    trials : int, default 1000
        The number of trials for each M.
    seed : int, default 0
        The seed of the random generator.
    progress : callable, optional
        Called as ``progress(completed, total)``.

    Returns
    -------
    list of Capacity
        One result for each entry of `counts`.

    Raises
    ------
    ValueError
        If an argument is out of range, or the computation exceeds a size limit.

    Examples
    --------
    >>> random_capacity(100, [2], trials=50)
    [Capacity(count=2, one_stable=50/50, all_stable=50/50)]
    """
    units = validate_integer("units", units, 1, MAX_UNITS)
    trials = validate_integer("trials", trials, 1, MAX_TRIALS)
    pattern_counts = [
        validate_integer("each count", count, 1) for count in convert_to_list("counts", counts)
    ]
    max_count = max(pattern_counts)
    check_limit("patterns x (patterns + units)", max_count * (max_count + units), MAX_ARRAY_SIZE)
    check_limit("trials x patterns x units", trials * sum(pattern_counts) * units, MAX_SAMPLED_BITS)
    work = trials * units * sum(count**2 for count in pattern_counts)
    check_limit("trials x patterns^2 x units", work, 10 * MAX_PRODUCTS)
    results = []
    for count in pattern_counts:
        rng, one_stable, all_stable = create_generator(seed, 2, count), 0, 0
        chunk_size = max(_CHUNK_ENTRIES // (count * max(units, count)), 1)
        for start in range(0, trials, chunk_size):
            shape = (min(chunk_size, trials - start), count)
            packed_bits = rng.integers(0, 256, (*shape, -(-units // 8)), dtype=np.uint8)
            bits = np.unpackbits(packed_bits, axis=2, count=units)
            samples = bits.astype(select_exact_dtype(count * units))
            samples += samples - 1
            with limit_blas_threads(count**2 * units):
                margins = (samples @ samples.transpose(0, 2, 1)) @ samples
            margins *= samples
            is_stable = margins.min(axis=2) > count
            one_stable += int(is_stable[:, 0].sum())
            all_stable += int(is_stable.all(axis=1).sum())
        results.append(
            Capacity(count, Proportion(one_stable, trials), Proportion(all_stable, trials))
        )
        if progress:
            progress(len(results), len(pattern_counts))
    return results
