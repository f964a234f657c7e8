"""The classification of adverse verdicts, by which each error of a source is counted once."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from exactrecall.claims._model.claim import Claim, Verdict
from exactrecall.claims._model.paper import Paper
from exactrecall.claims._model.result import Result


class Category(StrEnum):
    """The part of the errata that lists a result. docs/evidence.md defines each value."""

    ERROR = "error"
    CONSEQUENCE = "consequence"
    WORDING = "wording"
    CONDITION = "condition"
    OPEN = "open"
    DAMAGE = "damage"
    SUPPLEMENTARY = "supplementary"


_NOUNS = {  # singular, plural
    Category.ERROR: ("error", "errors"),
    Category.CONSEQUENCE: ("consequence", "consequences"),
    Category.WORDING: ("slip of wording", "slips of wording"),
    Category.CONDITION: ("omitted condition", "omitted conditions"),
    Category.OPEN: ("open claim", "open claims"),
    Category.DAMAGE: ("passage damaged in our copy", "passages damaged in our copy"),
    Category.SUPPLEMENTARY: ("false supplementary statement", "false supplementary statements"),
}


def classify_result(result: Result) -> Category | None:
    """Return the category of `result`, or None if the errata do not list it."""
    if result.skipped:
        return None
    if result.verdict is Verdict.OPEN:
        return Category.OPEN
    if result.verdict not in (Verdict.ERRATUM, Verdict.CONDITIONAL, Verdict.REFUTED):
        return Category.DAMAGE if result.claim.damage else None
    claim, cause = result.claim, result.paper.get_cause(result.claim)
    if claim.supplementary:
        return Category.SUPPLEMENTARY
    if result.verdict is Verdict.REFUTED or not claim.amendment:  # no amendment explains it
        return Category.ERROR
    if cause and not cause.supplementary:
        return Category.CONSEQUENCE
    if claim.amendment.kind == "wording":
        return Category.WORDING
    return Category.CONDITION if result.verdict is Verdict.CONDITIONAL else Category.ERROR


def count_findings(results: Iterable[Result]) -> dict[Category, int]:
    """Return the number of results in each category that occurs."""
    counts = Counter(map(classify_result, results))
    return {category: counts[category] for category in Category if counts[category]}


def describe_category(category: Category, count: int = 1) -> str:
    """Return the noun for `count` findings of `category`."""
    return _NOUNS[category][count != 1]


def describe_findings(results: Iterable[Result]) -> str:
    """Return the counts as "2 errors, 1 consequence"; an empty string if there are none."""
    counts = count_findings(results).items()
    return ", ".join(f"{count} {describe_category(category, count)}" for category, count in counts)


@lru_cache(maxsize=1)
def _map_affected_claims(paper: Paper) -> dict[Claim, set[Claim]]:
    """Return the claims that each declared error of `paper` affects."""
    errors = (claim for claim in paper.claims if claim.amendment or claim.expect == Verdict.REFUTED)
    return {claim: set(paper.find_affected_claims(claim)) for claim in errors}


def find_related_findings(paper: Paper, claim: Claim) -> dict[Claim, str]:
    """Return the declared errors around `claim`, each with a phrase for its relation to it.

    They are the error that it inherits, the errors that affect it, and the consequences of those
    errors and of its own.
    """
    related = {
        other: f"affects {claim.name}"
        for other, affected in _map_affected_claims(paper).items()
        if claim in affected
    }
    for other in [*related, claim]:
        if (cause := paper.get_cause(other)) and (other is claim or cause not in related):
            related[cause] = f"causes the error of {other.name}"
    for cause in dict.fromkeys([*related, claim]):
        for consequence in paper.get_consequences(cause):
            effect = f", and {related[consequence]}" if consequence in related else ""
            related[consequence] = f"is a consequence of {cause.name}{effect}"
    related.pop(claim, None)
    return {other: related[other] for other in paper.claims if other in related}
