"""Checks of Figures 6 and 7, and of Lucas' theorem modulo 2 (EQ 78)."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

import sympy
import z3

import exactrecall
from exactrecall import conjecture, parity
from exactrecall.claims import Check, Scaled, assume, exhaustive, sampled, smt, upto

from ...notation import BITS, Comparison, Comparisons, Statement
from ...oracles import cube
from ...printed import read_back, transcribed
from ...tables import cube as tables

Figure = Mapping[int, transcribed.Row]

# An uninterpreted function. The proofs know only EQ 78: how it follows from the last binary digit.
_IS_ODD = z3.Function("odd", z3.IntSort(), z3.IntSort(), z3.BoolSort())


def describe_damage(figure: Figure) -> str:
    """Return the number of damaged rows of a parity table, and its intact rows, in words."""
    intact = [f"${n}$" for n, row in figure.items() if not row.damage]
    return (
        f"{len(figure) - len(intact)} of the {len(figure)} rows have the wrong number of signs. "
        f"Only rows {', '.join(intact)} can be compared."
    )


def create_figure_check(build_table: Statement) -> Check:
    """Return the comparison of a transcribed parity table with the result of `build_table`."""

    @exhaustive(n=range(tables.LAST_ROW + 1))
    def compare_intact_rows(figure: Figure, n: int) -> Comparison:
        """Each intact row equals that of the generated LaTeX table, read back. A damaged row is
        not compared and not counted.
        """
        assume(not figure[n].damage)
        cells = read_back.parse_rows(build_table())[n]
        return {"printed": figure[n].signs, "table": [cell.text for cell in cells]}

    return compare_intact_rows


def get_unmatched_bits(n: Any, rho: Any) -> Any:
    """EQ 78: the binomial coefficient is odd exactly when this has no bit set."""
    return ~n & rho


def _is_binomial_odd(n: int, rho: int) -> bool:
    return cube.get_binomial(n, rho) % 2 == 1


@exhaustive(n=upto(128, thorough=512))
def compare_small_binomials(rule: Statement, n: int) -> Comparison:
    r"""The rule and the library find the $\rho$ for which $\binom{n}{\rho}$ is odd, among those
    with $|\rho| \le n + 128$.
    """
    indices = range(-n - 128, n + 129)
    return {
        "odd by the rule": [rho for rho in indices if rho >= 0 and rule(n, rho) == 0],
        "odd": [rho for rho in range(n + 1) if _is_binomial_odd(n, rho)],
        "odd by the library": [rho for rho in indices if parity.binomial_is_odd(n, rho)],
    }


def _create_arguments_strategy() -> Any:
    return exactrecall.strategies.binomial_arguments()  # imports hypothesis on first use


@sampled(examples=Scaled(25, 2000), arguments=_create_arguments_strategy)
def compare_large_binomials(rule: Statement, arguments: tuple[int, int]) -> Comparison:
    r"""On pairs $(n, \rho)$ of up to 4,096 bits, drawn near the boundary of odd and even, the rule
    and the library agree with Legendre's formula for the power of $2$ in a factorial.
    """
    return {
        "stated": rule(*arguments) == 0,
        "Legendre": conjecture.is_odd_by_legendre(*arguments),
        "library": parity.binomial_is_odd(*arguments),
    }


class _State(NamedTuple):
    """The state after the low bits of n and rho. Subtracting 1 borrows while they are 0."""

    n_is_zero: bool = True
    rho_is_zero: bool = True
    is_odd: bool = True  # by the rule, at (n, rho)
    is_odd_above: bool = True  # at (n - 1, rho)
    is_odd_above_left: bool = True  # at (n - 1, rho - 1)

    def read_bits(self, rule: Statement, n_bit: int, rho_bit: int) -> "_State":
        def is_allowed(top: int, bottom: int) -> bool:
            # Truth values reject arithmetic, which this proof does not cover.
            return not rule(sympy.S(bool(top)), sympy.S(bool(bottom)))

        n_less_one, rho_less_one = n_bit ^ self.n_is_zero, rho_bit ^ self.rho_is_zero
        return _State(
            self.n_is_zero and not n_bit,
            self.rho_is_zero and not rho_bit,
            self.is_odd and is_allowed(n_bit, rho_bit),
            self.is_odd_above and is_allowed(n_less_one, rho_bit),
            self.is_odd_above_left and is_allowed(n_less_one, rho_less_one),
        )

    def apply_pascal_rule(self) -> bool:
        if self.rho_is_zero or self.n_is_zero:
            return self.rho_is_zero
        return self.is_odd_above != self.is_odd_above_left


def _iter_states(rule: Statement) -> Iterator[tuple[_State, int, int]]:
    """Yield each reachable state, with the shortest n and rho that lead to it."""
    visited, queue = {_State()}, [(_State(), 0, 0, 1)]
    for state, n, rho, power in queue:
        yield state, n, rho
        for n_bit, rho_bit in product(BITS, BITS):
            if (successor := state.read_bits(rule, n_bit, rho_bit)) not in visited:
                visited.add(successor)
                queue.append((successor, n + n_bit * power, rho + rho_bit * power, 2 * power))


@exhaustive(general=True)
def run_bit_automaton(rule: Statement) -> Comparisons:
    r"""A finite automaton reads $n$ and $\rho$ from the lowest bit and applies the rule to
    $(n, \rho)$, $(n - 1, \rho)$ and $(n - 1, \rho - 1)$ at once. In every reachable state, so at
    any length, the results obey Pascal's rule and its edge values, which determine every parity.
    """
    for state, n, rho in _iter_states(rule):
        yield {
            f"the rule at $({n}, {rho})$": state.is_odd,
            "Pascal's rule": state.apply_pascal_rule(),
        }


@exhaustive(general=True)
def compute_example(printed: tuple[Any, ...]) -> Comparison:
    """The four bit strings, and the parity of $495$, are computed."""
    strings = [f"{value & 0b1111:04b}" for value in (12, ~12, 4, get_unmatched_bits(12, 4))]
    parity_name = "odd" if _is_binomial_odd(12, 4) else "even"
    return {"printed": printed, "computed": [*strings, parity_name]}


def _drop_last_digit(n: Any) -> Any:
    return (n - n % 2) / 2


def _split_last_digit(n: Any, rho: Any) -> Any:
    is_rest_odd = _IS_ODD(_drop_last_digit(n), _drop_last_digit(rho))
    return z3.And(is_rest_odd, z3.Not(get_unmatched_bits(n % 2 == 1, rho % 2 == 1)))


def get_all_odd_row(power_of_two: Any) -> Any:
    """Return the index of the row of Figure 6 that has only odd entries."""
    return power_of_two - 1


@smt(general=True)
def prove_row_is_odd(get_row: Statement) -> Comparisons:
    r"""Induction on $k$, where EQ 78 takes the last binary digit off $n$ and $\rho$."""
    power, rho = z3.Ints("power rho")

    def state_odd(is_odd: Statement, n: Any, rho: Any) -> Any:
        return z3.Implies(z3.And(rho >= 0, rho <= n), is_odd(n, rho))

    yield z3.Implies(_IS_ODD(0, 0), state_odd(_IS_ODD, get_row(1), rho))
    yield z3.Implies(
        z3.And(power >= 1, state_odd(_IS_ODD, get_row(power), _drop_last_digit(rho))),
        state_odd(_split_last_digit, get_row(2 * power), rho),
    )


@exhaustive(k=upto(6, thorough=8), n=lambda k: range(2**k))
def compare_copied_rows(copy: Statement, k: int, n: int) -> Comparison:
    """Row $2^k + n$, from the binomial coefficients and in the library's Figure 6."""
    row = 2**k + n
    return {
        "stated": [copy(_is_binomial_odd, 2**k, n, rho) for rho in range(row + 1)],
        "binomial": [_is_binomial_odd(row, rho) for rho in range(row + 1)],
        "library": [sign == "-" for sign in parity.binomial_rows(row)[row]],
    }


@smt(general=True)
def prove_rows_are_copied(copy: Statement) -> Comparisons:
    r"""Induction on $k$, where EQ 78 takes the last binary digit off $n$ and $\rho$."""
    power, n, rho = z3.Ints("power n rho")
    yield z3.Implies(
        z3.And(_IS_ODD(0, 0), n == 0, rho >= 0, rho <= 1),
        copy(_IS_ODD, 1, n, rho) == _split_last_digit(1 + n, rho),
    )
    half_n, half_rho = _drop_last_digit(n), _drop_last_digit(rho)
    hypothesis = copy(_IS_ODD, power, half_n, half_rho) == _IS_ODD(power + half_n, half_rho)
    yield z3.Implies(
        z3.And(hypothesis, n >= 0, n < 2 * power, rho >= 0, rho <= 2 * power + n),
        copy(_split_last_digit, 2 * power, n, rho) == _split_last_digit(2 * power + n, rho),
    )
