"""The JSON format of a report."""

import json
from dataclasses import asdict
from typing import Any

from exactrecall.claims._model.claim import Assumption, Verdict
from exactrecall.claims._model.formula import Formula, describe_definitions
from exactrecall.claims._model.result import Evidence, Result
from exactrecall.claims._reports.findings import (
    classify_result,
    count_findings,
    find_related_findings,
)
from exactrecall.claims._reports.report import Report
from exactrecall.claims._reports.wording import describe_verdict, list_next_steps

FORMAT_VERSION = 1  # JUnit XML has the same version


def format_json(report: Report) -> str:
    """Serialize a report as JSON.

    Parameters
    ----------
    report : Report
        The result of `verify`.

    Returns
    -------
    str
        The document. It contains no timings, so it is reproducible.

    Examples
    --------
    >>> from exactrecall.claims import Definition, Paper, verify
    >>> report = verify(Paper("p", [Definition("eq1", "Notation.")]), only="eq1")
    >>> json.loads(format_json(report))["counts"]
    {'definition': 1}
    """
    document = {
        "version": FORMAT_VERSION,
        "ok": report.ok,
        **asdict(report.effort),
        "counts": report.counts,
        "findings": count_findings(report.results),
        "uncovered": report.uncovered,
        "claims": [_serialize_result(result) for result in report.results],
    }
    return json.dumps(document, indent=1) + "\n"


def _serialize_result(result: Result) -> dict[str, Any]:
    paper, claim = result.paper, result.claim
    cause = paper.get_cause(claim)
    amendment = claim.amendment and {
        "says": claim.amendment.says,
        "formula": claim.amendment.formula,
        "kind": claim.amendment.kind,
        "consequence_of": cause and cause.name,
        **_serialize_declarations(claim.amendment.get_formula_changes()),
    }
    is_assumption = isinstance(claim.amendment, Assumption)
    return {
        "id": result.id,
        "covers": claim.covers,
        "section": result.section,
        "says": claim.says,
        "inline_math": paper.inline_math,
        "supplementary": claim.supplementary,
        "formula": claim.formula,
        "domain": claim.domain,
        "declarations": next(map(_serialize_declarations, result.paper.get_formulas(claim)), None),
        "verdict": result.verdict,
        "description": describe_verdict(result, with_strength=True),
        "category": classify_result(result),
        "expected": claim.expect,
        "ok": result.ok,
        "problems": result.problems,
        "general": result.general,
        "strength": result.strength,
        "formula_checked": result.formula_checked,
        "not_evaluated": claim.not_evaluated or None,
        "trusted": result.trusted,
        "next_steps": list_next_steps(result) if result.verdict is Verdict.OPEN else [],
        "witness": result.witness,
        "correction": None if is_assumption else amendment,
        "assumption": amendment if is_assumption else None,
        "damage": claim.damage and asdict(claim.damage),
        "uses": claim.uses,
        "calls": result.called_claims,
        "affects": [other.name for other in result.affected],
        "consequences": [other.name for other in paper.get_consequences(claim)],
        "related_findings": [
            {
                "id": paper.get_id(other),
                "relation": relation,
                "amendment": other.amendment and other.amendment.says,
            }
            for other, relation in find_related_findings(paper, claim).items()
        ],
        "rests_on": claim.rests_on,
        "evidence": [_serialize_evidence(item) for item in result.evidence],
        "mutants": {
            "total": len(claim.mutants.keys() | result.mutants.keys()),
            "refuted": sum(map(bool, result.mutants.values())),
            "witnesses": result.mutants,
            "survivors": result.surviving_mutants,
        },
    }


def _serialize_declarations(formula: Formula) -> dict[str, Any]:
    definitions = describe_definitions(formula.definitions)
    return {"variables": formula.variables, "where": formula.where, "definitions": definitions}


def _serialize_evidence(item: Evidence) -> dict[str, Any]:
    return {
        "method": item.check.method,
        "check": item.check.name,
        "argument": item.check.argument,
        "reading": item.reading,
        "outcome": item.finding.outcome,
        "general": item.general,
        "cases": item.finding.cases,
        "detail": item.finding.detail,
        "witness": item.finding.witness,
        "trusted": item.finding.trusted,
        "theorem": item.theorem or None,
    }
