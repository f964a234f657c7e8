"""Ball arithmetic at a stated precision, independent of the flint and mpmath contexts."""

import math
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from flint import arb, ctx

from exactrecall._numeric.binary_floats import build_mpf, split_float
from exactrecall._numeric.exact import convert_to_fmpq
from exactrecall.errors import PrecisionError

if TYPE_CHECKING:
    from mpmath import mpf

_GUARD_BITS = 12
_MAX_EXTRA_BITS = 1 << 17

# flint and mpmath each have one precision for all threads.
_lock = threading.RLock()
_saved_precisions: list[tuple[Any, int]] = []


def _reset_after_fork() -> None:
    """Undo the lock and the precisions of a thread that does not exist in the forked child."""
    global _lock
    if _lock.acquire(blocking=False):
        _lock.release()
        return
    _lock = threading.RLock()
    while _saved_precisions:
        context, bits = _saved_precisions.pop()
        context.prec = bits


if hasattr(os, "register_at_fork"):  # Windows has no fork
    os.register_at_fork(after_in_child=_reset_after_fork)


class working_precision:  # noqa: N801
    """Hold the precision of `context` at `bits`, under a process-wide reentrant lock."""

    # A class, because `contextmanager` costs more than the evaluation of a small formula.
    __slots__ = ("_bits", "_context")

    def __init__(self, bits: int, context: Any = ctx) -> None:
        self._bits, self._context = bits, context

    def __enter__(self) -> None:
        context = self._context
        _lock.acquire()
        _saved_precisions.append((context, context.prec))
        try:
            context.prec = self._bits
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_: object) -> None:
        try:
            self._context.prec = _saved_precisions[-1][1]
            _saved_precisions.pop()
        finally:
            _lock.release()


@contextmanager
def mpmath_precision(bits: int) -> Iterator[None]:
    """Hold both flint's and mpmath's precision at `bits`, under the same lock."""
    from mpmath import mp

    with working_precision(bits), working_precision(bits, mp):
        yield


@lru_cache(maxsize=256)
def convert_digits_to_bits(digits: int) -> int:
    """Return the relative accuracy in bits for `digits` significant digits, with guard bits."""
    return math.ceil(digits * math.log2(10)) + _GUARD_BITS


def convert_to_ball(value: "int | Fraction | float | mpf | arb") -> arb:
    """Return a ball that contains `value`. Only a Fraction is rounded, to the working precision."""
    if isinstance(value, Fraction):
        return arb(convert_to_fmpq(value))
    if isinstance(value, int | float | arb):
        return arb(value)
    return arb(split_float(value) or float(value))  # float() for an infinity or NaN


def convert_to_mpf(ball: arb, bits: int = 0) -> "mpf":
    """Return the midpoint of `ball`, rounded to `bits`, or exact if `bits` is 0."""
    mantissa, exponent = ball.mid().man_exp()
    return build_mpf(int(mantissa), int(exponent), bits)


def compute_decimal_bounds(ball: arb, digits: int) -> tuple[Fraction, Fraction]:
    """Return a lower and an upper bound of `ball`, each with `digits` significant digits."""
    midpoint, radius = ball.mid().fmpq(), ball.rad().fmpq()
    lower, upper = (
        Fraction(Context(digits, rounding).divide(int(end.p), int(end.q)))
        for end, rounding in ((midpoint - radius, ROUND_FLOOR), (midpoint + radius, ROUND_CEILING))
    )
    return lower, upper


def refine_ball(compute: Callable[[], arb], bits: int, description: str = "the value") -> arb:
    """Call `compute` at increasing precision until its ball has `bits` of relative accuracy.

    An exact zero counts as accurate. A ball that always contains zero raises PrecisionError.
    """
    extra_bits = 32
    while extra_bits <= _MAX_EXTRA_BITS:
        with working_precision(bits + extra_bits):
            ball = compute()
        accuracy = ball.rel_accuracy_bits()
        if accuracy >= bits and ball.is_finite():
            return ball
        extra_bits = 2 * extra_bits + (bits - accuracy if 0 < accuracy < bits else 64)
    raise PrecisionError(f"{description} could not be computed to {bits} bits")
