"""Section 3: projections, reading and writing as operators, and averages (EQ 1-11)."""

from typing import Any

from exactrecall.claims import Assumption, Claim, Damage, Definition

from ..oracles import ternary
from . import symbols
from .checks import operators as checks

# Any operators on m addresses. The vector q marks the locations that exist.
VARIABLES = {
    "m": "positive integer, tested to 3 (4 thorough)",
    "A, B": r"real^{m \times m}",
    "y": "real^m",
    "q": "{0,1}^m",
}
DEFINITIONS: dict[str, Any] = {
    "I_{k}": "identity_matrix",
    "I": "I_{m}",
    r"\operatorname{diag}(v)": symbols.create_projection,
    r"\dot{\Pi}": r"\operatorname{diag}(q)",
    r"\dot{y}": r"\dot{\Pi} B y",  # EQ 7
    "s": r"A \dot{y}",  # EQ 8
}

# The library's sparse memory for the SCD, whose write rule is its read rule.
LIBRARY_VARIABLES = {
    "n": "positive integer, tested to 1 (2 thorough)",
    r"x, x', \dot{x}": "{-1,0,1}^n",
    "y": "real^{3^n}",
    "q": "{0,1}^{3^n}",
}
LIBRARY: dict[str, Any] = {
    "m": "3^n",
    r"\operatorname{rule}(n)": ternary.build_matrix,
    "A": r"\operatorname{rule}(n)",
    "B": "A",
    r"\operatorname{contents}(n, q, y)": symbols.get_contents,
    r"\dot{y}": r"\operatorname{contents}(n, q, y)",
    r"\operatorname{reads}(n, q, y)": symbols.read_every_address,
    "s": r"\operatorname{reads}(n, q, y)",
}

# A random matrix is the column of its values on the 2^m sets of locations.
ENSEMBLE: dict[str, Any] = {
    r"\operatorname{mean}(X, m, p)": symbols.compute_mean,
    "E(X)": r"\operatorname{mean}(X, m, p)",
}
PROBABILITY = {"p": "positive, tested to 1"}

DOT_LOST = "The projection has lost its dot: EQ 5 has that of the locations, not of the data."

eq1 = Definition(
    "eq1",
    r"The activation of the location with address $\dot{x}$ by the input $x$, in $n$ dimensions.",
    formula=r"a = A_{x \ x}(n)",
    damage=Damage("The address has lost its dot.", restored=r"a = A_{x, \dot{x}}(n)"),
    variables=LIBRARY_VARIABLES,
    definitions=LIBRARY
    | {
        "A(n)": ternary.build_matrix,
        r"\operatorname{activation}(u, v)": symbols.get_activation,
        "a": r"\operatorname{activation}(x, \dot{x})",
    },
    mutants={"the complement": r"a = 1 - A_{x, \dot{x}}(n)"},
)

sparse_sampling = Definition(
    "sparse-sampling",
    "$y_x$ is the sum of the outputs observed at $x$, and is zero if there are none (section 3.1).",
    statement=sum,
    checks=[checks.write_repeated_input],
    mutants={"the last output is kept": lambda outputs: sum(outputs[-1:])},
)

eq2 = Claim(
    "eq2",
    "The identity matrix with zeros at the unobserved inputs keeps the data, and is idempotent.",
    formula=r"\Pi y = y, \qquad \Pi \Pi = \Pi",
    domain="discrete spaces",
    variables={"z": "real^m"},
    definitions={
        r"\Pi": r"\operatorname{diag}(q)",
        r"\operatorname{sample}(q, z)": symbols.mask_values,
        "y": r"\operatorname{sample}(q, z)",
    },
    statement=lambda P, y: [(P * y, y), (P * P, P)],
    checks=[checks.project_each_entry],
    mutants={"it removes $y$": lambda P, y: [(P * y, 0)]},
)

eq3 = Claim(
    "eq3",
    "The projection onto the locations that exist keeps their contents, and is idempotent.",
    formula=r"\dot{\Pi} \dot{y} = \dot{y}, \qquad \dot{\Pi} \dot{\Pi} = \dot{\Pi}",
    domain="discrete spaces",
    variables=LIBRARY_VARIABLES,
    definitions=LIBRARY,
    statement=lambda P, ydot: [(P * ydot, ydot), (P * P, P)],
    checks=[checks.project_each_entry],
    mutants={"it doubles": lambda P, ydot: [(P * P, P + P)]},
)

eq4 = Definition(
    "eq4",
    "A read is the sum of the contents, weighted by the activation rule.",
    formula=r"s_x = \sum_{\dot{x}} A_{x, \dot{x}} \dot{y}_{\dot{x}}",
    variables=LIBRARY_VARIABLES,
    definitions=LIBRARY,
)

eq5 = Definition(
    "eq5",
    "A location that exists holds the sum of the data, weighted by the write rule $B$.",
    formula=r"\dot{y}_{\dot{x}} = \dot{\Pi}_{\dot{x}, \dot{x}} \sum_{x'} B_{\dot{x}, x'} y_{x'}",
    variables=LIBRARY_VARIABLES,
    definitions=LIBRARY,
)

