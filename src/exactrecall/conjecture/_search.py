"""The search for a pair at which a parity rule disagrees with the oracle."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b

from hypothesis.errors import Flaky

from exactrecall._io.user_modules import load_function
from exactrecall._numeric.exact import format_truncated
from exactrecall._parallel import validate_timeout
from exactrecall._validation.scalars import validate_integer
from exactrecall.claims import Effort, Outcome, exhaustive, sampled
from exactrecall.conjecture._guard import ParityRule, ValidatedRule, run_guarded
from exactrecall.conjecture._limits import LOAD_TIMEOUT_SECONDS, MAX_RULE_BYTES
from exactrecall.conjecture._oracle import Witness, is_odd_by_legendre
from exactrecall.conjecture._shrinking import shrink_witness
from exactrecall.strategies import MAX_BITS, binomial_arguments

MAX_EXAMPLES = 1_000_000
MAX_EXHAUSTIVE_N = 64
CALL_TIMEOUT_SECONDS = 3.0
_BYTES_PER_EXAMPLE = 2**14  # hypothesis caches every example


@dataclass(frozen=True)
class SearchResult:
    """The result of a search. A rule without a witness is neither refuted nor proved.

    Attributes
    ----------
    witness : Witness or None
        The shrunk counterexample, if one was found.
    seed : int
        The seed that reproduces the search.
    cases, odd_cases : int
        The numbers of distinct pairs tested, and of those whose binomial is odd.
    largest_bits : int
        The largest bit length of n among them.

    Examples
    --------
    >>> search(lambda n, rho: n & rho == rho, examples=1, max_bits=2, seed=0)
    SearchResult(witness=None, seed=0, cases=10, odd_cases=9, largest_bits=2)
    """

    witness: Witness | None
    seed: int
    cases: int
    odd_cases: int
    largest_bits: int


def search(
    rule: ParityRule | str,
    *,
    examples: int = 1000,
    max_bits: int = 4096,
    seed: int | None = None,
    timeout: float | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> SearchResult:
    """Search for 0 <= rho <= n at which `rule(n, rho)` gives the wrong parity of the binomial.

    Every pair with n <= 64 is tried, then an odd and an even pair that depend on each single bit,
    then `examples` from `strategies.binomial_arguments`. The rule runs in a worker process.

    Parameters
    ----------
    rule : callable or str
        A function of n and rho, or ``"FILE.py:FUNCTION"``. The file is loaded in the worker.
    examples : int
        The number of pairs to draw.
    max_bits : int
        The maximum bit length of n.
    seed : int, optional
        By default a seed is drawn, and reported in the result.
    timeout : float, optional
        The seconds that one call of the rule (3 by default), or loading its file (30), may take.
    progress : callable, optional
        Called with the number of pairs tried and the number planned.

    Returns
    -------
    SearchResult
        The shrunk counterexample, if one was found, and the counts.

    Raises
    ------
    ValueError
        If the rule cannot be loaded, raises, or exceeds the timeout or the memory limit.
    TypeError
        If the rule is not a function, or returns something other than a truth value.

    Examples
    --------
    >>> search(lambda n, rho: rho <= n and n % 2 >= rho % 2).witness
    Witness(n=4, rho=2, odd=False)
    """
    max_bits = validate_integer("max_bits", max_bits, 1, MAX_BITS)
    examples = validate_integer("examples", examples, 1, MAX_EXAMPLES)
    seed = secrets.randbelow(10**9) if seed is None else validate_integer("seed", seed, 0)
    timeout = None if timeout is None else validate_timeout(timeout)
    if not (callable(rule) or isinstance(rule, str)):
        raise TypeError(f"rule must be a function of n and rho, not {format_truncated(rule)}")
    planned_count = (MAX_EXHAUSTIVE_N + 1) * (MAX_EXHAUSTIVE_N + 2) // 2 + 2 * max_bits + examples

    def report_progress(call_count: int) -> None:
        if progress is not None:
            progress(min(call_count, planned_count), planned_count)

    return run_guarded(
        partial(_run_search, examples, max_bits, seed),
        lambda: load_function(rule) if isinstance(rule, str) else rule,
        load_timeout=timeout or LOAD_TIMEOUT_SECONDS,
        call_timeout=timeout or CALL_TIMEOUT_SECONDS,
        memory_bytes=MAX_RULE_BYTES + _BYTES_PER_EXAMPLE * examples,
        on_call_count=report_progress,
    )


def _run_search(examples: int, max_bits: int, seed: int, rule: ValidatedRule) -> SearchResult:
    is_odd_by_digest: dict[bytes, bool] = {}  # a digest is much smaller than a pair of 4,096 bits
    witnesses: list[Witness] = []
    largest_bits = 0

    def compare_with_oracle(rule: ValidatedRule, n: int, rho: int) -> bool:
        nonlocal largest_bits
        largest_bits = max(largest_bits, n.bit_length())
        digest = blake2b(b"%x %x" % (n, rho), digest_size=16).digest()
        is_odd_by_digest[digest] = is_odd = is_odd_by_legendre(n, rho)
        if rule(n, rho) == is_odd:
            return True
        witnesses.append(Witness(n, rho, is_odd))
        return False

    small_n = range(min(MAX_EXHAUSTIVE_N + 1, 2**max_bits))
    powers_of_two = (2**index for index in range(max_bits))
    checks = (
        exhaustive(n=small_n, rho=lambda n: range(n + 1))(compare_with_oracle),
        exhaustive(n=powers_of_two, rho=lambda n: (n // 2, n))(compare_with_oracle),
        sampled(examples=examples, seed=seed, pair=binomial_arguments(max_bits))(
            lambda f, pair: compare_with_oracle(f, *pair)
        ),
    )
    try:
        for check in checks:
            if check.run(rule, Effort()).outcome is Outcome.REFUTED:
                break
    except Flaky:
        raise ValueError("the rule must give the same answer each time for the same pair") from None
    witness = shrink_witness(min(witnesses), rule) if witnesses else None
    case_count, odd_case_count = len(is_odd_by_digest), sum(is_odd_by_digest.values())
    return SearchResult(witness, seed, case_count, odd_case_count, largest_bits)
