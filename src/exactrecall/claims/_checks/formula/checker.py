"""The check of a displayed formula, by the equation checker."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from time import monotonic

from exactrecall._expressions.parsing.declarations import get_variable_name
from exactrecall._expressions.parsing.errors import UnsupportedNotationError
from exactrecall._expressions.parsing.grouping import read_tokens
from exactrecall._expressions.parsing.patterns import BUILTIN_ARGUMENT_COUNTS, expand_double_signs
from exactrecall._expressions.parsing.printing import format_latex
from exactrecall._expressions.parsing.statements import parse_statement
from exactrecall._expressions.syntax import Node, Reduction, Statement, iter_nodes
from exactrecall.claims._checks.formula.mutation import iter_mutants
from exactrecall.claims._model.check import (
    FORMULA_METHOD,
    Check,
    Effort,
    Finding,
    Outcome,
    ProofFinding,
)
from exactrecall.claims._model.formula import TRUSTED_FUNCTION_PREFIX, Formula
from exactrecall.equations._cases.numbers import format_number
from exactrecall.equations._results import EquationResult
from exactrecall.equations._statements import check_statement, has_shape_error

_EQUIVALENCE = re.compile(r"\\equiv(?![A-Za-z])|≡")
_THOROUGH_EFFORT_FACTOR = 10
_MUTANT_EFFORT = 0.1
# Fractions of the timeout. The search then stops by itself, before its worker is killed.
_SEARCH_TIME_FRACTION = 0.9
_MUTANT_TIME_FRACTION = 0.05
_TRUSTED_ESTIMATE = "numerical values whose error is estimated, not bounded"


class FormulaChecker:
    r"""The checks of one reading's formula and of its mutants, each within `timeout` seconds.

    If `is_definition`, a first \equiv that has no modulus is read as an equality.
    """

    def __init__(self, formula: Formula, timeout: float, is_definition: bool = False) -> None:
        self._is_definition = is_definition
        self.formula = formula
        self._timeout = timeout
        self.check = Check(FORMULA_METHOD, FORMULA_METHOD, "", self._check_formula)
        self.mutant_check = replace(self.check, run=self._check_mutant)

    def _parse(self, latex: str) -> Statement:
        formula = self.formula
        declarations = formula.variables, formula.where or None, formula.definitions
        try:
            return parse_statement(latex, *declarations)
        except UnsupportedNotationError:
            if not self._is_definition:
                raise
        # The padding preserves the columns in error messages.
        equality = _EQUIVALENCE.sub(lambda match: "=".ljust(len(match[0])), latex, count=1)
        return parse_statement(equality, *declarations)

    @cached_property
    def _statement(self) -> Statement:
        return self._parse(self.formula.latex)

    def omit_unused_declarations(self) -> Formula:
        """Return the formula without its unused declarations, or unchanged if it is malformed."""
        formula = self.formula
        try:
            statement = self._statement
        except ValueError:
            return formula
        definitions = {
            pattern: body
            for pattern, body in formula.definitions.items()
            if str(body).strip() in BUILTIN_ARGUMENT_COUNTS  # the statement does not list these
            or statement.definitions.keys() & dict(expand_double_signs({pattern: body}))
        }
        # An index that ranges over its declared domain is not a variable of the statement.
        bodies = (item.body for item in statement.definitions.values())
        names = set(statement.variables) | {
            node.index
            for root in (statement.formula, *statement.conditions, *bodies)
            if isinstance(root, Node)
            for node in iter_nodes(root)
            if isinstance(node, Reduction)
        }
        variables = {
            name: domain
            for name, domain in formula.variables.items()
            if get_variable_name(read_tokens(name)[0]) in names
        }
        return replace(formula, variables=variables, definitions=definitions)

    def iter_mutants(self) -> Iterator[tuple[str, Statement]]:
        """Yield the description and the statement of each automatic mutant."""
        for kind, mutant in iter_mutants(self._statement.formula):
            yield f"{kind}: {format_latex(mutant)}", replace(self._statement, formula=mutant)

    def _check_formula(self, _: object, effort: Effort) -> Finding:
        try:
            statement = self._statement
        except ValueError as error:
            return Finding(Outcome.INCONCLUSIVE, detail=f"unsupported: {error}")
        return self._run_search(statement, effort, prove=True)

    def _check_mutant(self, mutant: Statement | str, effort: Effort) -> Finding:
        """Return the finding on `mutant`. An automatic mutant with a shape error is SKIPPED."""
        if not isinstance(mutant, Statement):
            return self._run_search(self._parse(mutant), effort)
        # An automatic mutant may survive, so its search is short.
        finding = self._run_search(
            mutant, effort, _MUTANT_EFFORT, _MUTANT_TIME_FRACTION, minimize=False
        )
        if finding.outcome is Outcome.INCONCLUSIVE and has_shape_error(mutant):
            return Finding(Outcome.SKIPPED)  # It would say nothing about the cases.
        return finding

    def _run_search(
        self,
        statement: Statement,
        effort: Effort,
        work_factor: float = 1,
        time_fraction: float = _SEARCH_TIME_FRACTION,
        prove: bool = False,
        minimize: bool = True,
    ) -> Finding:
        work_factor *= _THOROUGH_EFFORT_FACTOR if effort.thorough else 1
        deadline = monotonic() + time_fraction * self._timeout
        result = check_statement(
            statement,
            prove=prove,
            effort=work_factor,
            thorough=effort.thorough,
            bounded_scale=1,
            minimize=minimize,
            deadline=deadline,
        )
        return _convert_result(result, statement)


def _convert_result(result: EquationResult, statement: Statement) -> Finding:
    trusted = tuple(
        TRUSTED_FUNCTION_PREFIX + pattern
        for pattern, definition in statement.definitions.items()
        if callable(definition.body)
    )
    if result.status == "proved":
        return ProofFinding(Outcome.SUPPORTED, 1, f"proved {result.message}", theorem="")
    if result.status == "tested":
        trusted += () if result.is_certified else (_TRUSTED_ESTIMATE,)
        return Finding(Outcome.SUPPORTED, result.case_count, result.message, trusted=trusted)
    if result.status == "refuted":
        witness = {name: format_number(value) for name, value in (result.witness or {}).items()}
        sides = {"left side": result.left, "right side": result.right}
        witness |= {name: text for name, text in sides.items() if text is not None}
        witness = witness or {"formula": "false"}
        return Finding(Outcome.REFUTED, result.case_count + 1, witness=witness, trusted=trusted)
    return Finding(Outcome.INCONCLUSIVE, result.case_count, result.message)