eq6 = Definition(
    "eq6",
    "The diagonal of the projection says which locations exist.",
    formula=r"\dot{\Pi}_{\dot{x},\,\dot{x}} = \begin{cases} 1 & \dot{x} \text{ present,} \\ "
    r"0 & \text{otherwise.} \end{cases}",
    not_evaluated="its condition is a word; EQ 3, 5 and 7 compare this projection with the library",
)

eq7 = Definition(
    "eq7",
    "Writing applies the write rule to the data, and keeps the locations that exist.",
    formula=r"\dot{y} = \Pi B y",
    damage=Damage(DOT_LOST, restored=r"\dot{y} = \dot{\Pi} B y"),
    variables=LIBRARY_VARIABLES,
    definitions=LIBRARY,
    statement=lambda P, B, y: P * B * y,
    checks=[checks.compare_dense_contents],
    mutants={"no rule": lambda P, B, y: P * y},
)

eq8 = Definition(
    "eq8",
    "Reading applies the activation rule to the contents.",
    formula=r"s = A\dot{y}",
    variables=LIBRARY_VARIABLES,
    definitions=LIBRARY,
    statement=lambda A, ydot: A * ydot,
    checks=[checks.compare_dense_reads],
    mutants={"the rule twice": lambda A, ydot: A * A * ydot},
)

eq9 = Claim(
    "eq9",
    "The sums are the data after the write rule, the projection and the read rule in turn.",
    formula=r"s = A \Pi B y",
    damage=Damage(DOT_LOST, restored=r"s = A \dot{\Pi} B y"),
    variables=LIBRARY_VARIABLES,
    definitions=LIBRARY,
    statement=checks.get_sums,
    checks=[checks.create_substitution_check(eq7, eq8)],
    mutants={"the data's projection": lambda A, P, B, y: A * B * P * y},
    uses=["eq7", "eq8"],
    expect="illegible",
)

eq10 = Claim(
    "eq10",
    "If each address has a location with probability $p$, the mean projection is $pI$.",
    formula=r"E(\dot{\Pi}) = pI",
    domain="discrete spaces, with locations placed uniformly at random",
    variables=PROBABILITY,
    definitions=ENSEMBLE
    | {
        r"\operatorname{projections}(m)": symbols.stack_projections,
        r"\dot{\Pi}": r"\operatorname{projections}(m)",
    },
    statement=lambda p: p,  # a diagonal entry
    checks=[checks.count_memories, checks.sample_memories],
    mutants={"$p^2$": lambda p: p * p, "$1 - p$": lambda p: 1 - p},
)

mean_sums = Claim(
    "mean-sums",
    "The expected sums of a random memory follow from those of the dense memory (section 3.6). "
    "The report gives no formula for this; they are $p$ times as large.",
    formula=r"E(s) = p A B y",
    domain=eq10.domain,
    variables=PROBABILITY,
    definitions=ENSEMBLE
    | {
        r"\operatorname{sums}(A, v, m)": symbols.stack_sums,
        "s": r"\operatorname{sums}(A, B y, m)",
    },
    statement=lambda A, B, y, p: p * A * B * y,
    checks=[checks.substitute_mean_projection],
    mutants={"no factor $p$": lambda A, B, y, p: A * B * y},
    uses=["eq9", "eq10"],
    supplementary=True,
)

eq11 = Claim(
    "eq11",
    "The projection can be left out of the sums, for random and for dense memories alike.",
    formula="s = ABy",
    domain="$m$ addresses, of which those marked by a $1$ in $q$ have a location",
    amendment=Assumption(
        "The memory is dense. For random locations the equation is true only of the mean, and "
        "with a factor $p$: $E(s) = pABy$.",
        formula=r"\dot{\Pi} = I",
        statement=lambda A, B, y: A * B * y,
        checks=[checks.substitute_identity],
    ),
    mutants={"the rules exchanged": lambda A, B, y: B * A * y},
    uses=["eq9"],
    expect="conditional",
)

random_locations = Claim(
    "random-locations",
    "The results that follow EQ 11, total recall among them, hold for randomly placed locations.",
    formula="s = y",
    domain="$B = A^{-1}$, on a discrete space; $m$ and $q$ as for EQ 11",
    definitions={"B": "A^{-1}"},
    amendment=Assumption(
        "Every location is present. A memory that lacks even one fails to recall some data. Only "
        "the mean over all random memories has total recall, up to the factor $p$.",
        formula=r"\dot{\Pi} = I",
        statement=lambda present: present == 1,
        checks=[checks.cancel_rule],
        consequence_of="eq11",
    ),
    mutants={"any location may be absent": lambda present: True},
    uses=["eq9"],
    expect="conditional",
)

total_recall = Claim(
    "total-recall",
    "If $AB = I$, one write recalls the data without error, and inputs that were not sampled "
    "read zero (sections 3.7 and 9.4).",
    formula=r"AB = I \implies s = y",
    domain="dense memories",
    definitions={"B": "A^{-1}", r"\dot{\Pi}": "I"},
    statement=lambda y: y,
    checks=[checks.recall_after_one_write, checks.factor_error],
    mutants={"twice the data": lambda y: 2 * y},
    uses=["eq9"],
)
