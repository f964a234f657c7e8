"""The checks of section 9.2."""

from exactrecall.claims import Induction, assume, exhaustive, symbolic

from ...notation import Comparison, Statement, create_naturals
from ...oracles.ternary import TRITS, get_inverse_factor


@exhaustive(general=True, x=[-1, 1])
def list_written_addresses(is_written: Statement, x: int) -> Comparison:
    """By EQ 104 a location is written only if no coordinate gives a zero factor, so $n = 1$ settles
    every $n$.
    """
    return [a for a in TRITS if is_written(x, a)], [a for a in TRITS if get_inverse_factor(a, x)]


@symbolic(general=True, x=TRITS, address=TRITS)
def extend_sign(sign: Statement, x: int, address: int) -> Comparison:
    """Induction on $n$, with free counts. One more coordinate that does not stop the write
    multiplies the sign by its entry of the one-bit inverse, as EQ 104 requires.
    """
    bits, zeros = create_naturals("b z")
    assume(entry := get_inverse_factor(address, x))
    extended = sign(bits + int(address != 0), zeros + int(x == 0))
    return Induction(base=[(sign(0, 0), 1)], step=[(extended, entry * sign(bits, zeros))])
