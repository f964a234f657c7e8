"""Linear maps between correlated patterns and uncorrelated codes (problems 4.1.5 and 4.1.8)."""

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from exactrecall._dynamics.arithmetic import compute_overlaps
from exactrecall._dynamics.inputs import (
    check_batch_size,
    convert_to_float_rows,
    convert_to_rows,
    convert_to_sign_rows,
    make_read_only,
)
from exactrecall._dynamics.sampling import create_generator, sample_signs
from exactrecall._dynamics.types import FloatArray, FractionArray, IntArray
from exactrecall._validation.arrays import check_entries
from exactrecall._validation.limits import check_limit
from exactrecall._validation.scalars import validate_choice, validate_integer
from exactrecall.hopfield._hadamard import orthogonal_patterns, partition_into_orders

if TYPE_CHECKING:
    from flint import fmpz_mat

DECORRELATIONS = ("orthogonal", "pseudo-inverse", "padded")
MAX_TRANSFORM_RANK = 1024
"""The number of patterns, or of units for the padded method."""
MAX_EXACT_UNITS = 1024
"""Units in `Transform.forward` and `Transform.backward`."""
MAX_EXACT_WORK = 10**8
"""Rank x units x units in those methods; the length of each entry grows with the rank."""

_PRIME = 2**31 - 1


class Transform:
    """The linear maps T and T-hat, with T P^k = R^k and T-hat R^k = P^k.

    With the patterns and codes in the columns of P and R, padding included, T = R P^+ and T-hat = P
    R^+, where A^+ = (A^T A)^-1 A^T. If P and R are square, T-hat is the inverse of T. Use
    `decorrelate` to create a transform.

    Parameters
    ----------
    method : str
        The name of the decorrelation method.
    sources, targets : numpy.ndarray
        P^T and R^T: linearly independent rows of +-1, padding included.
    count : int
        The number of leading rows that are not padding, M.

    Attributes
    ----------
    patterns, codes : numpy.ndarray
        The M patterns P^k and their codes R^k, as read-only rows.
    units : int
        The number of units in a pattern, N.

    Examples
    --------
    >>> decorrelate([[1, 1, 1, 1], [1, 1, 1, -1]]).codes.tolist()
    [[1, 1, 1, 1], [1, 1, -1, -1]]
    """

    def __init__(self, method: str, sources: IntArray, targets: IntArray, count: int) -> None:
        self.method = method
        self._sources, self._targets = make_read_only(sources), make_read_only(targets)
        self.patterns, self.codes = sources[:count], targets[:count]
        self.units: int = sources.shape[1]

    def __repr__(self) -> str:
        return f"Transform({self.method}, {len(self.codes)} patterns, {self.units} units)"

    def forward(self) -> FractionArray:
        """Compute the exact matrix T, which maps patterns to codes.

        Returns
        -------
        numpy.ndarray
            An N x N array of Fractions.

        Raises
        ------
        ValueError
            If N exceeds 1,024, or rank x N^2 exceeds 10^8.

        Examples
        --------
        >>> (decorrelate([[1, -1]]).forward() @ [1, -1]).tolist()
        [Fraction(1, 1), Fraction(1, 1)]
        """
        return _compute_exact_map(self._sources, self._targets)

    def backward(self) -> FractionArray:
        """Compute the exact matrix T-hat, which maps codes to patterns.

        Returns
        -------
        numpy.ndarray
            An N x N array of Fractions.

        Raises
        ------
        ValueError
            If N exceeds 1,024, or rank x N^2 exceeds 10^8.

        Examples
        --------
        >>> (decorrelate([[1, -1]]).backward() @ [1, 1]).tolist()
        [Fraction(1, 1), Fraction(-1, 1)]
        """
        return _compute_exact_map(self._targets, self._sources)

    def encode(self, inputs: ArrayLike) -> FloatArray:
        """Apply T in floating point, to obtain initial states for the continuous dynamics.

        Parameters
        ----------
        inputs : array_like
            One real vector x of N entries, or rows of them.

        Returns
        -------
        numpy.ndarray
            T x for each row.

        Raises
        ------
        ValueError
            If an argument has the wrong shape or is out of range, or a size limit is exceeded.

        Examples
        --------
        >>> decorrelate([[1, -1]]).encode([0.5, -0.5]).round(9).tolist()
        [[0.5, 0.5]]
        """
        batch = convert_to_float_rows("inputs", inputs, self.units)
        check_batch_size(len(batch), *self._sources.shape)
        encoded: FloatArray = (batch @ self._pseudo_inverse) @ self._targets.astype(float)
        return encoded

    def decode(self, states: ArrayLike) -> IntArray:
        """Compute the exact sign of T-hat S.

        Parameters
        ----------
        states : array_like
            One state S with N entries of -1, 0 and +1, or rows of them.

        Returns
        -------
        numpy.ndarray
            The signs for each row, with 0 where T-hat S is exactly zero.

        Raises
        ------
        ValueError
            If `states` has another value or the wrong shape, or exceeds a size limit.

        Examples
        --------
        >>> decorrelate([[1, -1]]).decode([[1, 1], [1, -1]]).tolist()
        [[1, -1], [0, 0]]
        """
        batch = convert_to_rows("states", states, self.units)
        check_entries(
            "states", batch, (batch == 0) | (np.abs(batch) == 1), "hold only -1, 0 and +1"
        )
        check_batch_size(len(batch), *self._sources.shape)
        gram, inverse, residual_bound = self._decoder
        overlaps = batch.astype(float) @ self._targets.T.astype(float)
        weights = overlaps @ inverse.T
        sums = weights @ self._sources.astype(float)
        # A bound on the error of every sum. Rows with a smaller sum are recomputed exactly.
        rounding = _bound_relative_error(len(gram)) * np.linalg.norm(inverse, np.inf) * self.units
        error_bound = (
            4 * len(gram) * (rounding + residual_bound * np.abs(weights).max())
            if residual_bound < 0.5
            else np.inf
        )
        decoded: IntArray = np.sign(sums).astype(np.int64)
        if (is_uncertain := (np.abs(sums) <= error_bound).any(axis=1)).any():
            distinct, indices = np.unique(
                overlaps[is_uncertain].astype(int), axis=0, return_inverse=True
            )
            exact_sums = _convert_to_flint(self._sources.T) * _solve_exactly(gram, distinct.T)[0]
            signs = [(entry > 0) - (entry < 0) for entry in exact_sums.entries()]
            decoded[is_uncertain] = np.reshape(signs, (self.units, -1)).T[indices.ravel()]
        return decoded

    @property
    def condition_number(self) -> float:
        """The ratio of the largest to the smallest nonzero singular value of T."""
        return float(self._singular_values[0] / self._singular_values[-1])

    @property
    def noise_gain(self) -> float:
        """The factor by which T multiplies the power of white noise: `|T|_F^2 / N`."""
        return float((self._singular_values**2).sum() / self.units)

    @cached_property
    def _pseudo_inverse(self) -> FloatArray:
        basis, triangular = np.linalg.qr(self._sources.T)
        return np.linalg.solve(triangular, basis.T).T

    @cached_property
    def _singular_values(self) -> FloatArray:
        _, triangular = np.linalg.qr(self._targets.T)
        return np.linalg.svdvals(self._pseudo_inverse @ triangular.T)

    @cached_property
    def _decoder(self) -> tuple[IntArray, FloatArray, float]:
        """G = R^T R, a floating inverse X of it, and a bound on the norm of I - X G."""
        gram = compute_overlaps(self._targets, self._targets)
        inverse = np.linalg.inv(gram)
        residual = np.abs(np.eye(len(gram)) - inverse @ gram)
        residual += _bound_relative_error(len(gram)) * (np.abs(inverse) @ np.abs(gram))
        return gram, inverse, float(np.linalg.norm(residual, np.inf))


