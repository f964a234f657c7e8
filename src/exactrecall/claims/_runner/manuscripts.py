"""The displayed equations of a LaTeX manuscript, as a paper."""

import os
import re
from collections import Counter
from functools import partial
from pathlib import Path

from exactrecall import equations
from exactrecall.claims._model.check import FORMULA_METHOD, Check, Effort, Finding, Outcome
from exactrecall.claims._model.claim import Claim, Definition, is_claim_name
from exactrecall.claims._model.paper import Paper


def load_manuscript(source: str | os.PathLike[str]) -> Paper:
    """Return a paper with a claim for each equation that is not skipped. No code is run.

    A claim is named by its label, or else by its file and line. Equations with the same name,
    such as the rows of a chain, are NAME, NAME#2 and so on.
    """
    path = Path(source)
    name_counts: Counter[str] = Counter()
    claims = []
    for equation in equations.read_equations(path):
        if equation.role == "skipped":
            continue
        relative_path = Path(os.path.relpath(equation.file, path.parent))
        location = f"{relative_path.as_posix()}:{equation.line}"
        label = equation.label if is_claim_name(equation.label) else None
        base_name = label or location
        name_counts[base_name] += 1
        name = base_name + (f"#{name_counts[base_name]}" if name_counts[base_name] > 1 else "")
        claims.append(_create_claim(equation, name, [base_name, *equation.aliases], location))
    if not claims:
        raise ValueError(f"{source} has no displayed equation to check")
    return Paper(re.sub(r"^\W|[^\w.+'()-]", "_", path.stem), claims)


def _create_claim(
    equation: "equations.DisplayedEquation", name: str, covers: list[str], location: str
) -> Claim:
    source = str(equation.file), equation.line
    if equation.role == "definition":
        says = f"The definition at {location}."
        return Definition(name, says, formula=equation.latex, covers=covers, source=source)
    create = partial(Claim, name, f"The equation at {location}.", covers=covers, source=source)
    if equation.problem:
        run = partial(_report_problem, equation.problem)
        return create(
            formula=equation.latex, checks=[Check(FORMULA_METHOD, FORMULA_METHOD, "", run)]
        )
    return create(
        formula=equation.latex,
        variables=equation.variables,
        where=equation.where,
        definitions=equation.definitions,
    )


def _report_problem(problem: str, statement: None, effort: Effort) -> Finding:
    return Finding(Outcome.INCONCLUSIVE, detail=f"unsupported: {problem}")
