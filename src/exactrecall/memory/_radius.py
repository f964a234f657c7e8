"""Selection of the radius of Kanerva's rule."""

import math
from typing import Any, SupportsIndex

import numpy as np

from exactrecall import kanerva
from exactrecall._numeric.exact import format_truncated
from exactrecall._validation.scalars import validate_integer, validate_real
from exactrecall.memory._addresses import parse_bits
from exactrecall.memory._dense.spaces import MAX_DENSE_CUBE_N
from exactrecall.memory._sampling import validate_address_rows
from exactrecall.memory._sparse.locations import MAX_LOCATIONS, CubeLocations

MAX_RADIUS_N = 100_000

_MAX_SAMPLE_SIZE = 200
_COVERED_FRACTION = 0.95


def radius_for(n: SupportsIndex, probability: Any) -> int:
    """Return the least radius r such that V(n, r) >= probability * 2^n.

    V(n, r) is the volume of a Hamming ball, so V(n, r) / 2^n is the probability that an address
    activates a random location.

    Parameters
    ----------
    n : int
        The address length, from 0 to 100,000.
    probability : float or Fraction
        The least activation probability, above 0 and at most 1.

    Returns
    -------
    int
        The radius.

    Raises
    ------
    ValueError
        If `n` or `probability` is out of range.

    Examples
    --------
    >>> radius_for(1000, 0.001), radius_for(256, 0.001)
    (451, 103)
    """
    n = validate_integer("n", n, 0, MAX_RADIUS_N)
    fraction = validate_real("probability", probability)
    if not 0 < fraction <= 1:
        raise ValueError(
            f"probability must be above 0 and at most 1, not {format_truncated(probability)}"
        )
    min_volume = -(-fraction.numerator * 2**n // fraction.denominator)
    # The volume at r = n // 2 follows from symmetry; add or remove shells from there.
    r = n // 2
    shell_size = math.comb(n, r)
    volume = (2**n + (0 if n % 2 else shell_size)) // 2
    while volume - shell_size >= min_volume:
        volume, shell_size, r = volume - shell_size, shell_size * r // (n - r + 1), r - 1
    while volume < min_volume:
        shell_size, r = shell_size * (n - r) // (r + 1), r + 1
        volume += shell_size
    return r


def default_radius(n: SupportsIndex, locations: SupportsIndex | None = None) -> int:
    """Return a suitable radius of Kanerva's rule for a dense or a sparse memory.

    Parameters
    ----------
    n : int
        The address length; at most 24 for a dense memory.
    locations : int, optional
        The number of locations of a sparse memory. Omit it for a dense memory.

    Returns
    -------
    int
        For a sparse memory, the radius that activates about locations^0.4 locations. For a dense
        memory, the radius nearest to 3n/8 at which the rule is invertible.

    Raises
    ------
    ValueError
        If `n` or `locations` is out of range.

    Examples
    --------
    >>> default_radius(1000, 100_000), default_radius(8), default_radius(7)
    (451, 3, 2)
    """
    if locations is not None:
        return radius_for(n, validate_integer("locations", locations, 1, MAX_LOCATIONS) ** -0.6)
    length = validate_integer("n, for a dense memory,", n, 1, MAX_DENSE_CUBE_N)
    invertible_radii = (r for r in range(length) if 0 not in kanerva.eigenvalues(length, r))
    return min(invertible_radii, key=lambda r: abs(8 * r - 3 * length))


def select_radius(locations: Any, addresses: Any) -> int:
    """Return a suitable radius of Kanerva's rule for locations sampled near `addresses`.

    Parameters
    ----------
    locations, addresses : array_like
        Rows of bits. Up to 200 evenly spaced rows of `addresses` are used.

    Returns
    -------
    int
        The least radius at which 95% of the addresses activate len(locations)^0.4 locations
        beyond their own copies, which an unseen cue does not have.

    Raises
    ------
    TypeError, ValueError
        If an argument is not rows of bits, or their lengths differ.

    Examples
    --------
    >>> rows = [[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]]
    >>> select_radius(rows, rows)
    2
    """
    n = validate_address_rows("locations", locations).shape[1]
    location_words, address_words = (
        CubeLocations.pack_rows(parse_bits(name, validate_address_rows(name, rows), n)[0]).view(
            "u8"
        )
        for name, rows in (("locations", locations), ("addresses", addresses))
    )
    location_count = len(location_words)
    copy_count = location_count // len(np.unique(address_words, axis=0))
    rank = min(copy_count + round(location_count**0.4), location_count) - 1
    radii = [
        np.partition(np.bitwise_count(location_words ^ words).sum(axis=1), rank)[rank]
        for words in address_words[:: math.ceil(len(address_words) / _MAX_SAMPLE_SIZE)]
    ]
    return int(np.quantile(radii, _COVERED_FRACTION, method="inverted_cdf"))
