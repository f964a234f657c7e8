"""Hypothesis strategies for tests of associative memories and parity rules."""

from functools import lru_cache

from hypothesis import strategies as st

from exactrecall import kanerva
from exactrecall._validation.scalars import validate_integer

__all__ = [
    "binomial_arguments",
    "bit_vectors",
    "invertible_rules",
    "singular_rules",
    "ternary_vectors",
]

MAX_BITS = 16_384
_MAX_VECTOR_LENGTH = 4096
_MAX_RULE_N = 2000
_SMALL_PAIR_BITS = 8
_CACHED_STRATEGY_COUNT = 256  # hypothesis validates each new strategy, at more cost than a draw

_Pair = tuple[int, int]


def binomial_arguments(max_bits: int = 4096) -> st.SearchStrategy[_Pair]:
    """Generate arguments of binomial(n, rho) that are at most one bit from making it odd.

    The binomial of a uniformly drawn pair is almost always even, because of many bits at once,
    so such pairs rarely refute a wrong parity rule. Here the bits of rho are a subset of those
    of n, with one extra bit in half of the draws. Uniform pairs below 256 are also generated.

    Parameters
    ----------
    max_bits : int
        The maximum bit length of n, in 1..16,384.

    Returns
    -------
    hypothesis.strategies.SearchStrategy
        Pairs (n, rho) with 0 <= rho <= n < 2**max_bits.

    Raises
    ------
    TypeError, ValueError
        If `max_bits` is not an integer in its range.

    Examples
    --------
    >>> from hypothesis import find
    >>> find(binomial_arguments(), lambda pair: pair[1] & ~pair[0])
    (2, 1)
    """
    max_bits = validate_integer("max_bits", max_bits, 1, MAX_BITS)
    small_integers = st.integers(0, 2 ** min(max_bits, _SMALL_PAIR_BITS) - 1)
    return st.one_of(
        st.tuples(small_integers, small_integers).map(lambda pair: (max(pair), min(pair))),
        _draw_boundary_pair(max_bits),
    )


def bit_vectors(n: int) -> st.SearchStrategy[tuple[int, ...]]:
    """Generate points of the cube {0, 1}^n.

    Parameters
    ----------
    n : int
        The number of coordinates, in 0..4,096.

    Returns
    -------
    hypothesis.strategies.SearchStrategy
        Tuples of `n` integers, which shrink toward zeros.

    Raises
    ------
    TypeError, ValueError
        If `n` is not an integer in its range.

    Examples
    --------
    >>> from hypothesis import find
    >>> find(bit_vectors(3), all)
    (1, 1, 1)
    """
    return _build_vector_strategy((0, 1), n)


def ternary_vectors(n: int) -> st.SearchStrategy[tuple[int, ...]]:
    """Generate points of {-1, 0, 1}^n, the space of the Selected-Coordinate Design.

    Parameters
    ----------
    n : int
        The number of coordinates, in 0..4,096.

    Returns
    -------
    hypothesis.strategies.SearchStrategy
        Tuples of `n` integers, which shrink toward zeros.

    Raises
    ------
    TypeError, ValueError
        If `n` is not an integer in its range.

    Examples
    --------
    >>> from hypothesis import find
    >>> find(ternary_vectors(2), lambda point: sum(point) == -2)
    (-1, -1)
    """
    return _build_vector_strategy((0, 1, -1), n)


def invertible_rules(max_n: int = 64) -> st.SearchStrategy[_Pair]:
    """Generate parameters for which Kanerva's rule has an inverse.

    Parameters
    ----------
    max_n : int
        The maximum dimension, in 1..2,000.

    Returns
    -------
    hypothesis.strategies.SearchStrategy
        Pairs (n, r) with 1 <= n <= max_n.

    Raises
    ------
    TypeError, ValueError
        If `max_n` is not an integer in its range.

    Examples
    --------
    >>> from hypothesis import find
    >>> find(invertible_rules(2), lambda pair: pair[1] > 0)
    (2, 1)
    """
    return _build_rule_strategy(max_n, is_singular=False)