def decorrelate(patterns: ArrayLike, method: str | None = None, seed: int = 0) -> Transform:
    """Create a transform from linearly independent patterns to uncorrelated codes.

    Parameters
    ----------
    patterns : array_like
        M rows of N entries, all +-1 or all 0/1.
    method : {"orthogonal", "pseudo-inverse", "padded"}, optional
        "orthogonal" uses rows of Hadamard matrices (problem 4.1.8), and is the default if M such
        rows of N units can be constructed. "pseudo-inverse" uses random codes, and is the default
        otherwise. "padded" follows the hint of problem 4.1.5 and pads both sets to square matrices
        with random rows; it amplifies noise so much that one wrong pixel often prevents retrieval.
    seed : int, default 0
        The seed of the random codes and padding.

    Returns
    -------
    Transform
        The codes, and the maps to and from them.

    Raises
    ------
    ValueError
        If `patterns` is not binary or is linearly dependent, `method` is unknown or does not apply
        to this shape, or the rank exceeds 1,024.

    Examples
    --------
    >>> transform = decorrelate([[1, 1, 1, 1], [1, 1, 1, -1]])
    >>> transform
    Transform(orthogonal, 2 patterns, 4 units)
    >>> (transform.forward() @ [1, 1, 1, -1] == transform.codes[1]).tolist()
    [True, True, True, True]
    >>> transform.decode(transform.codes).tolist()
    [[1, 1, 1, 1], [1, 1, 1, -1]]
    """
    stored = convert_to_sign_rows("patterns", patterns)
    count, units = stored.shape
    method = list_decorrelations(count, units)[0] if method is None else method
    rank = units if validate_choice("method", method, DECORRELATIONS) == "padded" else count
    check_limit(f"the rank of the {method} transform", max(rank, count), MAX_TRANSFORM_RANK)
    rng = create_generator(seed, 3)
    _check_linear_independence(stored)
    if method == "orthogonal":
        return Transform(method, stored, orthogonal_patterns(count, units), count)
    codes = _extend_to_rank(stored[:0], rank, rng)
    return Transform(method, _extend_to_rank(stored, rank, rng), codes, count)


