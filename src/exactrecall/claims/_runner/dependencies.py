"""The limit that a claim's dependencies put on the strength of its evidence."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from graphlib import TopologicalSorter

from exactrecall.claims._model.check import extend_detail
from exactrecall.claims._model.claim import Claim, Definition, Verdict
from exactrecall.claims._model.paper import Paper
from exactrecall.claims._model.result import Evidence, Result, StatementUse

Results = Mapping[Claim, Result]


def find_missing_claims(paper: Paper, selected: Iterable[Claim], results: Results) -> list[Claim]:
    """Return the claims without a result among `selected` and their transitive premises.

    The premises of a claim that has no result yet are predicted from its `uses`, so that all levels
    run in one pool. A premise that a check only calls is known once its caller has a result.
    """
    candidates = _find_candidates(paper)
    visited, pending = set(), list(selected)
    while pending:
        if (claim := pending.pop()) not in visited:
            visited.add(claim)
            if claim in results:
                names = [use.name for use in _iter_premises(results[claim])]
            else:
                names = list(claim.uses) if _may_need_premises(claim) else []
            pending += candidates.intersection(map(paper.get_claim, names))
    return [claim for claim in paper.claims if claim in visited and claim not in results]


def apply_dependencies(paper: Paper, results: Results) -> dict[Claim, Result]:
    """Return `results`, with `general` cleared on each argument that uses an unproved claim."""
    # The least fixed point, so that claims which use each other do not establish each other.
    established: set[Claim] = set()
    while newly_established := {
        claim
        for claim, result in results.items()
        if claim not in established and _is_established(result, results, established)
    }:
        established |= newly_established
    called = {
        claim: [paper.get_claim(name) for name in result.called_claims]
        for claim, result in results.items()
    }
    updated = {}
    for claim, result in results.items():
        evidence = tuple(
            _restrict_generality(item, _find_unproved(result, item, results, established))
            for item in result.evidence
        )
        updated[claim] = replace(
            result,
            judgement=replace(result.judgement, evidence=evidence),
            affected=tuple(paper.find_affected_claims(claim, called)) if result.witness else (),
        )
    return updated


def _find_candidates(paper: Paper) -> set[Claim]:
    """Return the claims that some result could establish. No other claim need run as a premise."""
    uses = {claim: list(map(paper.get_claim, claim.uses)) for claim in paper.claims}
    candidates: set[Claim] = set()
    for claim in TopologicalSorter(uses).static_order():
        checks = [check for reading in claim.readings for check in reading.checks if check.general]
        has_proof = bool(paper.get_formulas(claim)) or any(check.is_lean for check in checks)
        has_premises = candidates.issuperset(uses[claim])
        if isinstance(claim, Definition):
            is_candidate = has_premises
        else:
            is_candidate = not claim.rests_on and (has_proof or (has_premises and bool(checks)))
        if is_candidate:
            candidates.add(claim)
    return candidates


def _may_need_premises(claim: Claim) -> bool:
    """Return whether `claim` is a definition, or can have general evidence that is an argument."""
    checks = (check for reading in claim.readings for check in reading.checks)
    has_argument = any(check.general and not check.is_lean for check in checks)
    return isinstance(claim, Definition) or (has_argument and not claim.rests_on)


def _get_premises(result: Result, item: Evidence | None) -> list[StatementUse]:
    """Return the claims that the argument of `item` uses. A machine-checked proof uses none."""
    if item and (not item.general or item.is_proof or item.check.is_lean):
        return []
    declared = [StatementUse(label) for label in result.claim.uses]
    return [*declared, *(item.called if item else ())]


def _iter_premises(result: Result) -> Iterator[StatementUse]:
    if isinstance(result.claim, Definition):
        yield from _get_premises(result, None)
    for item in result.evidence:
        yield from _get_premises(result, item)


def _find_unproved(
    result: Result, item: Evidence | None, results: Results, established: set[Claim]
) -> list[str]:
    """Return the names of the premises of `item` that are not shown on their whole domain."""
    names = []
    for use in _get_premises(result, item):
        claim = result.paper.get_claim(use.name)
        if claim not in established or (use.is_superseded and results[claim].witness):
            names.append(claim.name)
    return list(dict.fromkeys(names))


def _is_established(result: Result, results: Results, established: set[Claim]) -> bool:
    if not result.ok or result.verdict in (Verdict.OPEN, Verdict.REFUTED):
        return False
    if isinstance(result.claim, Definition):
        return not _find_unproved(result, None, results, established)
    return any(
        item.general and not _find_unproved(result, item, results, established)
        for item in result.evidence
    )


def _restrict_generality(item: Evidence, unproved_names: list[str]) -> Evidence:
    if not unproved_names:
        return item
    finding = extend_detail(item.finding, f"uses {', '.join(unproved_names)}, not shown in general")
    return replace(item, finding=finding, general=False, unproved=tuple(unproved_names))