def singular_rules(max_n: int = 64) -> st.SearchStrategy[_Pair]:
    """Generate parameters for which Kanerva's rule has no inverse.

    Parameters
    ----------
    max_n : int
        The maximum dimension, in 1..2,000.

    Returns
    -------
    hypothesis.strategies.SearchStrategy
        Pairs (n, r) with 1 <= n <= max_n.

    Raises
    ------
    TypeError, ValueError
        If `max_n` is not an integer in its range.

    Examples
    --------
    >>> from hypothesis import find
    >>> find(singular_rules(3), lambda pair: pair[1] < pair[0])
    (3, 1)
    """
    return _build_rule_strategy(max_n, is_singular=True)


@lru_cache(_CACHED_STRATEGY_COUNT)
def _build_bit_index_strategy(bit_count: int) -> st.SearchStrategy[int]:
    """Generate indices in 0..bit_count-1, with extra weight at machine-word boundaries."""
    powers = range(3, bit_count.bit_length())
    boundaries = [2**power + offset for power in powers for offset in (-1, 0, 1)]
    boundaries = [index for index in boundaries if index < bit_count]
    return st.integers(0, bit_count - 1) | st.sampled_from([0, *boundaries, bit_count - 1])


@lru_cache(_CACHED_STRATEGY_COUNT)
@st.composite
def _draw_bit_pattern(draw: st.DrawFn, bit_count: int) -> int:
    """Draw `bit_count` bits: at most three ones, at most three zeros, or uniformly random."""
    pattern = ("sparse", "dense", "uniform")[draw(st.integers(0, 2))]
    if pattern == "uniform":
        return draw(st.randoms(use_true_random=True)).getrandbits(bit_count)
    indices = draw(st.sets(_build_bit_index_strategy(bit_count), max_size=3))
    mask = sum(1 << index for index in indices)
    return mask ^ ((1 << bit_count) - 1) if pattern == "dense" else mask


@st.composite
def _draw_boundary_pair(draw: st.DrawFn, max_bits: int) -> _Pair:
    """Draw (n, rho) such that at most one set bit of rho is clear in n."""
    leading_index = draw(_build_bit_index_strategy(max_bits))
    n = 1 << leading_index | draw(_draw_bit_pattern(leading_index + 1))
    rho = n & draw(_draw_bit_pattern(leading_index + 1))
    if leading_index and draw(st.booleans()):
        extra_bit = 1 << draw(_build_bit_index_strategy(leading_index))
        n, rho = n & ~extra_bit, rho | extra_bit
        if rho > n:
            rho ^= 1 << leading_index
    return n, rho


def _build_vector_strategy(values: tuple[int, ...], n: int) -> st.SearchStrategy[tuple[int, ...]]:
    n = validate_integer("n", n, 0, _MAX_VECTOR_LENGTH)
    return st.binary(min_size=n, max_size=n).map(
        lambda data: tuple(values[byte % len(values)] for byte in data)
    )


def _build_rule_strategy(max_n: int, is_singular: bool) -> st.SearchStrategy[_Pair]:
    def build_pair_strategy(n: int) -> st.SearchStrategy[_Pair]:
        singular_radii = set(kanerva.singular_radii(n))
        radii = [r for r in range(n + 1) if (r in singular_radii) == is_singular]
        return st.sampled_from([(n, r) for r in radii])

    max_n = validate_integer("max_n", max_n, 1, _MAX_RULE_N)
    # kanerva imports its modules on first use. These calls import them now, because the import
    # time would otherwise count against Hypothesis's deadline for the first example.
    kanerva.singular_radii(1)
    kanerva.inverse(1, 0)
    return st.integers(1, max_n).flatmap(build_pair_strategy)
