"""What the errata and the status page share: their paper, anchors and links."""

import re
from collections.abc import Iterable

from exactrecall.claims._model.claim import Claim
from exactrecall.claims._model.result import Result
from exactrecall.claims._reports.markup import Markup
from exactrecall.claims._reports.report import Report

GENERATED_NOTICE = "Written by `exactrecall report` (format 1). Do not edit."
ERRATA_PAGE, STATUS_PAGE = "errata", "status"
_HEADING_SLUGS = ("errata", "summary", "errors")


class Page:
    """One page of the report of a single paper, in the language of `markup_type`."""

    def __init__(self, report: Report, markup_type: type[Markup], name: str) -> None:
        papers = {result.paper for result in report.results}
        if len(papers) != 1:
            raise ValueError(f"report must be the run of one paper, not of {len(papers)}")
        self.report = report
        self.paper = papers.pop()
        self.markup = markup_type(self.paper.inline_math, name)
        self.results = {result.claim: result for result in report.results}
        self._anchors: dict[Claim, str] = {}
        used_anchors = set(_HEADING_SLUGS)
        for claim in self.paper.claims:
            anchor = "-".join(re.findall("[a-z0-9]+", claim.name.lower()))
            while anchor in used_anchors or not re.match("(?!section-)[a-z]", anchor):
                anchor = f"claim-{anchor}"
            used_anchors.add(anchor)
            self._anchors[claim] = anchor

    def format_claim_heading(self, level: int, result: Result, verdict: str) -> str:
        """Format the heading of a claim's entry, with its other labels and its anchor."""
        claim = result.claim
        labels = ", ".join(label for label in claim.covers if label != claim.name)
        title = f"{claim.name} ({labels}): {verdict}" if labels else f"{claim.name}: {verdict}"
        return self.markup.format_heading(
            level, self.markup.format_text(title), self._anchors[claim]
        )

    def link_claim(self, claim: Claim, page: str, text: str = "") -> str:
        """Link `text`, by default the name of `claim`, to its entry, if the report has it."""
        content = self.markup.format_text(text or claim.name)
        if claim not in self.results:
            return content
        return self.markup.format_link(content, page, self._anchors[claim])

    def link_claims(self, claims: Iterable[Claim], page: str) -> str:
        """Link each claim once, separated by commas."""
        return ", ".join(self.link_claim(claim, page) for claim in dict.fromkeys(claims))
