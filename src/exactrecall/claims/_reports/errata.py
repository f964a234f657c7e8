"""The errata of a paper: a summary of its errors, and an entry for each finding."""

from collections import defaultdict
from collections.abc import Iterator

from exactrecall.claims._model.claim import Claim
from exactrecall.claims._model.result import Result
from exactrecall.claims._reports.fields import (
    Field,
    build_amendment_field,
    format_fields,
    format_refutation,
    get_refutation,
    iter_formula_fields,
    iter_open_fields,
)
from exactrecall.claims._reports.findings import Category, classify_result, describe_findings
from exactrecall.claims._reports.markup import Markup
from exactrecall.claims._reports.pages import ERRATA_PAGE, STATUS_PAGE, Page
from exactrecall.claims._reports.report import Report
from exactrecall.claims._reports.wording import describe_strength, describe_verdict

_SECTIONS = {  # title, introduction
    Category.ERROR: (
        "Errors",
        "A witness refutes each of these statements. A claim that repeats or inherits an error is "
        "listed under that error, and is not counted again.",
    ),
    Category.CONSEQUENCE: ("Other consequences", "Their causes are not among these findings."),
    Category.WORDING: ("Slips of wording", "These are faults of the words, not the mathematics."),
    Category.CONDITION: (
        "Omitted conditions",
        "Each of these fails as stated, and holds with the assumption given.",
    ),
    Category.OPEN: ("Open claims", "The checks neither support nor refute these."),
    Category.DAMAGE: (
        "Damage to our copy",
        "These are faults of our copy. None is counted against the source.",
    ),
    Category.SUPPLEMENTARY: (
        "Supplementary statements",
        "These paraphrases and extensions are ours, and fail as stated. The source does not make "
        "them, and none is counted against it.",
    ),
}


class ErrataPage(Page):
    """The blocks of the errata."""

    def __init__(self, report: Report, markup_type: type[Markup]) -> None:
        super().__init__(report, markup_type, ERRATA_PAGE)
        self._findings: dict[Category, list[Result]] = {category: [] for category in _SECTIONS}
        self._consequences: dict[Claim, list[Result]] = defaultdict(list)
        for result in report.results:
            category, cause = classify_result(result), self.paper.get_cause(result.claim)
            cause_result = self.results.get(cause) if cause else None
            if category is Category.CONSEQUENCE and cause_result and classify_result(cause_result):
                self._consequences[cause_result.claim].append(result)
            elif category:
                self._findings[category].append(result)

    def iter_summary_blocks(self) -> Iterator[str]:
        """Yield the preface, each error and omitted condition, and links to the other findings."""
        markup = self.markup
        yield markup.format_paragraph(markup.format_prose(self.paper.preface))
        findings = describe_findings(self.report.results) or "none"
        yield f"Claims and definitions: {len(self.results)}. Findings: {findings}."
        if not self.report.ok:
            yield markup.format_strong(f"Verdicts: {self.report.summary}.")
        for number, result in enumerate(self._findings[Category.ERROR], 1):
            yield from self._iter_error_summary(number, result)
        if conditions := self._findings[Category.CONDITION]:
            yield markup.format_strong(f"{_SECTIONS[Category.CONDITION][0]}:")
            yield from map(self._format_condition_summary, conditions)
        for category, results in self._findings.items():
            if results and category not in (Category.ERROR, Category.CONDITION):
                title = markup.format_strong(f"{_SECTIONS[category][0]}:")
                links = self.link_claims((result.claim for result in results), ERRATA_PAGE)
                yield markup.format_note(f"{title} {links}.")

    def _iter_error_summary(self, number: int, result: Result) -> Iterator[str]:
        markup, claim = self.markup, result.claim
        title = markup.format_strong(f"{number}. {self.link_claim(claim, ERRATA_PAGE)}")
        reading = " (on a restored reading)" if claim.damage else ""
        start = f"{title}{reading}. Stated: {markup.format_prose(claim.says)}"
        if claim.amendment and result.support:
            field = build_amendment_field(claim.amendment, markup)
            yield f"{start} {markup.format_strong(f'{field.heading}:')} {field.content}"
            yield field.formula and markup.format_display(field.formula)
        else:
            witness = format_refutation(result, markup)
            yield f"{start} No correction is verified. Witness: {witness}."
        effects = [
            f"{heading}: {content}."
            for heading, content, _ in self._list_effects(result)
            if content
        ]
        yield markup.format_note(" ".join(effects))

    def _format_condition_summary(self, result: Result) -> str:
        markup, claim = self.markup, result.claim
        assumption = claim.amendment.says if claim.amendment else ""
        return markup.format_note(
            f"{markup.format_strong(self.link_claim(claim, ERRATA_PAGE))}. "
            f"{markup.format_prose(claim.says)} "
            f"{markup.format_strong('Assumption:')} {markup.format_prose(assumption)}"
        )

    def _list_effects(self, result: Result) -> list[Field]:
        """Return the consequences of an error, and the source's other claims that they affect."""
        consequences = self._consequences.get(result.claim, [])
        affected = {claim for item in (result, *consequences) for claim in item.affected}
        affected -= {item.claim for item in (result, *consequences)}
        affected = {claim for claim in affected if not claim.supplementary}
        links = self.link_claims(filter(affected.__contains__, self.paper.claims), STATUS_PAGE)
        is_isolated = result.witness and not (consequences or result.affected)
        return [
            Field("Consequences", self.link_claims((c.claim for c in consequences), ERRATA_PAGE)),
            Field("Affects", links or ("no other claim" if is_isolated else "")),
        ]

    def iter_entry_blocks(self) -> Iterator[str]:
        """Yield a section for each category, with the consequences under their causes."""
        for category, (title, introduction) in _SECTIONS.items():
            if self._findings[category]:
                yield from (self.markup.format_heading(2, title), introduction)
            for result in self._findings[category]:
                yield self.format_claim_heading(3, result, describe_verdict(result))
                yield from format_fields(list(self._iter_fields(result)), self.markup)
                for consequence in self._consequences.get(result.claim, []):
                    reading = ", on a restored reading" if consequence.claim.damage else ""
                    verdict = f"consequence of {result.claim.name}{reading}"
                    yield self.format_claim_heading(4, consequence, verdict)
                    yield from format_fields(list(self._iter_fields(consequence)), self.markup)

    def _iter_fields(self, result: Result) -> Iterator[Field]:
        markup, claim = self.markup, result.claim
        yield Field("Section", markup.format_prose(result.section))
        yield Field("Claim", markup.format_prose(claim.says))
        yield Field("Domain", markup.format_prose(claim.domain))
        # Only a damaged formula is known to be a quotation; any other may formalize prose.
        heading = "Transcribed" if claim.damage else "Formula"
        yield from iter_formula_fields(heading, result, markup)
        if refutation := get_refutation(result):
            yield Field("Test", markup.format_prose(refutation.check.argument))
            yield Field("Witness", format_refutation(result, markup))
        if claim.amendment:
            yield build_amendment_field(claim.amendment, markup)
        yield from iter_open_fields(result, markup)
        yield Field("Unexpected", markup.format_text("; ".join(result.problems[:1])))
        yield from self._list_effects(result)
        strength = markup.format_text(describe_strength(result))
        link = self.link_claim(claim, STATUS_PAGE, "its status")
        yield Field("Evidence", f"{strength} See {link}.".lstrip())
