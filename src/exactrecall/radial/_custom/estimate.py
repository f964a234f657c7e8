"""The result type of a `CustomRule`."""

from collections.abc import Callable

from mpmath import mpf, nstr

from exactrecall._numeric.binary_floats import build_mpf, split_float


class Estimate(mpf):  # type: ignore[misc]  # mpmath has no type information
    """An uncertified mpf with an error estimate, as a `CustomRule` returns it.

    Parameters
    ----------
    val : mpf
        The value.
    kwargs : dict
        The precision options of `mpmath.mpf`.

    Attributes
    ----------
    error : mpf
        An estimate, not a bound, of the absolute error.
    certified : bool
        Always False.

    Examples
    --------
    >>> from exactrecall.radial import CustomRule
    >>> value = CustomRule(lambda rho: 1, support=2).eigenvalue(1, 0, digits=10)
    >>> round(float(value), 6), value.certified, value.error < 1e-10
    (4.0, False, True)
    """

    certified = False
    error: mpf

    def __repr__(self) -> str:
        return f"Estimate({self}, error={nstr(self.error, 2)}, uncertified)"

    def __reduce__(self) -> tuple[Callable[..., "Estimate"], tuple[object, ...]]:
        return _load_estimate, (split_float(self), split_float(self.error))


def create_estimate(value: mpf, error: mpf) -> Estimate:
    """Return `value`, unrounded, as an `Estimate` with absolute error `error`."""
    estimate = Estimate(value, prec=max(value.bc, 1))
    estimate.error = error
    return estimate


def _load_estimate(value: tuple[int, int], error: tuple[int, int]) -> Estimate:
    return create_estimate(build_mpf(*value), build_mpf(*error))
