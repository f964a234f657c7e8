"""Evaluation of one claim: its checks, its mutants and its verdict."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from exactrecall.claims._model.check import Check, Effort, Finding, Outcome, ProofFinding
from exactrecall.claims._model.claim import Assumption, Claim, Definition, Reading, Verdict
from exactrecall.claims._model.result import Evidence, Judgement, has_outcome
from exactrecall.claims._model.witness import format_exception
from exactrecall.claims._runner.call_tracking import CallTracker

if TYPE_CHECKING:
    from exactrecall.claims._checks.formula import FormulaChecker

# Receives a check, and the name of the reading or mutant on which it is about to run.
StartCallback = Callable[[Check, str], None]

_PACKAGE_DIRECTORY = Path(__file__).parents[1]
_MAX_AUTOMATIC_MUTANTS = 40
_AUTOMATIC_MUTANT_COUNT = 8  # more run under --thorough, and while none is refuted
_INEFFECTIVE_DETAIL = "it refutes no mutant, so it may be unable to fail"
_CONTRADICTION_DETAIL = "it is marked general, but it supports a reading that another check refutes"


def evaluate_claim(
    claim: Claim,
    checkers: Sequence[FormulaChecker],
    effort: Effort,
    tracker: CallTracker,
    on_start: StartCallback,
    is_reported: bool = True,
) -> Judgement:
    """Run the checks and mutants of `claim`, and compute its verdict.

    `checkers` has one item for each reading, or none if the formula is not checked. Unless
    `is_reported`, the automatic mutants stop at the first refutation, which is all that the verdict
    and the strength depend on.
    """
    runner = _ClaimRunner(claim, effort, tracker, on_start)
    (reading, checker), *amended = zip_longest(claim.readings, checkers)
    formula_evidence, evidence = runner.run_formula(reading, checker), runner.run_reading(reading)
    is_formula_checked = any(item.finding.cases for item in formula_evidence)
    original_evidence: list[Evidence] = []
    refuting_checks: set[Check] = set()
    if has_outcome([*formula_evidence, *evidence], Outcome.REFUTED) and amended:
        if is_statement_refuted := has_outcome(evidence, Outcome.REFUTED):
            refuting_checks.add(reading.checks[len(evidence) - 1])
        is_formula_amended = bool(checkers) and checkers[0].formula != checkers[1].formula
        original_evidence = [
            *_withdraw_generality(formula_evidence, is_statement_refuted and is_formula_amended),
            *_withdraw_generality(evidence, is_statement_refuted),
        ]
        ((reading, checker),) = amended
        formula_evidence = runner.run_formula(reading, checker)
        evidence = runner.run_reading(reading)
    if has_outcome(formula_evidence, Outcome.SUPPORTED):
        declared_mutants = {} if reading.checks else claim.mutants
        if not runner.run_formula_mutants(checker, declared_mutants, is_reported):
            formula_evidence = list(map(_mark_inconclusive, formula_evidence))
    if reading.checks or not checker:
        refuting_checks |= runner.run_mutants(reading, evidence, claim.mutants)
    if has_outcome([*formula_evidence, *evidence], Outcome.REFUTED):
        verdict, evidence = Verdict.REFUTED, [*formula_evidence, *evidence]
    else:
        evidence = formula_evidence + [
            item if check in refuting_checks or check.is_lean else _mark_inconclusive(item)
            for check, item in zip(reading.checks, evidence, strict=True)
        ]
        all_mutants_refuted = all(runner.mutant_witnesses.get(name) for name in claim.mutants)
        verdict = _compute_verdict(claim, bool(original_evidence), evidence, all_mutants_refuted)
    if claim.rests_on or verdict in (Verdict.OPEN, Verdict.REFUTED):
        evidence = [replace(item, general=False) for item in evidence]
    mutant_results = runner.mutant_witnesses, runner.mutant_errors
    return Judgement(verdict, (*original_evidence, *evidence), *mutant_results, is_formula_checked)


def _withdraw_generality(evidence: list[Evidence], is_contradiction: bool) -> list[Evidence]:
    """Return the evidence of a refuted reading. A proof of what was refuted is an error."""
    return [
        _override_outcome(item, Outcome.ERROR, _CONTRADICTION_DETAIL)
        if item.general and is_contradiction
        else replace(item, general=False)
        for item in evidence
    ]


def _compute_verdict(
    claim: Claim, is_amended: bool, evidence: list[Evidence], all_mutants_refuted: bool
) -> Verdict:
    outcomes = {item.finding.outcome for item in evidence} - {Outcome.SKIPPED}
    holds = outcomes == {Outcome.SUPPORTED} and all_mutants_refuted
    if is_amended and not holds:
        return Verdict.REFUTED
    if is_amended:
        return Verdict.CONDITIONAL if isinstance(claim.amendment, Assumption) else Verdict.ERRATUM
    if evidence and not holds:
        return Verdict.OPEN
    if isinstance(claim, Definition):
        return Verdict.DEFINITION
    if claim.damage:
        return Verdict.ILLEGIBLE
    return Verdict.HOLDS if holds else Verdict.OPEN


def _mark_inconclusive(item: Evidence) -> Evidence:
    """Withdraw the support of a check that has refuted nothing."""
    if item.finding.outcome is not Outcome.SUPPORTED:
        return item
    item = _override_outcome(item, Outcome.INCONCLUSIVE, _INEFFECTIVE_DETAIL)
    return replace(item, is_ineffective=True)


def _override_outcome(item: Evidence, outcome: Outcome, detail: str) -> Evidence:
    finding = replace(item.finding, outcome=outcome, detail=detail)
    return replace(item, finding=finding, general=False)


def _format_error_location(error: BaseException) -> str:
    """Return " (FILE, line N)" for the innermost frame in the test function's file, or ""."""
    frames = traceback.extract_tb(error.__traceback__)
    last_internal_index = max(
        index
        for index, frame in enumerate(frames)
        if Path(frame.filename).is_relative_to(_PACKAGE_DIRECTORY)
    )
    if not (user_frames := frames[last_internal_index + 1 :]):
        return ""
    *_, innermost = (frame for frame in user_frames if frame.filename == user_frames[0].filename)
    return f" ({Path(innermost.filename).name}, line {innermost.lineno})"