def list_decorrelations(count: int, units: int) -> list[str]:
    """List the methods of `decorrelate` that apply to independent patterns of a given shape.

    Parameters
    ----------
    count : int
        The number of patterns, M.
    units : int
        The number of units in a pattern, N.

    Returns
    -------
    list of str
        The applicable methods, with the default first.

    Raises
    ------
    ValueError
        If an argument is below 1.

    Examples
    --------
    >>> list_decorrelations(3, 35)
    ['pseudo-inverse', 'padded']
    """
    count, units = validate_integer("count", count, 1), validate_integer("units", units, 1)
    orthogonal = units % count == 0 if count <= 2 else partition_into_orders(count, units)
    applicability = (orthogonal, True, units <= MAX_TRANSFORM_RANK)
    return [
        method
        for method, is_applicable in zip(DECORRELATIONS, applicability, strict=True)
        if is_applicable
    ]


def _check_linear_independence(patterns: IntArray) -> None:
    count, units = patterns.shape
    requirement = "patterns must be linearly independent to be decorrelated, but"
    if count > units:
        raise ValueError(f"{requirement} there are {count} of them and only {units} units")
    # Full rank modulo a prime proves full rank. Otherwise compute the exact rank.
    if len(_find_independent_rows(patterns)) < count:
        reduced, _, rank = _convert_to_flint(compute_overlaps(patterns, patterns)).rref()
        if rank < count:
            dependent_index = next(index for index in range(count) if not reduced[index, index])
            dependencies = ", ".join(
                str(index) for index in range(dependent_index) if reduced[index, dependent_index]
            )
            raise ValueError(
                f"{requirement} pattern {dependent_index} is linearly dependent on "
                f"pattern(s) {dependencies}"
            )


def _find_independent_rows(vectors: IntArray) -> list[int]:
    """Return the indices of the first rows that are independent modulo a prime, hence over Q."""
    from flint import nmod_mat

    reduced, rank = nmod_mat(compute_overlaps(vectors, vectors).tolist(), _PRIME).rref()
    pivots: list[int] = []
    for column in range(len(vectors)):
        if len(pivots) < rank and int(reduced[len(pivots), column]):
            pivots.append(column)
    return pivots


def _extend_to_rank(vectors: IntArray, rank: int, rng: "np.random.Generator") -> IntArray:
    """Append random rows to the independent `vectors` until there are `rank` independent rows."""
    initial_count = len(vectors)
    while len(vectors) < rank:
        candidates = np.vstack([vectors, sample_signs(rng, rank - len(vectors), vectors.shape[1])])
        pivots = _find_independent_rows(candidates)
        if pivots[:initial_count] == list(range(initial_count)):
            vectors = candidates[pivots]
        elif (
            _convert_to_flint(candidates).rank() == rank
        ):  # _PRIME divides a minor of the initial rows
            vectors = candidates
    return vectors


def _convert_to_flint(array: IntArray) -> "fmpz_mat":
    from flint import fmpz_mat

    return fmpz_mat(array.tolist())


def _bound_relative_error(term_count: int) -> float:
    """Return an upper bound on the relative error of a float inner product of this length."""
    return (term_count + 2) * float(np.finfo(float).eps)


def _solve_exactly(matrix: IntArray, right_side: IntArray) -> tuple["fmpz_mat", int]:
    """Solve `matrix` X = `right_side`; return integer numerators and a positive denominator."""
    from flint import fmpq_mat

    solution = fmpq_mat(_convert_to_flint(matrix)).solve(fmpq_mat(_convert_to_flint(right_side)))
    numerators, denominator = solution.numer_denom()
    return numerators, int(denominator)


def _compute_exact_map(sources: IntArray, targets: IntArray) -> FractionArray:
    """Return the minimum-norm matrix that maps each row of `sources` to that of `targets`."""
    rank, units = sources.shape
    check_limit("an exact transform", units, MAX_EXACT_UNITS, unit="units")
    check_limit("the rank x units x units of an exact transform", rank * units**2, MAX_EXACT_WORK)
    if rank == units:
        numerators, denominator = _solve_exactly(sources, targets)
    else:
        weights, denominator = _solve_exactly(compute_overlaps(sources, sources), targets)
        numerators = _convert_to_flint(sources.T) * weights
    entries = [Fraction(int(entry), denominator) for entry in numerators.entries()]
    return np.fromiter(entries, object).reshape(units, units).T
