"""The phrases about one result that all report formats share."""

from collections.abc import Mapping

from exactrecall.claims._model.check import FORMULA_METHOD, Outcome
from exactrecall.claims._model.claim import Verdict
from exactrecall.claims._model.result import Evidence, Result, has_outcome

_VERDICT_PHRASES = {
    Verdict.ERRATUM: "false as {reading}, true as corrected",
    Verdict.CONDITIONAL: "false as {reading}, true under an assumption",
    Verdict.REFUTED: "false as {reading}",
    Verdict.ILLEGIBLE: "the source is damaged",
    Verdict.OPEN: "not decided",
}
EVALUATION_PHRASE = "evaluation of the formula"
METHOD_PHRASES = {
    "certificate": "a checked certificate",
    "evaluation": EVALUATION_PHRASE,
    "exhaustive": "enumeration",
    "symbolic": "computer algebra",
    "smt": "an SMT solver",
    "enclosure": "ball arithmetic",
    "sampled": "random sampling",
    "lean": "Lean",
}
_ADVICE_BY_METHOD = {
    FORMULA_METHOD: "add any declaration that the message names, restrict the domain or raise "
    "--timeout; if the formula cannot be evaluated, check a Python statement or skip it",
    "symbolic": "split the identity into steps, return an Induction, or use an exhaustive or "
    "enclosure check",
    "smt": "add hypotheses, split the formula into cases, or use an exhaustive check",
    "enclosure": "raise the precision, or widen the radius",
}


def is_restored(result: Result) -> bool:
    """Return whether the claim is damaged, and its restored reading holds."""
    return result.verdict is Verdict.ILLEGIBLE and result.strength is not None


def describe_verdict(result: Result, *, with_strength: bool = False) -> str:
    """Return the verdict, and whether it is about a restored reading or is unexpected."""
    text = str(result.verdict)
    if result.skipped:
        text += " (skipped without --lean)"
    elif is_restored(result):
        text = f"{result.strength} on a restored reading"
    elif result.claim.damage and (result.witness or result.claim.damage.restored):
        text += "" if result.verdict is Verdict.ILLEGIBLE else " on a restored reading"
    if with_strength and result.strength and not is_restored(result):
        text += f", {result.strength}" + (" as amended" if result.witness else "")
    return text + ("" if result.ok else " (FAILED)")


def describe_strength(result: Result) -> str:
    """Return a sentence on how the reading that holds is supported; empty if none holds."""
    if not result.support:
        return ""
    reading = result.support[0].reading
    subject = {"stated": "", "assumed": "with the assumption, "}.get(reading, f"as {reading}, ")
    support = describe_support(result, METHOD_PHRASES)
    text = f"{subject}{result.strength or 'compared with code'} {support}."
    return text[0].upper() + text[1:]


def summarize_evidence(result: Result) -> str:
    """Return the meaning of the verdict, the methods behind the strength, and what limits it."""
    if result.skipped:
        return "skipped without --lean"
    meaning = _VERDICT_PHRASES.get(result.verdict, "").format(reading=result.claim.readings[0].name)
    parts = [f"{result.strength} on a restored reading" if is_restored(result) else meaning]
    parts.append(describe_support(result))
    return "; ".join(filter(None, [*parts, describe_formula_check(result)]))


def describe_support(result: Result, phrases: Mapping[str, str] | None = None) -> str:
    """Return the methods that give the strength, and the dependencies that limit it."""
    names = dict.fromkeys(map(_describe_method, result.strongest_support))
    methods = ", ".join((phrases or {}).get(name, name) for name in names)
    text = f"by {methods}" if methods else ""
    unproved = dict.fromkeys(name for item in result.support for name in item.unproved)
    if unproved and not result.general:
        text += f"; uses {', '.join(unproved)}, not shown in general"
    return text


def _describe_method(item: Evidence) -> str:
    if item.check.method != FORMULA_METHOD:
        return item.check.method
    return "certificate" if item.is_proof else "evaluation"


def describe_formula_check(result: Result) -> str:
    """Return whether the displayed formula was evaluated; an empty string if there is none."""
    if not result.claim.displayed_formula:
        return ""
    return "formula checked" if result.formula_checked else "formula not checked"


def describe_survivor(result: Result, name: str) -> str:
    """Return the name of a surviving mutant, with the reason if no check could decide it."""
    reason = result.judgement.mutant_errors.get(name)
    return f"{name} (undecided: {reason})" if reason else name


def list_attempts(result: Result, *, include_details: bool = True) -> list[str]:
    """Return how each check of an open claim ended."""
    attempts = [
        f"{item.check.description}, {item.finding.outcome}"
        + (f" ({item.finding.detail})" if include_details and item.finding.detail else "")
        for item in result.evidence
    ]
    return attempts or ["nothing, because the claim has no check"]


def list_next_steps(result: Result) -> list[str]:
    """Return the changes that could decide an open claim."""
    if not result.evidence:
        return ["give the claim a `formula` with its `variables`, or a `statement` with `checks`"]
    if result.skipped:
        return ["run with --lean"]
    if has_outcome(result.evidence, Outcome.ERROR):
        return ["correct the cause of the error, or raise --timeout if the check timed out"]
    steps = [
        _suggest_step(item)
        for item in result.evidence
        if item.finding.outcome is Outcome.INCONCLUSIVE
    ]
    if any(name in result.claim.mutants for name in result.surviving_mutants):
        steps.append("extend the checks to refute each mutant, or replace a mutant that is true")
    return list(dict.fromkeys(steps))


def _suggest_step(item: Evidence) -> str:
    if item.is_ineffective and item.check.method == FORMULA_METHOD:
        return "make sure that `variables` and `where` admit cases in which the formula could fail"
    if item.is_ineffective:
        return f"make {item.check.name} use its statement, or add a mutant that it refutes"
    default = f"change the cases of {item.check.name}, or use another method"
    return _ADVICE_BY_METHOD.get(item.check.method, default)
