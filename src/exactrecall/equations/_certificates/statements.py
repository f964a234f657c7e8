"""Turn a statement into goals, dividing its domain until each part has one translation."""

from collections.abc import Iterator
from math import inf

from exactrecall._expressions.syntax import Call, Node, Relation, Statement
from exactrecall.equations._cases.generation import has_python_definition
from exactrecall.equations._cases.numbers import INTEGER_SETS
from exactrecall.equations._cases.region import list_constraints
from exactrecall.equations._certificates.goals import Goal
from exactrecall.equations._certificates.linear import (
    Form,
    Region,
    complement,
    implies,
    is_empty,
    negate_form,
    substitute_form,
    tighten_region,
)
from exactrecall.equations._certificates.quotients import (
    Arithmetic,
    UndecidedResidueError,
    UndecidedSignError,
    UndefinedRegionError,
)
from exactrecall.equations._certificates.ring import (
    FIRST_VARIABLE,
    ProofError,
    Ring,
    WorkLimitError,
    require,
)
from exactrecall.equations._certificates.translation import Translator
from exactrecall.equations._comparison import list_conjuncts

MAX_VARIABLES = 24

_LOWER_BOUNDS = {"natural": 0, "positive integer": 1}


def create_ring(statement: Statement, indeterminates: list[str], deadline: float = inf) -> Ring:
    """Return the ring of `statement`, with the domain of `indeterminates` widened to complex."""
    require(len(statement.variables) <= MAX_VARIABLES, "there are too many variables")
    require(not has_python_definition(statement), "a Python function is opaque")
    has_array = any(domain.array_set for domain in statement.variables.values())
    require(not has_array, "products of vectors and matrices do not commute")
    names = sorted(statement.variables)
    integers = [
        name
        for name in names
        if statement.variables[name].number_set in INTEGER_SETS and name not in indeterminates
    ]
    return Ring(integers, [name for name in names if name not in integers], deadline)


def translate_statement(ring: Ring, statement: Statement) -> tuple[list[Goal], tuple[str, ...]]:
    """Return goals that imply `statement` wherever it is defined, and where it is not defined."""
    conditions = list_constraints(statement)
    bounds = []
    for variable in ring.integer_variables:
        domain = statement.variables[ring.names[variable]]
        if domain.number_set in _LOWER_BOUNDS:
            bounds.append(ring.get_unit_form(variable, 1, -_LOWER_BOUNDS[domain.number_set]))
    excluded: dict[str, None] = {}
    goals = []
    for link in list_conjuncts(statement.formula):
        if not isinstance(link, Relation) or link.operator != "=":
            raise ProofError("the formula is not an equation")
        difference = Call("add", (link.left, Call("negate", (link.right,))))
        try:
            parts = list(_iter_goals(ring, statement, difference, conditions, bounds, excluded))
        except RecursionError:
            raise ProofError("definitions are nested too deeply") from None
        require(parts, "the statement is defined nowhere")
        goals += parts
    return goals, tuple(excluded)


def _iter_goals(
    ring: Ring,
    statement: Statement,
    difference: Node,
    conditions: list[Node],
    bounds: list[Form],
    excluded: dict[str, None],
) -> Iterator[Goal]:
    """Yield the goals for `difference = 0`, and add the regions without a goal to `excluded`."""
    # images[v] gives the statement's variable v as modulus * v + residue.
    pending = [(tuple(bounds), [ring.get_unit_form(v) for v in range(len(ring.names))])]
    while pending:
        region, images = pending.pop()
        ring.charge_work(10_000)
        if is_empty(region):
            continue
        arithmetic = Arithmetic(ring, tighten_region(region), excluded)
        variables = dict(zip(ring.names, map(arithmetic.from_form, images), strict=True))
        translator = Translator(arithmetic, statement.definitions, variables)
        try:
            if not any(_is_violated(translator, condition) for condition in conditions):
                yield Goal(
                    region, arithmetic.clear_denominators(translator.translate(difference))[0]
                )
        except UndefinedRegionError:
            excluded[_format_region(ring, arithmetic.region, images)] = None
        except UndecidedSignError as error:
            (form,) = error.args
            pending += [((*region, side), images) for side in (form, complement(form))]
        except UndecidedResidueError as error:
            variable, modulus = error.args
            for residue in range(modulus):
                image = ring.get_unit_form(variable, modulus, residue)
                part = tuple(substitute_form(form, variable, image) for form in region)
                pending.append((part, [substitute_form(form, variable, image) for form in images]))


def _is_violated(translator: Translator, condition: Node) -> bool:
    """Return whether `condition` is false on the region. One that is out of reach is dropped."""
    try:
        return not translator.decide(condition)
    except WorkLimitError:
        raise
    except ProofError:
        return False


def _format_region(ring: Ring, region: Region, images: list[Form]) -> str:
    """Return the constraints of `region` in the statement's variables."""
    names, parts = list(ring.names), []
    for variable in ring.integer_variables:
        if (modulus := images[variable][variable]) > 1:
            parts.append(f"{names[variable]} mod {modulus} = {images[variable][-1]}")
            names[variable] = f"floor({names[variable]}/{modulus})"
    for form in region:
        is_equality = implies(region, negate_form(form))
        is_flipped = next(filter(None, form[FIRST_VARIABLE:])) < 0
        oriented = negate_form(form) if is_flipped else form
        left = ring.format_polynomial(ring.to_polynomial((*oriented[:-1], 0)), names)
        relation = "=" if is_equality else "<=" if is_flipped else ">="
        parts.append(f"{left} {relation} {-oriented[-1]}")
    return ", ".join(dict.fromkeys(parts))
