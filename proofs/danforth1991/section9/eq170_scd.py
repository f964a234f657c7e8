"""Section 9.2: the summary of the Selected-Coordinate Design (EQ 170-171)."""

from exactrecall.claims import Assumption, Claim, Correction, Definition

from .. import lean_checks
from ..section7 import eq089_eigensystem, symbols
from ..section7.checks.inverse import extend_inverse
from .checks import scd as checks

VARIABLES = symbols.VARIABLES
DEFINITIONS = symbols.DEFINITIONS

_BINARY_INPUT = r"x_i \ne 0, i = 1, 2, \ldots, n"

eq170 = Definition(
    "eq170",
    "The rule of EQ 89, restated.",
    formula=eq089_eigensystem.eq89.formula,
    definitions=eq089_eigensystem.eq89.definitions,
)

eq171 = Claim(
    "eq171",
    r"The inverse of the Selected-Coordinate Design is $(1)^{k_1} (0)^{k_2} (-1)^{k_3}$, where "
    r"$k_s$ counts the components of $|x + \dot{x}|$ that equal $s$.",
    formula=r"A_{\dot{x},x}^{-1} = (1)^{k_1} (0)^{k_2} (-1)^{k_3}",
    domain=r"every $n$, with $x, \dot{x} \in \{-1, 0, 1\}^n$ and $0^0 = 1$",
    amendment=Correction(
        "The last exponent should be $k_0$, as in EQ 106. No component can equal $3$, so $k_3 = 0$ "
        "and the printed formula loses every minus sign.",
        formula=r"A_{\dot{x},x}^{-1} = (1)^{k_1} (0)^{k_2} (-1)^{k_0}",
        statement=lambda k: 1 ** k[1] * 0 ** k[2] * (-1) ** k[0],
        checks=[extend_inverse, lean_checks.prove_corrected_scd_inverse],
    ),
    mutants={"each index lowered by $1$": lambda k: 1 ** k[0] * 0 ** k[1] * (-1) ** k[2]},
    uses=["eq104"],
    expect="erratum",
)

dissimilar = Claim(
    "scd-writes-dissimilar",
    "Only inputs that are dissimilar to a location are written to it. The report does not define "
    "the word, so the formula asks only that they are not identical.",
    formula=r"A_{\dot{x},x}^{-1} \ne 0 \implies x \ne \dot{x}",
    amendment=Assumption(
        "The input has no zeros. It is then written only to locations that are opposite to it on "
        "every care bit.",
        formula=_BINARY_INPUT,
        statement=lambda x_i, address_i: address_i in (0, -x_i),
        checks=[checks.list_written_addresses],
        consequence_of="scd-sign-by-care-bits",
    ),
    mutants={"opposite on every bit": lambda x_i, address_i: address_i == -x_i},
    uses=["eq104"],
    expect="conditional",
)

care_bits = Claim(
    "scd-sign-by-care-bits",
    "In the Selected-Coordinate Design, a datum is added if the location has an even number of "
    "care bits, and is otherwise subtracted.",
    formula=r"A_{\dot{x},x}^{-1} \ne 0 \implies A_{\dot{x},x}^{-1} = (-1)^{\|\dot{x}\|_1}",
    amendment=Assumption(
        "The input has no zeros, although EQ 170 allows them. Each $0$ in the input changes the "
        "sign once more.",
        formula=_BINARY_INPUT,
        statement=lambda care_count, zero_count: (-1) ** (care_count + zero_count),
        checks=[checks.extend_sign],
    ),
    mutants={"the zeros alone": lambda care_count, zero_count: (-1) ** zero_count},
    uses=["eq104"],
    expect="conditional",
)