class _ClaimRunner:
    """Runs the checks of one claim, and converts their exceptions to findings."""

    def __init__(
        self, claim: Claim, effort: Effort, tracker: CallTracker, on_start: StartCallback
    ) -> None:
        self._claim = claim
        self._tracker = tracker
        self._effort = effort
        self._on_start = on_start
        self.mutant_witnesses: dict[str, Mapping[str, str]] = {}
        self.mutant_errors: dict[str, str] = {}

    def run_formula(self, reading: Reading, checker: FormulaChecker | None) -> list[Evidence]:
        """Return the evidence on the formula of `reading`, if it is checked."""
        evidence = self.run_reading(reading._replace(checks=[checker.check] if checker else []))
        return [replace(item, general=isinstance(item.finding, ProofFinding)) for item in evidence]

    def run_reading(self, reading: Reading) -> list[Evidence]:
        """Return the evidence of each check in order, up to the first refutation."""
        evidence: list[Evidence] = []
        for check in reading.checks:
            with self._tracker.record_uses(self._claim) as uses:
                finding = self._run_check(check, reading.statement, reading.name)
            is_general = check.general and finding.outcome is Outcome.SUPPORTED
            called = tuple(sorted(set(uses)))
            evidence.append(Evidence(check.strip_code(), reading.name, finding, is_general, called))
            if finding.outcome is Outcome.REFUTED:
                break
        return evidence

    def run_mutants(
        self, reading: Reading, evidence: list[Evidence], mutants: Mapping[str, Any]
    ) -> set[Check]:
        """Run the checks of `reading` on `mutants`, and return those that refuted one."""
        witnesses = self.mutant_witnesses
        witnesses.update({name: {} for name in mutants})
        effective_checks: set[Check] = set()
        for check, item in zip(reading.checks, evidence, strict=False):
            if check.is_lean or item.finding.outcome in (Outcome.SKIPPED, Outcome.ERROR):
                continue
            for name in sorted(mutants, key=lambda name: bool(witnesses[name])):
                if check in effective_checks and witnesses[name]:
                    break
                if self._refute_mutant(check, name, mutants[name]):
                    effective_checks.add(check)
        return effective_checks

    def run_formula_mutants(
        self, checker: FormulaChecker, declared: Mapping[str, Any], is_reported: bool
    ) -> bool:
        """Run the `declared` and the automatic mutants, and return whether any is refuted."""
        check, is_effective = checker.mutant_check, False
        for name, latex in declared.items():
            is_effective |= self._refute_mutant(check, name, latex)
        min_count = _MAX_AUTOMATIC_MUTANTS if self._effort.thorough else _AUTOMATIC_MUTANT_COUNT
        count = 0
        for name, mutant in checker.iter_mutants():
            finding = self._run_check(check, mutant, f"mutant ({name})")
            if finding.outcome is Outcome.SKIPPED:
                continue
            count += 1
            is_effective |= self._record_mutant(name, finding)
            is_sufficient = is_effective and (count >= min_count or not is_reported)
            if is_sufficient or count == _MAX_AUTOMATIC_MUTANTS:
                break
        return is_effective

    def _refute_mutant(self, check: Check, name: str, mutant: Any) -> bool:
        """Run `check` on a mutant, record the finding, and return whether it is a refutation."""
        return self._record_mutant(name, self._run_check(check, mutant, f"mutant ({name})"))

    def _record_mutant(self, name: str, finding: Finding) -> bool:
        is_refuted = finding.outcome is Outcome.REFUTED
        witness = finding.witness if is_refuted else {}
        self.mutant_witnesses[name] = self.mutant_witnesses.get(name) or witness
        if not is_refuted and finding.outcome is not Outcome.SUPPORTED:
            self.mutant_errors[name] = finding.detail
        return is_refuted

    def _run_check(self, check: Check, statement: Any, subject: str) -> Finding:
        self._on_start(check, subject)
        try:
            return check.run(statement, self._effort)
        except (Exception, SystemExit) as error:
            message = f"{type(error).__name__}: {format_exception(error)}"
            return Finding(Outcome.ERROR, detail=message + _format_error_location(error))
